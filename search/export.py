"""Hits as a file: JSON, or CSV that a spreadsheet opens as it is."""

import json
from collections.abc import Sequence

from lexema.corpus.cells import write_csv
from lexema.search.results import Hit

EXPORT_TYPES = (".csv", ".json")
COLUMNS = ("id", "document", "source", "title", "citation", "date", "score", "snippet", "revoked")


def export_hits(hits: Sequence[Hit], suffix: str) -> bytes:
    """In CSV, each of the documents' own fields is a further column."""
    if suffix == ".json":
        # One hit a line: to indent, `json` would leave its fast encoder.
        encode = json.JSONEncoder(default=vars, ensure_ascii=False).encode
        return b"[\n%b\n]\n" % b",\n".join(encode(hit).encode() for hit in hits)
    fields = [f for f in dict.fromkeys(f for hit in hits for f in hit.fields) if f not in COLUMNS]
    rows = ([*(getattr(h, name) for name in COLUMNS), *map(h.fields.get, fields)] for h in hits)
    return write_csv([[*COLUMNS, *fields], *rows])
