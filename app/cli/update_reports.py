"""Prints what an update changed: once, or after each run of `--watch`."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING

import click

from lexema.cli.output import (
    counted,
    inert,
    inert_lines,
    print_json,
    print_problems,
    print_warnings,
)
from lexema.corpus.errors import LexemaError, UsageError

if TYPE_CHECKING:
    from lexema.workspace.reports import CollectionStatus, IndexReport

TERMS_SHOWN = 5


def print_report(report: "IndexReport", as_json: bool) -> None:
    if as_json:
        print_json(report)
        return
    counts = f"{report.added:,} added, {report.changed:,} changed, {report.removed:,} removed"
    click.echo(f"Documents: {counts}.")
    for verb, terms in ("appeared", report.appeared), ("vanished", report.vanished):
        if terms:
            shown = inert("; ".join(terms[:TERMS_SHOWN]))
            more = "; ... (`lexema terms changes`)" if len(terms) > TERMS_SHOWN else ""
            click.echo(f"{counted(len(terms), 'term')} {verb}: {shown}{more}")
    click.echo(sizes(report))


def print_indexing(report: "IndexReport", as_json: bool) -> None:
    """Print a report, and the problems and warnings from reading the sources."""
    print_report(report, as_json)
    print_problems(report.problems)
    print_warnings(report.warnings)


def sizes(state: "CollectionStatus") -> str:
    numbers = {"document": state.documents, "passage": state.passages, "word": state.words}
    listed = ", ".join(counted(number, noun) for noun, number in numbers.items())
    revoked = f" Revoked: {counted(state.revoked, 'passage')}." if state.revoked else ""
    return f"The collection has {listed} and {counted(state.terms, 'validated term')}.{revoked}"


def follow(
    runs: Iterable["IndexReport | LexemaError"], as_json: bool = False, reports_first: bool = True
) -> None:
    """Print each run of a watch until Ctrl-C, leaving out what the run before has said."""
    said: set[str] | None = None
    with suppress(KeyboardInterrupt):
        for run in runs:
            old = said or set()
            if isinstance(run, LexemaError):
                if said is None and isinstance(run, UsageError):
                    raise run
                if str(run) not in old:
                    message = inert_lines(str(run))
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
