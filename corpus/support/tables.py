"""Columnar tables: dataclasses of arrays, each saved as one file and memory-mapped back.

A file has the arrays in field order, each aligned, then a JSON footer with their dtypes, shapes and
offsets, and then the footer's size. A column that is declared `Packable` is saved compressed.
"""

import json
import mmap
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, cached_property
from math import prod
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np

from lexema.corpus.support.arrays import Array, bounds_of, members, narrow_bounds
from lexema.corpus.support.disk import drafting
from lexema.corpus.support.packed import Packable, Packed

Table = TypeVar("Table")
ALIGNMENT = 64
FOOTER_SIZE = 8
SAMPLE_SIZE = 1024


@dataclass(frozen=True)
class Strings:
    """A list of strings, held as their concatenated UTF-8 and its bounds."""

    utf8: Array
    bounds: Array

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        encoded = list(map(str.encode, strings))
        bounds = narrow_bounds(bounds_of(list(map(len, encoded))))
        return cls(np.frombuffer(b"".join(encoded), np.uint8), bounds)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, index: int) -> str:
        utf8, bounds = self._views
        return utf8[bounds[index] : bounds[index + 1]].tobytes().decode()

    def __reduce__(self) -> tuple[type[Self], tuple[Array, Array]]:
        return type(self), (self.utf8, self.bounds)  # a memoryview cannot be pickled

    def __iter__(self) -> Iterator[str]:
        return self.between(range(len(self)))

    def between(self, indices: range) -> Iterator[str]:
        bounds = self.bounds[indices.start : indices.stop + 1]
        part = Strings(self.utf8[bounds[0] : bounds[-1]], bounds - bounds[0])
        return map(bytes.decode, part.encoded())

    def encoded(self) -> Iterator[bytes]:
        data, bounds = self.utf8.tobytes(), self.bounds.tolist()
        return map(data.__getitem__, map(slice, bounds, bounds[1:]))

    def take(self, indices: Array) -> Self:
        places, sizes = members(self.bounds, indices)
        return type(self)(self.utf8.take(places), bounds_of(sizes))

    def find(self, string: str) -> int | None:
        """Return the index of a string, if it is there. The list must be sorted."""
        (utf8, bounds), (step, sample) = self._views, self._sample
        low = (bisect_right(sample, encoded := string.encode()) - 1) * step
        if low < 0:
            return None
        # One search of the bytes between two samples is quicker than bisecting them in Python.
        first, high = bounds[low], min(low + step, len(bounds) - 1)
        find, at = utf8[first : bounds[high]].tobytes().find, -1
        while (at := find(encoded, at + 1)) >= 0:
            index = bisect_right(bounds, first + at, low, high) - 1 if encoded else low
            if bounds[index] == first + at and bounds[index + 1] - bounds[index] == len(encoded):
                return index
        return None

    def starting(self, prefix: str) -> range:
        """Return the indices of the strings with this prefix. The list must be sorted."""
        return range(self._bisect(prefix.encode()), self._bisect(prefix.encode() + b"\xff"))

    def _bisect(self, encoded: bytes) -> int:
        """Like `bisect_left`. UTF-8 sorts as its text does, so nothing is decoded."""
        (utf8, bounds), (step, sample) = self._views, self._sample
        high = bisect_left(sample, encoded) * step
        low, high = max(high - step + 1, 0), min(high, len(bounds) - 1)
        while low < high:
            middle = (low + high) >> 1
            if utf8[bounds[middle] : bounds[middle + 1]].tobytes() < encoded:
                low = middle + 1
            else:
                high = middle
        return low

    @cached_property
    def _views(self) -> tuple[memoryview, memoryview]:
        """The arrays as memoryviews, whose single items are quicker to read."""
        return self.utf8.data, self.bounds.data

    @cached_property
    def _sample(self) -> tuple[int, list[bytes]]:
        """A step, and every step-th string: a sparse index that narrows a binary search."""
        step, utf8 = len(self) // SAMPLE_SIZE + 1, self.utf8.data
        spans = zip(self.bounds[:-1:step].tolist(), self.bounds[1::step].tolist(), strict=True)
        return step, [utf8[start:end].tobytes() for start, end in spans]


