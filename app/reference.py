"""A user's own list of terms, to score a ranking against."""

import re
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

from lexema.classifier.evaluation import Reference
from lexema.classifier.terms import MAX_TERM_WORDS, TypedTerm, read_terms, split_token
from lexema.corpus.errors import InputError
from lexema.corpus.library import Library
from lexema.corpus.readers import decode
from lexema.corpus.sources import StrPath
from lexema.search.concordance import count_terms

_EDGES = " \t\u00a0;,"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def read_term_list(path: StrPath) -> list[str]:
    """The terms of a file with one a line, as an editor or a spreadsheet saves it."""
    try:
        with Path(path).open("rb") as file:
            lines = [line.strip(_EDGES) for line in decode(file).splitlines()]
    except (OSError, InputError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error
    cells = [_QUOTED.fullmatch(line) for line in lines]
    terms = [c[1].replace('""', '"') if c else line for c, line in zip(cells, lines, strict=True)]
    terms = [term for term in terms if term.strip()]
    if not terms:
        raise InputError(f"{path}: the file has no terms.")
    # Some terms hold a comma, but where most lines do, it separates columns.
    rows = [n for n, line in enumerate(lines, 1) if not cells[n - 1] and _has_columns(line)]
    if len(rows) > max(len(terms) / 2, 1):
        raise InputError(
            f"{path}, line {rows[0]}: this looks like a table. Save the column of terms alone."
        )
    return terms


def find_reference(texts: Sequence[str], library: Library) -> Reference:
    """Forms of one term count once, and only terms that occur in the text can be found."""
    distinct: dict[str, TypedTerm] = {}
    ignored = 0
    for term in read_terms(texts, library.language):
        if not 2 <= len(split_token(term.token)) <= MAX_TERM_WORDS:
            ignored += 1
        elif term.loosest_join < distinct.setdefault(term.token, term).loosest_join:
            distinct[term.token] = term
    terms = list(distinct.values())
    frequency = count_terms(library, terms)
    if not frequency.any():
        raise InputError(
            f"None of the list's {len(terms):,} multiword terms occurs in the text."
            f" It should have one term a line, in the text's language ({library.language.code})."
        )
    occurring = list(compress(terms, frequency.tolist()))
    return Reference(len(terms), ignored, occurring, frequency[frequency > 0])


def _has_columns(line: str) -> bool:
    return any(separator in line for separator in "\t;,|")
