"""Each reader beside its library alone, and a folder read in parallel and inline."""

import csv
import io
import json
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from zipfile import ZipFile

from benchmarks.reader_files import sample_files
from benchmarks.report import print_table
from lexema.corpus.documents import Problem
from lexema.corpus.ingest.batches import read_all
from lexema.corpus.ingest.listing import list_files
from lexema.corpus.readers.decoding import decode
from lexema.corpus.readers.dispatch import read_files
from lexema.corpus.readers.records.columns import USUAL

COPIES = 4


def run(options: Namespace) -> None:
    samples = dict(sample_files())
    with TemporaryDirectory() as scratch:
        _compare_readers(samples, Path(scratch))
    with TemporaryDirectory() as scratch:
        _compare_parallel(samples, Path(scratch))


def _compare_readers(samples: dict[str, bytes], folder: Path) -> None:
    def cells(suffix: str) -> list[str]:
        names = (f"{size}{suffix}" for size in ("small", "large"))
        ratios = (_compare_reader(folder / name, samples[name]) for name in names)
        return [_LIBRARIES[suffix][0], *(f"{ratio:.1f}" for ratio in ratios)]

    formats = list(map(cells, _LIBRARIES))
    half = len(formats) // 2
    rows = (left + right for left, right in zip(formats[:half], formats[half:], strict=True))
    print_table("", ["Format", "Small file", "Large file"] * 2, rows)


def _compare_reader(path: Path, data: bytes) -> float:
    path.write_bytes(data)
    alone = _LIBRARIES[path.suffix][1]
    read = partial(read_files, list(list_files(path).files.values()), USUAL)

    if problems := [item for items in read() for item in items if isinstance(item, Problem)]:
        raise SystemExit(str(problems[0]))
    theirs, ours = _best(lambda: alone(path.read_bytes()), read)
    return ours / theirs


def _compare_parallel(samples: dict[str, bytes], folder: Path) -> None:
    for copy in range(COPIES):
        for name, data in samples.items():
            if not name.endswith(".zip"):
                (folder / f"{copy}-{name}").write_bytes(data)
    files = list(list_files(folder).files.values())
    start = perf_counter()
    inline = read_files(files, USUAL)
    middle = perf_counter()
    parallel = list(read_all(files, USUAL))
    end = perf_counter()
    if parallel != inline:
        raise SystemExit("Reading in parallel gave other documents.")
    one, every = middle - start, end - middle
    size = f"{sum(each.size for each in files) / 1e6:.0f} MB"
    print_table(
        "",
        ["Mixed folder", "One core", "All cores", "Times as fast"],
        [[size, f"{one:.1f} s", f"{every:.1f} s", f"{one / every:.1f}"]],
    )


def _best(*functions: Callable[[], object]) -> list[float]:
    """Each one's least processor time. They take turns, so that a busy moment falls on both."""
    times: list[list[float]] = [[] for _ in functions]
    while len(times[0]) < 4 or sum(map(sum, times)) < 0.3:
        for function, own in zip(functions, times, strict=True):
            start = process_time()
            function()
            own.append(process_time() - start)
    return list(map(min, times))


def _markdown(data: bytes) -> object:
    from markdown_it import MarkdownIt

    return MarkdownIt().parse(decode(data))


def _html(data: bytes) -> object:
    from selectolax.lexbor import LexborHTMLParser

    return LexborHTMLParser(decode(data)).text()


def _xml(data: bytes) -> object:
    from lxml import etree

    return "".join(etree.fromstring(data).itertext())


def _part(name: str) -> Callable[[bytes], object]:
    return lambda data: _xml(ZipFile(io.BytesIO(data)).read(name))


def _pdf(data: bytes) -> object:
    from pypdfium2 import PdfDocument

    with closing(PdfDocument(data)) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


def _rtf(data: bytes) -> object:
    from striprtf.striprtf import rtf_to_text

    return rtf_to_text(data.decode("latin-1"))


def _table(separator: str) -> Callable[[bytes], object]:
    return lambda data: list(csv.DictReader(io.StringIO(decode(data)), delimiter=separator))


def _workbook(data: bytes) -> object:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def _archive(data: bytes) -> object:
    with ZipFile(io.BytesIO(data)) as archive:
        return [decode(archive.read(each)) for each in archive.infolist()]


# `decode` is one call of chardet, which any program needs for files of unknown encoding.
_LIBRARIES: dict[str, tuple[str, Callable[[bytes], object]]] = {
    ".md": ("Markdown", _markdown),
    ".zip": ("Zip", _archive),
    ".rtf": ("RTF", _rtf),
    ".pdf": ("PDF", _pdf),
    ".odt": ("ODT", _part("content.xml")),
    ".docx": ("DOCX", _part("word/document.xml")),
    ".txt": ("TXT", decode),
    ".html": ("HTML", _html),
    ".csv": ("CSV", _table(",")),
    ".tsv": ("TSV", _table("\t")),
    ".xlsx": ("XLSX", _workbook),
    ".jsonl": ("JSON Lines", lambda data: list(map(json.loads, decode(data).split("\n")))),
    ".json": ("JSON", lambda data: json.loads(decode(data))),
    ".xml": ("XML", _xml),
}
