"""Lists with one term a line. A comment such as `# rejected` gives the status of those below."""

import re
from itertools import groupby

from lexema.classifier.exchange.termbase import Row, Termbase, read_status
from lexema.classifier.terms import Status
from lexema.corpus.cells import cell_text, inert_cell
from lexema.corpus.errors import InputError
from lexema.corpus.readers import decode

_EDGES = " \t\u00a0;,"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_SEPARATOR = re.compile("[\t;,|]")


def read_list(data: bytes) -> Termbase:
    """As an editor saves it, or a spreadsheet its single column."""
    rows, with_columns = [], []
    status = None
    for number, raw in enumerate(decode(data).splitlines(), 1):
        line = raw.strip(_EDGES)
        if line.startswith("#"):
            status = read_status(line[1:]) or status
            continue
        cell = _QUOTED.fullmatch(line)
        term = cell[1].replace('""', '"') if cell else line
        if term.strip():
            rows.append(Row(cell_text(term), status, place=f"line {number}"))
        if not cell and _SEPARATOR.search(line):
            with_columns.append((number, read_status(_SEPARATOR.split(line)[-1])))
    # Some terms hold a comma, but where most lines do, or a status follows, it separates columns.
    if len(with_columns) > len(rows) / 2 and (len(with_columns) > 1 or with_columns[0][1]):
        raise InputError(
            f"line {with_columns[0][0]}: this looks like a table. Save the column of terms alone,"
            " or import it as CSV"
        )
    return Termbase(rows)


def write_list(termbase: Termbase) -> bytes:
    lines = []
    in_order = sorted(termbase.rows, key=lambda row: row.status or "")
    for status, rows in groupby(in_order, lambda row: row.status):
        if status != Status.ACCEPTED:
            lines.append(f"# {status}")
        lines += [_quoted(inert_cell(row.term)) for row in rows]
    return "".join(f"{line}\n" for line in lines).encode()


def _quoted(term: str) -> str:
    needs_quotes = term.startswith(("#", '"')) or _SEPARATOR.search(term)
    return '"{}"'.format(term.replace('"', '""')) if needs_quotes else term
