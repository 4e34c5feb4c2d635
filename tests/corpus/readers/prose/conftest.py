"""Small files of each format, built from their paragraphs."""

import ctypes
import io
import zipfile
from types import SimpleNamespace

import pypdfium2
import pytest

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OPEN = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style", "table")
)


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def docx(body, **parts):
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped({f"word/{n}.xml": f"<w:{n} {WORD}>{xml}</w:{n}>" for n, xml in parts.items()})


def odt(body, styles=""):
    content = (
        f"<office:document-content {OPEN}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
        "</office:document-content>"
    )
    return zipped({"content.xml": content})


def pdf(*pages):
    """Each page is a list of lines from the top down, or of (x, y, text) in drawing order."""
    document, raw = pypdfium2.PdfDocument.new(), pypdfium2.raw
    for lines in pages:
        page = document.new_page(595, 842)
        for row, line in enumerate(lines):
            x, y, text = (50, 800 - 14 * row, line) if isinstance(line, str) else line
            drawn = raw.FPDFPageObj_NewTextObj(document, b"Helvetica", 10)
            characters = ctypes.create_string_buffer((text + "\0").encode("utf-16-le"))
            raw.FPDFText_SetText(drawn, ctypes.cast(characters, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(drawn, 1, 0, 0, 1, x, y)
            raw.FPDFPage_InsertObject(page, drawn)
        page.gen_content()
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture(scope="session")
def build():
    return SimpleNamespace(zipped=zipped, docx=docx, odt=odt, pdf=pdf)


@pytest.fixture(scope="session")
def struck():
    return lambda prose: [prose.text[start:end] for start, end in prose.struck]
