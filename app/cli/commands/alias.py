"""The commands on the names by which acts can be cited."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from lexema.cli import options
from lexema.cli.output import inert, print_either, print_table

if TYPE_CHECKING:
    from lexema.managers.act_aliases import Alias


@options.group()
def alias() -> None:
    """Name acts, so that searches can cite them.

    \b
    lexema alias add "Lei de Licitações" "Lei 8.666"
    """


@alias.command("list")
@click.argument("act", required=False)
def list_aliases(act: str | None, as_json: bool) -> None:
    """List an act's aliases; or, with no ACT, all that were added.

    \b
    lexema alias list "Código Penal"
    """
    _print_aliases(options.open_collection().aliases.list(act), as_json)


@alias.command()
@click.argument("name", metavar="ALIAS")
@click.argument("act")
def add(name: str, act: str, as_json: bool) -> None:
    """Let ALIAS name ACT, which is an id, a name or another alias.

    \b
    lexema alias add CRFB "Constituição Federal"
    """
    _print_aliases(options.open_collection().aliases.add(name, act), as_json)


@alias.command()
@click.argument("name", metavar="ALIAS")
def remove(name: str) -> None:
    """Let ALIAS name no act, whether it was added or is a default.

    \b
    lexema alias remove CE
    """
    options.open_collection().aliases.remove(name)


@alias.command("import")
@click.argument("file")
def import_aliases(file: str, as_json: bool) -> None:
    """Set the aliases in FILE, a CSV file or workbook with two columns: an alias and its act.

    \b
    lexema alias import aliases.csv
    """
    report = options.open_collection().aliases.import_file(file)
    print_either(as_json, report, lambda: click.echo(f"Aliases set: {report.aliases:,}."))
    for problem in () if as_json else report.problems:
        click.secho(inert(problem), fg="yellow", err=True)
    if report.problems:
        click.get_current_context().exit(1)


@alias.command("export")
@click.argument("file")
def export_aliases(file: str) -> None:
    """Write the added and removed aliases to FILE, as CSV.

    \b
    lexema alias export aliases.csv
    """
    options.open_collection().aliases.export(file)


def _print_aliases(aliases: Sequence["Alias"], as_json: bool) -> None:
    rows = ((a.alias, a.act, "default" if a.is_default else "added") for a in aliases)
    print_either(as_json, aliases, lambda: print_table(["Alias", "Act", "Origin"], rows))
