"""Counts every term among a search's hits at once."""

import numpy as np

from lexema.corpus.arrays import Array, members
from lexema.indexer.vectors import TermVectors


class TermCounter:
    def __init__(self, vectors: TermVectors) -> None:
        self._bounds, self._terms = vectors.bounds, len(vectors.passages)
        # By holding: its term, counted past all terms if it is only in a borrowed title.
        self._cell = vectors.term + np.int32(self._terms) * (vectors.uses == 0)

    def count(self, passages: Array) -> tuple[Array, Array]:
        """By term: how many of these passages hold it, and how many do so in their own text."""
        cells = self._cell.take(members(self._bounds, passages)[0])
        own, borrowed = np.bincount(cells, minlength=2 * self._terms).reshape(2, self._terms)
        return own + borrowed, own
