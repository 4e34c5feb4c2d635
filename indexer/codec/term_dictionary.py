"""Whoosh's term dictionary, an ordered hash file: written in bulk, and read without seeking.

The file has a header, the records in key order, 256 hash tables that point at them, a directory of
those tables, and then a pickle with the records' offsets.
"""

import pickle
import struct
import zlib
from bisect import bisect_left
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
        self._directory = tail - _TABLES * _TABLE.itemsize
        directory = data[self._directory : tail]
        self._tables: list[tuple[int, int]] = np.frombuffer(directory, _TABLE).tolist()
        self._end = self._tables[0][0]  # of the records
        data.seek(tail)
        extras = pickle.load(data)
        self._numbers, self._reach = extras["fieldmap"], extras["probes"] * _SLOT_SIZE
        self._prefixes = {field: FIELD_NUMBER.pack(n) for field, n in self._numbers.items()}

    def values(self, field: str, tokens: Iterable[bytes]) -> list[bytes]:
        """Return the values of those sorted tokens that it has. Adjacent ones need no hashing."""
        prefix, values = self._prefixes[field], []
        found, value, end = _NO_RECORD
        is_taken = False
        for token in tokens:
            key = prefix + token
            if is_taken and end < self._end:
                found, value, end = self._record(end)
            if found < key:
                found, value, end = self._find(key)
            if is_taken := found == key:
                values.append(value)
        return values

    def write_extended(self, path: Path, field: str, values: Mapping[bytes, bytes]) -> None:
        """Write a copy that also has the values of some new tokens."""
        slots = np.frombuffer(self._data[self._end : self._directory], _SLOT)
        slots = slots[slots["offset"] > 0]
        offsets, order = stable_sort(slots["offset"].astype(np.int64))
        tokens, bounds = sorted(values), np.append(offsets, self._end)
        keys = [self._prefixes[field] + token for token in tokens]
        places = [bisect_left(offsets.data, k, key=lambda at: self._record(at)[0]) for k in keys]
        new, sizes, hashes = _records(keys, [values[token] for token in tokens])
        cuts = bounds[[0, *places, -1]].tolist()
        pieces = [self._data[cuts[0] : cuts[1]]]
        for index, (start, end) in enumerate(pairwise(cuts[1:])):
            pieces += *new[3 * index : 3 * index + 3], self._data[start:end]
        sizes = np.insert(np.diff(bounds), places, sizes)
        hashes = np.insert(slots["hash"].astype(np.int64)[order], places, hashes)
        _write(path, pieces, sizes, hashes, self._numbers)

    def _find(self, key: bytes) -> _Record:
        wanted = zlib.crc32(key)
        table, size = self._tables[wanted % _TABLES]
        if not size:
            return _NO_RECORD
        # The tables are nearly full, so a search of the bytes is quicker than probing.
        data, hash_bytes = self._data, wanted.to_bytes(4)
        own = table + wanted // _TABLES % size * _SLOT_SIZE
        end, table_end = own + self._reach, table + size * _SLOT_SIZE
        slots = data[own:end] if end <= table_end else data[own:table_end] + data[table:own]
        at = slots.find(hash_bytes)
        while at >= 0:
            offset = 0 if at % _SLOT_SIZE else _read_slot(slots, at)[1]
            if offset and (record := self._record(offset))[0] == key:
                return record
            at = slots.find(hash_bytes, at + 1)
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
    _write(path, *_records(keys, values), numbers)


def _records(keys: list[bytes], values: list[bytes]) -> tuple[list[bytes], Array, Array]:
    """Return the three pieces of each record, each one's size, and its key's hash."""
    lengths = np.empty((len(keys), 2), ">i4")
    lengths[:, 0], lengths[:, 1] = list(map(len, keys)), list(map(len, values))
    records = [b""] * (3 * len(keys))
    records[::3] = lengths.view(f"V{_LENGTHS_SIZE}").ravel().tolist()
    records[1::3], records[2::3] = keys, values
    hashes = np.fromiter(map(zlib.crc32, keys), np.int64, len(keys))
    return records, _LENGTHS_SIZE + lengths[:, 0] + lengths[:, 1], hashes


def _write(
    path: Path, records: list[bytes], record_sizes: Array, hashes: Array, numbers: dict[str, int]
) -> None:
    offsets = bounds_of(record_sizes) + len(_HEADER)
    directory = np.zeros(_TABLES, _TABLE)
    counts = np.bincount(hashes % _TABLES, minlength=_TABLES)
    directory["slots"] = sizes = counts + counts // KEYS_PER_FREE_SLOT
    directory["offset"] = offsets[-1] + bounds_of(sizes)[:-1] * _SLOT.itemsize
    slots, (slot, probes) = np.zeros(sizes.sum(), _SLOT), _probe(hashes, counts, sizes)
    slots["hash"][slot], slots["offset"][slot] = hashes, offsets[:-1]

    extras = {"fieldmap": numbers, "indextype": "I", "indexlen": len(hashes), "probes": probes}
    tail = pickle.dumps(extras, 2) + offsets[:-1].astype(">u4").tobytes()
    with path.open("wb") as file:
        file.writelines([_HEADER, b"".join(records)])
        file.writelines([slots.tobytes(), directory.tobytes(), tail, len(tail).to_bytes(4)])


def _probe(hashes: Array, counts: Array, sizes: Array) -> tuple[Array, int]:
    """Linear probing in bulk: return each key's slot among all tables, and the most probes needed.

    `counts` and `sizes` are each table's keys and slots. Keys go in by order of their own slot, and
    each takes that one or the one after the last taken. Those that pass the end take the first.
    """
    table = hashes % _TABLES
    own, order = stable_sort(table << 32 | hashes // _TABLES % sizes[table])
    table, own = own >> 32, own & 0xFFFFFFFF
    rank = np.arange(len(hashes)) - bounds_of(counts)[table]  # in its table
    # With the table in the high bits, the running maximum starts again in each.
    free_before = np.maximum.accumulate((table << 32) + own - rank) - (table << 32)
    last = bounds_of(counts)[table + 1] - 1
    wrapped = free_before[last] + (counts - sizes)[table]
    slot = rank + np.maximum(free_before, wrapped)
    slots = np.empty(len(hashes), np.int64)
    slots[order] = bounds_of(sizes)[table] + slot % sizes[table]
    return slots, int((slot - own).max(initial=0)) + 1
