"""PDF files that have a text layer."""

import re
from contextlib import closing
from dataclasses import replace
from itertools import groupby

import pypdfium2

from lexema.corpus.errors import InputError
from lexema.corpus.messages import _
from lexema.corpus.readers.pdf import page_layout
from lexema.corpus.readers.pdf.drawings import Box, read_drawings
from lexema.corpus.readers.pdf.strikes import TextLine, marked_text, with_strike_marks
from lexema.corpus.readers.plain_text import rejoin
from lexema.corpus.readers.prose import BREAK, STRIKE, Prose, to_prose
from lexema.corpus.text.cleaning import clean

# The Diário da República sets a thin space before each hyphen: "Decreto -Lei", "10.º -A".
_SPACED_HYPHEN = re.compile(rf" (?<=\w ){STRIKE}?-(?={STRIKE}?[^\W\d_])")
# Bullets from symbol fonts come as characters for private use.
_BULLET_OR_NOTHING = re.compile(f"{STRIKE}?[\ue000-\uf8ff]?")
_REPLACEMENTS = {
    **dict.fromkeys("\ufffe\x02", "-\n"),  # how PDFium gives a hyphen at a line's end
    **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "‐": "-", "\0": ""},
}
_LONGEST_STAMP = 400  # characters that a scan may get as text: a header, a digital signature
_SCANNED_SHARE = 0.4  # of a page's area
_OUTLINED_LETTERS = 100  # so many shapes, on a page with no text, may be letters


def read(data: bytes) -> Prose:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            pages = [_read_page(page) for page in document]
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise InputError(_("the PDF needs a password; save a copy without it")) from None
        raise InputError(_("damaged, or not a PDF")) from None
    if not (lines := page_layout.without_running_lines([own for own, _is_picture in pages])):
        raise InputError(_("the PDF has no text, as in a scan; add it with OCR, such as ocrmypdf"))
    text = rejoin(page_layout.fold_contents(lines))
    if any(isinstance(line, TextLine) for line in lines):
        text = with_strike_marks(text, lines)
    prose = to_prose(text.replace("\n", BREAK))
    if unread := _ranges([n for n, (_own, is_picture) in enumerate(pages, 1) if is_picture]):
        warning = _(
            "pages that are pictures are not read: %(pages)s; add their text with OCR", pages=unread
        )
        return replace(prose, warnings=(warning,))
    return prose


def _read_page(page: pypdfium2.PdfPage) -> tuple[list[str], bool]:
    """Return a page's lines, and whether it is a picture whose text is not among them."""
    with closing(page):
        text, bounds, drawings = page.get_textpage(), Box(*page.get_bbox()), read_drawings(page)
        areas = page_layout.areas_in_reading_order(text, bounds)
        if marked := marked_text(text, drawings.rules, areas):
            return ([TextLine.from_marked(line) for line in _lines(marked)], False)
        parts = [text.get_text_bounded(*area) for area in areas] or [text.get_text_range()]
        lines = _lines("\n".join(parts))
        if not lines:
            return ([], drawings.picture_area > 0 or drawings.shapes > _OUTLINED_LETTERS)
        is_scan = drawings.picture_area > _SCANNED_SHARE * bounds.area
        is_bare = sum(map(len, lines)) <= _LONGEST_STAMP
        return (lines, is_scan and is_bare and not _has_ocr_text(page))


def _has_ocr_text(page: pypdfium2.PdfPage) -> bool:
    """Whether it has invisible text, which OCR lays over a scan."""
    raw = pypdfium2.raw
    modes = map(raw.FPDFTextObj_GetTextRenderMode, page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
    return raw.FPDF_TEXTRENDERMODE_INVISIBLE in modes


def _ranges(numbers: list[int]) -> str:
    """Write page numbers like `2, 5-9`."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _lines(text: str) -> list[str]:
    for old, new in _REPLACEMENTS.items():
        struck = "".join(STRIKE + each if each.isalpha() else each for each in new)
        text = text.replace(STRIKE + old, struck).replace(old, new)
    lines = map(str.strip, _SPACED_HYPHEN.sub("-", clean(text)).split("\n"))
    return [line for line in lines if not _BULLET_OR_NOTHING.fullmatch(line)]
