"""Counts the n-grams in windows that share their first word with no window elsewhere."""

from collections.abc import Iterator

import numpy as np

from lexema.corpus.arrays import Array, group_ids, group_rows, reduce_runs, stable_sort
from lexema.extractor.shapes import BOUNDARY, WINDOW

KEY_BITS = 63


def cut_windows(ids: Array, positions: Array) -> Array:
    """The ids from each position on, by [offset, window], blank from the first boundary.

    No window may run past the end of `ids`.
    """
    windows = np.empty((WINDOW, len(positions)), ids.dtype)
    windows[0] = ids.take(positions)
    for offset in range(1, WINDOW):
        goes_on = windows[offset - 1] != BOUNDARY
        np.multiply(ids[offset:].take(positions), goes_on, out=windows[offset])
    return windows


def merge_windows(windows: Array, weight: Array) -> tuple[Array, Array, Array]:
    """The distinct windows, their summed weights, and which of them each given window is."""
    order, bounds = group_rows(windows)
    weights = reduce_runs(np.add, weight[order], bounds, np.uint32)
    return windows.take(order[bounds[:-1]], axis=1), weights, group_ids(order, bounds)


def count_windows(windows: Array, weight: Array, seconds: range) -> Iterator[Array]:
    """The frequency of each window's n-gram in each shape; 0 if it would span a boundary.

    The shapes are those whose second word is at one of the offsets `seconds`, in sorted order.
    `windows` and `weight` are as `merge_windows` gives them.
    """
    counter = _Counter(windows, weight)
    first_word = np.cumsum(np.diff(windows[0], prepend=BOUNDARY) != 0)
    for second in seconds:
        yield from counter.count(second, np.arange(len(weight)), first_word)


class _Counter:
    """Extends n-grams a word at a time, following only those that several windows have."""

    def __init__(self, windows: Array, weight: Array) -> None:
        self._weight = weight
        # An n-gram that no other window shares occurs as often as its window does.
        self._alone = (windows != BOUNDARY) * weight
        self._window_bits = len(weight).bit_length()
        self._word_bits = int(windows.max(initial=0)).bit_length()
        # By [offset, window]: the word there, then the window's own number.
        self._tails = windows.astype(np.int64) << self._window_bits | np.arange(len(weight))

    def count(self, offset: int, sharing: Array, prefix: Array) -> Iterator[Array]:
        """The frequencies of a shape that ends at this offset, then those of its extensions.

        `sharing` lists the windows whose n-gram before the offset others have too, and `prefix`
        numbers those n-grams.
        """
        sharing, ngram = self._shared(offset, sharing, prefix)
        totals = np.bincount(ngram, self._weight.take(sharing)).astype(np.uint32)
        frequency = self._alone[offset].copy()
        frequency[sharing] = totals.take(ngram)
        yield frequency
        for later in range(offset + 1, len(self._tails)):
            yield from self.count(later, sharing, ngram)

    def _shared(self, offset: int, window: Array, prefix: Array) -> tuple[Array, Array]:
        """The windows whose longer n-gram another has too, and a number for each one's n-gram."""
        window, ngram = self._sorted(self._tails[offset].take(window), prefix)
        is_same = np.zeros(len(window) + 1, bool)  # as the one before
        np.equal(ngram[1:], ngram[:-1], out=is_same[1:-1])
        is_whole = ngram & ((1 << self._word_bits) - 1) != BOUNDARY
        kept = np.flatnonzero((is_same[:-1] | is_same[1:]) & is_whole)
        return window.take(kept), np.cumsum(~is_same.take(kept))

    def _sorted(self, tail: Array, prefix: Array) -> tuple[Array, Array]:
        """The windows in the order of their longer n-grams; and those, as prefix then word."""
        mask = (1 << self._window_bits) - 1
        if 2 * self._window_bits + self._word_bits > KEY_BITS:
            ngram, order = stable_sort(prefix << self._word_bits | tail >> self._window_bits)
            return tail.take(order) & mask, ngram
        tail |= prefix << (self._word_bits + self._window_bits)
        tail.sort()
        return tail & mask, tail >> self._window_bits
