"""Finds the lines of an act that are labelled as articles, divisions or annexes.

A label is only a candidate: it may be quoted from another act, or be in a table of contents.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress, count

from lexema.corpus.documents import Document
from lexema.corpus.legal.divisions import closed_up, read_division
from lexema.corpus.legal.parts import PART_WORD, PartHeading, read_annex
from lexema.corpus.legal.patterns import (
    ANY_LABEL,
    ARTICLE,
    DIVISION,
    DIVISION_WORD,
    FINAL_PROVISION,
    LONGEST_HEADING,
    article_key,
    article_number,
    article_numbers,
    capitalised,
    law_words,
    lazy_pattern,
    roman_value,
)
from lexema.corpus.legal.struck import Lines
from lexema.corpus.text.note_marks import NOTE_MARKS

_OPENING_CHARACTERS = 3000
_PROVISION_WORD = capitalised("article_words", "range_words", "section_words")
_MISPRINTED_WORD = r"{misprinted_article_words}(?=\. ?\d)"
# It tells most other lines from all labels at the cost of one match.
_MAY_BE_LABEL = lazy_pattern(
    rf"[\s(]*+(?:(?![\W\da-z]|[IVX]+ |\w\w? [a-z])(?:{_PROVISION_WORD}|{PART_WORD}|\w \w \w "
    rf"|(?i:{DIVISION_WORD}|{{named_parts}}|{{final_provision_words}}))|\w++ [ivxlc]++\s*$"
    rf"|{_MISPRINTED_WORD})"
)
_MISPRINTED = lazy_pattern(rf"\s*{_MISPRINTED_WORD}")
# A style may show it in capitals.
_SMALL_LABEL = lazy_pattern(r"\s*(?i:{article_words}) [ivxlc]+\s*")
_SECTION = lazy_pattern(rf"\s*{capitalised('section_words')}\b")
_NUMBERED_SECTION = re.compile(r"\s*(?:§ ?)?(\d{1,4})([A-Z]{0,2})(?:\.?\s+(?=[A-Z(])|\.[—-])")
_NUMBERED_SECTION_SIGN = lazy_pattern("{numbered_section_signs}", re.I | re.M)
# A letter set apart from its number, as in "Art. 18 - A." and "Art. 8ºA A União".
_LOOSE_SUFFIX = re.compile(r"([A-Z]) |\.? ?[-–] ?([A-Z])(?= ?[.–-]|\s*$)| ([A-Z])(?= ?[.–-] )")
_MISPRINT = re.compile(r"(?<=[^\W\d]{3})(?=[ .]*[,;-]|\. ?\.)[ .,;-]+(?=\d)")
# In capitals, as in "ART. 12 DESTA LEI".
_CITED_ACT = lazy_pattern(r"(?=[^a-z]*$) (?i:{after_cited_article})(?<=\w\w) ")
_PUNCTUATION = " \t\r\xa0.-–)" + NOTE_MARKS


@dataclass(slots=True)
class Article:
    """A line with an article's label."""

    line: int
    label: str
    key: str  # as in ids: 5-a
    number: int  # its place in the numbering, or 0 if it has none
    last: int  # the same, or the last of a range
    rest: str  # the line after the label
    is_doubtful: bool = False  # it looks like a citation, unless the numbering calls for it
    is_stated: bool = False  # by the file

    @property
    def is_inserted(self) -> bool:
        """Whether it stands between two whole numbers, like 5-A."""
        return "-" in self.key

    @property
    def is_first(self) -> bool:
        return self.key in ("1", "i")

    @property
    def is_bare(self) -> bool:
        return len(self.rest) < LONGEST_HEADING and not self.rest.strip(_PUNCTUATION)


@dataclass(slots=True)
class Labels:
    """An act's labels, each kind in order."""

    articles: list[Article] = field(default_factory=list)
    divisions: dict[int, str] = field(default_factory=dict)  # by line
    annexes: list[PartHeading] = field(default_factory=list)


