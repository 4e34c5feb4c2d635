"""Commands that look back: at people's decisions, and at the last update."""

from datetime import datetime

import click

from lexema.cli.options import (
    collection_option,
    json_option,
    open_collection,
    rows_option,
    rows_wanted,
)
from lexema.cli.output import inert, print_json, print_table

CHANGES_SHOWN = 20


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--author", metavar="NAME", help="Only this curator's decisions.")
@rows_option()
@collection_option
@json_option
def history(words: tuple[str, ...], author: str | None, limit: int | None, as_json: bool) -> None:
    """List decisions, newest first: all, or those on terms that hold some text.

    \b
    lexema terms history
    lexema terms history crime --limit 10
    """
    limit = rows_wanted(limit, as_json)
    found = open_collection().terms.history(" ".join(words), author=author, limit=limit)
    if as_json:
        print_json(found.decisions)
        return
    rows = (
        (
            f"{datetime.fromisoformat(each.time).astimezone():%Y-%m-%d %H:%M}",
            *(each.author, each.term, each.status or "withdrawn"),
            ", ".join(["imported"] * each.imported + ["undone"] * each.undone),
        )
        for each in found.decisions
    )
    print_table(["Time", "Author", "Term", "Decision", "Note"], rows)
    if found.total > len(found.decisions):
        click.echo(f"These are the last {limit:,}; --limit 0 prints all.", err=True)


@click.command()
@rows_option(CHANGES_SHOWN, " of each kind")
@collection_option
@json_option
def changes(limit: int | None, as_json: bool) -> None:
    """Show the terms and documents that came and went in the last update that changed any.

    \b
    lexema terms changes --limit 0
    """
    found = open_collection().terms.changes()
    most = rows_wanted(limit, as_json, CHANGES_SHOWN) or None
    if as_json:
        lists = {kind: each[:most] for kind, each in vars(found).items() if kind != "time"}
        print_json({"time": found.time, **lists})
        return
    if not found.time:
        click.echo("Nothing has changed yet.")
        return
    click.echo(f"Update of {datetime.fromisoformat(found.time).astimezone():%Y-%m-%d %H:%M %Z}")
    for heading, names in {
        "Terms that appeared": found.appeared,
        "Terms that vanished": found.vanished,
        "Documents added": found.added,
        "Documents changed": found.changed,
        "Documents removed": found.removed,
    }.items():
        click.secho(f"{heading}: {len(names):,}", bold=True)
        for name in names[:most]:
            click.echo(f"  {inert(name)}")
        if most and len(names) > most:
            click.echo(f"  and {len(names) - most:,} more; --limit 0 prints all")
