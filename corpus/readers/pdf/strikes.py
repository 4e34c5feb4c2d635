"""Finds the characters of a PDF that a line is drawn through.

Lines are later joined into paragraphs, so strikes are kept as flags on the *lasting* characters,
which joining neither adds nor removes.
"""

import math
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from pypdfium2 import PdfTextPage, raw

from lexema.corpus.readers.pdf.drawings import Box, DrawnLine
from lexema.corpus.readers.prose import END_STRIKE, STRIKE

# Of the height of a character's line, at its top and bottom: where underlines and borders are.
_MARGIN = 0.3
_LASTING = re.compile(r"[^\s;.\xad-]")
_TOKEN = re.compile(r"[^\s;.\xad-][;.\xad-]*|[;.\xad-]+")


class _Character(NamedTuple):
    text: str
    centre: tuple[float, float]
    is_struck: bool


class TextLine(str):
    """A line's text, which also knows which of its lasting characters are struck."""

    struck: list[bool]

    @classmethod
    def from_marked(cls, marked: str) -> "TextLine":
        """Make a line from text in which each struck character has STRIKE before it."""
        line = cls(marked.replace(STRIKE, ""))
        found = re.findall(f"({STRIKE}?)(?!{STRIKE}){_LASTING.pattern}", marked)
        line.struck = list(map(bool, found))
        return line


def marked_text(text: PdfTextPage, rules: list[DrawnLine], areas: list[Box]) -> str | None:
    """Return the page's text with STRIKE before each struck character, or None if none is."""
    rules = sorted(rules)
    if not rules or not _may_be_struck(text, rules):
        return None
    characters = [_character(text, index, rules) for index in range(text.count_chars())]
    if not any(each.is_struck for each in characters):
        return None
    pieces = [_within(characters, area) for area in areas] or [characters]
    marked = "\n".join("".join(STRIKE * c.is_struck + c.text for c in each) for each in pieces)
    return marked.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def with_strike_marks(paragraphs: str, lines: Iterable[str]) -> str:
    """Mark what is struck in paragraphs that were joined from these lines."""
    flags: list[bool] = []
    for line in lines:
        flags += (line if isinstance(line, TextLine) else TextLine.from_marked(line)).struck
    remaining, is_struck = iter(flags), False

    def mark(token: re.Match[str]) -> str:
        nonlocal is_struck
        was_struck = is_struck
        if _LASTING.match(token[0]):
            is_struck = next(remaining)
        return ("" if is_struck == was_struck else STRIKE if is_struck else END_STRIKE) + token[0]

    return _TOKEN.sub(mark, paragraphs)


def _may_be_struck(text: PdfTextPage, rules: list[DrawnLine]) -> bool:
    """Whether a rule touches any run of text. This spares most pages a look at each character."""
    boxes = (Box(*text.get_rect(index)) for index in range(text.count_rects()))
    return any(
        rule.is_upright == is_upright and rule.start < end and start < rule.end
        for box in boxes
        for is_upright, (start, low, end, high) in [(False, box), (True, _turned(box))]
        for rule in _between(rules, low, high)
    )


def _character(text: PdfTextPage, index: int, rules: list[DrawnLine]) -> _Character:
    letter = chr(raw.FPDFText_GetUnicode(text, index))
    is_attached = unicodedata.category(letter) in ("Mn", "Cc") or "\udc00" <= letter <= "\udfff"
    found = raw.FS_RECTF()
    if letter.isspace() or is_attached or not raw.FPDFText_GetLooseCharBox(text, index, found):
        return _Character(letter, (math.nan, math.nan), False)
    box = Box(found.left, found.bottom, found.right, found.top)
    raw.FPDFText_GetMatrix(text, index, matrix := raw.FS_MATRIX())
    across, along = sorted([abs(matrix.a), abs(matrix.b)])
    is_upright = abs(matrix.b) > abs(matrix.a)
    start, low, end, high = _turned(box) if is_upright else box
    margin = _MARGIN * (high - low)
    is_struck = across <= along / 10 and any(  # a slanting watermark crosses many lines
        rule.is_upright == is_upright and rule.start <= (start + end) / 2 <= rule.end
        for rule in _between(rules, low + margin, high - margin)
    )
    return _Character(letter, box.centre, is_struck)


def _turned(box: Box) -> Box:
    return Box(box.bottom, box.left, box.top, box.right)


def _between(rules: list[DrawnLine], low: float, high: float) -> list[DrawnLine]:
    return rules[bisect_left(rules, (low,)) : bisect_left(rules, (high,))]


def _within(characters: list[_Character], area: Box) -> list[_Character]:
    """Return the characters of an area, with a line end wherever the text leaves it."""
    is_inside = False

    def lies_inside(character: _Character) -> bool:
        nonlocal is_inside
        x, y = character.centre
        if not math.isnan(x):  # white space goes with what precedes it
            is_inside = area.left <= x < area.right and area.bottom <= y < area.top
        return is_inside

    runs = (list(run) for inside, run in groupby(characters, lies_inside) if inside)
    return [each for run in runs for each in [*run, _Character("\n", area.centre, False)]]
