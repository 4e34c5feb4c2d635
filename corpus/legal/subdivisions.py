"""The subdivisions of an article, each with an address: its opening, paragraphs and items.

They are found when they are asked for. Forms of label nest in the order in which they appear,
except that a paragraph with § is always the widest.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lexema.corpus.legal import line_labels
from lexema.corpus.legal.parts import CLOSING
from lexema.corpus.legal.patterns import ANY_LABEL, article_key, lazy_pattern, roman_value
from lexema.corpus.legal.quotations import Quotations
from lexema.corpus.text.wordings import language_table

DEEPEST = 8
_IS_CITED = lazy_pattern(r",| {after_cited_article} ")  # § 1º do art. 5º
_BEFORE_LABEL = re.compile(r"[\s.–—-]*(?:\(\( ?)?")
_NUMBER = re.compile(r"(\d+|[^\W\d]+$|[A-Za-z]+)( ?\.?[º°]|(?<=\d)o)?\.?[-‑–]?(\w*)$")
_ANCHORS = {"paragraph": "par", "number": "par", "roman": "inc", "letter": "al", "item": "item"}


@dataclass(slots=True)
class Subdivision:
    start: int
    end: int  # after the narrower ones that it holds
    depth: int  # 0 for the opening and the paragraphs
    anchor: str  # unique in its article: caput, inc-ii, par-1-inc-ii-al-a
    label: str  # to cite after the article: § 1º, II, alínea a
    keys: tuple[tuple[str, str], ...] = ()  # each level's kind and key: (("paragraph", "1"), …)


class _Mark(NamedTuple):
    """A subdivision's label."""

    form: str  # what the items of one list share: §, 1, 1), a, I, (1, (a, (i, (A
    key: str
    written: str


_Open = list[tuple[_Mark, Subdivision]]  # the subdivisions that a line is in, widest first


def find_subdivisions(
    text: str, language: str = "pt", quoted: Container[int] = (), ended: Container[int] = ()
) -> list[Subdivision]:
    """Return the subdivisions of an article's text, in order. Quoted ones are not its own.

    `quoted` has the offsets of further lines that are quoted, though they have no marks, and
    `ended` those of the lines that are not in force.
    """
    labels = language_table(language, "law", "subdivision_labels")
    found: list[Subdivision] = []
    above: _Open = []
    uses: Counter[str] = Counter()
    opening = None
    for start, end, words in _own_lines(text):
        if mark := _read_mark("" if start in quoted else words, above):
            del above[_level(mark, above) :]
            # Incisos that took the place of revoked alíneas do not belong to the last of those.
            if above and (mark.form, above[-1][0].form) == ("I", "a"):
                last = above[-1][1]
                if last.start in ended and ":" not in text[last.start : last.end]:
                    above.pop()
            own = _subdivision(mark, above[-1][1] if above else opening, labels)
            uses[own.anchor] += 1
            own.anchor += f"_{uses[own.anchor]}" if uses[own.anchor] > 1 else ""
            own.start = start
            above.append((mark, own))
            found.append(own)
        elif not found:
            found.append(opening := Subdivision(start, end, 0, "caput", labels["opening"]))
        for _, each in above:
            each.end = end
        if opening and (not above or above[0][1].depth):
            opening.end = end
    return found


def _own_lines(text: str) -> Iterator[tuple[int, int, str]]:
    """Yield the bounds of each line below the headings and above any closing, and its words.

    A quoted line has none, and the first has those after the article's label.
    """
    lines = text.split("\n")
    quotations = Quotations(lines)
    first = next((n for n, line in enumerate(lines) if ANY_LABEL.match(line)), -1)
    if any(line.rstrip().endswith((":", ";")) for line in lines[: max(first, 0)]):
        first = -1  # that label is quoted, in a record that has its own in its title
    end, follows_bare_label = -1, False
    for index, line in enumerate(lines):
        start, end = end + 1, end + 1 + len(line)
        if index < first or not line.strip():
            continue
        if CLOSING.match(line):
            return
        label = ANY_LABEL.match(line) if index == first else None
        words = _BEFORE_LABEL.sub("", line[label.end() if label else 0 :], count=1)
        if not (label and not words) and not (follows_bare_label and _is_epigraph(words)):
            is_quoted = quotations.is_open(0, index) and quotations.closes_ahead(index)
            yield start, end, "" if is_quoted else words
        follows_bare_label = bool(label) and not words


