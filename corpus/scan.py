"""Brings the stored documents up to date with their sources."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from lexema.corpus.catalogue import find_holders, repeated_id, save_documents
from lexema.corpus.documents import Document, Problem
from lexema.corpus.errors import UsageError
from lexema.corpus.listing import Listing, list_files
from lexema.corpus.readers.batches import read_all
from lexema.corpus.readers.columns import USUAL
from lexema.corpus.readers.files import File, Item, Setback
from lexema.corpus.renames import marks_following
from lexema.corpus.sources import Source, StrPath, existing_paths, name_sources, with_names
from lexema.corpus.store import Store
from lexema.corpus.work import Progress, no_progress

STAGE = "Reading files"
NO_FILES = "the folder has no files"


def scan_sources(
    store: Store,
    sources: list[Source],
    prune: bool = False,
    progress: Progress = no_progress,
    new_columns: Mapping[str, str] | None = None,
    is_whole: Callable[[File], bool] | None = None,
) -> list[Problem]:
    """Read the files that changed. Whatever cannot be read keeps its earlier text.

    A source that is missing or empty may be an unmounted share, so only `prune` forgets it.
    A file that fails `is_whole` is still being written, and is left for a later scan.
    """
    problems = []
    named: set[str] = set()
    was_reread = False
    for source, listing in list_sources(store, sources):
        is_new = store.run("SELECT 1 FROM sources WHERE name = ? AND read_with = ''", source.name)
        problems += listing.problems
        is_empty = not listing.files and not listing.problems
        if not is_empty:
            was_reread |= _forget_other_readings(store, source)
            with marks_following(store, source.name):
                problems += _Scan(store, source, named, is_whole).run(listing, progress)
        has_documents = store.run("SELECT 1 FROM documents WHERE source = ? LIMIT 1", source.name)
        if (not has_documents and (is_new or prune)) or (prune and is_empty):
            store.run("DELETE FROM sources WHERE name = ?", source.name)
        if is_empty and not (prune and has_documents):
            kept = "missing or empty; its documents are kept (`--prune` forgets them)"
            problems.append(Problem(str(source.path), kept if has_documents else NO_FILES))
    if was_reread:
        _require_columns(new_columns or {}, named, problems)
    return problems


def list_sources(store: Store, sources: list[Source]) -> Iterator[tuple[Source, Listing]]:
    """Each source's files, without those of the collection or of another source."""
    own = store.path.resolve()
    skipped = {own.parent, *own.parent.glob(f"{own.stem}[.-]*"), *(each.path for each in sources)}
    return ((source, list_files(source.path, skipped)) for source in sources)


def read_paths(
    paths: Iterable[StrPath] | StrPath, columns: Mapping[str, str] | None = None
) -> tuple[list[Document], list[Problem]]:
    """The documents under some paths, for work that needs no collection."""
    documents, problems = [], []
    named: set[str] = set()
    for source in name_sources(existing_paths(paths)):
        listing = list_files(source.path)
        problems += listing.problems
        if not listing.files and not listing.problems:
            problems.append(Problem(str(source.path), NO_FILES))
        files = [listing.files[name] for name in sorted(listing.files)]
        holders: dict[str, str] = {}
        contents = read_all(files, with_names(USUAL, columns or {}))
        for file, items in zip(files, contents, strict=True):
            for item in items:
                if isinstance(item, Problem):
                    problems.append(item)
                elif (id_ := item.document.id) in holders:
                    problems.append(Problem(item.place, repeated_id(id_, holders[id_])))
                else:
                    holders[id_] = file.name
                    named.update(item.named)
                    documents.append(replace(item.document, source=source.name))
    _require_columns(columns or {}, named, problems)
    return documents, problems


