"""Commands that extract terms with no collection, and score a ranking against a term list."""

from typing import TYPE_CHECKING

import click

from lexema.cli import options
from lexema.cli.options import open_collection, progress_bars, rows_wanted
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
    from lexema.corpus.documents import Problem


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path())
@options.lang("The texts' language.  [default: pt]", default="pt")
@options.method
@options.rows()
@options.scheduler
@options.columns
@options.json
def extract(
    paths: tuple[str, ...],
    lang: str,
    method: str,
    limit: int | None,
    scheduler: str | None,
    columns: dict[str, str],
    as_json: bool,
) -> None:
    """List the term candidates in some files, with no collection.

    Here `--method senta` is plain SENTA, on the text as written.

    \b
    lexema extract legislation/ --limit 100
    lexema extract code.pdf --method senta
    """
    from lexema import standalone
    from lexema.corpus.ingest.scan import read_paths

    documents, problems = read_paths(paths, columns)
    print_problems(problems)
    found = standalone.extract(
        documents,
        lang=lang,
        method=method,
        limit=rows_wanted(limit, as_json),
        scheduler=scheduler,
        progress=progress_bars(),
        warn=print_warnings,
    )
    print_terms(found, as_json, may_be_cut=limit is None)
    if problems:
        click.get_current_context().exit(1)


@click.command()
@click.argument("term_list", metavar="TERMLIST", type=click.Path())
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path())
@options.lang("The language of the PATHs.  [default: pt]")
@options.method
@options.collection_and_json
def evaluate(
    term_list: str, paths: tuple[str, ...], lang: str | None, method: str, as_json: bool
) -> None:
    """Score a ranking against your own terms, one a line in TERMLIST.

    The ranking is the collection's or, with PATHs, what `lexema extract` gives for them.

    \b
    lexema evaluate glossary.txt
    lexema evaluate glossary.txt legislation/ --method senta
    """
    from lexema.terminology.term_files import read_term_list

    if lang and not paths:
        raise UsageError("--lang goes with PATH: a collection has its own language.")
    terms = read_term_list(term_list)
    problems: list[Problem] = []
    if paths:
        from lexema import standalone
        from lexema.corpus.ingest.scan import read_paths
        from lexema.corpus.text.language import DEFAULT_LANGUAGE

        documents, problems = read_paths(paths)
        print_problems(problems)
        lang = lang or DEFAULT_LANGUAGE
        result = standalone.evaluate(
            terms,
            documents,
            lang=lang,
            method=method,
            progress=progress_bars(),
            warn=print_warnings,
        )
    else:
        result = open_collection().terms.evaluate(terms, method=method)
    if as_json:
        print_json(result)
    else:
        _print_evaluation(result, "SENTA's list" if method == "senta" else "Validated")
    if problems:
        click.get_current_context().exit(1)


def _print_evaluation(result: "Evaluation", chosen: str) -> None:
    click.echo(f"Multiword terms: {result.listed:,} listed, {result.occurring:,} in the text.")
    if result.ignored:
        click.echo(f"Left out: {counted(result.ignored, 'line')} with one word, none or over 40.")
    click.echo(f"Average precision: {result.average_precision:.1%}\n")
    rows = [(f"First {n:,}", p, result.recall_at[n]) for n, p in result.precision_at.items()]
    name = f"{chosen} ({result.validated:,})"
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
