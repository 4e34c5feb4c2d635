"""All candidates as a table. Arrays are filtered and sorted; only one page is written out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from lexema.classifier.terms.term import Term, TermStatus
from lexema.classifier.validation.statuses import Validation
from lexema.corpus.support.arrays import Array
from lexema.extractor.candidates import Candidates
from lexema.extractor.shapes import WINDOW

SORTS = ("score", "frequency", "expectation", "term")


@dataclass(frozen=True, kw_only=True)
class TableRow(Term):
    expectation: float  # Mutual Expectation


@dataclass(frozen=True)
class TablePage:
    total: int
    rows: list[TableRow]


def select_rows(
    validation: Validation,
    statuses: Collection[TermStatus],
    keys: Sequence[str],
    frequency: int,
    senta: bool,
) -> Array:
    """Return the candidates that have all these words, and occur at least this often."""
    candidates = validation.candidates
    is_wanted = validation.has_status(statuses) & (candidates.frequency >= frequency)
    if senta:
        is_wanted &= candidates.is_local_maximum
    for key in keys:
        is_wanted &= _has_word(candidates, key)
    return np.flatnonzero(is_wanted)


def table_page(
    validation: Validation, rows: Array, sort: str, reverse: bool, start: int, size: int
) -> TablePage:
    """Sort the rows and spell one page. Numbers descend and terms ascend, unless reversed."""
    if start >= len(rows):
        return TablePage(len(rows), [])
    order, expectation = _sort_key(validation, sort), validation.candidates.expectation
    shown = validation.best_rows(rows, -order if reverse else order, start + size)[start:]
    terms = validation.describe_rows(shown)
    return TablePage(
        len(rows), [TableRow(**vars(t), expectation=expectation.item(row)) for row, t in terms]
    )


def _has_word(candidates: Candidates, key: str) -> Array:
    """Return a mask of the candidates with this word or, if it is no word, with this prefix."""
    words, word = candidates.words, candidates.word.reshape(-1)
    ids = words.starting(key)
    if words.find(key) is not None:
        ids = ids[:1]
    has_word = np.zeros(len(candidates), bool)
    has_word[np.flatnonzero((word >= ids.start) & (word < ids.stop)) // WINDOW] = True
    return has_word


def _sort_key(validation: Validation, sort: str) -> Array:
    """Return a number for each candidate, the highest for the first in the table."""
    candidates = validation.candidates
    if sort == "term":
        place = np.empty(len(candidates), np.int32)
        place[candidates.sorted_rows] = np.arange(len(place))
        return -place
    if sort == "score":
        order = validation.ranking.logit.copy()
        order[validation.has_status([TermStatus.ACCEPTED])] = np.inf
        order[validation.has_status([TermStatus.REJECTED])] = -np.inf
        return order
    return candidates.frequency if sort == "frequency" else candidates.expectation
