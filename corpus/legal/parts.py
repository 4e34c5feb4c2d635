"""The parts of an act: the headings that open them, and how they are labelled and cited."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from lexema.corpus.documents import MAIN_TEXT, Part, PartKind
from lexema.corpus.legal.capitals import title_case
from lexema.corpus.legal.patterns import (
    ANNEX,
    ANNEX_WORDS,
    ARTICLE,
    DIVISION,
    capitalised,
    is_heading,
    law_words,
    lazy_pattern,
    without_notes,
)
from lexema.corpus.legal.popular_names import acts_called
from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.note_marks import NOTE_MARKS
from lexema.corpus.text.wordings import language_table, meanings, wordings

LONGEST_LABEL = 70  # characters. A part with a longer title is cited by its first word.
LONGEST_TITLE = 500
ENACTING_TEXT = Part(PartKind.ENACTING, "enacting")
PROMULGATION = "promulgation"  # the anchor of vetoed provisions that were promulgated later
_TITLE_LINES = 4

_REASONS = "|".join(" ?".join(w.replace(" ", "").upper()) for w in law_words("reasons_words"))
PART_WORD = rf"(?:{capitalised('reasons_words')}|{ANNEX_WORDS}|{_REASONS})"
_ANNEX = lazy_pattern(ANNEX)
_NAMED = lazy_pattern(r"\s*({named_parts})[\s.]*$", re.I)
_REASONS_HEADING = lazy_pattern(rf"\s*(?:{_REASONS}|{capitalised('reasons_words')})\s*$")
_REFERS_BACK = lazy_pattern(r"\(?{annex_references}")
_CODE_TITLE = lazy_pattern(r"{code_titles}\b", re.I)
_PART_TITLE = lazy_pattern(r"(?:\w+ ){0,2}?({code_titles}|{part_titles})\b", re.I)
_NAMES = re.compile(r" [a-z]{1,2} ([A-ZÀ-Ú]\w+)")  # the first word of each: "aprova o Plano…"
CLOSING = lazy_pattern(r"\s*{closings}", re.I)
_PROMULGATION = lazy_pattern("{promulgations}", re.I)


class PartHeading(NamedTuple):
    """The line at which a part may open."""

    line: int
    part: Part
    is_stated: bool = False  # by the file


def read_annex(lines: Sequence[str], index: int) -> PartHeading | None:
    """Return the part that a line labels: an annex, a named part or a memorandum."""
    line = lines[index].rstrip(NOTE_MARKS)
    if match := _ANNEX.match(line):
        if not _is_label(line, match):
            return None
        number = match["number"] or ""
        label = f"{match['word'].replace(' ', '').capitalize()} {number}".strip()
        below = (each.strip() for each in lines[index + 1 : index + _TITLE_LINES])
        titles = filter(_CODE_TITLE.match, [line[match.end() :].strip(" -–—:"), *below])
        name = as_title(next(filter(is_heading, titles), ""))
        return PartHeading(index, Part(PartKind.ANNEX, f"annex-{fold(number) or 1}", label, name))
    if named := _NAMED.match(without_notes(line)):
        labels = meanings("law", "named_parts")
        label = next(labels[each] for each in labels if re.fullmatch(each, named[1], re.I))
        name = as_title(named[1])
        return PartHeading(index, Part(PartKind.NAMED, f"annex-{fold(label)}", label, name))
    if _REASONS_HEADING.match(line):
        letters = "".join(line.split()).lower()
        label = next(w for w in law_words("reasons_words") if w.replace(" ", "") == letters)
        anchor = f"annex-{fold(label).replace(' ', '-')}"
        return PartHeading(index, Part(PartKind.MEMORANDUM, anchor, label.capitalize()))
    return None


def _is_label(line: str, match: re.Match[str]) -> bool:
    """Return whether a line that starts with an annex's label is its heading, and no mention."""
    if not (rest := line[match.end() :].strip()).strip(".:"):
        return True
    if line.isupper():
        return True
    if rest[-1] in ";,":
        return False
    is_capitals = match["word"].isupper() and (match["number"] or rest[:2].isupper())
    if (is_capitals and rest[0].isupper()) or _REFERS_BACK.match(rest):
        return True
    return rest[0] in "-–—(:" and is_heading(line)


def stated_part(lines: Sequence[str], index: int, label: str) -> PartHeading:
    """Return the part that a file says starts at a line."""
    found = read_annex(lines, index) or read_annex([label], 0)
    part = found.part if found else titled_part(label or lines[index])
    return PartHeading(index, part, is_stated=True)


def find_title(
    lines: Sequence[str], first: int, end: int, approves: str = ""
) -> PartHeading | None:
    """Return the title of a part that follows a closing, or else an article, in these lines.

    `approves` is the act's first article, which may say what kind of text follows.
    """
    closing = next((n for n in range(first, end) if CLOSING.match(lines[n])), None)
    for index in range(first if closing is None else closing + 1, end):
        line = without_notes(lines[index]).strip()
        if not line[:1].isupper() or len(line) > LONGEST_TITLE or line[-1] in ",;:":
            continue
        is_capitals = _is_capitals(line)
        if closing is None and not (is_capitals or is_heading(line)):
            continue
        word = line.split()[0]
        is_approved = closing and is_capitals and word.capitalize() in _NAMES.findall(approves)
        known = _PART_TITLE.match(line)
        # Only an ordinal may stand before the kind of text: "Quinto Protocolo Adicional".
        is_known = known and (not known.start(1) or (word[-1] in "oO" and len(word) > len("Pelo")))
        if (is_known or (is_approved and len(word) > 4)) and not DIVISION.match(line):
            below = lines[index + 1 : min(index + 2, end)] if is_capitals else []
            return PartHeading(index, titled_part(" ".join([line, *filter(_goes_on, below)])))
    return None


