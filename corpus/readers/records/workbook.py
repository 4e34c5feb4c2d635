"""Reads the cells of an XLSX workbook as text."""

import io
import re
from datetime import datetime, time
from functools import reduce
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from lexema.corpus.errors import InputError
from lexema.corpus.messages import _
from lexema.corpus.readers.archives import check_package
from lexema.corpus.readers.limits import MAX_CELLS

_TOO_WIDE = _(
    "a sheet spans more than the limit of %(limit)s cells;"
    " delete any stray values far from the table",
    limit=MAX_CELLS,
)
_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d+"[^>/]*>')
_ROW = re.compile(rb' r="[A-Z]*(\d+)"')


def read_workbook(data: bytes) -> list[tuple[str, list[list[str]]]]:
    """Return each sheet's name and rows. Dates are like 1993-06-21, and 5.0 is 5."""
    if package := check_package(data):
        _check_extent(package)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names)
        cells = [(sheet.name, sheet.to_python(skip_empty_area=False)) for sheet in sheets]
    except CalamineError as error:
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(_("protected by a password; save a copy without one")) from None
        raise InputError(_("damaged, or not a workbook: %(detail)s", detail=error)) from None
    return [
        (name, [[cell if type(cell) is str else _text(cell) for cell in row] for row in rows])
        for name, rows in cells
    ]


def _check_extent(package: ZipFile) -> None:
    """Refuse a sheet with a value so far away that Calamine would run out of memory."""
    for part in package.infolist():
        if "worksheets/" in part.filename and part.filename.endswith(".xml"):
            with package.open(part) as file:
                xml = file.read(part.file_size)
            last = _ROW.match(xml, max(xml.rfind(b' r="', 0, max(xml.rfind(b"</c>"), 0)), 0))
            rows = int(last[1]) if last else 0
            if rows * 16_384 > MAX_CELLS:
                columns = max(map(_column_number, set(_FAR_COLUMN.findall(xml))), default=26)
                if rows * columns > MAX_CELLS:
                    raise InputError(_TOO_WIDE)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0)


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)
