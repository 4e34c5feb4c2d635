"""One file → its documents."""

import gzip
import json
import lzma
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from lexema.corpus.articles import ARTICLE, DIVISION, LONGEST_HEADING
from lexema.corpus.documents import Document, Problem
from lexema.corpus.errors import InputError

MAX_FILE_BYTES = 1 << 30  # after unpacking
MAX_DOCUMENT_CHARACTERS = 30_000_000
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
_ACT_NAME = re.compile(
    r"\b(?:lei|decreto|c[óo]digo|constitui[çc][ãa]o|estatuto|regulamento|regime|regimento|portaria"
    r"|resolu[çc][ãa]o|medida|emenda|consolida[çc][ãa]o|conven[çc][ãa]o|tratado|legge|codice|act"
    r"|code|loi|ley)\b",
    re.IGNORECASE,
)
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Record:
    document: Document
    place: str  # the file, and the line where it has many records


Reader = Callable[[str, str, str], Iterator[Record | Problem]]
"""Takes a file's text, its name within its source, and its place for messages."""


def read_file(path: Path, name: str) -> Iterator[Record | Problem]:
    """What a file holds. Whatever cannot be read comes as a Problem."""
    suffix = path.suffix.lower()
    unpack = _UNPACKERS.get(suffix)
    reader = _READERS.get(Path(path.stem).suffix.lower() if unpack else suffix)
    place = printable(str(path))
    try:
        if reader is None:
            raise InputError(f"unknown file type (Lexema reads {', '.join(_READERS)})")
        with (unpack or open)(path, "rb") as file:
            text = decode(file)
        if not text.strip():
            raise InputError("the file has no text")
        yield from reader(text, name, place)
    except InputError as error:
        yield Problem(place, str(error))
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        yield Problem(place, f"cannot be read: {getattr(error, 'strerror', None) or error}")


def decode(file: IO[bytes]) -> str:
    import chardet

    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB; split it")
    encoding = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=ENCODINGS)[
        "encoding"
    ]
    if encoding is None:
        raise InputError("not text in UTF-8, UTF-16 or Windows-1252")
    return data.decode(encoding, "replace")


def printable(text: str) -> str:
    """Text without the lone surrogates that odd file names and JSON escapes can hold."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def clean(text: str) -> str:
    """Text as it is stored: composed accents, and one kind of line end."""
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise InputError(f"longer than the limit of {MAX_DOCUMENT_CHARACTERS:,} characters")
    text = printable(text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip()


def _read_text(text: str, name: str, place: str) -> Iterator[Record]:
    text = clean(text)
    yield Record(Document(name, text, _first_line_title(text) or Path(name).stem), place)


def _first_line_title(text: str) -> str:
    first, _, rest = text.partition("\n")
    first = first.strip()
    if not rest or len(first) > LONGEST_HEADING or ARTICLE.match(first) or DIVISION.match(first):
        return ""
    if _ACT_NAME.match(first):
        return first
    is_rubric = ARTICLE.match(rest.lstrip()) and not _ACT_NAME.search(first)
    is_wrapped = rest[0].islower()
    return "" if is_rubric or is_wrapped or first[-1] in ".;:," else first


def _read_markdown(text: str, name: str, place: str) -> Iterator[Record]:
    from lexema.corpus.markdown import plain_text

    title, body = plain_text(clean(text))
    if title and not ARTICLE.match(title) and not DIVISION.match(title):
        yield Record(Document(name, body, title), place)
    else:
        yield from _read_text(body, name, place)


def _read_json_lines(text: str, name: str, place: str) -> Iterator[Record | Problem]:
    # Not splitlines(): JSON strings may hold U+2028 and the like as they are.
    lines = text.split("\n" if "\n" in text else "\r")
    for number, line in enumerate(lines, 1):
        if line.strip():
            line_place = f"{place}, line {number}"
            try:
                yield Record(_document(_parse_json(line), f"{name}:{number}"), line_place)
            except InputError as error:
                yield Problem(line_place, str(error))


def _parse_json(line: str) -> Any:
    try:
        return json.loads(line, strict=False, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise InputError(f"broken JSON at column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError("broken JSON: nested too deeply, or a number is too long") from None


def _document(record: Any, default_id: str) -> Document:
    if not isinstance(record, dict):
        raise InputError("not a JSON object")
    fields = {clean(key).lower(): value for key, value in record.items() if value is not None}
    id_, title, text = fields.pop("id", ""), fields.pop("title", ""), fields.pop("text", None)
    if not isinstance(text, str):
        raise InputError('the record has no "text" string')
    if isinstance(id_, dict | list) or isinstance(title, dict | list):
        raise InputError('"id" and "title" must be strings or numbers')
    fields = json.loads(clean(json.dumps(fields, ensure_ascii=False)))
    return Document(
        clean(str(id_)) or default_id, clean(text), " ".join(clean(str(title)).split()), fields
    )


_READERS: dict[str, Reader] = {
    ".txt": _read_text,
    ".md": _read_markdown,
    ".markdown": _read_markdown,
    ".jsonl": _read_json_lines,
    ".ndjson": _read_json_lines,
}
_UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
