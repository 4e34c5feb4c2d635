"""BM25, with statistics over live passages only."""

from math import log

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.library import Library

# Gentler on length than the textbook 1.2 and 0.75: a long article is rarely a wordy one.
K1, B = 0.9, 0.4


class BM25:
    def __init__(self, library: Library) -> None:
        self._passages = int(np.count_nonzero(library.is_live))
        average = max(library.lengths[library.is_live].sum(), 1) / max(self._passages, 1)
        # By passage: the weight that earns half of a word's greatest score.
        self._half_point = K1 * (1 - B + B * library.lengths / average)

    def rarity(self, weights: Array) -> float:
        """Of something with these weights by passage."""
        holding = np.count_nonzero(weights > 0)
        return log(1 + (self._passages - holding + 0.5) / (holding + 0.5))

    def saturated(self, weights: Array, passages: Array) -> Array:
        """From 0 to K1 + 1, for `weights` that are these passages' own."""
        saturated: Array = weights * (K1 + 1) / (weights + self._half_point[passages])
        return saturated

    def scores(self, weights: Array, passages: Array) -> Array:
        return self.rarity(weights) * self.saturated(weights[passages], passages)


def top(scores: Array, rank: Array, count: int) -> Array:
    """The indices of the best `count` scores, best first. Ties go by `rank`."""
    kept = np.arange(len(scores))
    if count < len(scores):
        kept = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return kept[np.lexsort((rank[kept], -scores[kept]))[:count]]
