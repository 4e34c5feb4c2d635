"""All candidates as a table. Arrays are filtered and sorted; only one page is written out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from lexema.classifier.terms import Status
from lexema.classifier.validation import Validation
from lexema.corpus.arrays import Array

SORTS = ("score", "frequency", "expectation", "term")


@dataclass(frozen=True)
class TableRow:
    term: str
    frequency: int
    score: float
    status: Status | None
    expectation: float  # Mutual Expectation


@dataclass(frozen=True)
class TablePage:
    total: int
    rows: list[TableRow]


class CandidateTable(Validation):
    def select(
        self, statuses: Collection[Status], keys: Sequence[str], frequency: int, senta: bool
    ) -> Array:
        """The candidates that have all these words, and occur at least this often."""
        candidates = self.candidates
        is_wanted = self._has(statuses) & (candidates.frequency >= frequency)
        rows = np.flatnonzero(is_wanted & candidates.is_local_maximum if senta else is_wanted)
        for key in keys:
            # A key that is no word stands for the words that start with it.
            ids, words = candidates.words.starting(key), candidates.word[rows]
            ids = ids if candidates.words.find(key) is None else ids[:1]
            rows = rows[((words >= ids.start) & (words < ids.stop)).any(axis=1)]
        return rows

    def page(self, rows: Array, sort: str, reverse: bool, start: int, size: int) -> TablePage:
        """Numbers run from the highest and terms from A, unless reversed."""
        total, end = len(rows), start + size
        if start >= total:
            return TablePage(total, [])
        key = self._sort_key(sort)[rows] * (-1 if reverse else 1)
        if end < total:
            can_be_shown = key <= np.partition(key, end)[end]
            rows, key = rows[can_be_shown], key[can_be_shown]
        shown = rows[np.lexsort((-self.candidates.frequency[rows], key))[start:end]]
        expectation = self.candidates.expectation
        written = [
            TableRow(**vars(self._term(row, text, score)), expectation=expectation.item(row))
            for row, text, score in self._written(shown)
        ]
        return TablePage(total, written)

    def _sort_key(self, sort: str) -> Array:
        """By candidate: lowest first."""
        if sort == "term":
            place = np.empty(len(self.candidates), np.int64)
            place[self.candidates.sorted_rows] = np.arange(len(place))
            return place
        if sort == "score":
            decided = [self._has([Status.ACCEPTED]), self._has([Status.REJECTED])]
            return np.select(decided, [-np.inf, np.inf], -self.ranking.logit)
        return -(self.candidates.frequency if sort == "frequency" else self.candidates.expectation)
