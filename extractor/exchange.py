"""What SENTA's steps send each other: windows to partitions, and frequencies back to blocks."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexema.corpus.arrays import Array, bounds_of, members, stable_sort
from lexema.extractor.shapes import SHAPES

LARGE = 255
TURNED_AT_ONCE = 4000  # windows; a transposition is fast only within the CPU's cache


@dataclass(frozen=True)
class Windows:
    """A block's windows, partition after partition."""

    ids: Array  # by [offset, window]
    position: Array  # within the block
    weight: Array  # 0 in the margin that the block shares with its neighbours
    bounds: Array  # by partition


@dataclass(frozen=True)
class Frequencies:
    """Each window's frequency in every shape, at little over a byte each."""

    small: Array  # by [window, shape]; LARGE stands for the window's next value in `large`
    large: Array
    large_bounds: Array  # by window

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
        large_bounds = bounds_of(np.bincount(window, minlength=len(by_window)))
        return cls(by_window, np.concatenate(large)[order], large_bounds)

    def unpack(self) -> Array:
        frequency = self.small.T.astype(np.uint32, order="C")
        window, shape = np.divmod(np.flatnonzero(self.small == LARGE), len(SHAPES))
        frequency[shape, window] = self.large
        return frequency

    def take(self, windows: Array) -> Self:
        large, sizes = members(self.large_bounds, windows)
        return type(self)(self.small.take(windows, axis=0), self.large[large], bounds_of(sizes))

    @classmethod
    def concatenate(cls, parts: list[Self]) -> Self:
        return cls(
            np.concatenate([part.small for part in parts]),
            np.concatenate([part.large for part in parts]),
            bounds_of(np.concatenate([np.diff(part.large_bounds) for part in parts])),
        )


@dataclass(frozen=True)
class Counts:
    """A partition's frequencies, block after block."""

    frequencies: Frequencies
    bounds: Array  # by block

    def of_block(self, block: int) -> Frequencies:
        first, end = self.bounds[block : block + 2]
        whole, large = self.frequencies, self.frequencies.large_bounds[first : end + 1]
        own = whole.small[first:end], whole.large[large[0] : large[-1]], large - large[0]
        # Copies, so that the file need not stay mapped.
        return Frequencies(*map(np.copy, own))
