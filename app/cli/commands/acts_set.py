"""The commands by which a librarian corrects an act."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from lexema.cli import options
from lexema.cli.output import inert, print_either, print_table

if TYPE_CHECKING:
    from lexema.managers.act_corrections import CorrectedAct, Correction


@options.command("set")
@click.argument("name", metavar="ID", nargs=-1, required=True)
@click.option("--title", metavar="TEXT", help="What hits and citations call it.")
@click.option("--type", metavar="TEXT", help="Such as Lei or Decreto-Lei.")
@click.option("--number", metavar="TEXT", help="With any letter: 8.078, 75-A.")
@click.option("--date", metavar="DATE", help="Such as 11/09/1990, 1990-09-11, or only a year.")
@click.option("--copy-of", metavar="ID", help="It is a copy of this act.")
@click.option("--apart", is_flag=True, default=None, help="It is no copy of any other act.")
@click.option("--leads", is_flag=True, default=None, help="Of its act's copies, search this one.")
@click.option("--checked", is_flag=True, default=None, help="It is fine, despite the doubts.")
@options.author
def set_act(name: tuple[str, ...], as_json: bool, **changes: Any) -> None:
    """Correct an act. The correction stays when its file is edited, renamed or moved.

    ID is an act's or a document's id, or a citation.

    \b
    lexema acts set leis/cdc.txt --type Lei --number 8.078 --date "11 de setembro de 1990"
    lexema acts set leis/l8078.htm --copy-of leis/l8078compilado.htm
    """
    _print_act(options.open_collection().corrections.set(" ".join(name), **changes), as_json)


@options.command()
@click.argument("name", metavar="ID")
@click.argument("fields", metavar="[FIELD]...", nargs=-1)
def clear(name: str, fields: tuple[str, ...], as_json: bool) -> None:
    """Take back an act's corrections: of the FIELDs, named like the options of `set`, or all.

    \b
    lexema acts clear leis/cdc.txt title date
    """
    names = [each.replace("-", "_") for each in fields]
    _print_act(options.open_collection().corrections.clear(name, names), as_json)


@options.command()
@click.argument("name", metavar="[ID]", nargs=-1)
def corrections(name: tuple[str, ...], as_json: bool) -> None:
    """List an act's corrections, or all, with who made them.

    \b
    lexema acts corrections
    """
    found = options.open_collection().corrections.list(" ".join(name) or None)
    print_either(as_json, found, lambda: _print_corrections(found))


def _print_act(act: "CorrectedAct", as_json: bool) -> None:
    def print_text() -> None:
        now = act.identity
        click.secho(inert(now.title or act.id), bold=True)
        facts = filter(None, [act.id, now.type, now.number, now.date])
        click.secho(inert(" · ".join(facts)), dim=True)
        _print_corrections(act.corrections)

    print_either(as_json, act, print_text)


def _print_corrections(found: Sequence["Correction"]) -> None:
    if not found:
        click.echo("No corrections.")
        return
    rows = ((c.act, c.field.replace("_", "-"), c.value, c.author, c.time[:10]) for c in found)
    print_table(["Act", "Field", "Value", "By", "On"], rows)
