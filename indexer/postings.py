"""Postings as arrays: a whole field's for writing, and one token's for searching."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexema.corpus.legal.chunks import Chunks
from lexema.corpus.support.arrays import Array, locate, reduce_runs, run_bounds, stable_sort
from lexema.corpus.support.tables import Strings

DENSE = 12  # with postings in one passage of so many, a mask is no larger than they are
SEARCH_COST = 600  # one binary search costs as much as clearing so many bytes
STORE_COST = 40  # and so many, storing one posting in a dense array
SORT_COST = 48  # sorting a posting costs as much as clearing and scanning so many passages


@dataclass(frozen=True)
class Positions:
    bounds: Array  # by posting: its first position
    delta: Array  # by position: its distance from the one before it in the posting, or from 0


@dataclass(frozen=True)
class Postings:
    """An inverted field: its postings, sorted by token and then passage."""

    tokens: Strings  # sorted; each has at least one posting
    bounds: Array  # by token: its first posting
    passage: Array  # by posting
    weight: Array  # by posting
    positions: Positions | None


def invert(
    names: Strings,
    token: Array,
    passage: Array,
    weight: Array | None = None,
    position: Array | None = None,
) -> Postings:
    """Invert a field's occurrences, which are in passage order. `token` indexes sorted `names`.

    A posting's weight is the sum of its occurrences' weights, or 1 if they have none.
    """
    token, order = stable_sort(token)
    token_bounds = run_bounds(token)
    tokens = names.take(token[token_bounds[:-1]])
    del token
    passage = passage.take(order)
    is_first = np.ones(len(passage) + 1, bool)  # by occurrence: of its posting
    np.not_equal(passage[1:], passage[:-1], out=is_first[1:-1])
    is_first[token_bounds] = True
    occurrences = np.flatnonzero(is_first)
    passage = passage.take(occurrences[:-1])
    if weight is None:
        summed = np.ones(len(passage), np.float32)
    else:
        summed = reduce_runs(np.add, weight.take(order), occurrences, np.float32)
    positions = None
    if position is not None:
        positions = Positions(occurrences, deltas(position.take(order), occurrences))
    return Postings(tokens, occurrences.searchsorted(token_bounds), passage, summed, positions)


def deltas(values: Array, bounds: Array) -> Array:
    """Return each value less the one before it in its run. No run may be empty."""
    steps = np.empty_like(values)
    np.subtract(values[1:], values[:-1], out=steps[1:])
    steps[bounds[:-1]] = values.take(bounds[:-1])
    return steps


class PassageSet:
    """An immutable set of passages."""

    def __init__(self, passages: Array, size: int) -> None:
        """`passages` are sorted and distinct, and the collection has `size` in all."""
        self.passages, self._size = passages, size
        self._mask: Array | None = None
        self._completed: PassageSet | None = None

    def __len__(self) -> int:
        return len(self.passages)

    def completed(self, chunks: Chunks) -> "PassageSet":
        """Return the set with all chunks of each long passage in it."""
        if self._completed is None:
            self._completed = PassageSet(chunks.completed(self.passages), self._size)
        return self._completed

    def mask(self) -> Array:
        """Return by passage whether it is in the set. The array is read-only."""
        if (mask := self._mask) is None:
            mask = mask_of([self.passages], self._size)
            mask.setflags(write=False)
            if len(self.passages) * DENSE >= self._size:
                self._mask = mask
        return mask

    def has(self, passages: Array) -> Array:
        """Return whether each of these passages is in the set."""
        if self._mask is None and self._is_searched(passages, 1):
            return locate(self.passages, passages)[1]
        return self.mask().take(passages)

    def _is_searched(self, passages: Array, item_size: int) -> bool:
        """Return whether searching for these costs less than making an array by passage."""
        filling = self._size * item_size + len(self.passages) * STORE_COST
        return len(passages) * SEARCH_COST < filling and len(self.passages) > 0


class PostingList(PassageSet):
    """An immutable posting list: the passages that hold a token, and its weight in each."""

    def __init__(self, passages: Array, weight: Array, size: int) -> None:
        super().__init__(passages, size)
        self.weight = weight

    @classmethod
    def summed(cls, passages: Array, weight: Array, size: int) -> Self:
        """Build one from passages in any order, adding up the weights of those that repeat."""
        if len(passages) * SORT_COST > size:
            sums = np.zeros(size, weight.dtype)
            np.add.at(sums, passages, weight)
            distinct = mask_of([passages], size).nonzero()[0]
            return cls(distinct, sums.take(distinct), size)
        passages, order = stable_sort(passages)
        bounds = run_bounds(passages)
        return cls(passages[bounds[:-1]], reduce_runs(np.add, weight[order], bounds), size)

    def plus(self, other: Self, factor: float) -> Self:
        """Return the union with another list, whose weights are multiplied by `factor`."""
        passages = np.concatenate([self.passages, other.passages])
        weight = np.concatenate([self.weight, factor * other.weight])
        return self.summed(passages, weight, self._size)

    def by_passage(self) -> Array:
        weights = np.zeros(self._size, np.float32)
        weights[self.passages] = self.weight
        return weights

    def at(self, passages: Array) -> Array:
        """Return the weight of each of these passages, or 0 if it is not in the list."""
        if not self._is_searched(passages, self.weight.itemsize):
            return self.by_passage().take(passages)
        places, is_found = locate(self.passages, passages)
        weights: Array = self.weight.take(places) * is_found
        return weights


def mask_of(lists: Iterable[Array], size: int) -> Array:
    """Return by passage whether it is in any of the lists."""
    mask = np.zeros(size, bool)
    for passages in lists:
        mask[passages] = True
    return mask


def in_all(sets: Iterable[PassageSet]) -> Array:
    """Return the passages that are in every one of the sets."""
    rarest, *others = sorted(sets, key=len)
    passages = rarest.passages
    for other in others:
        passages = passages.compress(other.has(passages))
    return passages
