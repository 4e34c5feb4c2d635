"""One file → its documents. Whatever cannot be read comes as a Problem."""

import gzip
import io
import lzma
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile, ZipInfo

from lexema.corpus.documents import Document, Problem
from lexema.corpus.errors import HOLDS_TERMS, NO_TEXT, InputError
from lexema.corpus.readers import limits
from lexema.corpus.readers.archives import check_package, list_members, open_zip, read_member
from lexema.corpus.readers.prose import Prose
from lexema.corpus.readers.records.columns import Columns
from lexema.corpus.readers.records.record import Record
from lexema.corpus.readers.titles import first_line_title
from lexema.corpus.text.cleaning import printable

# Suffix → the module here that reads it. Each has `read(data: bytes) -> Prose`.
PROSE_FORMATS = {
    ".txt": "plain_text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html.web_page",
    ".htm": "html.web_page",
    ".xhtml": "html.web_page",
    ".pdf": "pdf.text_layer",
    ".docx": "office.docx",
    ".doc": "office.doc",
    ".odt": "office.odt",
    ".rtf": "office.rtf",
    ".xml": "legal_xml.dialects",
    ".akn": "legal_xml.dialects",
}
# Each of these has `read(data, name, place, columns)`, which gives records and problems.
RECORD_FORMATS = {
    ".json": "records.json_records",
    ".jsonl": "records.json_records",
    ".ndjson": "records.json_records",
    ".csv": "records.table_records",
    ".tsv": "records.table_records",
    ".xlsx": "records.table_records",
}
_FORMATS = PROSE_FORMATS | RECORD_FORMATS | {".zip": "zip"}
SUFFIXES = [suffix for suffix in _FORMATS if suffix != ".doc"]  # which mostly gets only advice
_TERM_SUFFIXES = (".tbx", ".ttl", ".n3", ".nt", ".rdf")
_UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}

Item = Record | Problem
Load = Callable[[int], bytes]  # gives a file's bytes, unless they are more than the limit


class TransientProblem(Problem):
    """A problem that may pass though the file stays the same, such as a failed disk read."""


class File(NamedTuple):
    name: str  # within its source
    path: str
    size: int
    signature: str  # changes when the file does
    member: ZipInfo | None = None  # if `path` is the zip that holds the file
    member_name: str = ""
    sheets: "dict[str, File] | None" = None  # for a web page: its source's style sheets, by name

    @property
    def place(self) -> str:
        return printable(f"{self.path}/{self.member_name}" if self.member else self.path)


def format_of(name: str) -> str | None:
    return _FORMATS.get(_suffixes(name)[0])


def style_sheets_among(names: Collection[str]) -> list[str]:
    """The names of the style sheets, if there is any web page that could link them."""
    sheets = [name for name in names if name[-4:].lower() == ".css"]
    return sheets if sheets and any(format_of(name) == "html.web_page" for name in names) else []


def problems_of(items: Sequence[Item]) -> list[Problem]:
    return [Problem(item.place, item.cause) for item in items if isinstance(item, Problem)]


def warnings_of(items: Sequence[Item]) -> list[Problem]:
    records = (item for item in items if isinstance(item, Record))
    return [Problem(record.place, warning) for record in records for warning in record.warnings]


def read_files(files: Sequence[File], named: Columns) -> list[list[Item]]:
    with ExitStack() as stack:
        archive = cache(lambda path: stack.enter_context(open_zip(path)))

        def load(file: File, limit: int) -> bytes:
            if file.member:
                return read_member(archive(file.path), file.member, limit)
            limits.check_size(file.size, limit)
            return Path(file.path).read_bytes()

        def read(file: File) -> list[Item]:
            reading = _Reading(named, file.member.compress_size if file.member else file.size)
            sheets = {name: partial(load, sheet) for name, sheet in (file.sheets or {}).items()}
            depth = int(bool(file.member))
            return reading.items(partial(load, file), file.name, file.place, depth, sheets)

        return list(map(read, files))


