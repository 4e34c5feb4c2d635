"""Terms in a table: CSV, TSV or XLSX."""

import io
from collections.abc import Sequence
from itertools import islice

from lexema.classifier.exchange.termbase import Row, Skipped, Termbase, read_status
from lexema.classifier.terms import Status
from lexema.corpus.cells import cell_text, write_csv
from lexema.corpus.errors import InputError
from lexema.corpus.normaliser import fold
from lexema.corpus.readers.rows import Sheet, read_sheets

COLUMNS = ("term", "status", "frequency", "score", "exported_as")
HEADER_ROWS = 30  # titles may stand above the header
_TERM_NAMES = ("term", "terms", "termo", "termos", "descritor", "expressao", "preflabel", "label")
_STATUS_NAMES = ("status", "estado", "situacao", "decisao", "decision")
Cells = Sequence[str]
Numbered = list[tuple[str, Cells]]


def read_spreadsheet(data: bytes) -> Termbase:
    termbase = Termbase()
    sheets = [rows for rows in map(_numbered, read_sheets(data, _is_heading)) if rows]
    # Beside a sheet with a column of terms, the others are notes.
    for rows in [each for each in sheets if _header(each) is not None] or sheets[:1]:
        _read_sheet(rows, termbase)
    return termbase


def write_spreadsheet(termbase: Termbase, kind: str) -> bytes:
    rows = [
        (row.term, str(row.status), row.frequency, round(row.score, 3), str(row.status))
        for row in termbase.rows
    ]
    if kind != "xlsx":
        return write_csv([COLUMNS, *rows], "\t" if kind == "tsv" else ",")
    from xlsxwriter import Workbook

    file = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(file, options) as book:
        sheet = book.add_worksheet("terms")
        # `write` takes "{=...}" for an array formula whatever the options say.
        sheet.add_write_handler(str, lambda own, *cell: own.write_string(*cell))
        sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            sheet.write_row(number, 0, row)
        sheet.set_column(0, 0, 50, book.add_format({"num_format": "@"}))
        sheet.set_column(1, len(COLUMNS) - 1, 14)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(COLUMNS) - 1)
        choices = {"validate": "list", "source": list(map(str, Status)), "show_error": False}
        sheet.data_validation(1, 1, max(len(rows), 1), 1, choices)
    return file.getvalue()


def _is_heading(cell: str) -> bool:
    return _names([cell])[0] in _TERM_NAMES


def _numbered(sheet: Sheet) -> Numbered:
    prefix = sheet.name and f"sheet {sheet.name}, "
    rows = enumerate(sheet.rows, 1)
    return [(f"{prefix}row {number}", cells) for number, cells in rows if "".join(cells).strip()]


def _read_sheet(rows: Numbered, termbase: Termbase) -> None:
    header = _header(rows)
    names = [] if header is None else _names(rows[header][1])
    body = rows if header is None else rows[header + 1 :]
    term, status, exported = _columns(names, body)
    for place, cells in body:
        text, said, was = (_cell(cells, column) for column in (term, status, exported))
        if not text or _names(cells) == names:
            continue
        if said and not read_status(said):
            reason = f"unknown status {said[:40]!r}; use accepted or rejected"
            termbase.skipped.append(Skipped(place, text[:200], reason))
        else:
            # In a column of statuses, an empty cell is a term that nobody has decided.
            own = None if status is None else read_status(said) or Status.CANDIDATE
            termbase.rows.append(Row(cell_text(text), own, read_status(was), place))


def _columns(names: list[str], body: Numbered) -> tuple[int, int | None, int | None]:
    """Those of the term, its status, and its status when it was exported."""

    def named(*wanted: str) -> int | None:
        return next((names.index(name) for name in wanted if name in names), None)

    def holds_statuses(column: int) -> bool:
        values = [value for _, cells in body if (value := _cell(cells, column))]
        return 2 * sum(read_status(value) is not None for value in values) > len(values)

    term, status, exported = named(*_TERM_NAMES), named(*_STATUS_NAMES), named("exported as")
    used = sorted({n for _, cells in body for n, cell in enumerate(cells) if cell.strip()})
    if status is None:
        # Under whatever name: to miss it would accept the terms that it rejects.
        found = [n for n in used if n not in (term, exported) and holds_statuses(n)]
        if len(found) > 1 and term is not None:
            raise InputError("several columns hold statuses. Name the right one `status`")
        status = found[0] if found else exported
    if term is None:
        others = [column for column in used if column != status]
        if len(others) != 1:
            raise InputError(f"{body[0][0]}: no header names the column of terms. Name it `term`")
        term = others[0]
    return term, status, exported


def _header(rows: Numbered) -> int | None:
    """A title such as "Termos" may stand above the real header, which has more cells."""
    found = [
        (-sum(map(bool, names)), index)
        for index, (_, cells) in enumerate(islice(rows, HEADER_ROWS))
        if set(names := _names(cells)) & set(_TERM_NAMES) and not any(map(read_status, cells))
    ]
    return min(found)[1] if found else None


def _names(cells: Cells) -> list[str]:
    return [" ".join(fold(cell).replace("_", " ").split()) for cell in cells]


def _cell(cells: Cells, column: int | None) -> str:
    return cells[column].strip() if column is not None and column < len(cells) else ""