def find_promulgation(lines: Sequence[str], first: int, end: int) -> PartHeading | None:
    """Return the part, below a closing, for vetoed provisions that were promulgated later."""
    below = dropwhile(lambda n: not CLOSING.match(lines[n]), range(first, end))
    if (index := next((n for n in below if _PROMULGATION.search(lines[n])), None)) is None:
        return None
    label = meanings("law", "part_labels")[PROMULGATION]
    return PartHeading(index, Part(PartKind.ANNEX, PROMULGATION, label))


def _goes_on(line: str) -> bool:
    """Return whether a line in capitals continues the title above it."""
    first = line.partition(" ")[0].lower()
    return _is_capitals(line) and first in wordings("acts")["small_words"] and not _is_unit(line)


def _is_unit(line: str) -> bool:
    return bool(ARTICLE.match(line) or DIVISION.match(line))


def titled_part(title: str) -> Part:
    """Return the part with a title such as `REGULAMENTO DA ORDEM DO MÉRITO`."""
    name = as_title(title[:LONGEST_TITLE])
    known = _PART_TITLE.match(name)
    word = known[1] if known else name.partition(" ")[0]
    anchor = "-".join(re.findall("[a-z0-9]+", fold(word))) or "text"
    if len(name) <= LONGEST_LABEL:
        return Part(PartKind.ANNEX, anchor, name, name)
    return Part(PartKind.ANNEX, anchor, name[: known.end()] if known else word, name)


def approved_part(first_article: str) -> Part | None:
    """Return the part for a text without a title, if the act says what kind of text it approves."""
    kinds = filter(_PART_TITLE.fullmatch, _NAMES.findall(first_article))
    return next(map(titled_part, kinds), None)


def unnamed_part(number: int) -> Part:
    """Return the part that only its numbering shows, given its place among the act's parts."""
    return Part(PartKind.UNNAMED, f"text-{number}")


def part_path(part: Part) -> tuple[str, ...]:
    """Return how the path of each of a part's passages starts."""
    heading = part.name if part.kind in (PartKind.NAMED, PartKind.CODE) else part.label
    return (heading,) if heading and part.kind is not PartKind.ENACTING else ()


def is_code(title: str) -> bool:
    return bool(_CODE_TITLE.match(title))


def with_code(code: Part, act_title: str) -> tuple[Part, Part]:
    """Return the two parts of an act that approves a code, and that is known by it."""
    label = "" if fold(code.name) in fold(act_title) else code.label
    enacting = ENACTING_TEXT._replace(name=code.name)
    return enacting, Part(PartKind.CODE, "", label, code.name)


def is_cited_alone(part: Part, names: Sequence[str], year: int) -> bool:
    """Return whether a named part is the one that its label means, given its act's names and year.

    `ADCT` is that of Brazil's Constitution of 1988, and not that of 1946 or of a state.
    """
    usual = meanings("law", "named_part_years").get(part.label)
    namesakes = (act for name in names for act in acts_called(name))
    return year in (0, usual) and any(act.date.startswith(str(usual)) for act in namesakes)


def cited_as(act_title: str, part: Part) -> tuple[str, str]:
    """Return what a citation has before its article: the act's title and the part's label."""
    if part.kind is PartKind.ENACTING and part.name:
        # The decree alone is cited by its number, without its code's name.
        heading = act_title.partition(" - ")[0]
        if any(map(str.isdigit, heading)) and fold(part.name) not in fold(heading):
            return heading, ""
    return act_title, part.label


def write_part(part: Part) -> str:
    return "" if part == MAIN_TEXT else "\n".join(part)


@lru_cache(maxsize=256)
def read_part(stored: str) -> Part:
    if not stored:
        return MAIN_TEXT
    kind, *rest = stored.split("\n")
    return Part(PartKind(kind), *rest)


def as_title(heading: str) -> str:
    """Return a heading without its stop and, if it is in capitals, with only initials so."""
    title = " ".join(without_notes(heading).strip().rstrip("." + NOTE_MARKS).split())
    return title_case(title.upper() if _is_capitals(title) else title)


def _is_capitals(line: str) -> bool:
    """Return whether a line is in capitals, but for a few letters such as the º of `Nº`."""
    return 10 * sum(map(str.islower, line)) < sum(map(str.isupper, line))


def with_label(part: Part, language: str) -> Part:
    """Return a part that its act leaves without a label with one in the collection's language."""
    if part.kind not in (PartKind.ENACTING, PartKind.UNNAMED):
        return part
    labels = language_table(language, "law", "part_labels")
    if part.kind is PartKind.ENACTING:
        return part._replace(label=labels["enacting"])
    return part._replace(label=f"{labels['unnamed']} {part.anchor.rpartition('-')[2]}")