@dataclass
class _Reading:
    """One file of a source, and any zips within it, which share its limit on unpacked size."""

    named: Columns
    packed: int
    unpacked: int = 0

    def items(
        self, load: Load, name: str, place: str, depth: int, sheets: Mapping[str, Load]
    ) -> list[Item]:
        try:
            items = list(self._read(load, name, place, depth, sheets))
        except InputError as error:
            return [Problem(place, str(error))]
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a panic in a Rust library is no Exception
            detail = getattr(error, "strerror", None) or str(error)[:200] or type(error).__name__
            if isinstance(error, MemoryError | ImportError) or getattr(error, "errno", None):
                return [TransientProblem(place, printable(f"cannot be read: {detail}"))]
            return [Problem(place, printable(f"damaged, and cannot be read: {detail}"))]
        return items or [Problem(place, NO_TEXT)]

    def _read(
        self, load: Load, name: str, place: str, depth: int, sheets: Mapping[str, Load]
    ) -> Iterator[Item]:
        suffix, packing = _suffixes(name)
        if suffix in _TERM_SUFFIXES:
            raise InputError(HOLDS_TERMS)
        if suffix not in _FORMATS:
            raise InputError(f"unknown file type (Lexema reads {' '.join(SUFFIXES)})")
        limit = limits.MAX_PROSE_BYTES if suffix in PROSE_FORMATS else limits.MAX_FILE_BYTES
        data = load(limit)
        if packing:
            with _UNPACKERS[packing](io.BytesIO(data)) as file:
                data = limits.read_bytes(file, min(limit, limits.unpacking_allowance(len(data))))
        if not data:
            raise InputError(NO_TEXT)
        if suffix == ".zip":
            yield from self._members(open_zip(io.BytesIO(data)), name, place, depth + 1)
            return
        read = import_module(f"lexema.corpus.readers.{_FORMATS[suffix]}").read
        if suffix in RECORD_FORMATS:
            yield from read(data, name, place, self.named)
        else:
            check_package(data)
            prose = read(data, name, sheets) if _FORMATS[suffix] == "html.web_page" else read(data)
            yield Record(_document(prose, name), place, warnings=prose.warnings)

    def _members(self, archive: ZipFile, name: str, place: str, depth: int) -> Iterator[Item]:
        if depth > limits.MAX_ZIP_DEPTH:
            raise InputError(f"zips nested deeper than the limit of {limits.MAX_ZIP_DEPTH}")
        members = sorted(list_members(archive), key=lambda pair: pair[0])
        self.unpacked += sum(member.file_size for _, member in members)
        limits.check_unpacked(self.unpacked, self.packed, limits.MAX_FILE_BYTES)
        by_name = {f"{name}/{inner}": member for inner, member in members}
        sheets = {n: partial(read_member, archive, by_name[n]) for n in style_sheets_among(by_name)}
        for inner, member in members:
            if f"{name}/{inner}" in sheets:
                continue
            load = partial(read_member, archive, member)
            for item in self.items(load, f"{name}/{inner}", f"{place}/{inner}", depth, sheets):
                yield _inside(inner, item) if isinstance(item, Record) else item


def _inside(member: str, record: Record) -> Record:
    document = record.document
    return record._replace(document=replace(document, member=f"/{member}{document.member}"))


def _suffixes(name: str) -> tuple[str, str]:
    """The format's suffix, and that of any packing around it."""
    stem, _, last = name.lower().rpartition(".")
    if f".{last}" in _UNPACKERS:
        return f".{stem.rpartition('.')[2]}", f".{last}"
    return f".{last}" if stem else "", ""


def _document(prose: Prose, name: str) -> Document:
    if not prose.text:
        raise InputError(NO_TEXT)
    title = prose.title or first_line_title(prose.text) or Path(name).stem
    return Document(name, prose.text, title, prose.fields, struck=prose.struck)
