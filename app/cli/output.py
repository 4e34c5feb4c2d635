"""Printing: JSON for programs, plain tables and progress bars for people."""

import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from lexema.json_output import CONTROLS, to_json

if TYPE_CHECKING:
    from rich.progress import Progress

    from lexema.classifier.terms.term import Term
    from lexema.corpus.documents import Problem
    from lexema.search.browse.lookup import Shown
    from lexema.search.present.other_copies import OtherCopy
    from lexema.search.results import Definition, Hit, RepealedBy

ROWS = 50  # a screenful


class ProgressBars:
    """A progress callback that shows the stage under way on standard error, if a terminal."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if done >= total:
            self.close()
        elif sys.stderr.isatty():
            bar = self._bar or self._start()
            bar.update(bar.task_ids[0], description=stage, completed=done, total=total)

    def _start(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn

        columns = SpinnerColumn(), "{task.description}", BarColumn(), MofNCompleteColumn()
        self._bar = Progress(*columns, console=Console(stderr=True), transient=True)
        self._bar.add_task("")
        self._bar.start()
        return self._bar

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def print_json(value: Any) -> None:
    click.echo(_printable_json(value))


def print_json_list(batches: Iterable[list[Any]]) -> None:
    """Print one JSON array, a batch of its items at a time."""
    click.echo("[", nl=False)
    for number, batch in enumerate(batches):
        click.echo(", " * (number > 0) + _printable_json(batch)[1:-1], nl=False)
    click.echo("]")


def _printable_json(value: Any) -> str:
    return to_json(value, ascii_only=(sys.stdout.encoding or "").lower() != "utf-8")


def print_either(as_json: bool, value: Any, print_text: Callable[[], None]) -> None:
    """Print a value for programs, or call a function that prints it for people."""
    if as_json:
        print_json(value)
    else:
        print_text()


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


def print_some(items: Sequence[str], most: int | None, hint: str) -> None:
    """Print the first items, indented; then how many are left, and a hint on how to see them."""
    for item in items[:most]:
        click.echo(f"  {inert(item)}")
    if most and len(items) > most:
        click.echo(f"  and {len(items) - most:,} more{hint}")


def print_problems(problems: Iterable["Problem"]) -> None:
    for problem in problems:
        click.secho(f"Skipped {inert(str(problem))}", fg="yellow", err=True)


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.secho(f"Warning: {inert(warning)}", fg="yellow", err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def print_standing(
    path: list[str], status: str, note: str | None, indent: str = "", ocr: bool = False
) -> None:
    """Print the headings above a passage, and whether it is not in force or was read by OCR."""
    if path:
        click.secho(click.wrap_text(inert(" > ".join(path)), width(), indent, indent), dim=True)
    if status != "in-force":
        label = "FORMER WORDING" if status == "former" else status.upper()
        said = "" if not note or note.upper() == label else note
        click.secho(indent + inert(f"[{label}] {said}").strip(), fg="red", bold=True)
    if ocr:
        click.secho(f"{indent}[OCR] Read from a scan: check it against the original.", fg="yellow")


def print_repeal(repeal: "RepealedBy | None", indent: str = "") -> None:
    """Name the later act that repeals what is shown, if one does."""
    if repeal:
        label = "DEFERRED REPEAL" if repeal.deferred else "REPEALED"
        text = f"[{label}] by {repeal.citation} · {repeal.id}"
        click.secho(indent + inert(text), fg="red", bold=True)


def print_later_act(text: "Hit | Shown | Definition", indent: str = "") -> None:
    """Name the later act that repeals a text, or else warn if one has its act's name."""
    if text.repealed_by:
        print_repeal(text.repealed_by, indent)
    elif text.superseded and text.status == "in-force":
        print_superseded(indent)


def print_superseded(indent: str = "") -> None:
    warning = "[EARLIER ACT] A later act has its name. Check whether it is still in force."
    click.secho(indent + warning, fg="yellow", bold=True)


def print_copies(copies: Iterable["OtherCopy"]) -> None:
    """Name the other copies of the act that is shown."""
    for each in copies:
        if each.is_leading:
            text = f"This copy may be out of date. The leading one is {each.id} · {each.source}"
            click.secho(inert(text), fg="yellow")
        else:
            click.secho(inert(f"Another copy: {each.id} · {each.source}"), dim=True)


def print_terms(found: Sequence["Term"], as_json: bool) -> None:
    rows = ((each.term, each.frequency, each.score, each.status or "") for each in found)
    print_either(
        as_json, found, lambda: print_table(["Term", "Frequency", "Score", "Status"], rows)
    )
    limit_source = click.get_current_context().get_parameter_source("limit")
    if not as_json and len(found) == ROWS and limit_source == ParameterSource.DEFAULT:
        click.echo(f"These are the first {ROWS}; --limit 0 prints all.", err=True)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if value >= 0.01 or not value else f"{value:.2e}"
    return f"{value:,}" if isinstance(value, int) else inert(str(value))
