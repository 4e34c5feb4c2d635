"""`Prose`: the text and title of a file that is one document, and how readers make them.

A reader writes markers for paragraphs, notes, quotations and struck-out text into its library's
tree, takes all the text in one call, and gives that to `to_prose`. The markers are characters that
Unicode sets aside for such internal use.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from lexema.corpus.errors import NoTextError
from lexema.corpus.legal.patterns import ARTICLE, DIVISION, LONGEST_HEADING
from lexema.corpus.text.cleaning import clean
from lexema.corpus.text.wordings import any_of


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

_ACT_NAME = re.compile(rf"\b{any_of('files', 'act_words')}\b", re.IGNORECASE)
_ACT_HEADING = re.compile(
    rf"(?m)^(?=[A-Z])(?i:(?:{any_of('files', 'draft_headings')} )?"
    rf"{any_of('files', 'numbered_headings')}\b[^\n\d,.:;]{{0,50}}?(?:\bn[.º°o ]+[\d,]|\d)"
    rf"[^\n]{{0,90}}$(?:\n{any_of('files', 'heading_date_links')} \d[^\n]{{0,30}}$)?)"
)
_SHORT_NAME = re.compile(
    rf"(?m)(?:\n[^\n]{{1,40}}){{0,2}}?\n({any_of('files', 'short_names')} [^\n\d,.:;]{{3,60}})\.?$"
)
_HEADING_REACH = 600  # characters
_OTHER_HEADING = re.compile(any_of("files", "other_headings"), re.IGNORECASE)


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


def first_line_title(text: str) -> str:
    first, _, rest = text.partition("\n")
    first = first.strip()
    if not rest or len(first) > LONGEST_HEADING or ARTICLE.match(first) or DIVISION.match(first):
        return ""
    if _ACT_NAME.match(first):
        return first
    is_rubric = ARTICLE.match(rest.lstrip()) and not _ACT_NAME.search(first)
    is_wrapped = rest[0].islower()
    return "" if is_rubric or is_wrapped or first[-1] in ".;:," else first


def act_heading(text: str) -> str:
    """Return a line like "Lei n.º 8/2022" at the top of a text, perhaps below a letterhead."""
    match = _ACT_HEADING.search(text, 0, 2 * _HEADING_REACH)
    if not match or match.start() > _HEADING_REACH:
        return ""
    above = text[: match.start()].splitlines()
    # Below a sentence, or the name of an opinion, the act is only cited.
    if any(line.endswith((".", ":")) or _OTHER_HEADING.match(line) for line in above):
        return ""
    heading = match[0].replace("\n", ", ").rstrip(". ")
    name = _SHORT_NAME.match(text, match.end())
    return f"{heading} - {name[1]}" if name and " - " not in heading else heading
