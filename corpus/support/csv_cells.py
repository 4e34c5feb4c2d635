"""Writes spreadsheet cells so that text never runs as a formula (CSV injection)."""

import csv
import io
import json
from collections.abc import Iterable
from typing import Any


def inert_cell(value: Any) -> Any:
    """Return a value for a cell, with an apostrophe before text that looks like a formula."""
    if isinstance(value, str):
        return f"'{value}" if _is_formula(value) else value
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def cell_text(cell: str) -> str:
    """Undo `inert_cell`."""
    return cell[1:] if cell.startswith("'") and _is_formula(cell[1:]) else cell


def write_csv(rows: Iterable[Iterable[Any]], separator: str = ",") -> bytes:
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=separator).writerows(map(inert_cell, row) for row in rows)
    # Without the byte order mark, Excel misreads the accents.
    return file.getvalue().encode("utf-8-sig")


def _is_formula(text: str) -> bool:
    return text.lstrip().startswith(("=", "+", "-", "@"))
