"""PDF files that have a text layer."""

import re
from contextlib import closing

import pypdfium2

from lexema.corpus.errors import InputError
from lexema.corpus.readers.marks import BREAK, to_prose
from lexema.corpus.readers.page_columns import text_in_reading_order
from lexema.corpus.readers.pages import fold_contents, without_running_lines
from lexema.corpus.readers.prose import Prose
from lexema.corpus.readers.text import clean
from lexema.corpus.wrapping import rejoin

# The Diário da República sets a thin space before each hyphen: "Decreto -Lei", "10.º -A".
_SPACED_HYPHEN = re.compile(r" -(?<=\w -)(?=[^\W\d_])")
_REPLACEMENTS = {
    **dict.fromkeys("\ufffe\x02", "-\n"),  # how PDFium gives a hyphen at a line's end
    **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "‐": "-", "\0": ""},
}


def read(data: bytes) -> Prose:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            pages = [_lines(page) for page in document]
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise InputError("the PDF needs a password; save a copy without it") from None
        raise InputError("damaged, or not a PDF") from None
    if not (lines := without_running_lines(pages)):
        raise InputError("the PDF has no text, as in a scan; add it with OCR, such as ocrmypdf")
    return to_prose(rejoin(fold_contents(lines)).replace("\n", BREAK))


def _lines(page: pypdfium2.PdfPage) -> list[str]:
    with closing(page):
        text = text_in_reading_order(page)
    for old, new in _REPLACEMENTS.items():
        text = text.replace(old, new)
    lines = map(str.strip, _SPACED_HYPHEN.sub("-", clean(text)).split("\n"))
    # Bullets from symbol fonts come as characters for private use.
    return [line for line in lines if line and not (len(line) == 1 and "\ue000" <= line < "\uf900")]
