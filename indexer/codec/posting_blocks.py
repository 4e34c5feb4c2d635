"""Whoosh's block of postings, made small, and laid out so that it is read without unpickling.

A block is its size (negative for a token's last), a pickled header, and a pickled tuple of id
deltas, weights and values. Here a token has one block, and each of its columns is a string whose
code points are the numbers. So UTF-8 serves as a variable-length code, in which most numbers take
one byte. The pickle starts with the ids and weights. Then come the calls that turn the strings into
what Whoosh expects, which name only Python's library and Whoosh. Lexema never reads the positions,
so they are also compressed.
"""

import pickle
import struct
import sys
import zlib
from codecs import utf_32_le_decode
from collections.abc import Iterator
from mmap import mmap

import numpy as np
from whoosh.codec.whoosh3 import WHOOSH3_HEADER_MAGIC as MAGIC

from lexema.corpus.support.arrays import Array
from lexema.indexer.postings import Postings, deltas

LARGEST_NUMBER = sys.maxunicode
WEIGHT_SCALE = 4  # a weight is a whole number of quarters
# Shorter columns gain too little by compression. Counts, being mostly 1, gain the more.
LEAST_POSITION_BYTES, LEAST_COUNT_BYTES = 800, 150


def _named(module: str, name: str) -> bytes:
    return pickle.GLOBAL + f"{module}\n{name}\n".encode()


def _call(function: bytes, *arguments: bytes) -> bytes:
    as_tuple = (pickle.EMPTY_TUPLE, pickle.TUPLE1, pickle.TUPLE2)[len(arguments)]
    return function + b"".join(arguments) + as_tuple + pickle.REDUCE


def _method(owner: bytes, name: str) -> bytes:
    text = pickle.SHORT_BINUNICODE + bytes([len(name)]) + name.encode()
    return _call(_GETATTR, owner, text)


def _numbers(column: bytes) -> bytes:
    return _call(_MAP, _ORD, column)


def _recalled(number: int) -> bytes:
    return pickle.BINGET + bytes([number])


def _template(weights: bytes, values: bytes) -> bytes:
    """Return a block's pickle, with `%b` for each column. A built-in is named only once."""
    data = 2 * (b"%b" + pickle.MEMOIZE) + _numbers(_IDS) + weights + values
    remembered = 2
    for name in _MAP, _ORD, _LIST, _GETATTR:  # in order of appearance
        before, _, after = data.partition(name)
        if name in after:
            data = before + name + pickle.MEMOIZE + after.replace(name, _recalled(remembered))
            remembered += 1
    return data + pickle.TUPLE3 + pickle.STOP


_MAP, _ORD = _named("builtins", "map"), _named("builtins", "ord")
_LIST, _GETATTR = _named("builtins", "list"), _named("builtins", "getattr")
_IDS, _WEIGHTS = _recalled(0), _recalled(1)
# loads(decompress(data))
_DECOMPRESSED = _call(_named("pickle", "loads"), _call(_named("zlib", "decompress"), b"%b"))
# [number / WEIGHT_SCALE for number in numbers]
_UNSCALE = _method(pickle.BININT1 + bytes([WEIGHT_SCALE]), "__rtruediv__")
_UNSCALED = _call(_LIST, _call(_MAP, _UNSCALE, _numbers(_WEIGHTS)))
# [Positions().encode(accumulate(islice(deltas, count))) for count in counts]
_TAKE = _call(_named("functools", "partial"), _named("itertools", "islice"), _numbers(b"%b"))
_POSITIONS = _call(_MAP, _named("itertools", "accumulate"), _call(_MAP, _TAKE, _numbers(b"%b")))
_ENCODE = _method(_call(_named("whoosh.formats", "Positions")), "encode")
_VALUES = _call(_LIST, _call(_MAP, _ENCODE, _POSITIONS))
# By the first opcode of the weights. Whoosh takes bytes as they are, and None for all ones.
_AS_WEIGHTS = {pickle.BINUNICODE: _UNSCALED, pickle.BINBYTES: _WEIGHTS, pickle.NONE: _WEIGHTS}
_WITH_POSITIONS = {opcode: _template(own, _VALUES) for opcode, own in _AS_WEIGHTS.items()}
_WITHOUT_POSITIONS = {opcode: _template(own, pickle.NONE) for opcode, own in _AS_WEIGHTS.items()}

_ONE = bytes([WEIGHT_SCALE])
_SCALED = bytes(range(0, 0x80, WEIGHT_SCALE))  # the whole weights that take one byte of UTF-8
_WHOLE = bytes(range(len(_SCALED)))
_TO_WHOLE, _TO_SCALED = bytes.maketrans(_SCALED, _WHOLE), bytes.maketrans(_WHOLE, _SCALED)

