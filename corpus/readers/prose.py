"""`Prose`: the text of a file that is one document, and the markers by which readers make it.

A reader writes markers for paragraphs, notes, quotations and struck-out text into its library's
tree, takes all the text in one call, and gives that to `to_prose`. The markers are characters that
Unicode sets aside for such internal use.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from lexema.corpus.errors import NoTextError
from lexema.corpus.readers.titles import act_heading
from lexema.corpus.text.cleaning import clean


@dataclass(frozen=True)
class Prose:
    text: str  # clean, with one paragraph a line
    title: str = ""  # if empty, it is taken from the first line or the file's name
    struck: tuple[tuple[int, int], ...] = ()  # [start, end) of the text's struck-out characters
    fields: dict[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()  # what may be missing or wrong, though the file was read


BREAK = "\ufdd0"  # ends a paragraph; line ends are only white space
JOIN = "\ufdd1"  # follows a label, whose text then stays on its line
# Pairs that go around some text.
STRUCK = STRIKE, END_STRIKE = "\ufdd2", "\ufdd3"
NOTE = _NOTE, _END_NOTE = "\ufdd4", "\ufdd5"  # a note is moved below its paragraph
QUOTE = _QUOTE, _END_QUOTE = "\ufdd6", "\ufdd7"  # around whole paragraphs, which get quote marks


_JOINED = re.compile(rf"{JOIN}[\s{BREAK}{JOIN}]*")
_OPENING = re.compile(rf'{_QUOTE}[\s{BREAK}“«"]*')
_CLOSING_BACKWARDS = re.compile(rf'{_END_QUOTE}[\s{BREAK}{JOIN}”»"]*')
_WHOLE_NOTE = re.compile(f"{_NOTE}([^{_NOTE}{_END_NOTE}]*){_END_NOTE}")
_STRIKE_MARK = re.compile(f"([{STRIKE}{END_STRIKE}])")
_ORDINAL_SIGNS = ("º", "°", "ª", "o", "os")


def to_prose(marked: str, title: str = "", fields: dict[str, Any] | None = None) -> Prose:
    """Turn a text with markers into prose. `title` serves if it has no act's heading."""
    for invisible in "\xad\u200b\ufeff":
        marked = marked.replace(invisible, "")
    marked = _lower_notes(clean(marked)) if _NOTE in marked else clean(marked)
    if _QUOTE in marked:
        marked = _CLOSING_BACKWARDS.sub("”", _OPENING.sub(f"{BREAK}“", marked)[::-1])[::-1]
    if JOIN in marked:
        marked = _JOINED.sub(" ", marked)
    for space in "\n\t\xa0":
        marked = marked.replace(space, " ")
    lines = [
        " ".join(line.split()) if "  " in line else line
        for line in map(str.strip, marked.split(BREAK))
    ]
    text, struck = take_strike_marks("\n".join(filter(None, lines)))
    if not text:
        raise NoTextError
    return Prose(text, act_heading(text) or " ".join(clean(title).split()), struck, fields or {})


def _lower_notes(marked: str) -> str:
    pieces, waiting, count = [], "", 0
    for index, part in enumerate(_WHOLE_NOTE.split(marked)):
        if index % 2:
            count += 1
            waiting += f"{BREAK}[{count}]{JOIN}{part}"
        elif waiting and BREAK in part:
            pieces.append(part.replace(BREAK, waiting + BREAK, 1))
            waiting = ""
        else:
            pieces.append(part)
    return ("".join(pieces) + waiting).replace(_NOTE, " ").replace(_END_NOTE, " ")


def take_strike_marks(marked: str) -> tuple[str, tuple[tuple[int, int], ...]]:
    """Return the text without its strike markers, and the ranges that they enclosed."""
    if STRIKE not in marked and END_STRIKE not in marked:
        return marked, ()
    pieces: list[str] = []
    ranges: list[tuple[int, int]] = []
    size = depth = 0
    space, follows_struck = "", False
    for part in _STRIKE_MARK.split(marked):
        if part in (STRIKE, END_STRIKE):
            depth = max(0, depth + (1 if part == STRIKE else -1))
            continue
        space += part[: len(part) - len(part.lstrip())]
        if not (words := part.strip()):
            continue
        gap = ("\n" if "\n" in space else space[:1]) if size else ""
        pieces += gap, words
        start, size = size + len(gap), size + len(gap) + len(words)
        # Brazilian sites strike an ordinal sign to draw the dash under it.
        is_struck = depth > 0 and (follows_struck or bool(gap) or words not in _ORDINAL_SIGNS)
        if is_struck:
            ranges.append((ranges.pop()[0] if follows_struck else start, size))
        space, follows_struck = part[len(part.rstrip()) :], is_struck
    return "".join(pieces), tuple(ranges)
