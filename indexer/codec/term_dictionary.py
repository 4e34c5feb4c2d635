"""Whoosh's term dictionary, an ordered hash file: written in bulk, and read without seeking.

The file has a header, the records in key order, 256 hash tables that point at them, a directory of
those tables, and then a pickle with the records' offsets.
"""

import pickle
import struct
import zlib
from collections.abc import Iterable, Mapping
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexema.corpus.support.arrays import Array, bounds_of, stable_sort
from lexema.corpus.support.tables import map_file

FIELD_NUMBER = struct.Struct("!H")  # a key is this, then the token
_HEADER = b"HSH3" + struct.pack("!Bii", 1, 0, 0)  # 1: keys are hashed with CRC-32
_TABLES = 256
KEYS_PER_FREE_SLOT = 16
_LENGTHS = struct.Struct("!ii")
_SLOT = np.dtype([("hash", ">u4"), ("offset", ">i8")])
_TABLE = np.dtype([("offset", ">i8"), ("slots", ">i4")])
_read_slot, _read_lengths = struct.Struct("!Iq").unpack_from, _LENGTHS.unpack_from
_SLOT_SIZE, _LENGTHS_SIZE = _SLOT.itemsize, _LENGTHS.size

_Record = tuple[bytes, bytes, int]  # its key, its value, and where it ends
_NO_RECORD = b"", b"", 0


class Dictionary:
    """Reads a mapped term dictionary. Threads may share it."""

    def __init__(self, path: Path) -> None:
        self._data = data = map_file(path)
        tail = len(data) - 4 - int.from_bytes(data[-4:])
        directory = data[tail - _TABLES * _TABLE.itemsize : tail]
        self._tables: list[tuple[int, int]] = np.frombuffer(directory, _TABLE).tolist()
        self._end = self._tables[0][0]  # of the records
        data.seek(tail)
        numbers = pickle.load(data)["fieldmap"]
        self._prefixes = {field: FIELD_NUMBER.pack(number) for field, number in numbers.items()}

    def values(self, field: str, tokens: Iterable[bytes]) -> list[bytes]:
        """Return the values of those sorted tokens that it has. Adjacent ones need no hashing."""
        prefix, values = self._prefixes[field], []
        offset = 0  # of the record after the last one found, until a key passes it
        for token in tokens:
            key = prefix + token
            if not offset or (record := self._record(offset))[0] < key:
                offset, record = 0, self._find(key)
            found, value, end = record
            if found == key:
                values.append(value)
                offset = end if end < self._end else 0
        return values

    def _find(self, key: bytes) -> _Record:
        wanted = zlib.crc32(key)
        table, size = self._tables[wanted % _TABLES]
        # The tables are nearly full, so a search of the bytes is quicker than probing.
        slots, hash_bytes = self._data[table : table + size * _SLOT_SIZE], wanted.to_bytes(4)
        at = slots.rfind(hash_bytes)
        while at >= 0:
            offset = 0 if at % _SLOT_SIZE else _read_slot(slots, at)[1]
            if offset and (record := self._record(offset))[0] == key:
                return record
            at = slots.rfind(hash_bytes, 0, at + 3)
        return _NO_RECORD

    def _record(self, offset: int) -> _Record:
        data = self._data
        key_size, value_size = _read_lengths(data, offset)
        key_at = offset + _LENGTHS_SIZE
        value_at = key_at + key_size
        return data[key_at:value_at], data[value_at : value_at + value_size], value_at + value_size


def write_dictionary(path: Path, fields: Mapping[str, Mapping[bytes, bytes]]) -> None:
    """Write the value of each token of each field."""
    numbers = {field: number for number, field in enumerate(sorted(fields))}
    keys: list[bytes] = []
    values: list[bytes] = []
    for field, number in numbers.items():
        tokens = sorted(fields[field])
        keys += map(FIELD_NUMBER.pack(number).__add__, tokens)
        values += map(fields[field].__getitem__, tokens)
    lengths = np.empty((len(keys), 2), ">i4")
    lengths[:, 0], lengths[:, 1] = list(map(len, keys)), list(map(len, values))
    offsets = bounds_of(_LENGTHS_SIZE + lengths[:, 0] + lengths[:, 1]) + len(_HEADER)
    records = [b""] * (3 * len(keys))
    records[::3] = lengths.view(f"V{_LENGTHS_SIZE}").ravel().tolist()
    records[1::3], records[2::3] = keys, values
    hashes = np.fromiter(map(zlib.crc32, keys), np.int64, len(keys))

    directory = np.zeros(_TABLES, _TABLE)
    counts = np.bincount(hashes % _TABLES, minlength=_TABLES)
    directory["slots"] = sizes = counts + counts // KEYS_PER_FREE_SLOT
    directory["offset"] = offsets[-1] + bounds_of(sizes)[:-1] * _SLOT.itemsize
    slots, slot = np.zeros(sizes.sum(), _SLOT), _probe(hashes, counts, sizes)
    slots["hash"][slot], slots["offset"][slot] = hashes, offsets[:-1]

    extras = {"fieldmap": numbers, "indextype": "I", "indexlen": len(keys)}
    tail = pickle.dumps(extras, 2) + offsets[:-1].astype(">u4").tobytes()
    with path.open("wb", buffering=1 << 20) as file:
        file.write(_HEADER)
        file.writelines(records)
        file.writelines([slots.tobytes(), directory.tobytes(), tail, len(tail).to_bytes(4)])


def _probe(hashes: Array, counts: Array, sizes: Array) -> Array:
    """Linear probing in bulk: return each key's slot, numbered through all the tables.

    `counts` and `sizes` are each table's keys and slots. Keys go in by order of their own slot, and
    each takes that one or the one after the last taken. Those that pass the end take the first.
    """
    table, first = hashes % _TABLES, bounds_of(sizes)
    own, order = stable_sort(first[table] + hashes // _TABLES % sizes[table])
    slots = np.empty(len(hashes), np.int64)
    for number, (start, end) in enumerate(pairwise(bounds_of(counts).tolist())):
        if start < end:
            rank = np.arange(end - start)
            free_before = np.maximum.accumulate(own[start:end] - first[number] - rank)
            wrapped = free_before[-1] + len(rank) - sizes[number]
            slot = (rank + np.maximum(free_before, wrapped)) % sizes[number]
            slots[order[start:end]] = first[number] + slot
    return slots
