"""What SENTA's steps send each other: windows to partitions, and frequencies back to blocks."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexema.corpus.arrays import Array, bounds_of, members
from lexema.extractor.shapes import SHAPES

LARGE = 255


@dataclass(frozen=True)
class Windows:
    """A block's windows, partition after partition."""

    ids: Array  # by [offset, window]
    position: Array  # within the block
    is_own: Array  # not in the margin that the block shares with its neighbours
    bounds: Array  # by partition


@dataclass(frozen=True)
class Frequencies:
    """Each window's frequency in every shape, at little over a byte each."""

    small: Array  # by [window, shape]; LARGE stands for the window's next value in `large`
    large: Array
    large_bounds: Array  # by window

    @classmethod
    def pack(cls, frequency: Array) -> Self:
        """From plain frequencies by [shape, window]."""
        small = np.ascontiguousarray(np.minimum(frequency, LARGE).astype(np.uint8).T)
        window, shape = np.divmod(np.flatnonzero(small == LARGE), len(SHAPES))
        large_bounds = bounds_of(np.bincount(window, minlength=len(small)))
        return cls(small, frequency[shape, window], large_bounds)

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
        return self.frequencies.take(np.arange(*self.bounds[block : block + 2]))
