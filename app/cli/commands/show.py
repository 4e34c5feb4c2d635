"""Commands that print an article or act, and manage acts' aliases."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from lexema.cli import options
from lexema.cli.options import open_collection
from lexema.cli.output import inert, print_json, print_standing, print_table
from lexema.corpus.text.dates import known_date

if TYPE_CHECKING:
    from lexema.managers.act_aliases import Alias


@click.command()
@click.argument("name", metavar="ID", nargs=-1, required=True)
@options.collection_and_json
def show(name: tuple[str, ...], as_json: bool) -> None:
    """Print an article, by a hit's id or a citation; or an act, by its id, name or alias.

    \b
    lexema show leis/codigo-penal.txt#art-5
    lexema show art. 121 CP
    lexema show CPC
    """
    shown = open_collection().show(" ".join(name))
    if as_json:
        print_json(shown)
        return
    click.secho(inert(shown.title or shown.id), bold=True)
    click.secho(inert(" · ".join(filter(None, [shown.source, known_date(shown.date)]))), dim=True)
    print_standing(shown.path, shown.revoked, shown.note)
    if shown.note and not shown.revoked:
        click.secho(inert(shown.note), fg="yellow")
    for passage in shown.passages:
        click.echo()
        # A record that is one article may have its label only in its title.
        own_title = passage.title.removeprefix(shown.title).lstrip(", ")
        if _lacks_label(passage.text, own_title):
            click.secho(inert(own_title), bold=True)
        if passage.revoked and not shown.revoked:
            print_standing([], True, passage.note)
        margin = "| " * (passage.revoked and not shown.revoked)
        click.echo("\n".join(margin + inert(line) for line in passage.text.split("\n")))


def _lacks_label(text: str, title: str) -> bool:
    from lexema.corpus.legal.patterns import ARTICLE

    return bool(ARTICLE.match(title)) and not any(map(ARTICLE.match, text.split("\n")))


@click.group()
@options.collection
def alias() -> None:
    """Name acts, so that searches can cite them.

    \b
    lexema alias add "Lei de Licitações" "Lei 8.666"
    """


@alias.command("list")
@click.argument("act", required=False)
@options.collection_and_json
def list_aliases(act: str | None, as_json: bool) -> None:
    """List an act's aliases; or, with no ACT, all that were added.

    \b
    lexema alias list "Código Penal"
    """
    _print_aliases(open_collection().aliases.list(act), as_json)


@alias.command()
@click.argument("name", metavar="ALIAS")
@click.argument("act")
@options.collection_and_json
def add(name: str, act: str, as_json: bool) -> None:
    """Let ALIAS name ACT, which is an id, a name or another alias.

    \b
    lexema alias add CRFB "Constituição Federal"
    """
    _print_aliases(open_collection().aliases.add(name, act), as_json)


@alias.command()
@click.argument("name", metavar="ALIAS")
@options.collection
def remove(name: str) -> None:
    """Let ALIAS name no act, whether it was added or is a default.

    \b
    lexema alias remove CE
    """
    open_collection().aliases.remove(name)


def _print_aliases(aliases: Sequence["Alias"], as_json: bool) -> None:
    if as_json:
        print_json(aliases)
    else:
        rows = ((a.alias, a.act, "default" if a.is_default else "added") for a in aliases)
        print_table(["Alias", "Act", "Origin"], rows)
