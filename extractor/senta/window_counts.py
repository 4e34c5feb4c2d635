"""Counts one partition's n-grams from its windows, and packs the frequencies for the shuffle.

A window is the WINDOW word ids from some position on, and holds one n-gram of each shape.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexema.corpus.support.arrays import (
    Array,
    bounds_of,
    group_ids,
    group_rows,
    members,
    reduce_runs,
    stable_sort,
)
from lexema.extractor.shapes import BOUNDARY, WINDOW

KEY_BITS = 63  # of a sort key
LARGE = 255  # a frequency that does not fit in one byte
TRANSPOSED_AT_ONCE = 4000  # windows; transposing is fast only within the processor's cache


def cut_windows(ids: Array, positions: Array) -> Array:
    """Return whole windows at these positions by [offset, window], blank after any boundary."""
    windows = np.empty((WINDOW, len(positions)), ids.dtype)
    windows[0] = ids.take(positions)
    for offset in range(1, WINDOW):
        is_open = windows[offset - 1] != BOUNDARY
        np.multiply(ids[offset:].take(positions), is_open, out=windows[offset])
    return windows


def merge_windows(windows: Array, weight: Array) -> tuple[Array, Array, Array]:
    """Return the distinct windows, their summed weights, and each given window's index in them."""
    order, bounds = group_rows(windows)
    weights = reduce_runs(np.add, weight[order], bounds, np.uint32)
    return windows.take(order[bounds[:-1]], axis=1), weights, group_ids(order, bounds)


def count_windows(windows: Array, weight: Array, seconds: range) -> Iterator[Array]:
    """Yield for each shape the frequency of each window's n-gram; 0 if it spans a boundary.

    The shapes are those whose second word is at one of the offsets `seconds`, in sorted order.
    `windows` and `weight` are as `merge_windows` gives them.
    """
    counter = _Counter(windows, weight)
    first_word = np.cumsum(np.diff(windows[0], prepend=BOUNDARY) != 0)
    for second in seconds:
        yield from counter.count(second, np.arange(len(weight)), first_word)


class _Counter:
    """Counts depth first, extending by one word only the n-grams that several windows share."""

    def __init__(self, windows: Array, weight: Array) -> None:
        self._weight = weight
        # An n-gram that no other window shares occurs as often as its window does.
        self._unshared_frequency = (windows != BOUNDARY) * weight
        self._window_bits = len(weight).bit_length()
        self._word_bits = int(windows.max(initial=0)).bit_length()
        # By [offset, window]: a sort key, with the word in its high bits and the window in its low.
        self._keys = windows.astype(np.int64) << self._window_bits | np.arange(len(weight))

    def count(self, offset: int, sharing: Array, prefix: Array) -> Iterator[Array]:
        """Yield the frequencies of a shape that ends at this offset, then those of its extensions.

        `sharing` lists the windows whose n-gram before the offset is in other windows too, and
        `prefix` has a number for each one's n-gram.
        """
        sharing, ngram = self._shared(offset, sharing, prefix)
        totals = np.bincount(ngram, self._weight.take(sharing)).astype(np.uint32)
        frequency = self._unshared_frequency[offset].copy()
        frequency[sharing] = totals.take(ngram)
        yield frequency
        for later in range(offset + 1, len(self._keys)):
            yield from self.count(later, sharing, ngram)

    def _shared(self, offset: int, window: Array, prefix: Array) -> tuple[Array, Array]:
        """Return the windows that still share their n-gram once extended, and its number."""
        window, ngram = self._sorted(self._keys[offset].take(window), prefix)
        is_same = np.zeros(len(window) + 1, bool)  # as the one before
        np.equal(ngram[1:], ngram[:-1], out=is_same[1:-1])
        is_whole = ngram & ((1 << self._word_bits) - 1) != BOUNDARY
        kept = np.flatnonzero((is_same[:-1] | is_same[1:]) & is_whole)
        return window.take(kept), np.cumsum(~is_same.take(kept))

    def _sorted(self, key: Array, prefix: Array) -> tuple[Array, Array]:
        """Sort windows by extended n-gram. Return them, and each one's (prefix, word) key."""
        mask = (1 << self._window_bits) - 1
        if 2 * self._window_bits + self._word_bits > KEY_BITS:
            ngram, order = stable_sort(prefix << self._word_bits | key >> self._window_bits)
            return key.take(order) & mask, ngram
        key |= prefix << (self._word_bits + self._window_bits)
        key.sort()
        return key & mask, key >> self._window_bits


@dataclass(frozen=True)
class Frequencies:
    """Frequencies by [window, shape], packed in one byte each, with an overflow list."""

    small: Array  # by [window, shape]; LARGE stands for the window's next value in `large`
    large: Array
    large_counts: Array  # by window

    @classmethod
    def pack(cls, frequencies: Iterable[Array]) -> Self:
        """Pack one array for each shape, with its frequencies by window."""
        small, windows, large = [], [], []
        for frequency in frequencies:
            small.append(np.minimum(frequency, LARGE).astype(np.uint8))
            windows.append(np.flatnonzero(small[-1] == LARGE))
            large.append(frequency[windows[-1]])
        window, order = stable_sort(np.concatenate(windows))
        by_window = np.empty((len(small[0]), len(small)), np.uint8)
        for start in range(0, len(by_window), TRANSPOSED_AT_ONCE):
            rows = slice(start, start + TRANSPOSED_AT_ONCE)
            by_window[rows] = np.array([each[rows] for each in small]).T
        large_counts = np.bincount(window, minlength=len(by_window)).astype(np.uint8)
        return cls(by_window, np.concatenate(large)[order], large_counts)

    def unpack(self) -> Array:
        """Return the frequencies by [shape, window]."""
        frequency = self.small.T.astype(np.uint32, order="C")
        shapes, windows = frequency.shape
        cell = np.flatnonzero(self.small == LARGE)
        window = cell // shapes
        frequency.reshape(-1)[(cell - window * shapes) * windows + window] = self.large
        return frequency

    def take_each(self, selections: Iterable[Array]) -> Iterator[Self]:
        """Yield the frequencies of each selection of windows."""
        large_bounds = bounds_of(self.large_counts)
        for windows in selections:
            large = self.large.take(members(large_bounds, windows)[0])
            yield type(self)(self.small.take(windows, 0), large, self.large_counts.take(windows))
