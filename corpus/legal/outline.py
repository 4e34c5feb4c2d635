"""Finds where an act's own articles and annexes start, and the divisions that they are in."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, count

from lexema.corpus.legal.article_labels import article_key
from lexema.corpus.legal.divisions import DivisionPath, enter, read_division
from lexema.corpus.legal.patterns import (
    ANNEX,
    ARTICLE,
    DIVISION,
    LONGEST_HEADING,
    MAY_BE_LABEL,
    is_heading,
    law_pattern,
    law_words,
)
from lexema.corpus.legal.quotations import Closings, is_quoting_after, quoting_lines
from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.wordings import meanings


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
    """Return an act's articles and annexes, in order."""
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
    """Yield articles, annexes and divisions, but not those that an amending article quotes."""
    previous, in_quotation = "0", False
    waiting: list[Unit | str] = []  # headings that the next article will confirm or not
    quoted: list[str] = []
    may_head = set(compress(count(), map(law_pattern(MAY_BE_LABEL).match, lines)))
    with_quotes, closings = quoting_lines(lines), Closings(lines)
    for index in sorted(may_head | with_quotes):
        line = lines[index]
        if index not in may_head:
            pass
        elif match := ARTICLE.match(line):
            base = article_key(match["number"])
            step = int(base) - int(previous) if base.isdigit() and previous.isdigit() else 0
            # Closing quotes are often missing, so the act's own next number also ends a quotation.
            if not in_quotation or (step == 1 and not closings.closes_ahead(index)):
                # An annex numbers its articles afresh. If they go on, it was only mentioned.
                yield from (each for each in waiting if step <= 0 or isinstance(each, str))
                yield from quoted if in_quotation else ()
                yield _read_article(index, match, base == previous)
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


def _read_article(line: int, match: re.Match[str], repeats_number: bool) -> Unit:
    rest = match.string[match.end() : match.end() + LONGEST_HEADING]
    suffix = re.sub("[‑–]", "-", match["suffix"]) if match["suffix"] else ""
    # In "Art. 7-O prazo corre", the letter opens the sentence.
    is_word = suffix.rpartition("-")[2].lower() in law_words("one_letter_words")
    if is_word and not repeats_number and re.match(r"\s+[a-zà-ú]", rest):
        suffix = ""
    anchor, label = f"art-{article_key(match['number'], suffix)}", match["label"] + suffix
    return Unit(line, anchor, " ".join(label.split()), is_bare=not rest.strip(" \t\r\xa0.-–"))


def _read_annex(index: int, line: str) -> Unit | None:
    if not (match := law_pattern(ANNEX).match(line)):
        return None
    if named := match["named"]:
        labels = meanings("law", "named_parts")
        label = next(labels[each] for each in labels if re.fullmatch(each, named, re.I))
        return Unit(index, f"annex-{fold(label)}", annex=label, path=(" ".join(line.split()),))
    if match["reasons"]:
        label = "".join(line.split()).capitalize()
        return Unit(index, f"annex-{fold(label)}", annex=label, path=(label,))
    rest = line[match.end() :].strip()
    is_label = not rest.strip(".:") or line.isupper()
    refers_back = law_pattern(r"\(?{annex_references}").match(rest) and rest[-1] not in ";,"
    if not (is_label or refers_back or (rest[0] in "-–—(:" and is_heading(line))):
        return None
    number = match["number"] or ""
    label = f"{match['word'].replace(' ', '').capitalize()} {number}".strip()
    return Unit(index, f"annex-{fold(number) or 1}", annex=label, path=(label,))
