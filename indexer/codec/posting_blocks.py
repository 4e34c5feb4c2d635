"""Whoosh's block of postings, made small, and laid out so that it is read without unpickling.

A block is its size (negative for a token's last), a pickled header, and a pickled tuple of id
deltas, weights and values. Here a token has one block, and each of its columns is a string whose
code points are the numbers. So UTF-8 serves as a variable-length code, in which most numbers take
one byte. The pickle has the calls that turn those strings into what Whoosh expects, and they name
only Python's library and Whoosh.
"""

import pickle
import struct
import sys
from codecs import utf_32_le_decode
from collections.abc import Iterator
from mmap import mmap

import numpy as np
from whoosh.codec.whoosh3 import WHOOSH3_HEADER_MAGIC as MAGIC

from lexema.corpus.support.arrays import Array
from lexema.indexer.postings import Postings, deltas

LARGEST_NUMBER = sys.maxunicode
WEIGHT_SCALE = 4  # a weight is a whole number of quarters


def _named(module: str, name: str) -> bytes:
    return pickle.GLOBAL + f"{module}\n{name}\n".encode()


def _call(function: bytes, *arguments: bytes) -> bytes:
    as_tuple = (pickle.EMPTY_TUPLE, pickle.TUPLE1, pickle.TUPLE2)[len(arguments)]
    return function + b"".join(arguments) + as_tuple + pickle.REDUCE


def _method(owner: bytes, name: str) -> bytes:
    text = pickle.SHORT_BINUNICODE + bytes([len(name)]) + name.encode()
    return _call(_GETATTR, owner, text)


def _template(*columns: bytes) -> bytes:
    """Return the pickle of a block's tuple. A built-in is named once, and then is in the memo."""
    data = b"".join(columns) + pickle.TUPLE3 + pickle.STOP
    for number, name in enumerate([_MAP, _ORD, _LIST, _GETATTR]):  # in order of appearance
        before, _, after = data.partition(name)
        data = before + name + pickle.MEMOIZE + after.replace(name, pickle.BINGET + bytes([number]))
    return data


_MAP, _ORD = _named("builtins", "map"), _named("builtins", "ord")
_LIST, _GETATTR = _named("builtins", "list"), _named("builtins", "getattr")
_COLUMN = pickle.BINUNICODE + b"%b"
# map(ord, column)
_NUMBERS = _call(_MAP, _ORD, _COLUMN)
# [number / WEIGHT_SCALE for number in numbers]
_UNSCALE = _method(pickle.BININT1 + bytes([WEIGHT_SCALE]), "__rtruediv__")
_WEIGHTS = _call(_LIST, _call(_MAP, _UNSCALE, _NUMBERS))
# [Positions().encode(accumulate(islice(deltas, count))) for count in counts]
_TAKE = _call(_named("functools", "partial"), _named("itertools", "islice"), _NUMBERS)
_POSITIONS = _call(_MAP, _named("itertools", "accumulate"), _call(_MAP, _TAKE, _NUMBERS))
_ENCODE = _method(_call(_named("whoosh.formats", "Positions")), "encode")
_VALUES = _call(_LIST, _call(_MAP, _ENCODE, _POSITIONS))
_WITH_POSITIONS = _template(_NUMBERS, _WEIGHTS, _VALUES)
_WITHOUT_POSITIONS = _template(_NUMBERS, _WEIGHTS, pickle.NONE)

# The pickle of (postings, last id, greatest weight, compression, least and greatest length byte).
_HEADER = np.dtype(
    [
        *[("(J", "S2"), ("passages", "<i4"), ("J", "S1"), ("max_id", "<i4")],
        *[("G", "S1"), ("max_weight", ">f8"), ("K\0K", "S3")],
        *[("min_length", "u1"), ("K", "S1"), ("max_length", "u1"), ("t.", "S2")],
    ]
)
_BLOCK_SIZE, _COLUMN_SIZE = struct.Struct(">i"), struct.Struct("<I")
# Both templates are alike up to the weights.
_BEFORE_IDS, _BEFORE_WEIGHTS, _ = map(len, _WITHOUT_POSITIONS.split(b"%b"))
_IDS_AT = len(MAGIC) + _BLOCK_SIZE.size + _HEADER.itemsize + _BEFORE_IDS + _COLUMN_SIZE.size
_WEIGHTS_GAP = _BEFORE_WEIGHTS + _COLUMN_SIZE.size
_read_size = _COLUMN_SIZE.unpack_from


def encode_blocks(postings: Postings, tokens: Array, statistics: Array) -> Iterator[bytes]:
    """Yield the block of each of these tokens. `statistics` has a row for each."""
    headers = np.zeros(len(tokens), _HEADER)
    for name in _HEADER.names or ():
        headers[name] = name.encode() if _HEADER[name].kind == "S" else statistics[name]
    starts, ends = postings.bounds[tokens], postings.bounds[tokens + 1]
    columns = [
        _columns(deltas(postings.passage, postings.bounds), starts, ends),
        _columns(postings.weight * WEIGHT_SCALE, starts, ends),
    ]
    template = _WITHOUT_POSITIONS
    if positions := postings.positions:
        template, bounds = _WITH_POSITIONS, positions.bounds
        columns.append(_columns(positions.delta, bounds[starts], bounds[ends]))
        columns.append(_columns(np.diff(bounds), starts, ends))
    for header, own in zip(
        headers.view(f"V{_HEADER.itemsize}").tolist(), zip(*columns, strict=True), strict=True
    ):
        block = header + template % own
        yield MAGIC + _BLOCK_SIZE.pack(-len(block)) + block


def read_columns(data: mmap, offset: int) -> tuple[bytes, bytes]:
    """Return the id deltas and scaled weights of the block at an offset, for `decode_numbers`."""
    ids_at = offset + _IDS_AT
    ids_end = ids_at + _read_size(data, ids_at - 4)[0]
    weights_at = ids_end + _WEIGHTS_GAP
    return data[ids_at:ids_end], data[weights_at : weights_at + _read_size(data, weights_at - 4)[0]]


def decode_numbers(column: bytes) -> Array:
    if column.isascii():
        return np.frombuffer(column, np.uint8)
    return np.array([column.decode("utf-8", "surrogatepass")]).view(np.uint32)


def _columns(numbers: Array, starts: Array, ends: Array) -> Iterator[bytes]:
    """Yield some runs of numbers, each as its size and its UTF-8."""
    code_points = numbers.astype("<u4").data
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        text = utf_32_le_decode(code_points[start:end], "surrogatepass")[0]
        utf8 = text.encode("utf-8", "surrogatepass")
        yield _COLUMN_SIZE.pack(len(utf8)) + utf8
