"""Whoosh's posting blocks, encoded from arrays and decoded to them.

A block is its length (negative for a token's last), a pickled header, and a pickled tuple of id
deltas, weights and values. Whoosh takes any sequences there, so the ids and weights are pickled as
`array.array`s. Their bytes then lie at known offsets, where numpy reads them in place.
"""

import struct
from collections.abc import Iterable
from mmap import mmap
from typing import BinaryIO

import numpy as np
from whoosh.codec.whoosh3 import WHOOSH3_HEADER_MAGIC as MAGIC
from whoosh.util.numeric import byte_to_length

from lexema.corpus.support.arrays import Array, bounds_of, interleave, ranges, reduce_runs
from lexema.indexer.postings import Postings

BLOCK_POSTINGS = 4096
_LENGTH_OF_BYTE = np.array([byte_to_length(byte) for byte in range(256)])

# Fixed-width pickles. The strings are opcodes; see pickletools.
_OPEN_IDS = b"\x80\x03(carray\narray\nq\x00X\x01\x00\x00\x00IB"
_OPEN_WEIGHTS = b"\x86Rh\x00X\x01\x00\x00\x00fB"
_OPEN_VALUES, _CLOSE = b"\x86R(", b"tt."
_HEAD = np.dtype(
    [
        ("size", ">i4"),
        *[("(", "S2"), ("count", "<i4"), ("J", "S1"), ("last_id", "<i4")],
        *[("G", "S1"), ("max_weight", ">f8"), ("uncompressed", "S3")],
        *[("min_length", "u1"), ("K", "S1"), ("max_length", "u1"), (")", "S2")],
        *[("ids", f"S{len(_OPEN_IDS)}"), ("id_bytes", "<u4")],
    ]
)
_OPCODES = {"(": b"(J", "J": b"J", "G": b"G", "uncompressed": b"K\0K", "K": b"K", ")": b"t."}
_HEAD_SIZE = _HEAD.itemsize
_SIZE, _COUNT_AND_LAST_ID = struct.Struct(">i"), struct.Struct("<6xixi")
_WEIGHTS_GAP = len(_OPEN_WEIGHTS) + 4

# W3TermInfo.to_bytes, for a token whose postings are not inlined.
TERM_INFO = np.dtype(
    [
        *[("inlined", "u1"), ("weight", ">f4"), ("passages", ">u4")],
        *[("min_length", "u1"), ("max_length", "u1"), ("max_weight", ">f4")],
        *[("min_id", ">u4"), ("max_id", ">u4"), ("offset", ">i8"), ("size", ">i4")],
    ]
)
_OFFSET = struct.Struct(">23xq4x")


def length_bytes(lengths: Array) -> Array:
    """Return Whoosh's one-byte approximation of each field length."""
    return np.minimum(np.searchsorted(_LENGTH_OF_BYTE, lengths), 255).astype(np.uint8)


