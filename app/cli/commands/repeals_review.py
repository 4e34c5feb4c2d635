"""The commands on the repeals that Lexema infers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from lexema.cli import options
from lexema.cli.output import counted, inert, print_either, print_repeal, width

if TYPE_CHECKING:
    from lexema.managers.repeal_review import Repeal, RepealPage

ids_argument = click.argument("ids", metavar="ID...", nargs=-1, required=True)
by_option = click.option("--by", metavar="ACT", default="", help="Only the repeal by this act.")


@options.group()
def repeals() -> None:
    """Check the repeals that are inferred from later acts.

    \b
    lexema repeals list
    """


@repeals.command("list")
@click.option(
    "--status",
    type=click.Choice(["waiting", "confirmed", "dismissed", "revoked", "all"]),
    default="waiting",
    show_default=True,
    help="`revoked` is for texts that already say so themselves.",
)
@options.rows()
def list_repeals(status: str, limit: int, as_json: bool) -> None:
    """List repeals, the latest first, each with the words that it is inferred from.

    \b
    lexema repeals list --status dismissed
    """
    found = options.open_collection().repeals.browse(status, limit=limit)
    print_either(as_json, found.repeals, lambda: _print_page(found, status))


@repeals.command()
@ids_argument
@by_option
@options.author
def confirm(as_json: bool, **asked: Any) -> None:
    """Mark repealed acts or articles as revoked, so that only `search --revoked` finds them.

    \b
    lexema repeals confirm "Lei 5.869"
    """
    _print_result(options.open_collection().repeals.confirm(**asked), as_json)


@repeals.command()
@ids_argument
@by_option
@options.author
def dismiss(as_json: bool, **asked: Any) -> None:
    """Take the label off acts or articles that are not repealed.

    \b
    lexema repeals dismiss "art. 310 da CLT"
    """
    _print_result(options.open_collection().repeals.dismiss(**asked), as_json)


@repeals.command()
@ids_argument
@by_option
def undo(as_json: bool, **asked: Any) -> None:
    """Take back a confirmation or a dismissal.

    \b
    lexema repeals undo "Lei 5.869"
    """
    _print_result(options.open_collection().repeals.undo(**asked), as_json)


def _print_result(found: Sequence["Repeal"], as_json: bool) -> None:
    print_either(as_json, found, lambda: _print_repeals(found))


def _print_page(found: "RepealPage", status: str) -> None:
    click.secho(
        counted(found.total, "repeal" if status == "all" else f"{status} repeal"), bold=True
    )
    _print_repeals(found.repeals)
    if (shown := len(found.repeals)) < found.total:
        click.echo(f"\nThese are the first {shown:,}; --limit 0 prints all.", err=True)


def _print_repeals(found: Sequence["Repeal"]) -> None:
    for each in found:
        click.secho(f"\n{inert(each.citation)}", fg="cyan", bold=True)
        print_repeal(each.repealed_by, "  ")
        click.echo(click.wrap_text(inert(each.wording), width(), "  ", "  "))
        facts = filter(None, [each.id, each.status, each.author, each.time])
        click.secho(inert("  " + " · ".join(facts)), dim=True)
