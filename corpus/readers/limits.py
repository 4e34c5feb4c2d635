"""How much one file may hold. docs/files.md states these."""

from typing import IO

from lexema.corpus.errors import InputError

MAX_FILE_BYTES = 1 << 30  # after unpacking
MAX_PROSE_BYTES = 256 << 20  # for the formats with one document a file
MAX_CELLS = 50_000_000  # in the rectangle that a sheet's values span
MAX_JSON_DEPTH = 100
MAX_ZIP_BYTES = 8 << 30
MAX_ZIP_FILES = 200_000
MAX_ZIP_DEPTH = 3
# Real text packs about 5 to 1, and a word processor's markup 50 to 1.
MAX_PACKING_RATIO = 200
ANY_RATIO_BYTES = 32 << 20


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"larger than the limit of {limit >> 20:,} MiB; split it")


def unpacking_allowance(packed: int) -> int:
    return max(ANY_RATIO_BYTES, packed * MAX_PACKING_RATIO)


def check_unpacked(size: int, packed: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"unpacks to more than the limit of {limit >> 20:,} MiB; split it")
    if size > unpacking_allowance(packed):
        raise InputError(f"unpacks to more than the limit of {MAX_PACKING_RATIO} times its size")


def read_bytes(file: IO[bytes], limit: int | None = None) -> bytes:
    limit = MAX_FILE_BYTES if limit is None else limit
    data = file.read(limit + 1)
    check_size(len(data), limit)
    return data
