"""Pickles of many values at once, in the shortest opcodes. `pickletools` describes each opcode."""

import pickle
from typing import NamedTuple

import numpy as np

from lexema.corpus.support.arrays import Array, bounds_of, interleave


class Pickles(NamedTuple):
    """The opcodes that make each of some values."""

    data: Array | bytes  # concatenated
    sizes: Array  # by value


def integers(values: Array) -> Pickles:
    """Pickle non-negative integers."""
    width = (values > 0xFF).astype(np.uint8) + (values > 0xFFFF)
    opcodes = pickle.BININT1 + pickle.BININT2 + pickle.BININT
    return _with_argument(opcodes, (1, 2, 4), width, values.astype("<u4"))


def numbers(values: Array) -> Pickles:
    """Pickle floats, of which the small whole ones become integers."""
    is_float = (values != np.floor(values)) | (values > 0xFF)
    arguments = np.where(is_float, values.astype(">f8").view("<u8"), values.astype("<u8"))
    opcodes = pickle.BININT1 + pickle.BINFLOAT
    return _with_argument(opcodes, (1, 8), is_float.view(np.uint8), arguments.astype("<u8"))


def byte_strings(*parts: Pickles) -> Pickles:
    """Pickle byte strings, each made of one item of every part."""
    sizes = np.sum([part.sizes for part in parts], axis=0)
    opcodes = pickle.SHORT_BINBYTES + pickle.BINBYTES
    heads = _with_argument(opcodes, (1, 4), (sizes > 0xFF).view(np.uint8), sizes.astype("<u4"))
    return joined(heads, *parts)


def tuples(items: Pickles, bounds: Array) -> Pickles:
    """Pickle each run of items as a tuple. An empty run is None."""
    counts = np.diff(bounds)
    needs_mark = counts > 3
    ends = pickle.NONE + pickle.TUPLE1 + pickle.TUPLE2 + pickle.TUPLE3 + pickle.TUPLE
    return joined(
        Pickles(pickle.MARK * np.count_nonzero(needs_mark), needs_mark),
        Pickles(items.data, np.diff(bounds_of(items.sizes)[bounds])),
        fixed(np.frombuffer(ends, np.uint8).take(counts, mode="clip")),
    )


def fixed(items: Array) -> Pickles:
    """Take each item's bytes as they are."""
    return Pickles(items, np.full(len(items), items.itemsize))


def joined(*parts: Pickles) -> Pickles:
    """Join the first item of every part, then the second, and so on."""
    return Pickles(interleave(*parts), np.sum([part.sizes for part in parts], axis=0))


def _with_argument(opcodes: bytes, sizes: tuple[int, ...], kind: Array, values: Array) -> Pickles:
    """Give each value the opcode of its kind, and then as many of its bytes as that kind has."""
    rows = np.empty(len(values), [("opcode", "u1"), ("argument", values.dtype)])
    rows["opcode"], rows["argument"] = np.frombuffer(opcodes, np.uint8).take(kind), values
    is_used = np.arange(rows.itemsize) <= np.array(sizes)[:, None]
    data = rows.view(np.uint8).compress(is_used.take(kind, axis=0).ravel())
    return Pickles(data, np.add(sizes, 1).take(kind))
