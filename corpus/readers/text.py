"""Bytes → text as it is stored."""

import re
import unicodedata
from typing import IO

from lexema.corpus.errors import InputError
from lexema.corpus.readers.limits import MAX_DOCUMENT_CHARACTERS, read_bytes

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(source: bytes | IO[bytes]) -> str:
    import chardet

    data = source if isinstance(source, bytes) else read_bytes(source)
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
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return (text if text.isascii() else unicodedata.normalize("NFC", printable(text))).strip()
