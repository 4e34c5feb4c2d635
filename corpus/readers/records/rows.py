"""Reads CSV, TSV and XLSX as rows of text, for both documents and term lists."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, time
from functools import reduce
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZipFile

from lexema.corpus.errors import InputError, LineError
from lexema.corpus.messages import _
from lexema.corpus.readers.archives import COMPOUND_START, ZIP_START, check_package
from lexema.corpus.readers.decoding import decode
from lexema.corpus.readers.items import Place
from lexema.corpus.readers.limits import MAX_CELLS, MAX_FILE_BYTES

SEPARATORS = "\t;|,"  # the rarer in prose, the earlier
_ONE_COLUMN = "\x1f"
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 200_000, 30
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_TOO_WIDE = _(
    "a sheet spans more than the limit of %(limit)s cells;"
    " delete any stray values far from the table",
    limit=MAX_CELLS,
)
_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d+"[^>/]*>')
_ROW = re.compile(rb' r="[A-Z]*(\d+)"')

IsHeading = Callable[[str], bool]


class Sheet(NamedTuple):
    name: str  # empty for CSV and TSV
    rows: list[list[str]]  # empty ones too, so that rows[0] is a spreadsheet's row 1

    def place(self, file: str, row: int) -> str:
        return Place(file, self.name, row).message


def read_sheets(data: bytes, is_heading: IsHeading = lambda _: False) -> list[Sheet]:
    """Return a workbook's sheets, or a text table as one. Cells are not stripped or cleaned.

    `is_heading` knows the names of the columns that the caller wants, which settles the separator.
    """
    if data.startswith((ZIP_START, COMPOUND_START)):
        return _read_workbook(data)
    text = decode(data)
    csv.field_size_limit(MAX_FILE_BYTES)
    if declared := _DECLARED.match(text):
        return [Sheet("", _parse(text[declared.end() :].removeprefix("\n"), declared[1]))]
    return [Sheet("", _parse(text, _separator(text[:_SAMPLE_CHARACTERS], is_heading)))]


def _parse(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows.extend(_reader(text, separator, strict=True))
    except csv.Error:
        if separator not in ("\t", _ONE_COLUMN):
            cause = _(
                "row %(row)d has a quotation mark that is not closed or not doubled",
                row=len(rows) + 1,
            )
            raise LineError(cause) from None
        # Plain lists and much TSV do not quote, so a cell may open with a quotation mark.
        return list(_reader(text, separator, quoting=csv.QUOTE_NONE))
    return rows


def _reader(text: str, separator: str, **dialect: Any) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect)


def _separator(sample: str, is_heading: IsHeading) -> str:
    """Choose the separator. csv.Sniffer is misled by title rows, and splits a single column."""
    first_line = sample[:1000].partition("\n")[0]
    for each in SEPARATORS:
        if sum(map(is_heading, first_line.split(each))) > 1:
            return each
    tables = {each: _first_rows(sample, each) for each in SEPARATORS if each in sample}
    headed = [
        separator
        for separator, rows in tables.items()
        if any(len(row) > 1 and any(map(is_heading, row)) for row in rows)
    ]
    if headed:
        return max(headed, key=lambda each: _agreeing(tables[each]))
    if any(is_heading(row[0]) for row in _first_rows(sample, _ONE_COLUMN)):
        return _ONE_COLUMN
    regular = [each for each, rows in tables.items() if 2 * _agreeing(rows) > len(rows)]
    return max(regular, key=lambda each: _agreeing(tables[each]), default=_ONE_COLUMN)


def _first_rows(sample: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(filter(any, _reader(sample, separator)), _SAMPLE_ROWS))
    return rows


def _agreeing(rows: list[list[str]]) -> int:
    """Return how many rows have the commonest number of cells, above one."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _read_workbook(data: bytes) -> list[Sheet]:
    """Read cells as text: dates are like 1993-06-21, and 5.0 is 5."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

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
        Sheet(name, [[cell if type(cell) is str else _text(cell) for cell in row] for row in rows])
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
