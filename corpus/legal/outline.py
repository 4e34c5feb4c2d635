"""Follows the quotations in which an amending act gives another act's new wording.

Finds where an act's own articles and annexes start, and the divisions that they are in.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, count, repeat

from lexema.corpus.legal.divisions import DivisionPath, enter, read_division
from lexema.corpus.legal.patterns import (
    ANNEX,
    ARTICLE,
    DIVISION,
    LONGEST_HEADING,
    is_heading,
    spaced,
)
from lexema.corpus.text.normaliser import fold

_MARKS = '"“”«»‘’'
_QUOTE = re.compile(r'["“”«»‘]|’(?!\w)')
_OPENING = re.compile(r'(?:^|:)\s*["“«‘]')
_CLOSING = re.compile(r'["”»’]\W*(?:\(\w\w\)\W*)?$')  # perhaps followed by "(NR)"
_CLOSING_REACH = 20


def quoting_lines(lines: list[str]) -> set[int]:
    """The lines with any quotation mark. Looking for one character is quicker than a pattern."""
    text = "".join(lines)
    holding = (map(str.__contains__, lines, repeat(mark)) for mark in _MARKS if mark in text)
    return {index for holds in holding for index in compress(count(), holds)}


def is_quoting_after(line: str, was_quoting: bool) -> bool:
    """Whether a quotation is open at the end of a line. A few quoted words change nothing."""
    if not (quotes := len(_QUOTE.findall(line))):
        return was_quoting
    is_unpaired = quotes % 2 == 1
    # Some acts open the quotes again on each paragraph, and close them only on the last.
    if _CLOSING.search(line.rstrip()[-_CLOSING_REACH:]) and (is_unpaired or _OPENING.match(line)):
        return False
    return was_quoting or (is_unpaired and bool(_OPENING.search(line)))


class Closings:
    """Looks ahead for the end of a quotation, and over each line only once."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._reached, self._closes = (
            -1,
            False,
        )  # the line that last gave an answer, and that answer

    def closes_ahead(self, first: int) -> bool:
        """Whether the open quotation is closed, from this line on, before another is opened.

        It must be asked of lines in their order.
        """
        if first > self._reached:
            self._reached, self._closes = self._look_ahead(first)
        return self._closes

    def _look_ahead(self, first: int) -> tuple[int, bool]:
        for index in range(first, len(self._lines)):
            if _OPENING.search(self._lines[index]):
                return index, False
            if not is_quoting_after(self._lines[index], True):
                return index, True
        return len(self._lines), False


# Tells most lines from headings at the cost of one match.
_MAY_BE_HEADING = re.compile(
    r"\s*(?:A[RrNnPpLlTt ]|J ?U|[PLTSCDB](?i:ar|i[vbt]|ít|[eu][bcçz]|ap|ha|oo))"
)


@dataclass(slots=True)
class Unit:
    """An article, or the start of an annex."""

    line: int
    anchor: str  # art-5, annex-i or annex-i-art-5
    article: str = ""  # its label
    annex: str = ""  # its label
    path: DivisionPath = ()
    is_bare: bool = False  # nothing follows the article's label, so the next line is the epigraph


def find_units(lines: list[str]) -> list[Unit]:
    units: list[Unit] = []
    path: DivisionPath = ()
    opened: list[str] = []
    annex = Unit(0, "")
    seen: Counter[str] = Counter()
    for found in _own_headings(lines):
        if isinstance(found, str):
            opened.append(found)
        elif found.article:
            if opened:
                path, opened = enter(path, opened), []
            found.path, found.annex = path, annex.annex
            if annex.anchor:
                found.anchor = f"{annex.anchor}-{found.anchor}"
            units.append(found)
        # Tables repeat their annex's label on each page.
        elif units and (found.annex != annex.annex or units[-1].article):
            seen[found.anchor] += 1
            if seen[found.anchor] > 1:
                found.anchor += f"_{seen[found.anchor]}"
            annex, path, opened = found, found.path, []
            units.append(found)
    return units


def _own_headings(lines: list[str]) -> Iterator[Unit | str]:
    """Articles, annexes and divisions, leaving out those that an amending article quotes."""
    previous, in_quotation = "0", False
    waiting: list[Unit | str] = []  # what they are depends on the next article
    quoted: list[str] = []
    may_head = set(compress(count(), map(_MAY_BE_HEADING.match, lines)))
    with_quotes, closings = quoting_lines(lines), Closings(lines)
    for index in sorted(may_head | with_quotes):
        line = lines[index]
        if index not in may_head:
            pass
        elif match := ARTICLE.match(line):
            base = match["number"] if match["number"].isdigit() else _plain(match["number"])
            step = int(base) - int(previous) if base.isdigit() and previous.isdigit() else 0
            # Closing quotes are often missing, so the act's own next number also ends a quotation.
            if not in_quotation or (step == 1 and not closings.closes_ahead(index)):
                # An annex numbers its articles afresh. If they go on, it was only mentioned.
                yield from (each for each in waiting if step <= 0 or isinstance(each, str))
                yield from quoted if in_quotation else ()
                yield _read_article(index, match, base, base == previous)
                previous, in_quotation, waiting = base, False, []
            quoted = []
        elif DIVISION.match(line):
            if division := read_division(lines, index):
                (quoted if in_quotation else waiting).append(division)
        elif (annex := _read_annex(index, line)) and not (
            in_quotation and closings.closes_ahead(index)
        ):
            waiting.append(annex)
            in_quotation = False
        if index in with_quotes:
            in_quotation = is_quoting_after(line, in_quotation)
    yield from waiting


def _plain(number: str) -> str:
    return fold(number).replace(".", "")


def _read_article(line: int, match: re.Match[str], base: str, repeats_number: bool) -> Unit:
    label = " ".join(match["label"].split())
    rest = match.string[match.end() : match.end() + LONGEST_HEADING]
    if suffix := match["suffix"] or "":
        suffix = re.sub("[‑–]", "-", spaced(suffix))
        # In "Art. 7-O prazo corre", the letter opens the sentence.
        is_word = suffix[-2:] in ("-A", "-O", "-E") and re.match(r"\s+[a-zà-ú]", rest)
        if is_word and not repeats_number:
            suffix = ""
    number = f"{base}-{suffix.strip('.- ').lower()}" if suffix else base
    return Unit(line, f"art-{number}", label + suffix, is_bare=not rest.strip(" \t\r\xa0.-–"))


def _read_annex(index: int, line: str) -> Unit | None:
    if not (match := ANNEX.match(line)):
        return None
    rest = line[match.end() :].strip()
    is_label = not rest.strip(".:") or line.isupper()
    refers_back = re.match(r"\(?a que se refere", rest) and not rest.endswith((";", ","))
    if not (is_label or refers_back or (rest[0] in "-–—(:" and is_heading(line))):
        return None
    if match["transitional"]:
        return Unit(index, "annex-adct", annex="ADCT", path=(spaced(line).strip(),))
    if match["reasons"]:
        label = "".join(line.split()).capitalize()
        return Unit(index, f"annex-{fold(label)}", annex=label, path=(label,))
    number = match["number"] or ""
    word = "Anexo" if "A N E" in match[0] else match[0].split()[0].capitalize()
    label = f"{word} {number}".strip()
    return Unit(index, f"annex-{fold(number) or 1}", annex=label, path=(label,))
