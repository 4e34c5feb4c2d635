"""The `terms` group, and its commands that list terms and decide on them."""

from typing import Any

import click

from lexema.cli import options
from lexema.cli.commands.terms_files import export_terms, import_terms
from lexema.cli.commands.terms_history import changes, history, updates
from lexema.cli.commands.terms_review import review
from lexema.cli.commands.terms_show import explain, show
from lexema.cli.commands.terms_texts import print_chosen_texts, texts_options
from lexema.cli.output import ROWS, counted, print_terms
from lexema.cli.tab_completion import complete_term


@options.group(
    commands=[changes, explain, export_terms, history, import_terms, review, show, updates]
)
def terms() -> None:
    """List, review, accept, reject, import and export terms.

    \b
    lexema terms accept "abuso de poder"
    """


@terms.command("list")
@options.statuses("predicted and accepted; all for senta")
@options.method
@texts_options
@click.option("--words", is_flag=True, help="Also list the single words that the law defines.")
@options.rows()
def list_terms(statuses: tuple[str, ...], as_json: bool, **asked: Any) -> None:
    """List terms, best first; or those of some texts, the most particular to them first.

    \b
    lexema terms list --status candidate --limit 20
    lexema terms list --method senta
    lexema terms list --query "crime OU pena"
    """
    lookups = options.open_collection().terms
    found = lookups.list(statuses or None, **asked)
    print_chosen_texts(lookups, asked)
    print_terms(found, as_json)


@terms.command()
@click.argument("texts", metavar="TERM...", nargs=-1, required=True, shell_complete=complete_term)
def accept(texts: tuple[str, ...], as_json: bool) -> None:
    """Validate terms, extracted or not. `_` stands for any one word.

    \b
    lexema terms accept "abuso de poder" "pena de _ anos"
    """
    print_terms(options.open_collection().terms.accept(texts), as_json)


@terms.command()
@click.argument("texts", metavar="TERM...", nargs=-1, required=True, shell_complete=complete_term)
def reject(texts: tuple[str, ...], as_json: bool) -> None:
    """Keep terms out of the index and the suggestions.

    \b
    lexema terms reject "parágrafo único"
    """
    print_terms(options.open_collection().terms.reject(texts), as_json)


@terms.command()
@click.argument("texts", metavar="[TERM]...", nargs=-1, shell_complete=complete_term)
def undo(texts: tuple[str, ...], as_json: bool) -> None:
    """Leave terms to the classifier again. With none, take back the last change.

    \b
    lexema terms undo "abuso de poder"
    """
    found = options.open_collection().terms.undo(*texts)
    print_terms(found if as_json else found[:ROWS], as_json)
    if not as_json and not 0 < len(found) <= ROWS:
        click.echo(f"Took back an import or batch of {counted(len(found), 'decision')}.", err=True)


@terms.command()
@click.option("--dismiss", is_flag=True, help="Mark them all as seen, and decide nothing.")
@options.rows()
def new(dismiss: bool, limit: int, as_json: bool) -> None:
    """List the terms that updates brought and no one has seen in a review.

    \b
    lexema terms new
    lexema terms new --dismiss
    """
    lookups = options.open_collection().terms
    found = lookups.browse_new(limit=limit)
    if dismiss:
        lookups.dismiss_new()
        click.echo(f"Dismissed {counted(found.total, 'new term')}.", err=True)
    print_terms(found.terms, as_json)
