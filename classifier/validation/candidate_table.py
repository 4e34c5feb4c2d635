"""All candidates as a table. Arrays are filtered and sorted; only one page is written out."""

from collections.abc import Sequence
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


def has_words(candidates: Candidates, keys: Sequence[str]) -> Array:
    """Return a mask of the candidates with all these words. A key that is no word is a prefix."""
    words, word = candidates.words, candidates.word.reshape(-1)
    has_all = np.ones(len(candidates), bool)
    for key in keys:
        ids = words.starting(key)[: None if words.find(key) is None else 1]
        has_key = np.zeros(len(candidates), bool)
        has_key[np.flatnonzero((word >= ids.start) & (word < ids.stop)) // WINDOW] = True
        has_all &= has_key
    return has_all


def table_page(
    validation: Validation, is_wanted: Array, sort: str, reverse: bool, page: slice
) -> TablePage:
    """Sort candidates and spell one page. Numbers descend and terms ascend, unless reversed."""
    if page.start >= len(rows := np.flatnonzero(is_wanted)):
        return TablePage(len(rows), [])
    order, expectation = _sort_key(validation, sort), validation.candidates.expectation
    shown = validation.best_rows(rows, -order if reverse else order, page.stop)[page]
    terms = validation.describe_rows(shown)
    table = [TableRow(**vars(term), expectation=expectation.item(row)) for row, term in terms]
    return TablePage(len(rows), table)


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
