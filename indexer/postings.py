"""Inverts a field in bulk: occurrences in passage order → postings in token order.

How much of something each passage has, for the few passages that have any.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexema.corpus.legal.parts import Parts
from lexema.corpus.support.arrays import Array, pair_keys, reduce_runs, run_bounds, stable_sort
from lexema.corpus.support.tables import Strings


@dataclass(frozen=True)
class Postings:
    tokens: Strings  # sorted; each has at least one posting
    bounds: Array  # by token: its first posting
    passage: Array  # by posting
    weight: Array  # by posting
    position_bounds: Array  # by posting: its first position
    position: Array | None


def invert(
    names: Strings,
    token: Array,
    passage: Array,
    weight: Array | None = None,
    position: Array | None = None,
) -> Postings:
    """Each occurrence has a `token`, which indexes the sorted `names`, and a `passage`.

    A posting's weight is the sum of its occurrences' weights, or 1 if they have none.
    """
    token, order = stable_sort(token)
    passage = passage[order]
    occurrences = run_bounds(pair_keys(token, passage))
    firsts = occurrences[:-1]
    token = token[firsts]
    bounds = run_bounds(token)
    return Postings(
        names.take(token[bounds[:-1]]),
        bounds,
        passage[firsts],
        np.ones(len(firsts), np.float32)
        if weight is None
        else reduce_runs(np.add, weight[order], occurrences, np.float32),
        occurrences,
        None if position is None else position[order],
    )


COMMON = 12  # with one passage in so many, a mask is no larger than the postings, and is kept
SEARCH_COST = 200  # searching for one passage costs as much as spreading weights over so many


class PostingList:
    """Never changed, so that searches can share one."""

    def __init__(self, passages: Array, weight: Array, size: int) -> None:
        """`passages` are sorted and distinct, each has a `weight`, and there are `size` in all."""
        self.passages, self.weight, self._size = passages, weight, size
        self._mask: Array | None = None
        self._completed: PostingList | None = None

    @classmethod
    def summed(cls, passages: Array, weight: Array, size: int) -> Self:
        """From passages in any order, and with repeats."""
        passages, order = stable_sort(passages)
        bounds = run_bounds(passages)
        return cls(passages[bounds[:-1]], reduce_runs(np.add, weight[order], bounds), size)

    def __len__(self) -> int:
        return len(self.passages)

    def plus(self, other: Self, factor: float) -> Self:
        passages = np.concatenate([self.passages, other.passages])
        weight = np.concatenate([self.weight, factor * other.weight])
        return self.summed(passages, weight, self._size)

    def completed(self, parts: Parts) -> "PostingList":
        """With a weight of 0 for the other parts of the long passages that have any."""
        if self._completed is None:
            passages, weight = parts.completed(self.passages), self.weight
            if len(passages) > len(weight):
                weight = self.at(passages)
            self._completed = PostingList(passages, weight, self._size)
        return self._completed

    def mask(self) -> Array:
        """By passage: whether it has any. Not to be changed."""
        if (mask := self._mask) is None:
            mask = np.zeros(self._size, bool)
            mask[self.passages] = True
            mask.flags.writeable = False
            if len(self.passages) * COMMON >= self._size:
                self._mask = mask
        return mask

    def by_passage(self) -> Array:
        weights = np.zeros(self._size, np.float32)
        weights[self.passages] = self.weight
        return weights

    def at(self, passages: Array) -> Array:
        """The weight of each of these passages, which may be 0."""
        if not len(self.passages) or len(passages) * SEARCH_COST > self._size:
            return self.by_passage().take(passages)
        places = self.passages.searchsorted(passages)
        is_found = self.passages.take(places, mode="clip") == passages
        weights: Array = self.weight.take(places, mode="clip") * is_found
        return weights


def in_all(weights: Iterable[PostingList]) -> Array:
    """The passages that have some of each."""
    rarest, *others = sorted(weights, key=len)
    passages = rarest.passages
    for other in others:
        passages = passages.compress(other.mask().take(passages))
    return passages
