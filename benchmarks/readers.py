"""Each reader beside its library alone, a folder in parallel and inline, and a folder's rescan."""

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
from lexema.corpus.listing import list_files
from lexema.corpus.readers import decode
from lexema.corpus.readers.batches import read_all
from lexema.corpus.readers.columns import USUAL
from lexema.corpus.readers.files import read_files
from lexema.corpus.scan import scan_sources
from lexema.corpus.sources import Source, add_source
from lexema.corpus.store import Store

COPIES, RESCANNED_FILES = 4, 14_000


def run(options: Namespace) -> None:
    samples = dict(sample_files())
    with TemporaryDirectory() as scratch:
        _compare_readers(samples, Path(scratch))
    with TemporaryDirectory() as scratch:
        _compare_parallel(samples, Path(scratch))
    with TemporaryDirectory() as scratch:
        _rescan(Path(scratch))


def _compare_readers(samples: dict[str, bytes], folder: Path) -> None:
    names = sorted(samples, key=lambda name: (Path(name).suffix, len(samples[name])))
    rows = [_compare_reader(folder / name, samples[name]) for name in names]
    header = ["File", "Library", "kB", "Library alone, ms", "Lexema, ms", "Ratio"]
    print_table("Readers (processor time, from the file to its text)", header, rows)


def _compare_reader(path: Path, data: bytes) -> list[str]:
    path.write_bytes(data)
    library, alone = _LIBRARIES[path.suffix]

    read = partial(read_files, list(list_files(path).files.values()), USUAL)

    if problems := [item for items in read() for item in items if isinstance(item, Problem)]:
        raise SystemExit(str(problems[0]))
    theirs, ours = _best(lambda: alone(path.read_bytes()), read, clock=process_time)
    times = [f"{1000 * theirs:.2f}", f"{1000 * ours:.2f}", f"{ours / theirs:.1f}"]
    return [path.name, library, f"{len(data) / 1000:,.0f}", *times]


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
    print_table(
        f"A mixed folder of {len(files)} files, {sum(each.size for each in files) / 1e6:.0f} MB",
        ["Read", "Seconds"],
        [["inline", f"{middle - start:.1f}"], ["in parallel, from cold", f"{end - middle:.1f}"]],
    )


def _rescan(folder: Path) -> None:
    source = Source("acts", folder.resolve() / "acts")
    source.path.mkdir()
    for number in range(RESCANNED_FILES):
        (source.path / f"{number}.txt").write_text(f"Lei {number}")
    with closing(Store(folder / "store.sqlite")) as store:
        add_source(store, source)

        def scan() -> None:
            with store.transaction():
                scan_sources(store, [source])

        def change_and_scan() -> None:
            (source.path / "0.txt").write_text(f"Lei {perf_counter()}")
            scan()

        times = (f"{each:.3f}" for each in _best(scan, change_and_scan))
        rows = zip(["no change", "one changed file"], times, strict=True)
    print_table(f"Scanning {RESCANNED_FILES:,} files again", ["After", "Seconds"], rows)


def _best(
    *functions: Callable[[], object], clock: Callable[[], float] = perf_counter
) -> list[float]:
    """Each one's best time. They take turns, so that a busy moment does not fall on one alone."""
    times: list[list[float]] = [[] for _ in functions]
    while len(times[0]) < 4 or sum(map(sum, times)) < 0.3:
        for function, own in zip(functions, times, strict=True):
            start = clock()
            function()
            own.append(clock() - start)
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
    ".txt": ("chardet", decode),
    ".md": ("chardet, markdown-it-py", _markdown),
    ".html": ("chardet, selectolax", _html),
    ".xml": ("lxml", _xml),
    ".docx": ("zipfile, lxml", _part("word/document.xml")),
    ".odt": ("zipfile, lxml", _part("content.xml")),
    ".pdf": ("pypdfium2", _pdf),
    ".rtf": ("striprtf", _rtf),
    ".json": ("chardet, json", lambda data: json.loads(decode(data))),
    ".jsonl": ("chardet, json", lambda data: list(map(json.loads, decode(data).split("\n")))),
    ".csv": ("chardet, csv", _table(",")),
    ".tsv": ("chardet, csv", _table("\t")),
    ".xlsx": ("python-calamine", _workbook),
    ".zip": ("zipfile, chardet", _archive),
}
