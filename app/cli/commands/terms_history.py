"""Commands that list past decisions and updates."""

from datetime import datetime
from typing import TYPE_CHECKING

import click

from lexema.cli import options
from lexema.cli.output import counted, print_either, print_json, print_some, print_table

if TYPE_CHECKING:
    from lexema.terminology.decision_history import LoggedDecision

CHANGES_SHOWN = 20


@options.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--author", metavar="NAME", help="Only this curator's decisions.")
@click.option("--number", type=int, metavar="N", help="Only this import or batch, term by term.")
@options.rows()
def history(
    words: tuple[str, ...], author: str | None, number: int | None, limit: int, as_json: bool
) -> None:
    """List decisions and imports, newest first: all, or those of some term or file.

    An import is one line, unless you ask for its terms or for JSON.

    \b
    lexema terms history
    lexema terms history crime --limit 10
    """
    found = options.open_collection().terms.history(
        " ".join(words), author=author, number=number, group_imports=not as_json, limit=limit
    )
    if as_json:
        print_json(found.decisions)
        return
    print_table(["Time", "Author", "Term", "Decision", "Note"], map(_cells, found.decisions))
    if found.total > len(found.decisions):
        click.echo(f"These are the last {limit:,}; --limit 0 prints all.", err=True)


def _cells(entry: "LoggedDecision") -> list[str]:
    time = entry.time and _local_time(entry.time)
    what, decision, notes = entry.term, str(entry.status or "withdrawn"), []
    if source := entry.source:
        if entry.term:
            notes.append(f"imported from {source.file}" if source.file else "imported")
        else:
            what = f"Import of {source.file or 'a file'}"
            decision = (
                f"{source.accepted:,} accepted, {source.rejected:,} rejected,"
                f" {counted(source.links, 'link')}"
            )
            notes.append(f"number {entry.number}")
    return [time, entry.author, what, decision, ", ".join(notes + ["undone"] * entry.undone)]


@options.command()
@options.rows()
def updates(limit: int, as_json: bool) -> None:
    """List the last updates. `lexema terms changes NUMBER` shows one.

    \b
    lexema terms updates --limit 5
    """
    found = options.open_collection().terms.updates(limit=limit)
    rows = (
        (u.number, _local_time(u.time), u.added, u.changed, u.removed, u.appeared, u.vanished)
        for u in found
    )
    headers = "Number", "Time", "Added", "Changed", "Removed", "Appeared", "Vanished"
    print_either(as_json, found, lambda: print_table(headers, rows))


@options.command()
@click.argument("number", type=int, required=False)
@options.rows(CHANGES_SHOWN, " of each kind")
def changes(number: int | None, limit: int, as_json: bool) -> None:
    """Show the terms and documents that came and went in the last update, or in an earlier one.

    `lexema terms updates` lists their numbers.

    \b
    lexema terms changes --limit 0
    """
    found = options.open_collection().terms.changes(number)
    most = limit or None
    if as_json:
        lists = {kind: each[:most] for kind, each in vars(found).items() if kind != "time"}
        print_json({"time": found.time, **lists})
        return
    if not found.time:
        click.echo("Nothing has changed yet.")
        return
    click.echo(f"Update of {_local_time(found.time, '%Y-%m-%d %H:%M %Z')}")
    for heading, names in {
        "Terms that appeared": found.appeared,
        "Terms that vanished": found.vanished,
        "Documents added": found.added,
        "Documents changed": found.changed,
        "Documents removed": found.removed,
    }.items():
        click.secho(f"{heading}: {len(names):,}", bold=True)
        print_some(names, most, "; --limit 0 prints all")


def _local_time(iso_time: str, form: str = "%Y-%m-%d %H:%M") -> str:
    return datetime.fromisoformat(iso_time).astimezone().strftime(form)
