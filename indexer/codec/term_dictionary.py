"""Whoosh's term dictionary, an ordered hash file: written in bulk, and read without seeking.

The file has a header, the records in key order, 256 hash tables that point at them, a directory of
those tables, and then a pickle with the records' offsets.
"""

import pickle
import struct
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from lexema.corpus.support.arrays import Array, bounds_of, interleave
from lexema.corpus.support.tables import map_file

FIELD_NUMBER = struct.Struct("!H")  # a key is this, then the token
_HEADER = b"HSH3" + struct.pack("!Bii", 1, 0, 0)  # 1: keys are hashed with CRC-32
_TABLES = 256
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
        slot = wanted // _TABLES
        while size:
            found, offset = _read_slot(self._data, table + slot % size * _SLOT_SIZE)
            if not offset:
                break
            if found == wanted and (record := self._record(offset))[0] == key:
                return record
            slot += 1
        return _NO_RECORD

    def _record(self, offset: int) -> _Record:
        data = self._data
        key_size, value_size = _read_lengths(data, offset)
        key_at = offset + _LENGTHS_SIZE
        value_at = key_at + key_size
        return data[key_at:value_at], data[value_at : value_at + value_size], value_at + value_size


def write_dictionary(
    path: Path, keys: Sequence[bytes], values: Array, fields: Mapping[str, int]
) -> None:
    """`keys` are sorted and distinct. A value is the bytes of an item of `values`."""
    key_sizes = np.fromiter(map(len, keys), np.int64, len(keys))
    lengths = np.stack([key_sizes, np.full_like(key_sizes, values.itemsize)], axis=1).astype(">i4")
    records = interleave(
        (lengths, _LENGTHS_SIZE), (b"".join(keys), key_sizes), (values, values.itemsize)
    )
    offsets = bounds_of(_LENGTHS_SIZE + key_sizes + values.itemsize) + len(_HEADER)
    hashes = np.fromiter(map(zlib.crc32, keys), np.int64, len(keys))

    directory = np.zeros(_TABLES, _TABLE)
    directory["slots"] = sizes = 2 * np.bincount(hashes % _TABLES, minlength=_TABLES)
    directory["offset"] = offsets[-1] + bounds_of(sizes)[:-1] * _SLOT.itemsize
    slots, slot = np.zeros(2 * len(keys), _SLOT), _probe(hashes, sizes)
    slots["hash"][slot], slots["offset"][slot] = hashes, offsets[:-1]

    extras = {"fieldmap": dict(fields), "indextype": "q", "indexlen": len(keys)}
    tail = pickle.dumps(extras, 2) + offsets[:-1].astype(">i8").tobytes()
    parts = _HEADER, records.data, slots.tobytes(), directory.tobytes(), tail, len(tail).to_bytes(4)
    path.write_bytes(b"".join(parts))


def _probe(hashes: Array, sizes: Array) -> Array:
    """Linear probing in bulk: return each key's slot, numbered through all the tables."""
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
