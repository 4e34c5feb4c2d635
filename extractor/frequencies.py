"""What counting gives back: each window's frequency in many shapes, at little over a byte each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexema.corpus.arrays import Array, bounds_of, members, stable_sort

LARGE = 255
TURNED_AT_ONCE = 4000  # windows; a transposition is fast only within the processor's cache


@dataclass(frozen=True)
class Frequencies:
    small: Array  # by [window, shape]; LARGE stands for the window's next value in `large`
    large: Array
    large_counts: Array  # by window

    @classmethod
    def pack(cls, frequencies: Iterable[Array]) -> Self:
        """From each shape's plain frequencies by window."""
        small, windows, large = [], [], []
        for frequency in frequencies:
            small.append(np.minimum(frequency, LARGE).astype(np.uint8))
            windows.append(np.flatnonzero(small[-1] == LARGE))
            large.append(frequency[windows[-1]])
        window, order = stable_sort(np.concatenate(windows))
        by_window = np.empty((len(small[0]), len(small)), np.uint8)
        for start in range(0, len(by_window), TURNED_AT_ONCE):
            rows = slice(start, start + TURNED_AT_ONCE)
            by_window[rows] = np.array([each[rows] for each in small]).T
        large_counts = np.bincount(window, minlength=len(by_window)).astype(np.uint8)
        return cls(by_window, np.concatenate(large)[order], large_counts)

    def unpack(self) -> Array:
        """By [shape, window]."""
        frequency = self.small.T.astype(np.uint32, order="C")
        shapes, windows = frequency.shape
        cell = np.flatnonzero(self.small == LARGE)
        window = cell // shapes
        frequency.reshape(-1)[(cell - window * shapes) * windows + window] = self.large
        return frequency

    def take_each(self, selections: Iterable[Array]) -> Iterator[Self]:
        """The frequencies of each list of windows."""
        large_bounds = bounds_of(self.large_counts)
        for windows in selections:
            large = self.large.take(members(large_bounds, windows)[0])
            yield type(self)(self.small.take(windows, 0), large, self.large_counts.take(windows))
