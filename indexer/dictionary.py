"""Writes a term dictionary in bulk, as the ordered hash file that Whoosh reads.

The file has a header, the records in key order, 256 hash tables that point at them, a directory of
those tables, and then a pickle with the records' places.
"""

import pickle
import struct
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from lexema.corpus.arrays import Array, bounds_of

_HEADER = b"HSH3" + struct.pack("!Bii", 1, 0, 0)  # 1: keys are hashed with CRC-32
_TABLES = 256
_LENGTHS = struct.Struct("!ii")
_SLOT = np.dtype([("hash", ">u4"), ("place", ">i8")])
_TABLE = np.dtype([("place", ">i8"), ("slots", ">i4")])


def write_dictionary(
    path: Path, keys: Sequence[bytes], values: Sequence[bytes], fields: Mapping[str, int]
) -> None:
    """`keys` are sorted and distinct."""
    records = [_LENGTHS.pack(len(k), len(v)) + k + v for k, v in zip(keys, values, strict=True)]
    places = bounds_of(list(map(len, records))) + len(_HEADER)
    hashes = np.fromiter(map(zlib.crc32, keys), np.int64, len(keys))

    directory = np.zeros(_TABLES, _TABLE)
    directory["slots"] = sizes = 2 * np.bincount(hashes % _TABLES, minlength=_TABLES)
    directory["place"] = places[-1] + bounds_of(sizes)[:-1] * _SLOT.itemsize
    slots, slot = np.zeros(2 * len(keys), _SLOT), _probe(hashes, sizes)
    slots["hash"][slot], slots["place"][slot] = hashes, places[:-1]

    extras = {"fieldmap": dict(fields), "indextype": "q", "indexlen": len(keys)}
    tail = pickle.dumps(extras, 2) + places[:-1].astype(">i8").tobytes()
    parts = _HEADER, *records, slots.tobytes(), directory.tobytes(), tail, len(tail).to_bytes(4)
    path.write_bytes(b"".join(parts))


def _probe(hashes: Array, sizes: Array) -> Array:
    """By key: its slot, counted through all tables. A key whose slot is taken tries the next."""
    table = hashes % _TABLES
    first, size = bounds_of(sizes)[table], sizes[table]
    slot: Array = first + hashes // _TABLES % size
    holder, waiting = np.full(2 * len(hashes), -1), np.arange(len(hashes))
    while len(waiting):
        claiming = waiting[holder[slot[waiting]] < 0]
        holder[slot[claiming]] = claiming
        waiting = waiting[holder[slot[waiting]] != waiting]
        slot[waiting] = first[waiting] + (slot[waiting] - first[waiting] + 1) % size[waiting]
    return slot
