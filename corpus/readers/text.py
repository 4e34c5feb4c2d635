"""Bytes → text as it is stored."""

import codecs
import re
import unicodedata
from typing import IO

from lexema.corpus.errors import InputError
from lexema.corpus.readers.limits import MAX_DOCUMENT_CHARACTERS, read_bytes

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman", "cp850"]
# Added to chardet's confidence in Windows-1252, by far the commonest of the three code pages.
_WINDOWS_HEAD_START = 0.001
_STRAY_BYTES = "lexema.stray_bytes"  # the name of a codec error handler
_SURROGATE = re.compile("[\ud800-\udfff]")
# A small accented letter in UTF-8. In Windows-1252 it would be the likes of "Ã£", which is no text.
_UTF8_LETTER = re.compile(rb"\xc3[\xa1-\xaa\xb2-\xb5\xb9\xba]")


def decode(source: bytes | IO[bytes]) -> str:
    import chardet

    data = source if isinstance(source, bytes) else read_bytes(source)
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) or 1,
        include_encodings=ENCODINGS,
        compat_names=False,
    )
    encoding = max(
        guesses,
        key=lambda guess: (
            guess["confidence"] + _WINDOWS_HEAD_START * (guess["encoding"] == "cp1252")
        ),
    )["encoding"]
    if encoding is None:
        raise InputError("not text in UTF-8, UTF-16 or Windows-1252")
    if encoding.startswith("utf-8") or (not encoding.startswith("utf-16") and _has_utf8(data)):
        return data.decode("utf-8-sig", _STRAY_BYTES)
    return data.decode(encoding, "replace")


def _has_utf8(data: bytes) -> bool:
    """Whether bytes that are not all valid UTF-8 are so in part, as after an edit in Windows."""
    valid = data.decode("utf-8", "ignore")
    accented = len(valid) - len(valid.encode("ascii", "ignore"))
    return accented > len(data) - len(valid.encode()) or bool(_UTF8_LETTER.search(data))


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY_BYTES, _as_windows_1252)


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