def write_blocks(file: BinaryIO, postings: Postings, length_byte: Array) -> Array:
    """Append a field's postings, and return each token's TERM_INFO."""
    blocks_per_token = -(-np.diff(postings.bounds) // BLOCK_POSTINGS)
    first_block = bounds_of(blocks_per_token)
    number_in_token = ranges(np.zeros_like(blocks_per_token), blocks_per_token)
    starts = np.repeat(postings.bounds[:-1], blocks_per_token) + number_in_token * BLOCK_POSTINGS
    bounds = np.append(starts, len(postings.passage))
    values, value_bounds = _values(postings)
    length = length_byte[postings.passage]

    head = np.zeros(len(starts), _HEAD)
    for name, opcodes in (_OPCODES | {"ids": _OPEN_IDS}).items():
        head[name] = opcodes
    head["count"] = np.diff(bounds)
    head["id_bytes"] = 4 * head["count"]
    head["last_id"] = postings.passage[bounds[1:] - 1]
    _summarise(head, postings.weight, length, bounds)
    frame = _HEAD.itemsize + _WEIGHTS_GAP + len(_OPEN_VALUES + _CLOSE)
    size = frame + 2 * head["id_bytes"] + np.diff(value_bounds[bounds])
    head["size"] = size - 4
    head["size"][first_block[1:] - 1] *= -1

    info = np.zeros(len(postings.tokens), TERM_INFO)
    info["weight"] = reduce_runs(np.add, postings.weight, postings.bounds, np.float64)
    info["passages"] = np.diff(postings.bounds)
    info["min_id"] = postings.passage[postings.bounds[:-1]]
    info["max_id"] = postings.passage[postings.bounds[1:] - 1]
    _summarise(info, postings.weight, length, postings.bounds)
    info["size"] = len(MAGIC) + reduce_runs(np.add, size, first_block)
    info["offset"] = file.tell() + bounds_of(info["size"])[:-1]

    blocks = interleave(
        (MAGIC * len(info), len(MAGIC) * (number_in_token == 0)),
        (head, _HEAD_SIZE),
        (_deltas(postings.passage, starts).astype(np.uint32), head["id_bytes"]),
        (_OPEN_WEIGHTS * len(head), len(_OPEN_WEIGHTS)),
        (head["id_bytes"].copy(), 4),
        (postings.weight, head["id_bytes"]),
        (_OPEN_VALUES * len(head), len(_OPEN_VALUES)),
        (values, np.diff(value_bounds[bounds])),
        (_CLOSE * len(head), len(_CLOSE)),
    )
    file.write(blocks.data)
    return info


def read_blocks(lists: Iterable[tuple[mmap, bytes, int]]) -> tuple[Array, Array]:
    """Decode posting lists, and return their passages and weights concatenated.

    Each list is given by its posting file, its TERM_INFO and its segment's first passage.
    """
    deltas, weights = [], []
    # A block's first delta counts from its segment's start. Its jump makes it count from the last
    # passage of the block before, so that one running sum decodes all blocks.
    starts, jumps = [], []
    postings = last_passage = 0
    for data, info, first in lists:
        offset, size = _OFFSET.unpack(info)[0] + len(MAGIC), 0
        while size >= 0:
            [size] = _SIZE.unpack_from(data, offset)
            count, last_id = _COUNT_AND_LAST_ID.unpack_from(data, offset)
            ids_at = offset + _HEAD_SIZE
            weights_at = ids_at + 4 * count + _WEIGHTS_GAP
            deltas.append(data[ids_at : ids_at + 4 * count])
            weights.append(data[weights_at : weights_at + 4 * count])
            starts.append(postings)
            jumps.append(first - last_passage)
            postings, last_passage, offset = postings + count, first + last_id, offset + 4 + size
    steps = np.frombuffer(b"".join(deltas), np.uint32).astype(np.int64)
    if jumps:
        steps[np.array(starts)] += jumps
    return np.add.accumulate(steps, out=steps), np.frombuffer(b"".join(weights), np.float32)


def _summarise(records: Array, weight: Array, length: Array, bounds: Array) -> None:
    records["max_weight"] = reduce_runs(np.maximum, weight, bounds)
    records["min_length"] = reduce_runs(np.minimum, length, bounds)
    records["max_length"] = reduce_runs(np.maximum, length, bounds)


def _deltas(values: Array, run_starts: Array) -> Array:
    deltas: Array = np.diff(values, prepend=values.dtype.type(0))
    deltas[run_starts] = values[run_starts]
    return deltas


def _values(postings: Postings) -> tuple[bytes, Array]:
    """Return the postings' pickled positions, as Whoosh encodes them, and their byte bounds.

    One value is: `B`, its size, the number of positions, `(`, each delta, `l.`. That is 12 bytes,
    and for each delta 2 (`K` and one byte) or, if it is wide, 5 (`J` and four).
    """
    if postings.position is None:
        return b"", np.zeros(len(postings.passage) + 1, np.int64)
    firsts = postings.position_bounds[:-1]
    deltas = _deltas(postings.position, firsts)
    is_wide = deltas > 255
    step = np.where(is_wide, 5, 2)  # by position: its bytes
    bounds = bounds_of(step)[postings.position_bounds] + 12 * np.arange(len(firsts) + 1)
    step[firsts] += 12
    at = bounds_of(step)[1:] - np.where(is_wide, 5, 2) - 2  # by position: its opcode's offset

    data = np.zeros(bounds[-1] + 4, np.uint8)
    starts = bounds[:-1]
    _unaligned(data, "<u4")[starts + 1] = np.diff(bounds) - 5
    _unaligned(data, ">u4")[starts + 5] = np.diff(postings.position_bounds)
    data[starts], data[starts + 9] = b"B("
    _unaligned(data, "<u2")[bounds[1:] - 2] = int.from_bytes(b"l.", "little")
    data[at], data[at + 1] = ord("K"), deltas
    data[at[is_wide]] = ord("J")
    _unaligned(data, "<i4")[at[is_wide] + 1] = deltas[is_wide]
    return data[: bounds[-1]].tobytes(), bounds


def _unaligned(data: Array, dtype: str) -> Array:
    """Return a view of some bytes in which item n is the integer that starts at byte n."""
    return np.ndarray(len(data) - 3, dtype, data, strides=(1,))