def _is_epigraph(line: str) -> bool:
    is_labelled = line_labels.read_label(line).depth != line_labels.UNLABELLED
    return not is_labelled and (line.startswith("(") or not line.endswith((".", ":", ";")))


def _read_mark(line: str, above: _Open) -> _Mark | None:
    depth, _, end = line_labels.read_label(line)
    is_subdivision = line_labels.PARAGRAPH <= depth <= line_labels.POINT
    label = line[:end].strip("( )")
    if depth == line_labels.ITEM:
        label = line_labels.mend_numeral(label)
    if not is_subdivision or not (found := _NUMBER.search(label)):
        return None
    number, sign, suffix = found.groups("")
    key, written = article_key(number, suffix), f"{number}-{suffix}".rstrip("-")
    if depth == line_labels.PARAGRAPH:
        if _IS_CITED.match(line, end):
            return None
        if not number.isdecimal():
            return _Mark("§", key, " ".join(label.lower().split()))
        sign = sign and (".º" if "." in sign else "º")
        return _Mark("§", key, f"§ {number}{sign}{written.removeprefix(number)}")
    bracket = "(" if line.startswith("(") else ""
    if number.isdecimal():
        is_listed = not bracket and (sign or line[end : end + 1] == ")")
        return _Mark(f"{bracket}1{')' if is_listed else ''}", key, written)
    is_punctuated = line[end:].lstrip()[:1] in "-–—.)" or line[end - 1] == ")"
    if number == "I" and not is_punctuated and not line.endswith(";"):
        return None  # a word, in Italian and English
    form = "i" if _is_roman(number, above) else "a"
    return _Mark(bracket + (form.upper() if number.isupper() else form), key, written)


def _is_roman(letters: str, above: _Open) -> bool:
    """Return whether letters are a Roman numeral: `i)` is not, if it follows `h)`."""
    if not (value := roman_value(letters)):
        return False
    for mark, _ in reversed(above):
        if mark.written.isupper() != letters.isupper():
            continue
        if mark.form[-1] in "iI" and 0 <= value - roman_value(mark.key) <= 2:
            return True
        is_next_letter = 0 <= ord(letters[0].lower()) - ord(mark.key[0]) <= 3
        if mark.form[-1] in "aA" and is_next_letter and len(letters) == len(mark.key):
            return False
    return letters.isupper() or len(letters) > 1 or letters == "i"


def _level(mark: _Mark, above: _Open) -> int:
    """Return how many of the open subdivisions hold the one with this mark."""
    if mark.form == "§":
        return 0
    levels = [level for level, (each, _) in enumerate(above) if each.form == mark.form]
    # A fresh numbering below a narrower list is narrower still: 1 - a) 1 -
    if not levels or (mark.key == "1" and levels[-1] < len(above) - 1):
        return min(len(above), DEEPEST)
    continued = (each for each in reversed(levels) if _follows(mark, above[each][0]))
    return next(continued, levels[-1])


def _follows(mark: _Mark, before: _Mark) -> bool:
    return mark.key.isdecimal() and before.key.isdecimal() and int(mark.key) == int(before.key) + 1


def _subdivision(mark: _Mark, holder: Subdivision | None, labels: dict[str, str]) -> Subdivision:
    """Return a mark's subdivision, with no bounds yet. `holder` may be the article's opening."""
    parent = holder if holder and holder.keys else None
    if mark.form == "§":
        kind = "paragraph"
    elif "1" in mark.form:
        kind = "item" if parent or (holder and mark.form == "1)") else "number"
    else:
        kind = "roman" if mark.form[-1] in "iI" else "letter"
    label = mark.written if kind == "paragraph" else labels[kind].format(mark.written)
    anchor, keys = f"{_ANCHORS[kind]}-{mark.key}", ((kind, mark.key),)
    if not parent:
        depth = int(holder is not None and kind not in ("paragraph", "number"))
        return Subdivision(0, 0, depth, anchor, label, keys)
    label = parent.label + ("" if label.startswith("(") else ", ") + label
    return Subdivision(
        0, 0, parent.depth + 1, f"{parent.anchor}-{anchor}", label, parent.keys + keys
    )
