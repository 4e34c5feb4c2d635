"""How much one file may hold. docs/files.md states these."""

from typing import IO

from lexema.corpus.errors import InputError

MAX_FILE_BYTES = 1 << 30  # after unpacking
MAX_DOCUMENT_CHARACTERS = 30_000_000


def read_bytes(file: IO[bytes]) -> bytes:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB; split it")
    return data
