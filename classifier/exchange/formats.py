"""Chooses the reader or writer of a format."""

import re
from pathlib import PurePath

from lexema.classifier.exchange.solr import write_synonyms
from lexema.classifier.exchange.spreadsheet import read_spreadsheet, write_spreadsheet
from lexema.classifier.exchange.term_lines import read_list, write_list
from lexema.classifier.exchange.termbase import Termbase
from lexema.classifier.terms.term import UNDECIDED
from lexema.corpus.errors import InputError, UsageError

MAX_BYTES = 96 << 20  # a request to the server may have 100 MiB
MAX_TERMS = 200_000  # that the file decides, and as many links
# With the terms that it leaves undecided. A sheet in Excel has 2**20 rows, one of them the header.
MAX_ROWS = {"xlsx": 2**20 - 1} | dict.fromkeys(("txt", "csv", "tsv"), 2_000_000)
MAX_LABELS = 500_000  # the same for TBX and SKOS
FORMATS = ("txt", "csv", "tsv", "xlsx", "tbx", "skos", "rdf", "ttl", "n3", "solr")
_SPREADSHEETS = ("csv", "tsv", "xlsx")
_RDF_SYNTAXES = {"rdf": "xml", "ttl": "turtle", "n3": "n3"}
_OTHER_NAMES = {"list": "txt", "turtle": "ttl", "nt": "ttl", "owl": "rdf", "synonyms": "solr"}
_FEWER = "Export fewer terms, such as all but the candidates, or choose CSV or TXT."
_XML_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*<(?:\0|[?!]|(?:\w+:)?RDF\s)")
_TBX_ROOT = re.compile(rb"<(?:tbx|martif)[\s>]")


def choose_format(name: str, given: str | None, data: bytes = b"") -> str:
    """The format that was asked for, or else that of the file's suffix."""
    suffix = PurePath(name).suffix[1:].lower()
    suffix = _OTHER_NAMES.get(suffix, suffix)
    chosen = _OTHER_NAMES.get(given.lower(), given.lower()) if given else suffix
    if chosen == "xml":
        return "tbx" if _TBX_ROOT.search(data) else "rdf"
    if chosen == "skos":
        if suffix in _RDF_SYNTAXES:
            return suffix
        return "rdf" if suffix == "xml" or _XML_START.match(data) else "ttl"
    if chosen not in FORMATS:
        problem = f"Unknown format {given!r}" if given else f"{name}: the name gives no format"
        raise UsageError(f"{problem}. Choose one of: {', '.join(FORMATS)}.")
    return chosen


def read_termbase(data: bytes, kind: str, lang: str) -> Termbase:
    if len(data) > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES >> 20} MiB; split it")
    if kind in ("txt", "csv", "tsv") and max(map(data.count, b"\r\n")) > MAX_ROWS[kind] + 10:
        raise InputError(f"more than the limit of {MAX_ROWS[kind]:,} lines; split it")
    termbase = _read(data, kind, lang) if data.strip() else Termbase()
    if not termbase.rows and not termbase.skipped:
        raise InputError("the file has no terms")
    if _deciding_size(termbase) > MAX_TERMS:
        raise InputError(f"more than the limit of {MAX_TERMS:,} terms or links; split it")
    return termbase


def write_termbase(termbase: Termbase, kind: str, lang: str) -> bytes:
    """It refuses what `read_termbase` would."""
    if kind == "solr":
        return write_synonyms(termbase)
    check_rows(len(termbase.rows), kind)
    if _deciding_size(termbase if kind not in MAX_ROWS else Termbase(termbase.rows)) > MAX_TERMS:
        raise UsageError(
            f"Not exported: a file holds up to {MAX_TERMS:,} decisions or links. Export fewer."
        )
    data = _write(termbase, kind, lang)
    if len(data) > MAX_BYTES:
        raise UsageError(
            f"Not exported: a file over {MAX_BYTES >> 20} MiB could not be imported. {_FEWER}"
        )
    return data


def check_rows(count: int, kind: str) -> None:
    """Refuses to export more terms than the format can hold."""
    if kind != "solr" and count > (most := MAX_ROWS.get(kind, MAX_LABELS)):
        raise UsageError(f"Not exported: this format holds up to {most:,} terms. {_FEWER}")


def _deciding_size(termbase: Termbase) -> int:
    return max(sum(row.status not in UNDECIDED for row in termbase.rows), len(termbase.links))


def _write(termbase: Termbase, kind: str, lang: str) -> bytes:
    if kind in _SPREADSHEETS:
        return write_spreadsheet(termbase, kind)
    if kind in _RDF_SYNTAXES:
        from lexema.classifier.exchange.skos_writing import write_skos

        return write_skos(termbase, lang, _RDF_SYNTAXES[kind])
    if kind == "tbx":
        from lexema.classifier.exchange.tbx import write_tbx

        return write_tbx(termbase, lang)
    return write_list(termbase)


def _read(data: bytes, kind: str, lang: str) -> Termbase:
    if kind in _SPREADSHEETS:
        return read_spreadsheet(data)
    if kind in _RDF_SYNTAXES:
        from lexema.classifier.exchange.skos import read_skos

        return read_skos(data, lang, _RDF_SYNTAXES[kind])
    if kind == "tbx":
        from lexema.classifier.exchange.tbx import read_tbx

        return read_tbx(data, lang)
    if kind == "solr":
        raise UsageError("A synonyms file can be exported, but not imported.")
    return read_list(data)
