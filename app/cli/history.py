"""Who decided what, and when."""

from datetime import datetime

import click

from lexema.cli.options import collection_option, json_option, limit_option, open_collection
from lexema.cli.output import print_json, print_table

ROWS = 50


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--author", metavar="NAME", help="Only this curator's decisions.")
@limit_option(None, f"{ROWS}; all with --json")
@collection_option
@json_option
def history(words: tuple[str, ...], author: str | None, limit: int | None, as_json: bool) -> None:
    """List decisions, newest first: all, or those on terms that hold some text.

    \b
    lexema terms history
    lexema terms history crime --limit 10
    """
    limit = limit if limit is not None else 0 if as_json else ROWS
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
