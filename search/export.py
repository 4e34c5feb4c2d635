"""Hits as a file: JSON, or CSV that a spreadsheet opens as it is."""

import csv
import io
import json
from collections.abc import Sequence
from typing import Any

from lexema.search.results import Hit

EXPORT_TYPES = (".csv", ".json")
COLUMNS = ("id", "document", "source", "title", "citation", "date", "score", "snippet")


def export_hits(hits: Sequence[Hit], suffix: str) -> bytes:
    """In CSV, each of the documents' own fields is a further column."""
    if suffix == ".json":
        return json.dumps(hits, default=vars, ensure_ascii=False, indent=1).encode()
    file = io.StringIO(newline="")
    fields = [f for f in dict.fromkeys(f for hit in hits for f in hit.fields) if f not in COLUMNS]
    writer = csv.writer(file)
    writer.writerow(map(inert_cell, [*COLUMNS, *fields]))
    for hit in hits:
        values = [*(getattr(hit, name) for name in COLUMNS), *map(hit.fields.get, fields)]
        writer.writerow(map(inert_cell, values))
    # Without the byte order mark, Excel misreads the accents.
    return file.getvalue().encode("utf-8-sig")


def inert_cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
