"""Commands for terminologists."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from lexema.cli.options import (
    collection_option,
    column_options,
    json_option,
    limit_option,
    method_option,
    named_columns,
    open_collection,
    progress_bars,
)
from lexema.cli.output import counted, print_json, print_problems, print_table, print_warnings

if TYPE_CHECKING:
    from lexema.classifier.terms import Term

TABLE_ROWS = 50
STATUSES = ("candidate", "predicted", "accepted", "rejected")
list_limit_option = limit_option(None, f"{TABLE_ROWS}; all with --json")


@click.group()
@collection_option
def terms() -> None:
    """List, review, accept, reject, import and export terms.

    \b
    lexema terms accept "abuso de poder"
    """


@terms.command("list")
@click.option(
    "--status",
    "statuses",
    type=click.Choice(STATUSES),
    multiple=True,
    help="Which terms; may be repeated.  [default: predicted and accepted; all for senta]",
)
@method_option
@list_limit_option
@collection_option
@json_option
def list_terms(statuses: tuple[str, ...], method: str, limit: int | None, as_json: bool) -> None:
    """List terms, best first.

    \b
    lexema terms list --status candidate --limit 20
    lexema terms list --method senta
    """
    found = open_collection().terms.list(
        statuses or None, method=method, limit=_limit(limit, as_json)
    )
    _print_terms(found, as_json, was_cut=limit is None and len(found) == TABLE_ROWS)


@terms.command()
@click.argument("texts", metavar="TERM...", nargs=-1, required=True)
@collection_option
@json_option
def accept(texts: tuple[str, ...], as_json: bool) -> None:
    """Validate terms, extracted or not. `_` stands for any one word.

    \b
    lexema terms accept "abuso de poder" "pena de _ anos"
    """
    _print_terms(open_collection().terms.accept(texts), as_json)


@terms.command()
@click.argument("texts", metavar="TERM...", nargs=-1, required=True)
@collection_option
@json_option
def reject(texts: tuple[str, ...], as_json: bool) -> None:
    """Keep terms out of the index and the suggestions.

    \b
    lexema terms reject "parágrafo único"
    """
    _print_terms(open_collection().terms.reject(texts), as_json)


@terms.command()
@click.argument("texts", metavar="[TERM]...", nargs=-1)
@collection_option
@json_option
def undo(texts: tuple[str, ...], as_json: bool) -> None:
    """Leave terms to the classifier again. With none, take back the last change.

    \b
    lexema terms undo "abuso de poder"
    """
    found = open_collection().terms.undo(*[texts] * bool(texts))
    _print_terms(found if as_json else found[:TABLE_ROWS], as_json)
    if not as_json and not 0 < len(found) <= TABLE_ROWS:
        click.echo(f"Took back an import or batch of {counted(len(found), 'decision')}.", err=True)


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path())
@click.option("--lang", metavar="CODE", default="pt", show_default=True, help="The language.")
@click.option(
    "--method",
    type=click.Choice(["ranked", "senta"]),
    default="ranked",
    show_default=True,
    help="Lexema's ranking, or plain SENTA on the text as written.",
)
@list_limit_option
@column_options
@json_option
def extract(
    paths: tuple[str, ...], lang: str, method: str, limit: int | None, as_json: bool
) -> None:
    """List the term candidates in some files, with no collection.

    \b
    lexema extract legislation/ --limit 100
    """
    from lexema import extraction
    from lexema.corpus.scan import read_paths

    documents, problems = read_paths(paths, named_columns())
    print_problems(problems)
    found = extraction.extract(
        documents,
        lang=lang,
        method=method,
        limit=_limit(limit, as_json),
        progress=progress_bars(),
        warn=print_warnings,
    )
    _print_terms(found, as_json, was_cut=limit is None and len(found) == TABLE_ROWS)
    if problems:
        click.get_current_context().exit(1)


def _limit(limit: int | None, as_json: bool) -> int:
    return limit if limit is not None else 0 if as_json else TABLE_ROWS


def _print_terms(found: Sequence["Term"], as_json: bool, was_cut: bool = False) -> None:
    if as_json:
        print_json(found)
        return
    rows = ((each.term, each.frequency, each.score, each.status or "") for each in found)
    print_table(["Term", "Frequency", "Score", "Status"], rows)
    if was_cut:
        click.echo(f"These are the first {TABLE_ROWS}; --limit 0 prints all.", err=True)
