"""Tells what an update changed: as it ends, again later, or run after run while watching."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any

import click

from lexema.cli.options import collection_option, json_option, limit_option, open_collection
from lexema.cli.output import counted, inert, print_json, print_problems, print_warnings
from lexema.corpus.errors import LexemaError, UsageError

if TYPE_CHECKING:
    from lexema.reports import IndexReport, Status

TERMS_SHOWN = 5
LINES_SHOWN = 20


def watch_options(command: Any) -> Any:
    poll = "Watch by looking every 2 seconds, as suits a network share."
    command = click.option("--poll", is_flag=True, help=poll)(command)
    return click.option("--watch", is_flag=True, help="Keep following the sources.")(command)


@click.command()
@limit_option(None, f"{LINES_SHOWN} of each kind; all with --json")
@collection_option
@json_option
def changes(limit: int | None, as_json: bool) -> None:
    """Show the terms and documents that came and went in the last update that changed any.

    \b
    lexema terms changes --limit 0
    """
    found = open_collection().terms.changes()
    most = (limit if limit is not None else 0 if as_json else LINES_SHOWN) or None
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


def print_report(report: "IndexReport", as_json: bool) -> None:
    if as_json:
        print_json(report)
        return
    counts = f"{report.added:,} added, {report.changed:,} changed, {report.removed:,} removed"
    click.echo(f"Documents: {counts}.")
    for verb, terms in ("appeared", report.appeared), ("vanished", report.vanished):
        if terms:
            click.echo(f"{counted(len(terms), 'term')} {verb}: {_first_few(terms)}")
    click.echo(sizes(report))


def follow(
    runs: Iterable["IndexReport | LexemaError"], as_json: bool = False, reports_first: bool = True
) -> None:
    """Print each run of a watch until Ctrl-C. What the run before said is not repeated."""
    said: set[str] | None = None
    with suppress(KeyboardInterrupt):
        for run in runs:
            old = said or set()
            if isinstance(run, LexemaError):
                if said is None and isinstance(run, UsageError):
                    raise run
                if str(run) not in old:
                    message = "\n".join(map(inert, str(run).splitlines()))
                    click.secho(f"Error: {message}\nIt will be tried again.", fg="red", err=True)
                notes = {str(run)}
            else:
                news = run.added, run.changed, run.removed, run.appeared, run.vanished
                if any(news) or (said is None and reports_first):
                    click.secho(f"{datetime.now():%Y-%m-%d %H:%M:%S}", dim=True, err=True)
                    print_report(run, as_json)
                print_problems(each for each in run.problems if str(each) not in old)
                print_warnings(each for each in run.warnings if each not in old)
                notes = {*map(str, run.problems), *run.warnings}
            if said is None:
                click.echo("Watching for changes (Ctrl-C stops it)", err=True)
            said = notes


def sizes(state: "Status") -> str:
    numbers = {"document": state.documents, "passage": state.passages, "word": state.words}
    listed = ", ".join(counted(number, noun) for noun, number in numbers.items())
    revoked = f" Revoked: {counted(state.revoked, 'passage')}." if state.revoked else ""
    return f"The collection has {listed} and {counted(state.terms, 'validated term')}.{revoked}"


def _first_few(terms: Sequence[str]) -> str:
    more = "; ... (`lexema terms changes`)" if len(terms) > TERMS_SHOWN else ""
    return inert("; ".join(terms[:TERMS_SHOWN])) + more
