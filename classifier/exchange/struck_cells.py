"""Whether a workbook has struck-through cells, which the reader of its values cannot tell."""

import io
import re
from zipfile import ZipFile

from lexema.corpus.readers.xml_trees import Element, parse

_STYLES = "xl/styles.xml"
_PART_WITH_CELLS = re.compile(r"xl/(?:sharedStrings|worksheets/[^/]+)\.xml")
_FILLED_CELL_STYLE = re.compile(rb'<(?:\w+:)?c [^>]*?\bs="(\d+)"[^>/]*>(?!</)')


def has_struck_cells(data: bytes) -> bool:
    """Look for strike-through both in cells' styles and in runs of their text."""
    with ZipFile(io.BytesIO(data)) as package:
        names = package.namelist()
        struck = _struck_styles(parse(package.read(_STYLES))) if _STYLES in names else set()
        for xml in map(package.read, filter(_PART_WITH_CELLS.fullmatch, names)):
            if struck and not struck.isdisjoint(_FILLED_CELL_STYLE.findall(xml)):
                return True
            if b"strike" in xml and _strikes(parse(xml)):
                return True
    return False


def _struck_styles(styles: Element) -> set[bytes]:
    fonts = {str(n) for n, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if _strikes(font)}
    formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % number for number, each in formats if each.get("fontId") in fonts}


def _strikes(element: Element) -> bool:
    return any(each.get("val") not in ("0", "false") for each in element.iter("{*}strike"))