def find_labels(text: Lines, document: Document) -> Labels:
    """Return the labels among a document's lines."""
    lines, found, sections = text.outline, Labels(), []
    articles = found.articles
    for index in compress(count(), map(_MAY_BE_LABEL.match, lines)):
        line = lines[index]
        if _SMALL_LABEL.fullmatch(line):
            line = line.upper()
        if misprint := _MISPRINTED.match(line):
            line = "Art" + line[misprint.end() :]
        if match := ARTICLE.match(line):
            article = read_article(index, match, articles[-1].last if articles else 0)
            article.is_doubtful |= bool(misprint)
            articles.append(article)
        elif (match := ANY_LABEL.match(line)) and not _SECTION.match(line):
            articles.append(read_article(index, match, 0))
            articles[-1].is_doubtful = True
        elif match:
            if not line[match.end() :].lstrip(" ,(")[:1].islower():
                sections.append(read_article(index, match, 0))
            found.divisions[index] = read_division(lines, index, text.struck)
        elif DIVISION.match(closed_up(line)):
            found.divisions[index] = read_division(lines, index, text.struck)
        elif match := FINAL_PROVISION.match(line):
            articles.append(labelled_article(index, match["label"], line[match.end() :]))
        elif annex := read_annex(lines, index):
            found.annexes.append(annex)
    if sum(not each.is_doubtful for each in articles) < max(len(sections) // 4, 1):
        _take_sections(found, sections or _numbered_sections(lines, document, found.annexes))
    return found


def read_article(line: int, match: re.Match[str], previous: int) -> Article:
    """Return the article for a match of a label, given the number of the label above it."""
    label, written, is_range, suffix = match.group("label", "number", "range", "suffix")
    rest = match.string[match.end() :]
    if is_range:
        return labelled_article(line, label, rest)
    label, key, number, is_in_capitals = _read_number(label, written)
    if suffix:
        suffix = re.sub(r"\s", " ", re.sub("[‑–]", "-", suffix))
        # In "Art. 7-O prazo corre", the letter opens the sentence.
        is_word = suffix.rpartition("-")[2].lower() in law_words("one_letter_words")
        if is_word and "-" in suffix and number != previous and re.match(r"\s+[a-zà-ú]", rest):
            suffix = ""
    elif number == previous and (loose := _LOOSE_SUFFIX.match(rest)):
        suffix, rest = "-" + loose[loose.lastindex or 0], rest[loose.end() :]
    if suffix:
        key, label = article_key(key, suffix), label + suffix
    is_cited = is_in_capitals and bool(_CITED_ACT.match(rest[:LONGEST_HEADING]))
    return Article(line, label, key, number, number, rest, is_cited)


@lru_cache(maxsize=4096)
def _read_number(label: str, number: str) -> tuple[str, str, int, bool]:
    """Return a label without misprints (`Art.. 36`), its key and place, and if it is capitals."""
    key = article_key(number)
    return _MISPRINT.sub(". ", " ".join(label.split()), count=1), key, _place(key), label.isupper()


def labelled_article(line: int, label: str, rest: str) -> Article:
    """Return the article with a label of any form."""
    label = " ".join(label.split())
    keys = article_numbers(label) or [article_key(re.sub(r"^\D+ |[^\w.-]|[º°]", "", label))]
    if FINAL_PROVISION.match(label):
        return Article(line, label.capitalize(), keys[0], 0, 0, rest)
    return Article(line, label, keys[0], _place(keys[0]), _place(keys[-1]), rest, len(keys) > 1)


@lru_cache(maxsize=4096)
def label_place(label: str) -> int:
    """Return a label's place in its act's numbering: 5 for `Art. 5º-A`; or 0."""
    return _place(article_number(label))


def _place(key: str) -> int:
    digits = re.match(r"[a-z]{0,2}(\d{1,9})", key)
    return int(digits[1]) if digits else roman_value(key.partition("-")[0])


def _take_sections(found: Labels, sections: list[Article]) -> None:
    """Make sections the provisions of an act without articles. Elsewhere they are divisions."""
    if sections:
        found.articles = sections
    for section in sections:
        found.divisions.pop(section.line, None)


def _numbered_sections(
    lines: list[str], document: Document, annexes: list[PartHeading]
) -> list[Article]:
    """Return the lines like `4. Short title`, if the text says that it is an act."""
    matches = list(map(_NUMBERED_SECTION.match, lines))
    opening = document.title, document.text[:_OPENING_CHARACTERS]
    if not any(matches) or not any(map(_NUMBERED_SECTION_SIGN.search, opening)):
        return []
    word, annex_lines = law_words("section_words")[0].capitalize(), {each.line for each in annexes}
    sections: list[Article] = []
    last, is_in_annex = 0, False
    for index, match in enumerate(matches):
        is_in_annex |= index in annex_lines
        if not match:
            continue
        number, label = int(match[1]), f"{word} {match[1]}{match[2]}"
        # The body repeats the entries of a table of contents. Other numbers are items of a list.
        rest = match.string[match.end() :]
        repeats = sections and number == 1 and rest[:8].lower() == sections[0].rest[:8].lower()
        if repeats or (not is_in_annex and 0 < number - last + bool(match[2]) <= 3):
            sections.append(labelled_article(index, label, rest))
            last, is_in_annex = number, False
    return sections
