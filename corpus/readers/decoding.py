"""Decodes bytes to text. chardet chooses the encoding, with help in two cases where it errs.

Those are UTF-8 with a few stray bytes of Windows-1252, and the choice among the old code pages.
"""

import codecs
import re

from lexema.corpus.errors import InputError
from lexema.corpus.messages import _

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# With a head start in chardet's confidence for Windows-1252, which is by far the commonest.
CODE_PAGES = {"cp1252": 0.005, "mac-roman": 0.0, "cp850": 0.0}
_SAMPLE_BYTES = 50_000  # by which a code page is chosen
_ASCII = bytes(range(128))
_STRAY_BYTES = "lexema.stray_bytes"  # the name of a codec error handler
# Common characters in UTF-8. In Windows-1252 they are the likes of "Ã£", which no text has; but
# a word in capitals may end in "Ã" before a quote mark or a no-break space.
_SURELY_UTF8 = re.compile(
    rb"\xc3[\x80-\x83\x87-\x8d\xa1-\xaa]|\xc3(?<![A-Z]\xc3)[\x80-\xbf]|\xc2[\xa7\xaa\xb0\xba]"
)


def decode(data: bytes) -> str:
    import chardet

    guess = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=ENCODINGS, compat_names=False
    )
    if (encoding := guess["encoding"]) is None:
        raise InputError(_("not text in UTF-8, UTF-16 or Windows-1252"))
    if encoding.startswith("utf-16"):
        return data.decode(encoding, "replace")
    if encoding.startswith("utf-8") or data.isascii() or _has_utf8(data):
        return data.decode("utf-8-sig", _STRAY_BYTES)
    start = max(0, len(data) - len(data.lstrip(_ASCII)) - 100)  # just before the first accent
    sample = data[start : start + _SAMPLE_BYTES]
    return data.decode(max(CODE_PAGES, key=lambda page: _likelihood(sample, page)), "replace")


def _likelihood(data: bytes, code_page: str) -> float:
    """Score a code page. The text counts in small letters too: chardet is poor at capitals."""
    import chardet

    text = data.decode(code_page, "replace")
    versions = (each.encode(code_page, "replace") for each in (text, text.lower()))
    guesses = (chardet.detect(v, include_encodings=[code_page]) for v in versions)
    defined_share = 1 - text.count("\ufffd") / len(data.translate(None, _ASCII))
    return defined_share * (CODE_PAGES[code_page] + sum(guess["confidence"] for guess in guesses))


def _has_utf8(data: bytes) -> bool:
    """Whether invalid UTF-8 is UTF-8 with stray bytes, as after an edit in Windows."""
    valid = data.decode("utf-8", "ignore")
    accented = len(valid) - len(valid.encode("ascii", "ignore"))
    return accented > len(data) - len(valid.encode()) or bool(_SURELY_UTF8.search(data))


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY_BYTES, _as_windows_1252)
