"""Lists with one term a line. A comment such as `# rejected` gives the status of those below."""

import re
from itertools import groupby

from lexema.classifier.exchange.termbase import LINE, Place, Row, Termbase
from lexema.classifier.exchange.verdicts import has_tick_sign, is_mark, read_status
from lexema.classifier.terms.term import TermStatus
from lexema.corpus.messages import _
from lexema.corpus.readers.decoding import decode
from lexema.corpus.support.csv_cells import cell_text, inert_cell

_EDGES = " \t\u00a0;,"
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_SEPARATOR = re.compile("[\t;,|]")
_LAST_CELL = re.compile(r"(?:[\t;|] *|,(?! ))([^\t;,|]+)$")
_IS_TABLE = _("this looks like a table. Save the column of terms alone, or import it as CSV")


def read_list(data: bytes) -> Termbase:
    """Read a list as a text editor saves it, or as a spreadsheet saves its only column."""
    rows, with_columns = [], []
    status = None
    for number, raw in enumerate(decode(data).splitlines(), 1):
        line = raw.strip(_EDGES)
        if line.startswith("#"):
            status = read_status(line[1:]) or status
            continue
        cell, place = _QUOTED.fullmatch(line), Place(LINE, number)
        if not cell:
            check_unmarked(line, place)
        term = cell[1].replace('""', '"') if cell else line
        if term.strip():
            rows.append(Row(cell_text(term), status, place=place))
        if not cell and _SEPARATOR.search(line):
            with_columns.append((place, read_status(_SEPARATOR.split(line)[-1])))
    # Some terms hold a comma, but where most lines do, or a status follows, it separates columns.
    if len(with_columns) > len(rows) / 2 and (len(with_columns) > 1 or with_columns[0][1]):
        raise with_columns[0][0].error(_IS_TABLE)
    return Termbase(rows)


def check_unmarked(text: str, place: Place) -> None:
    """Refuse a term that carries a tick or a status: such a list must not be accepted whole."""
    last = _LAST_CELL.search(text)
    # A digit after a comma is a decimal.
    if last and is_mark(last[1]) and not re.search(r"\d,\d$", text):
        raise place.error(_IS_TABLE)
    if has_tick_sign(text):
        raise place.error(_("a term has a tick mark. Put marks in a column named `accept`"))


def write_list(termbase: Termbase) -> bytes:
    lines = []
    in_order = sorted(termbase.rows, key=lambda row: row.status or "")
    for status, rows in groupby(in_order, lambda row: row.status):
        if status != TermStatus.ACCEPTED:
            lines.append(f"# {status}")
        lines += [_quoted(inert_cell(row.term)) for row in rows]
    return "".join(f"{line}\n" for line in lines).encode()


def _quoted(term: str) -> str:
    needs_quotes = term.startswith(("#", '"')) or _SEPARATOR.search(term) or has_tick_sign(term)
    return '"{}"'.format(term.replace('"', '""')) if needs_quotes else term