@dataclass(frozen=True)
class Texts:
    """A list of long strings, which is compressed."""

    utf8: Packed
    bounds: Array

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        strings = Strings.of(texts)
        return cls(Packed.of(strings.utf8), strings.bounds)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, index: int) -> str:
        return self.utf8.bytes_between(
            self.bounds.item(index), self.bounds.item(index + 1)
        ).decode()

    def __iter__(self) -> Iterator[str]:
        return iter(self.unpacked())

    def unpacked(self) -> Strings:
        """Return a copy that is quicker to read much of."""
        return Strings(self.utf8[:], self.bounds)


def number_strings(strings: Sequence[str]) -> tuple[list[str], Array]:
    """Return the distinct strings sorted, and each given string's index among them."""
    distinct = sorted(dict.fromkeys(strings))
    index_of = {string: index for index, string in enumerate(distinct)}
    return distinct, np.fromiter(map(index_of.__getitem__, strings), np.int32, len(strings))


def take(table: Table, rows: Array | slice) -> Table:
    """Return some rows of a table whose arrays all have one row per item."""
    if isinstance(rows, slice) or rows.dtype == bool:
        return type(table)(*(array[rows] for array in vars(table).values()))
    return type(table)(*(array.take(rows, axis=0) for array in vars(table).values()))


def concatenate(tables: Sequence[Table]) -> Table:
    """Return the rows of several such tables as one table."""
    columns = zip(*(vars(table).values() for table in tables), strict=True)
    return type(tables[0])(*map(np.concatenate, columns))


def chain(tables: Sequence[Table]) -> Table:
    """Like `concatenate` without the copy, for a table that will only be passed to `save`."""
    return type(tables[0])(*zip(*(vars(table).values() for table in tables), strict=True))


def save(table: Any, path: Path) -> Path:
    """Write a table atomically, so that a task may run twice while its first file is in use."""
    layout = []
    with drafting(path) as draft, draft.open("wb") as file:
        for array in _arrays(table):
            pieces = array if isinstance(array, tuple) else (array,)
            file.write(bytes(-file.tell() % ALIGNMENT))
            shape = sum(map(len, pieces)), *pieces[0].shape[1:]
            layout.append((pieces[0].dtype.str, shape, file.tell()))
            for piece in pieces:
                file.write(np.ascontiguousarray(piece, pieces[0].dtype).reshape(-1).data)
        footer = json.dumps(layout).encode()
        file.write(footer + len(footer).to_bytes(FOOTER_SIZE))
    return path


def load(kind: type[Table], path: Path) -> Table:
    return read(kind, map_file(path))


def read(kind: type[Table], data: mmap.mmap) -> Table:
    footer_start = -FOOTER_SIZE - int.from_bytes(data[-FOOTER_SIZE:])
    arrays = (
        np.frombuffer(data, dtype, prod(shape), offset).reshape(shape)
        for dtype, shape, offset in json.loads(data[footer_start:-FOOTER_SIZE])
    )
    table: Table = _assemble(kind, arrays)
    return table


def map_file(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _arrays(table: Any) -> Iterator[Array]:
    for field in fields(table):
        value = getattr(table, field.name)
        if field.type == Packable:
            pieces = value if isinstance(value, tuple) else (value,)
            value = Packed.joined([p if isinstance(p, Packed) else Packed.of(p) for p in pieces])
        yield from _arrays(value) if is_dataclass(value) else [value]


def _assemble(kind: Any, arrays: Iterator[Array]) -> Any:
    return kind(*[_assemble(own, arrays) if own else next(arrays) for own in _columns(kind)])


@cache
def _columns(kind: type) -> list[Any]:
    """Return the type of each field that is a table itself, and None for an array."""
    kinds = (Packed if field.type == Packable else field.type for field in fields(kind))
    return [each if is_dataclass(each) else None for each in kinds]
