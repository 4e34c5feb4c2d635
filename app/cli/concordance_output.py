"""Prints a concordance in a terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from lexema.cli.output import inert, width

if TYPE_CHECKING:
    from lexema.search.browse.concordance import ConcordanceLine

SOURCE_WIDTH = 22


def print_lines(lines: Sequence["ConcordanceLine"]) -> None:
    """Print concordance lines with their matches aligned, and the end of each passage's id."""
    longest = max((len(line.match) for line in lines), default=0)
    places = [line.id + _label(line) for line in lines]
    source = min(max(map(len, places), default=0), SOURCE_WIDTH)
    side = max((width() - longest - source - 3) // 2, 10)
    for line, place in zip(lines, places, strict=True):
        room = side + longest - len(line.match)
        left = line.left if len(line.left) <= side else "…" + line.left[1 - side :]
        right = line.right if len(line.right) <= room else line.right[: room - 1] + "…"
        place = place if len(place) <= source else "…" + place[1 - source :]
        match = click.style(inert(line.match), fg="yellow", bold=True)
        place = click.style(inert(place), dim=True)
        click.echo(f"{inert(left):>{side}}{match}{inert(right):<{room}}  {place}")


def _label(line: "ConcordanceLine") -> str:
    if line.repealed_by and not line.repealed_by.deferred:
        return " [REPEALED]"
    return " [EARLIER ACT]" if line.superseded else ""
