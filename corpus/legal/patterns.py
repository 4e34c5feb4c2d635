"""Patterns for the lines that give an act its structure: labels of articles, divisions, annexes.

The words are in `languages/CODE.law.toml`, and only the grammar that joins them is here.
"""

import re
from collections.abc import Iterable
from functools import cache

from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.wordings import wordings

LONGEST_HEADING = 200  # characters
# From the widest to the narrowest.
_DIVISION_KINDS = "part book title subtitle chapter section subsection group subgroup"


def law_words(key: str) -> list[str]:
    """Return all languages' entries for a key of the law files."""
    return wordings("law")[key]


@cache
def law_pattern(template: str, flags: int = 0) -> re.Pattern[str]:
    """Compile a regular expression in which `{key}` stands for any entry of that key."""
    return re.compile(re.sub(r"\{([a-z_]+)\}", lambda m: _any(law_words(m[1])), template), flags)


def _any(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(patterns, key=len, reverse=True)) or '(?!)'})"


def _capitalised(key: str) -> list[str]:
    return [form for word in law_words(key) for form in (word.capitalize(), word.upper())]


# An article's label is a word, a number, and perhaps a suffix of letters or in Latin: `Art. 5º-A`.
_ARTICLE_WORD = _any(_capitalised("article_words"))
LETTER_SUFFIX = "[A-Z]{1,2}"
_LABEL = (
    rf"\s*(?P<label>{_ARTICLE_WORD}\s*+\.?\s*+"
    r"(?P<number>\d{1,3}(?:\.\d{3})+|\d{1,5}|(?<=\s)(?:[IVXL]+|(?i:{sole_numbers}))\b)"
    r"(?:\s?\.?\s?[º°]|{ordinal_letters}\b)?+)"
    rf"(?P<suffix>\.?[-‑–]{LETTER_SUFFIX}\b|[-\s]{{latin_suffixes}}\b)?+"
)
_NO_CITATION = r"(?![\dº°,]|\.\d|\s+{after_cited_article}\b)"
ARTICLE = law_pattern(_LABEL + _NO_CITATION)
# A record may be only a piece of an article: "Lei 9.609, Art. 2º, § 1º".
ARTICLE_IN_TITLE = law_pattern(
    rf"(?:^|(?<=[,\s])(?<!\s\s)){_LABEL}(?:{_NO_CITATION}|(?=, (?:§|(?i:{{subdivision_starts}}))))"
)
# Each kind is a group, so a match's `lastindex` is the division's depth.
_DIVISION_WORD = "|".join(f"({{division_{kind}}})" for kind in _DIVISION_KINDS.split())
DIVISION = law_pattern(
    rf"\s*(?:{_DIVISION_WORD})\s+"
    r"(?:[IVXLC]+|\d+[ºª°]?|{division_numbers})\b(?:-[A-Z]\b|[- ]{latin_suffixes}\b)?",
    re.IGNORECASE,
)
_ANNEX_WORDS = _capitalised("annex_words") + [" ".join(w.upper()) for w in law_words("annex_words")]
_REASONS = _any(" ?".join(word.upper()) for word in law_words("reasons_words"))
# A template for `law_pattern`. A named part, or a bill's reasons, counts as an annex.
ANNEX = (
    rf"\s*(?:(?P<word>{_any(_ANNEX_WORDS)})\b"
    r"(?:\s+(?:(?i:{annex_number_signs})\s*)?"
    r"(?P<number>(?:[IVXLC]+|\d{1,3}(?:\.\d+)*|(?i:{sole_numbers})|[A-Z](?!\s+\w))\b(?:-[A-Z]\b)?))?"
    rf"|(?P<named>(?i:{{named_parts}}))\s*$|(?P<reasons>{_REASONS})\s*$)"
)
# A template that tells most other lines from all of those at the cost of one match.
MAY_BE_LABEL = (
    rf"\s*+(?![\W\da-z])(?:{_any([_ARTICLE_WORD, *_ANNEX_WORDS, _REASONS])}"
    rf"|(?i:{_DIVISION_WORD}|{{named_parts}}))"
)
_ITEM = (
    r"(?:[IVXL]+|{item_labels})\s*[-–—:.)]|[A-Z]\)"
    r"|{paragraph_labels}\b|{cross_references}\b|{struck_notes}"
)
# The end of the text that an amendment gives, or a table's amount or row of dots.
_NO_HEADING = r"\({amendment_marks}\)$|\$ ?\d|,\d\d$|\.\d{3}\.\d{3}$|…|\.{4}"


def article_number(label: str) -> str:
    """Return the `article_key` of a whole label: `Artigo 5.º-A` → `5-a`."""
    match = ARTICLE.match(label)
    return article_key(match["number"], match["suffix"] or "") if match else ""


def article_key(number: str, suffix: str = "") -> str:
    """Return an article's number as ids, the index and citations all have it, like `1022-a`."""
    key = number.replace(".", "")
    return fold(key + "-" + re.sub(r"\W", "", suffix) if suffix else key)


def is_heading(line: str) -> bool:
    """Return whether a line could be a heading: short, capitalised, and no sentence or item."""
    line = without_notes(line).strip()
    if len(line) > LONGEST_HEADING or not line[:1].isupper() or law_pattern(_ITEM).match(line):
        return False
    if line[-1] in '.;:,?!…"”»' and not DIVISION.match(line):
        return False
    return not law_pattern(_NO_HEADING).search(line)


def without_notes(line: str) -> str:
    """Return a line without editors' notes, such as `(Incluído pela Lei nº 9.777)`."""
    if "(" not in line:
        return line
    return law_pattern(r"(?<!\s)\s*+\({editors_notes}[^()]*\)").sub("", line)
