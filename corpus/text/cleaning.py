"""Puts text into the form in which it is stored and searched."""

import re
import unicodedata

from lexema.corpus.errors import InputError
from lexema.corpus.messages import _

MAX_DOCUMENT_CHARACTERS = 30_000_000
_SURROGATE = re.compile("[\ud800-\udfff]")


def printable(text: str) -> str:
    """Return text without the lone surrogates that odd file names and JSON escapes can hold."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def clean(text: str) -> str:
    """Return text as it is stored: composed accents, and one kind of line end."""
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise InputError(
            _("longer than the limit of %(limit)s characters", limit=MAX_DOCUMENT_CHARACTERS)
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return (text if text.isascii() else unicodedata.normalize("NFC", printable(text))).strip()
