"""One file → its documents."""

import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from lexema.corpus.documents import Document, Problem
from lexema.corpus.errors import InputError
from lexema.corpus.readers import Prose, printable
from lexema.corpus.readers.limits import read_bytes
from lexema.corpus.readers.records import Record
from lexema.corpus.readers.titles import first_line_title

# Suffix → the module here that reads it. Each has `read(data: bytes) -> Prose`.
PROSE_FORMATS = {
    ".txt": "txt",
    ".md": "markdown",
    ".markdown": "markdown",
}
# Each of these has `read(data, name, place)`, which yields records and problems.
RECORD_FORMATS = {
    ".jsonl": "json_lines",
    ".ndjson": "json_lines",
}
_UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}


def read_file(path: Path, name: str) -> Iterator[Record | Problem]:
    """What a file holds. Whatever cannot be read comes as a Problem."""
    unpack = _UNPACKERS.get(path.suffix.lower())
    suffix = (Path(path.stem) if unpack else path).suffix.lower()
    place = printable(str(path))
    formats = PROSE_FORMATS | RECORD_FORMATS
    try:
        if suffix not in formats:
            raise InputError(f"unknown file type (Lexema reads {', '.join(formats)})")
        with (unpack or open)(path, "rb") as file:
            data = read_bytes(file)
        read = import_module(f"lexema.corpus.readers.{formats[suffix]}").read
        if suffix in RECORD_FORMATS:
            yield from read(data, name, place)
        else:
            yield Record(_document(read(data), name), place)
    except InputError as error:
        yield Problem(place, str(error))
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        yield Problem(place, f"cannot be read: {getattr(error, 'strerror', None) or error}")


def _document(prose: Prose, name: str) -> Document:
    if not prose.text:
        raise InputError("the file has no text")
    title = prose.title or first_line_title(prose.text) or Path(name).stem
    return Document(name, prose.text, title, prose.fields, struck=prose.struck)
