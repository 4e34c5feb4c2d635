"""BM25, with statistics over the live passages of leading copies only."""

from collections.abc import Sequence
from math import log

import numpy as np

from lexema.corpus.support.arrays import Array
from lexema.indexer.postings import PostingList, mask_of
from lexema.search.state.searchable import Searchable

# Gentler on length than the textbook 1.2 and 0.75: a long article is rarely a wordy one.
K1, B = 0.9, 0.4
FEW_SCORES = 64  # sorting so many costs less than choosing the best first


class BM25:
    def __init__(self, state: Searchable) -> None:
        corpus = state.corpus
        self.size = len(corpus.rank)  # of an array by passage
        self._passages = int(np.count_nonzero(corpus.is_leading))
        self._is_leading = corpus.is_leading if corpus.copies else None
        average = max(int(corpus.lengths[corpus.is_leading].sum()), 1) / max(self._passages, 1)
        # By passage: the term frequency that earns half of a word's greatest score.
        self._length_norm = K1 * (1 - B + B * corpus.lengths / average)

    def idf(self, postings: PostingList) -> float:
        count = len(postings)
        if self._is_leading is not None:
            count = int(np.count_nonzero(self._is_leading.take(postings.passages)))
        return self._idf(count)

    def idf_of_any(self, lists: Sequence[PostingList]) -> float:
        """Return the idf of a word that any of these lists stands for."""
        if len(lists) == 1:
            return self.idf(lists[0])
        has_any = mask_of((each.passages for each in lists), self.size)
        if self._is_leading is not None:
            has_any &= self._is_leading
        return self._idf(int(np.count_nonzero(has_any)))

    def _idf(self, count: int) -> float:
        return log(1 + (self._passages - count + 0.5) / (count + 0.5))

    def saturated(self, weights: Array, passages: Array) -> Array:
        """Return BM25's frequency factor, from 0 to K1 + 1. `weights` go with `passages`."""
        saturated: Array = weights * (K1 + 1) / (weights + self._length_norm.take(passages))
        return saturated

    def scores(self, postings: PostingList, passages: Array) -> Array:
        return self.idf(postings) * self.saturated(postings.at(passages), passages)

    def own_scores(self, postings: PostingList) -> Array:
        """Return the scores of the list's own passages."""
        return self.idf(postings) * self.saturated(postings.weight, postings.passages)


def top(scores: Array, rank: Array, passages: Array, count: int) -> Array:
    """Return the indices of the `count` best scores, best first. Ties go by the corpus's `rank`."""
    if len(scores) <= max(count, FEW_SCORES):
        return np.lexsort((rank.take(passages), -scores))[:count]
    least = np.partition(scores, -count)[-count]
    kept: Array = (scores >= least).nonzero()[0]
    return kept.take(np.lexsort((rank.take(passages[kept]), -scores[kept]))[:count])
