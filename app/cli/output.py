"""Printing: JSON for programs, plain tables for people."""

import shutil
import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

import click

from lexema.json_output import CONTROLS, to_json

if TYPE_CHECKING:
    from lexema.classifier.terms.term import Term
    from lexema.corpus.documents import Problem

ROWS = 50  # a screenful


def print_json(value: Any) -> None:
    is_utf8 = (sys.stdout.encoding or "").lower() == "utf-8"
    click.echo(to_json(value, ascii_only=not is_utf8))


def print_either(as_json: bool, value: Any, text: str) -> None:
    """Print a value for programs, or a text for people."""
    if as_json:
        print_json(value)
    else:
        click.echo(text)


def inert(text: str) -> str:
    """Return text with spaces for its control characters, so it cannot command the terminal."""
    return CONTROLS.sub(" ", text)


def inert_lines(text: str) -> str:
    return "\n".join(map(inert, text.split("\n")))


def width() -> int:
    return min(shutil.get_terminal_size().columns, 100)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Print a table, with text aligned to the left and numbers to the right."""
    rows = list(rows)
    cells = [[_cell(value) for value in row] for row in [headers, *rows]]
    sizes = [max(map(len, column)) for column in zip(*cells, strict=True)]
    sides = ["<" if isinstance(value, str) else ">" for value in (rows or [headers])[0]]
    layout = "  ".join(f"{{:{side}{size}}}" for side, size in zip(sides, sizes, strict=True))
    header, *lines = (layout.format(*row).rstrip() for row in cells)
    click.echo("\n".join([click.style(header, bold=True), *lines]))


def print_problems(problems: Iterable["Problem"]) -> None:
    for problem in problems:
        click.secho(f"Skipped {inert(str(problem))}", fg="yellow", err=True)


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.secho(f"Warning: {inert(warning)}", fg="yellow", err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def local_time(iso_time: str, form: str = "%Y-%m-%d %H:%M") -> str:
    return datetime.fromisoformat(iso_time).astimezone().strftime(form)


def print_standing(path: list[str], revoked: bool, note: str | None, indent: str = "") -> None:
    """Print the headings above a passage, and whether it is revoked."""
    if path:
        click.secho(click.wrap_text(inert(" > ".join(path)), width(), indent, indent), dim=True)
    if revoked:
        click.secho(indent + inert(f"[REVOKED] {note or ''}").strip(), fg="red", bold=True)


def print_terms(found: Sequence["Term"], as_json: bool, may_be_cut: bool = False) -> None:
    if as_json:
        print_json(found)
        return
    rows = ((each.term, each.frequency, each.score, each.status or "") for each in found)
    print_table(["Term", "Frequency", "Score", "Status"], rows)
    if may_be_cut and len(found) == ROWS:
        click.echo(f"These are the first {ROWS}; --limit 0 prints all.", err=True)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if value >= 0.01 or not value else f"{value:.2e}"
    return f"{value:,}" if isinstance(value, int) else inert(str(value))
