"""All candidates as a table. Arrays are filtered and sorted; only one page is written out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from lexema.classifier.terms.term import TermStatus
from lexema.classifier.validation.statuses import Validation
from lexema.corpus.support.arrays import Array
from lexema.extractor.shapes import WINDOW

SORTS = ("score", "frequency", "expectation", "term")


@dataclass(frozen=True)
class TableRow:
    term: str
    frequency: int
    score: float
    status: TermStatus | None
    expectation: float  # Mutual Expectation


@dataclass(frozen=True)
class TablePage:
    total: int
    rows: list[TableRow]


class CandidateTable(Validation):
    def select(
        self, statuses: Collection[TermStatus], keys: Sequence[str], frequency: int, senta: bool
    ) -> Array:
        """The candidates that have all these words, and occur at least this often."""
        candidates = self.candidates
        is_wanted = self._has(statuses) & (candidates.frequency >= frequency)
        if senta:
            is_wanted &= candidates.is_local_maximum
        for key in keys:
            is_wanted &= self._has_word(key)
        return np.flatnonzero(is_wanted)

    def page(self, rows: Array, sort: str, reverse: bool, start: int, size: int) -> TablePage:
        """Numbers run from the highest and terms from A, unless reversed."""
        total, end = len(rows), start + size
        if start >= total:
            return TablePage(total, [])
        order = self._order(sort)
        shown = self._best(rows, -order if reverse else order, end)[start:]
        expectation = self.candidates.expectation
        written = [
            TableRow(**vars(self._term(row, text, score)), expectation=expectation.item(row))
            for row, text, score in self._written(shown)
        ]
        return TablePage(total, written)

    def _has_word(self, key: str) -> Array:
        """By candidate. A key that is no word stands for the words that start with it."""
        words, word = self.candidates.words, self.candidates.word.reshape(-1)
        ids = words.starting(key)
        if words.find(key) is not None:
            ids = ids[:1]
        has_word = np.zeros(len(self.candidates), bool)
        has_word[np.flatnonzero((word >= ids.start) & (word < ids.stop)) // WINDOW] = True
        return has_word

    def _order(self, sort: str) -> Array:
        """By candidate: the highest comes first."""
        if sort == "term":
            place = np.empty(len(self.candidates), np.int32)
            place[self.candidates.sorted_rows] = np.arange(len(place))
            return -place
        if sort == "score":
            order = self.ranking.logit.copy()
            order[self._has([TermStatus.ACCEPTED])] = np.inf
            order[self._has([TermStatus.REJECTED])] = -np.inf
            return order
        return self.candidates.frequency if sort == "frequency" else self.candidates.expectation
