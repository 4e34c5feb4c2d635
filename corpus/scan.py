"""Brings the stored documents up to date with their sources."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from lexema.corpus.catalogue import save_contents
from lexema.corpus.documents import Document, Problem
from lexema.corpus.readers.files import read_file
from lexema.corpus.readers.records import Record
from lexema.corpus.sources import Source, StrPath, existing_paths, name_sources
from lexema.corpus.store import Store
from lexema.corpus.work import Progress, no_progress

STAGE = "Reading files"
NO_FILES = "the folder has no files"


class _Repeat(Problem):
    """A record that was read, but whose id is taken."""


def scan_sources(
    store: Store, sources: list[Source], prune: bool = False, progress: Progress = no_progress
) -> list[Problem]:
    """Read the files that changed. Whatever cannot be read keeps its earlier text.

    A source that is missing or empty may be an unmounted share, so only `prune` forgets it.
    """
    own = store.path.resolve()
    skipped = {own.parent, *own.parent.glob(f"{own.stem}[.-]*"), *(each.path for each in sources)}
    problems = []
    for source in sources:
        found = list(source.files(skipped))
        unreadable = [each for each in found if isinstance(each, Problem)]
        files = dict(each for each in found if not isinstance(each, Problem))
        problems += unreadable
        if files:
            problems += _scan_files(store, source, files, not unreadable, progress)
        has_documents = store.run("SELECT 1 FROM documents WHERE source = ? LIMIT 1", source.name)
        if not has_documents or (prune and not found):
            store.run("DELETE FROM sources WHERE name = ?", source.name)
        if not found and not (prune and has_documents):
            kept = "missing or empty; its documents are kept (`--prune` forgets them)"
            problems.append(Problem(str(source.path), kept if has_documents else NO_FILES))
    return problems


def read_paths(paths: Iterable[StrPath] | StrPath) -> tuple[list[Document], list[Problem]]:
    """The documents under some paths, for work that needs no collection."""
    documents, problems = [], []
    for source in name_sources(existing_paths(paths)):
        places: dict[str, str] = {}
        for file in list(source.files()) or [Problem(str(source.path), NO_FILES)]:
            items = [file] if isinstance(file, Problem) else read_file(file[1], file[0])
            for item in _without_repeats(items, places):
                if isinstance(item, Problem):
                    problems.append(item)
                else:
                    documents.append(replace(item.document, source=source.name))
    return documents, problems


def _scan_files(
    store: Store, source: Source, files: dict[str, Path], is_complete: bool, progress: Progress
) -> list[Problem]:
    known = dict(store.run("SELECT name, signature FROM files WHERE source = ?", source.name))
    signatures = {name: _signature(path) for name, path in files.items()}
    changed = [name for name in files if known.get(name) != signatures[name]]
    gone = known.keys() - files.keys() if is_complete else set()
    outdated = {*changed, *gone}
    stored = store.run("SELECT id, file, digest FROM documents WHERE source = ?", source.name)
    digests = {id_: digest for id_, _, digest in stored}
    places = {id_: file for id_, file, _ in stored if file not in outdated}

    problems = []
    for done, name in enumerate(changed):
        progress(STAGE, done, len(changed))
        own_problems = []
        for position, item in enumerate(_without_repeats(read_file(files[name], name), places)):
            if isinstance(item, Problem):
                own_problems.append(item)
            else:
                _put(store, source, name, position, item.document, digests)
        problems += own_problems
        # A record that seems deleted may be the one that could not be read.
        if not all(isinstance(each, _Repeat) for each in own_problems):
            outdated.remove(name)
        # With no signature, a file is read and reported again until it is mended.
        signature = "" if own_problems else signatures[name]
        store.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", source.name, name, signature)
        progress(STAGE, done + 1, len(changed))

    deleted = [
        (source.name, id_) for id_, file, _ in stored if file in outdated and id_ not in places
    ]
    store.run_many("DELETE FROM documents WHERE source = ? AND id = ?", deleted)
    store.run_many(
        "DELETE FROM files WHERE source = ? AND name = ?", [(source.name, n) for n in gone]
    )
    return problems


def _signature(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return "unreadable"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _without_repeats(
    items: Iterable[Record | Problem], places: dict[str, str]
) -> Iterator[Record | Problem]:
    """Keeps the first record with each id. `places` says where each id was first seen."""
    for item in items:
        if isinstance(item, Record) and (id_ := item.document.id) in places:
            yield _Repeat(item.place, f"repeated id {id_!r}, already used in {places[id_]}")
            continue
        if isinstance(item, Record):
            places[item.document.id] = item.place
        yield item


def _put(
    store: Store,
    source: Source,
    file: str,
    position: int,
    document: Document,
    digests: dict[str, str],
) -> None:
    digest, size = document.digest(), len(document.title) + len(document.text)
    [(row,)] = store.run(
        "INSERT INTO documents (source, id, file, position, digest, size)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (source, id)"
        " DO UPDATE SET file = ?3, position = ?4, digest = ?5, size = ?6 RETURNING row",
        *(source.name, document.id, file, position, digest, size),
    )
    if digest != digests.get(document.id):
        save_contents(store, row, document)
