"""Whoosh's term info, a token's value in the dictionary: written from arrays, and read to them.

It has the token's statistics, and then where its block is in the posting file. A short list is
inlined there instead, as a pickled tuple of ids, weights and values.
"""

import pickle
import struct
from collections.abc import Iterable
from mmap import mmap
from typing import BinaryIO

import numpy as np
from whoosh.util.numeric import byte_to_length

from lexema.corpus.support.arrays import Array, bounds_of, members, reduce_runs
from lexema.corpus.support.tables import Strings
from lexema.indexer.codec import pickles
from lexema.indexer.codec.posting_blocks import (
    LARGEST_NUMBER,
    WEIGHT_SCALE,
    decode_numbers,
    encode_blocks,
    read_columns,
)
from lexema.indexer.postings import Postings

MOST_INLINED = 20  # postings; with more, a block saves about what its own opcodes take
_LENGTH_OF_BYTE = np.array([byte_to_length(byte) for byte in range(256)])
_STATISTICS = np.dtype(
    [
        *[("is_inlined", "u1"), ("weight", ">f4"), ("passages", ">u4")],
        *[("min_length", "u1"), ("max_length", "u1"), ("max_weight", ">f4")],
        *[("min_id", ">u4"), ("max_id", ">u4")],
    ]
)
_STATISTICS_SIZE = _STATISTICS.itemsize
_UNIT = np.array(1 / WEIGHT_SCALE, np.float32)
_EXTENT = struct.Struct(">qi")
_read_count_and_place = struct.Struct(">5xI10xIq4x").unpack  # postings, last id, block's offset


def length_bytes(lengths: Array) -> Array:
    """Return Whoosh's one-byte approximation of each field length."""
    return np.minimum(np.searchsorted(_LENGTH_OF_BYTE, lengths), 255).astype(np.uint8)


def write_postings(file: BinaryIO, postings: Postings, length_byte: Array) -> list[bytes]:
    """Append the blocks of a field's long lists, and return each token's term info."""
    statistics = _statistics(postings, length_byte)
    is_inlined = (statistics["passages"] <= MOST_INLINED) | ~_fits_block(postings, statistics)
    statistics["is_inlined"] = is_inlined
    short, long = np.flatnonzero(is_inlined), np.flatnonzero(~is_inlined)
    data, sizes = pickles.joined(pickles.fixed(statistics[short]), *_inlined(postings, short))
    infos = np.empty(len(statistics), object)
    infos[short] = np.fromiter(Strings(np.asarray(data), bounds_of(sizes)).encoded(), object)
    heads = statistics[long].view(f"V{_STATISTICS_SIZE}").tolist()
    blocks, offset = encode_blocks(postings, long, statistics[long]), file.tell()
    for token, head, block in zip(long.tolist(), heads, blocks, strict=True):
        infos[token] = head + _EXTENT.pack(offset, len(block))
        offset += file.write(block)
    return list(infos)


def read_postings(lists: Iterable[tuple[mmap, bytes, int]]) -> tuple[Array, Array]:
    """Decode posting lists, and return their passages and weights concatenated.

    Each list is given by its posting file, its term info and its segment's first passage.
    """
    id_columns, weight_columns = [], []
    # A block's first delta counts from its segment's start. Its jump makes it count from the last
    # passage of the block before, so that one running sum decodes all blocks.
    jumps = []
    # Inlined postings have zeros in the columns, and are put in those places afterwards.
    places: list[int] = []
    inlined_passages: list[int] = []
    inlined_weights: list[float] = []
    postings = last_passage = 0
    for data, info, first in lists:
        if info[0]:
            ids, own_weights, _ = pickle.loads(info[_STATISTICS_SIZE:])
            count = len(ids)
            places += range(postings, postings + count)
            for each in ids:
                inlined_passages.append(first + each)
            inlined_weights += own_weights or (1,) * count
            id_column = weight_column = bytes(count)
        else:
            count, last_id, offset = _read_count_and_place(info)
            id_column, weight_column = read_columns(data, offset, count)
            jumps.append((postings, first - last_passage))
            last_passage = first + last_id
        id_columns.append(id_column)
        weight_columns.append(weight_column)
        postings += count
    if not jumps:
        return np.array(inlined_passages, np.int64), np.array(inlined_weights, np.float32)
    passages = decode_numbers(b"".join(id_columns)).astype(np.int64)
    steps = passages.data
    for start, jump in jumps:
        steps[start] += jump
    np.add.accumulate(passages, out=passages)
    weights = decode_numbers(b"".join(weight_columns)).astype(np.float32)
    weights *= _UNIT
    if places:
        at = np.array(places)
        passages[at], weights[at] = inlined_passages, inlined_weights
    return passages, weights


def _statistics(postings: Postings, length_byte: Array) -> Array:
    bounds, length = postings.bounds, length_byte.take(postings.passage)
    statistics = np.zeros(len(postings.tokens), _STATISTICS)
    statistics["weight"] = reduce_runs(np.add, postings.weight, bounds, np.float64)
    statistics["passages"] = np.diff(bounds)
    statistics["min_length"] = reduce_runs(np.minimum, length, bounds)
    statistics["max_length"] = reduce_runs(np.maximum, length, bounds)
    statistics["max_weight"] = reduce_runs(np.maximum, postings.weight, bounds)
    statistics["min_id"] = postings.passage[bounds[:-1]]
    statistics["max_id"] = postings.passage[bounds[1:] - 1]
    return statistics


def _fits_block(postings: Postings, statistics: Array) -> Array:
    """Return by token whether its numbers are code points. A count is at most a scaled weight."""
    largest: Array = np.maximum(statistics["max_id"], statistics["max_weight"] * WEIGHT_SCALE)
    if positions := postings.positions:
        widest = reduce_runs(np.maximum, positions.delta, positions.bounds[postings.bounds])
        largest = np.maximum(largest, widest)
    return largest <= LARGEST_NUMBER


def _inlined(postings: Postings, tokens: Array) -> list[pickles.Pickles]:
    """Return the parts of these tokens' pickles. Weights that are all 1 are None."""
    rows, counts = members(postings.bounds, tokens)
    bounds, weight = bounds_of(counts), postings.weight.take(rows)
    has_weights = reduce_runs(np.logical_or, weight != 1, bounds)
    weights = pickles.numbers(weight[has_weights.repeat(counts)])
    values = pickles.fixed(np.full(len(tokens), pickle.NONE))
    if positions := postings.positions:
        # Whoosh's value is the number of positions, then their pickled deltas less the last opcode.
        places, frequency = members(positions.bounds, rows)
        steps = pickles.tuples(pickles.integers(positions.delta.take(places)), bounds_of(frequency))
        encoded = pickles.byte_strings(pickles.fixed(frequency.astype(">u4")), steps)
        values = pickles.tuples(encoded, bounds)
    return [
        pickles.tuples(pickles.integers(postings.passage.take(rows)), bounds),
        pickles.tuples(weights, bounds_of(counts * has_weights)),
        values,
        pickles.fixed(np.full(len(tokens), pickle.TUPLE3 + pickle.STOP)),
    ]
