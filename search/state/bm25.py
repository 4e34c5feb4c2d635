"""BM25, with statistics over live passages only."""

from math import log

import numpy as np

from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.arrays import Array
from lexema.indexer.postings import PostingList

# Gentler on length than the textbook 1.2 and 0.75: a long article is rarely a wordy one.
K1, B = 0.9, 0.4


class BM25:
    def __init__(self, corpus: Corpus) -> None:
        self._passages = int(np.count_nonzero(corpus.is_live))
        average = max(corpus.live_tokens, 1) / max(self._passages, 1)
        # By passage: the weight that earns half of a word's greatest score.
        self._length_norm = K1 * (1 - B + B * corpus.lengths / average)

    def idf(self, weights: PostingList) -> float:
        holding = len(weights)
        return log(1 + (self._passages - holding + 0.5) / (holding + 0.5))

    def saturated(self, weights: Array, passages: Array) -> Array:
        """From 0 to K1 + 1, for `weights` that are these passages' own."""
        saturated: Array = weights * (K1 + 1) / (weights + self._length_norm.take(passages))
        return saturated

    def scores(self, weights: PostingList, passages: Array) -> Array:
        return self.idf(weights) * self.saturated(weights.at(passages), passages)

    def own_scores(self, weights: PostingList) -> Array:
        """Of the passages that have any weight."""
        return self.idf(weights) * self.saturated(weights.weight, weights.passages)


def top(scores: Array, rank: Array, passages: Array, count: int) -> Array:
    """The indices of the passages with the best `count` scores, best first.

    Ties go by `rank`, which is the library's.
    """
    least = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
    kept: Array = (scores >= least).nonzero()[0]
    return kept.take(np.lexsort((rank.take(passages[kept]), -scores[kept]))[:count])
