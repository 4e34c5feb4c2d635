"""Commands that list terms and decide on them."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

import click

from lexema.cli.options import (
    ROWS,
    collection_option,
    json_option,
    method_option,
    open_collection,
    rows_option,
    rows_wanted,
    statuses_option,
)
from lexema.cli.output import counted, print_json, print_table
from lexema.cli.tab_completion import complete_term

if TYPE_CHECKING:
    from lexema.classifier.terms.term import Term


@click.group()
@collection_option
def terms() -> None:
    """List, review, accept, reject, import and export terms.

    \b
    lexema terms accept "abuso de poder"
    """


@terms.command("list")
@statuses_option("predicted and accepted; all for senta")
@method_option
@rows_option()
@collection_option
@json_option
def list_terms(statuses: tuple[str, ...], method: str, limit: int | None, as_json: bool) -> None:
    """List terms, best first.

    \b
    lexema terms list --status candidate --limit 20
    lexema terms list --method senta
    """
    found = open_collection().terms.list(
        statuses or None, method=method, limit=rows_wanted(limit, as_json)
    )
    print_terms(found, as_json, may_be_cut=limit is None)


@terms.command()
@click.argument("texts", metavar="TERM...", nargs=-1, required=True, shell_complete=complete_term)
@collection_option
@json_option
def accept(texts: tuple[str, ...], as_json: bool) -> None:
    """Validate terms, extracted or not. `_` stands for any one word.

    \b
    lexema terms accept "abuso de poder" "pena de _ anos"
    """
    print_terms(open_collection().terms.accept(texts), as_json)


@terms.command()
@click.argument("texts", metavar="TERM...", nargs=-1, required=True, shell_complete=complete_term)
@collection_option
@json_option
def reject(texts: tuple[str, ...], as_json: bool) -> None:
    """Keep terms out of the index and the suggestions.

    \b
    lexema terms reject "parágrafo único"
    """
    print_terms(open_collection().terms.reject(texts), as_json)


@terms.command()
@click.argument("texts", metavar="[TERM]...", nargs=-1, shell_complete=complete_term)
@collection_option
@json_option
def undo(texts: tuple[str, ...], as_json: bool) -> None:
    """Leave terms to the classifier again. With none, take back the last change.

    \b
    lexema terms undo "abuso de poder"
    """
    found = open_collection().terms.undo(*texts)
    print_terms(found if as_json else found[:ROWS], as_json)
    if not as_json and not 0 < len(found) <= ROWS:
        click.echo(f"Took back an import or batch of {counted(len(found), 'decision')}.", err=True)


@terms.command()
@rows_option()
@collection_option
@json_option
def updates(limit: int | None, as_json: bool) -> None:
    """List the last updates. `lexema terms changes NUMBER` shows one.

    \b
    lexema terms updates --limit 5
    """
    found = open_collection().terms.updates(limit=rows_wanted(limit, as_json))
    if as_json:
        print_json(found)
        return
    rows = (
        (
            *(each.number, f"{datetime.fromisoformat(each.time).astimezone():%Y-%m-%d %H:%M}"),
            *(each.added, each.changed, each.removed, each.appeared, each.vanished),
        )
        for each in found
    )
    print_table(["Number", "Time", "Added", "Changed", "Removed", "Appeared", "Vanished"], rows)


@terms.command()
@click.option("--dismiss", is_flag=True, help="Mark them all as seen, and decide nothing.")
@rows_option()
@collection_option
@json_option
def new(dismiss: bool, limit: int | None, as_json: bool) -> None:
    """List the terms that updates brought and no one has seen in a review.

    \b
    lexema terms new
    lexema terms new --dismiss
    """
    lookups = open_collection().terms
    found = lookups.new()
    if dismiss:
        lookups.dismiss_new()
        click.echo(f"Dismissed {counted(len(found), 'new term')}.", err=True)
    print_terms(found[: rows_wanted(limit, as_json) or None], as_json, may_be_cut=limit is None)


def print_terms(found: Sequence["Term"], as_json: bool, may_be_cut: bool = False) -> None:
    if as_json:
        print_json(found)
        return
    rows = ((each.term, each.frequency, each.score, each.status or "") for each in found)
    print_table(["Term", "Frequency", "Score", "Status"], rows)
    if may_be_cut and len(found) == ROWS:
        click.echo(f"These are the first {ROWS}; --limit 0 prints all.", err=True)