@dataclass
class _Scan:
    """Whatever the history, an id belongs to its first record in order of file name."""

    store: Store
    source: Source
    named: set[str]  # gathers the roles that a column named by the user has filled
    is_whole: Callable[[File], bool] | None
    moved: set[str] = field(default_factory=set)  # ids that a file has given up or lost
    displaced: set[str] = field(default_factory=set)  # files that have lost an id since being read

    def run(self, listing: Listing, progress: Progress) -> list[Problem]:
        source, files = self.source.name, listing.files
        known = dict(self.store.run("SELECT name, signature FROM files WHERE source = ?", source))
        unlisted = tuple(listing.unlisted)
        for name in known.keys() - files.keys():
            if not name.startswith(unlisted):
                self._delete_others(name, set())
                self.store.run("DELETE FROM files WHERE source = ? AND name = ?", source, name)
        due = {name for name, file in files.items() if known.get(name) != file.signature}
        due = {name for name in due if not self.is_whole or self.is_whole(files[name])}
        while due := (due | self._affected()) & files.keys():
            ordered = [files[name] for name in sorted(due)]
            progress(STAGE, 0, len(ordered))
            for done, items in enumerate(read_all(ordered, self.source.columns)):
                self._save_file(ordered[done], items)
                progress(STAGE, done + 1, len(ordered))
            due = set()
        return [Problem(place, cause) for n, (place, cause, _) in self._problems() if n in files]

    def _affected(self) -> set[str]:
        """The files to read again, though they are unchanged, because an id changed hands."""
        affected = self.displaced | {n for n, (*_, id_) in self._problems() if id_ in self.moved}
        self.moved, self.displaced = set(), set()
        return affected

    def _problems(self) -> list[tuple[str, tuple[str, str, str | None]]]:
        """Each problem after its file: place, cause, and the id if it is a repeat."""
        rows = self.store.run(
            "SELECT name, problems FROM files WHERE source = ? AND problems NOT NULL ORDER BY name",
            self.source.name,
        )
        return [(name, each) for name, problems in rows for each in json.loads(problems)]

    def _save_file(self, file: File, items: list[Item]) -> None:
        read = [item.document.id for item in items if not isinstance(item, Problem)]
        holders = find_holders(self.store, self.source.name, read)
        ids: set[str] = set()
        by_position: dict[int, Document] = {}
        problems: list[tuple[str, str, str | None]] = []
        for position, item in enumerate(items):
            if isinstance(item, Problem):
                problems.append((item.place, item.cause, None))
                continue
            self.named.update(item.named)
            id_ = item.document.id
            holder = holders[id_].file if id_ in holders and id_ not in ids else file.name
            if id_ in ids or holder < file.name:
                problems.append((item.place, repeated_id(id_, holder), id_))
                continue
            if holder > file.name:
                self.displaced.add(holder)
                self.moved.add(id_)
            ids.add(id_)
            by_position[position] = item.document
        save_documents(self.store, self.source.name, file.name, by_position, holders)
        # A record that seems deleted may be the one that could not be read.
        if len(read) == len(items):
            self._delete_others(file.name, ids)
        self.displaced.discard(file.name)
        signature = "" if any(isinstance(item, Setback) for item in items) else file.signature
        self.store.run(
            "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)",
            *(self.source.name, file.name, signature, json.dumps(problems) if problems else None),
        )

    def _delete_others(self, file: str, kept: set[str]) -> None:
        source = self.source.name
        stored = self.store.run(
            "SELECT id FROM documents WHERE source = ? AND file = ?", source, file
        )
        if deleted := {id_ for (id_,) in stored} - kept:
            rows = [(source, id_) for id_ in deleted]
            self.store.run_many("DELETE FROM documents WHERE source = ? AND id = ?", rows)
            self.moved |= deleted


def _forget_other_readings(store: Store, source: Source) -> bool:
    """Files are read again after a change of readers or of column names. Says if they will be."""
    reading = json.dumps([_readers_fingerprint(), source.columns, str(source.path)])
    update = "UPDATE sources SET read_with = ?1 WHERE name = ?2 AND read_with != ?1 RETURNING 1"
    if is_other := bool(store.run(update, reading, source.name)):
        store.run("UPDATE files SET signature = '' WHERE source = ?", source.name)
    return is_other


@cache
def _readers_fingerprint() -> int:
    """Of this whole folder, since readers also rejoin lines, find headings and read dates."""
    return sum(zlib.crc32(path.read_bytes()) for path in Path(__file__).parent.rglob("*.py"))


def _require_columns(columns: Mapping[str, str], found: set[str], problems: list[Problem]) -> None:
    """A file may lack a named column, but if all do, the name is mistyped."""
    for role, name in columns.items():
        if name and role not in found:
            message = f"No record was read with a column {name!r} for its {role}."
            raise UsageError("\n".join([message, *map(str, problems[:3])]))
