"""Counts every term among a search's hits at once."""

import numpy as np

from lexema.corpus.legal.parts import Parts
from lexema.corpus.support.arrays import Array, ranges
from lexema.indexer.bulk.term_vectors import TermVectors


class TermCounter:
    def __init__(self, vectors: TermVectors, parts: Parts) -> None:
        self._terms = len(vectors.passages)
        # By passage: where the holdings of all its parts start, and how many there are.
        self._start = vectors.bounds[parts.first]
        self._size = vectors.bounds[parts.end] - self._start
        # By holding: its term, counted past all terms if it is only in a borrowed title.
        self._cell = vectors.term + np.int32(self._terms) * (vectors.uses == 0)
        self._cell[vectors.is_repeat] = 2 * self._terms

    def count(self, hits: Array) -> tuple[Array, Array]:
        """By term: how many of these hits hold it, and how many do so in their own text."""
        cells = self._cell.take(ranges(self._start.take(hits), self._size.take(hits)))
        counts = np.bincount(cells, minlength=2 * self._terms + 1)
        own, borrowed = counts[:-1].reshape(2, self._terms)
        return own + borrowed, own