# The pickle of (postings, last id, greatest weight, compression, least and greatest length byte).
_HEADER = np.dtype(
    [
        *[("(J", "S2"), ("passages", "<i4"), ("J", "S1"), ("max_id", "<i4")],
        *[("G", "S1"), ("max_weight", ">f8"), ("K\0K", "S3")],
        *[("min_length", "u1"), ("K", "S1"), ("max_length", "u1"), ("t.", "S2")],
    ]
)
_BLOCK_SIZE, _COLUMN_HEAD = struct.Struct(">i"), struct.Struct("<cI")  # an opcode and a size
_HEAD_SIZE, _read_head = _COLUMN_HEAD.size, _COLUMN_HEAD.unpack_from
_IDS_AT = len(MAGIC) + _BLOCK_SIZE.size + _HEADER.itemsize + _HEAD_SIZE


def encode_blocks(postings: Postings, tokens: Array, statistics: Array) -> Iterator[bytes]:
    """Yield the block of each of these tokens. `statistics` has a row for each."""
    headers = np.zeros(len(tokens), _HEADER)
    for name in _HEADER.names or ():
        headers[name] = name.encode() if _HEADER[name].kind == "S" else statistics[name]
    starts, ends = postings.bounds[tokens], postings.bounds[tokens + 1]
    columns: list[Iterator[bytes]] = [
        map(_pickled, _columns(deltas(postings.passage, postings.bounds), starts, ends)),
        map(_pickled_weights, _columns(postings.weight * WEIGHT_SCALE, starts, ends)),
    ]
    templates = _WITHOUT_POSITIONS
    if positions := postings.positions:
        templates, bounds = _WITH_POSITIONS, positions.bounds
        steps = _columns(positions.delta, bounds[starts], bounds[ends])
        counts = _columns(np.diff(bounds), starts, ends)
        columns.append(_compressed(each, LEAST_POSITION_BYTES) for each in steps)
        columns.append(_compressed(each, LEAST_COUNT_BYTES) for each in counts)
    for header, own in zip(
        headers.view(f"V{_HEADER.itemsize}").tolist(), zip(*columns, strict=True), strict=True
    ):
        block = header + templates[own[1][:1]] % own
        yield MAGIC + _BLOCK_SIZE.pack(-len(block)) + block


def read_columns(data: mmap, offset: int, count: int) -> tuple[bytes, bytes]:
    """Return the id deltas and scaled weights of a block of postings, for `decode_numbers`."""
    ids_at = offset + _IDS_AT
    ids_end = ids_at + _read_head(data, ids_at - _HEAD_SIZE)[1]
    opcode, size = _read_head(data, ids_end + 1)
    if opcode == pickle.NONE:
        return data[ids_at:ids_end], _ONE * count
    weights_at = ids_end + 1 + _HEAD_SIZE
    weights = data[weights_at : weights_at + size]
    if opcode == pickle.BINBYTES:
        weights = weights.translate(_TO_SCALED)
    return data[ids_at:ids_end], weights


def decode_numbers(column: bytes) -> Array:
    if column.isascii():
        return np.frombuffer(column, np.uint8)
    return np.frombuffer(np.array(column.decode("utf-8", "surrogatepass")), np.uint32)


def _columns(numbers: Array, starts: Array, ends: Array) -> Iterator[bytes]:
    """Yield some runs of numbers, each in UTF-8."""
    code_points = numbers.astype("<u4").data
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        text = utf_32_le_decode(code_points[start:end], "surrogatepass")[0]
        yield text.encode("utf-8", "surrogatepass")


def _pickled(column: bytes, opcode: bytes = pickle.BINUNICODE) -> bytes:
    return _COLUMN_HEAD.pack(opcode, len(column)) + column


def _pickled_weights(column: bytes) -> bytes:
    if not column.lstrip(_ONE):
        return pickle.NONE
    if column.translate(None, _SCALED):
        return _pickled(column)
    return _pickled(column.translate(_TO_WHOLE), pickle.BINBYTES)


def _compressed(column: bytes, least: int) -> bytes:
    """Return a column's pickle, Huffman-coded if it has at least so many bytes and gains by it."""
    plain = _pickled(column)
    if len(column) < least:
        return plain
    packer = zlib.compressobj(wbits=9, memLevel=7, strategy=zlib.Z_HUFFMAN_ONLY)
    data = packer.compress(plain + pickle.STOP) + packer.flush()
    return min(plain, _DECOMPRESSED % _pickled(data, pickle.BINBYTES), key=len)
