"""Arrays that are compressed in small blocks, so that a few rows can be read without the rest."""

import threading
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from math import prod
from typing import Self

import numpy as np
import zstandard

from lexema.corpus.support.arrays import Array, bounds_of

BLOCK_BYTES = 1 << 13  # before compression; a block takes about 15 µs to read
CACHED_BLOCKS = 16


@dataclass(frozen=True)
class Packed:
    """A read-only array. Index it by rows, which gives a plain array."""

    no_rows: Array  # it has the array's type, and the shape of a row
    data: Array  # the blocks, end to end
    data_bounds: Array  # by block: its first byte
    row_bounds: Array  # by block: its first row

    @classmethod
    def of(cls, array: Array) -> Self:
        array = np.ascontiguousarray(array)
        step = max(BLOCK_BYTES // max(array.itemsize * prod(array.shape[1:]), 1), 1)
        starts, compress = range(0, len(array), step), zstandard.ZstdCompressor(1).compress
        blocks = [compress(array[start : start + step].data) for start in starts]
        data, data_bounds = b"".join(blocks), bounds_of(list(map(len, blocks)))
        row_bounds = np.array([*starts, len(array)], np.int64)
        return cls(array[:0].copy(), np.frombuffer(data, np.uint8), data_bounds, row_bounds)

    @classmethod
    def joined(cls, parts: Sequence["Packed"]) -> Self:
        """Concatenate arrays of one type, without unpacking them."""
        return cls(
            parts[0].no_rows,
            np.concatenate([part.data for part in parts]),
            bounds_of(np.concatenate([np.diff(part.data_bounds) for part in parts])),
            bounds_of(np.concatenate([np.diff(part.row_bounds) for part in parts])),
        )

    def __len__(self) -> int:
        return int(self.row_bounds.item(-1))

    def __getitem__(self, rows: Array | slice | int) -> Array:
        """`rows` is an array of row numbers in any order, a slice with no step, or one row."""
        if isinstance(rows, slice):
            start, end, _ = rows.indices(len(self))
            return self._rows_in(self.bytes_between(start, end))
        if not isinstance(rows, np.ndarray):
            row: Array = self[rows : rows + 1][0]
            return row
        block = self.row_bounds.searchsorted(rows, "right") - 1
        is_read = np.zeros(len(self.row_bounds) - 1, bool)  # by block
        is_read[block] = True
        unpacked = self._rows_in(b"".join(map(self._block, is_read.nonzero()[0].tolist())))
        skipped = bounds_of(np.diff(self.row_bounds) * ~is_read)  # by block: unread rows before it
        return unpacked.take(rows - skipped.take(block), axis=0)

    def bytes_between(self, start: int, end: int) -> bytes:
        """Return the bytes of the rows from `start` up to `end`."""
        if start >= end:
            return b""
        bounds = self.row_bounds.data
        first = bisect_right(bounds, start) - 1
        data = b"".join(map(self._block, range(first, bisect_left(bounds, end, first))))
        skipped = bounds[first]
        return data[(start - skipped) * self._row_bytes : (end - skipped) * self._row_bytes]

    def __reduce__(self) -> tuple[type, tuple[Array, ...]]:
        return type(self), (self.no_rows, self.data, self.data_bounds, self.row_bounds)

    def _rows_in(self, data: bytes) -> Array:
        return np.frombuffer(data, self.no_rows.dtype).reshape(-1, *self.no_rows.shape[1:])

    @cached_property
    def _row_bytes(self) -> int:
        return self.no_rows.itemsize * prod(self.no_rows.shape[1:])

    @cached_property
    def _block(self) -> Callable[[int], bytes]:
        # A cached method would make a reference cycle, which keeps the file mapped after closing.
        return lru_cache(CACHED_BLOCKS)(partial(_unpack, self.data, self.data_bounds))


Packable = Array | Packed
"""The type of a table's column that is packed when the table is saved."""


class _OfThread(threading.local):
    def __init__(self) -> None:
        # Making one for each block is slow, and threads cannot share one.
        self.decompress = zstandard.ZstdDecompressor().decompress


_OF_THREAD = _OfThread()


def _unpack(data: Array, bounds: Array, block: int) -> bytes:
    return _OF_THREAD.decompress(data.data[bounds.item(block) : bounds.item(block + 1)])
