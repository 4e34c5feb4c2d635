"""Tells what an update changed, and what the collection then holds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from lexema.cli.output import counted, inert, print_json, print_problems, print_warnings

if TYPE_CHECKING:
    from lexema.reports import IndexReport, Status

TERMS_SHOWN = 5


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


def print_indexing(report: "IndexReport", as_json: bool) -> None:
    """The report of a run that read the sources, which may have had trouble with them."""
    print_report(report, as_json)
    print_problems(report.problems)
    print_warnings(report.warnings)


def sizes(state: "Status") -> str:
    numbers = {"document": state.documents, "passage": state.passages, "word": state.words}
    listed = ", ".join(counted(number, noun) for noun, number in numbers.items())
    revoked = f" Revoked: {counted(state.revoked, 'passage')}." if state.revoked else ""
    return f"The collection has {listed} and {counted(state.terms, 'validated term')}.{revoked}"


def _first_few(terms: Sequence[str]) -> str:
    more = "; ... (`lexema terms changes`)" if len(terms) > TERMS_SHOWN else ""
    return inert("; ".join(terms[:TERMS_SHOWN])) + more
