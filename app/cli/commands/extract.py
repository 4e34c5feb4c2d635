"""Commands that extract terms with no collection, and score a ranking against a term list."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from lexema.cli import options
from lexema.cli.output import (
    counted,
    print_json,
    print_problems,
    print_table,
    print_terms,
    print_warnings,
)
from lexema.corpus.errors import UsageError

if TYPE_CHECKING:
    from lexema.classifier.validation.evaluation import Evaluation
    from lexema.corpus.documents import Document


@click.command(cls=options.DescribedCommand)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path())
@options.lang("The texts' language.  [default: pt]", default="pt")
@options.method
@options.rows()
@options.scheduler
@options.columns
@options.json
def extract(paths: tuple[str, ...], columns: dict[str, str], as_json: bool, **asked: Any) -> None:
    """List the term candidates in some files, with no collection.

    Here `--method senta` is plain SENTA, on the text as written.

    \b
    lexema extract legislation/ --limit 100
    lexema extract code.pdf --method senta
    """
    from lexema import standalone

    with _reading(paths, columns, asked["lang"]) as documents:
        bars = options.progress_bars()
        found = standalone.extract(documents, progress=bars, warn=print_warnings, **asked)
        print_terms(found, as_json)


@options.command()
@click.argument("term_list", metavar="TERMLIST", type=click.Path())
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path())
@options.lang("The language of the PATHs.  [default: pt]")
@options.method
def evaluate(term_list: str, paths: tuple[str, ...], as_json: bool, **asked: Any) -> None:
    """Score a ranking against your own terms, one a line in TERMLIST.

    The ranking is the collection's or, with PATHs, what `lexema extract` gives for them.

    \b
    lexema evaluate glossary.txt
    lexema evaluate glossary.txt legislation/ --method senta
    """
    from lexema.terminology.term_files import read_term_list

    asked = {name: value for name, value in asked.items() if value}
    if "lang" in asked and not paths:
        raise UsageError("--lang goes with PATH: a collection has its own language.")
    terms = read_term_list(term_list)
    if not paths:
        result = options.open_collection().terms.evaluate(terms, **asked)
        _print_evaluation(result, asked["method"], as_json)
        return
    from lexema import standalone

    with _reading(paths, {}, asked.get("lang", "pt")) as documents:
        bars = options.progress_bars()
        result = standalone.evaluate(terms, documents, progress=bars, warn=print_warnings, **asked)
        _print_evaluation(result, asked["method"], as_json)


@contextmanager
def _reading(
    paths: tuple[str, ...], columns: dict[str, str], lang: str
) -> Iterator[list["Document"]]:
    """Give the documents in some files. If any is skipped, the command ends with exit code 1."""
    from lexema.corpus.ingest.scan import read_paths

    documents, problems = read_paths(
        paths, columns, lambda each: print_warnings([str(each)]), lang, options.progress_bars()
    )
    print_problems(problems)
    yield documents
    if problems:
        click.get_current_context().exit(1)


def _print_evaluation(result: "Evaluation", method: str, as_json: bool) -> None:
    if as_json:
        print_json(result)
        return
    click.echo(f"Multiword terms: {result.listed:,} listed, {result.occurring:,} in the text.")
    if result.ignored:
        click.echo(f"Left out: {counted(result.ignored, 'line')} with one word, none or over 40.")
    click.echo(f"Average precision: {result.average_precision:.1%}\n")
    rows = [(f"First {n:,}", p, result.recall_at[n]) for n, p in result.precision_at.items()]
    name = ("SENTA's list" if method == "senta" else "Validated") + f" ({result.validated:,})"
    rows.append((name, result.validated_precision, result.validated_recall))
    if result.ranked > result.validated:
        precision = result.recall * result.occurring / result.ranked
        rows.append((f"All ({result.ranked:,})", precision, result.recall))
    cells = ((name, f"{precision:9.1%}", f"{recall:6.1%}") for name, precision, recall in rows)
    print_table(["Terms", "Precision", "Recall"], cells)
    click.echo("\nPrecision is a lower bound: a term that your list lacks counts as wrong.")
    if result.misses:
        click.echo()
        misses = (
            (m.term, m.frequency, f"{m.rank:,}" if m.rank else "not ranked") for m in result.misses
        )
        print_table(["Most frequent misses", "Frequency", "Rank"], misses)
