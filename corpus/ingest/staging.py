"""Gathers what files now hold, and then puts it in the store in one transaction.

Reading can take long, so it happens outside the store: other writers wait only for the saving.
"""

import json
import marshal
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from os import SEEK_END
from tempfile import SpooledTemporaryFile
from typing import Self

from lexema.corpus.documents import Document, Problem
from lexema.corpus.ingest.marks import Mark, Move, Version, plan_moves, read_marks, save_moves
from lexema.corpus.ingest.renames import NEIGHBOURS
from lexema.corpus.ingest.similarity import ComparedText
from lexema.corpus.ingest.unreadable import FilePlace, keep_unreadable
from lexema.corpus.messages import _
from lexema.corpus.readers.dispatch import File
from lexema.corpus.readers.items import BadRecord, Item, TransientProblem, problems_of, warnings_of
from lexema.corpus.store.catalogue import (
    Content,
    content_of,
    load_content,
    problems_to_json,
    read_document,
)
from lexema.corpus.store.database import Store

IN_MEMORY = 8 << 20  # bytes of new text; more goes to a nameless file beside the store
_SAVED_AT_ONCE = 200
_SLOT = "member, id, position, digest, size"
_KEY = "source = ? AND file = ? AND member = ? AND id = ?"


Where = int | tuple[int, int]
"""The place of a document's content: a row of the store, or an offset and size in the spool."""


@dataclass
class _Change:
    """One file's documents, as they are stored and as they will be."""

    old: dict[FilePlace, int]  # the row of each
    new: dict[FilePlace, Where] = field(default_factory=dict)
    about: tuple[str | None, ...] = ()  # the rest of its row in `files`; empty if it is deleted


class Staging:
    """Whoever replaces a file that is stored holds the collection's write lock meanwhile."""

    def __init__(self, store: Store) -> None:
        self.kept: list[tuple[str, str]] = []  # member and id of documents kept for unreadable ones
        self._store = store
        self._changes: dict[tuple[str, str], _Change] = {}
        self._spool = SpooledTemporaryFile(IN_MEMORY, dir=str(store.path.parent))  # noqa: SIM115
        self._plan: tuple[list[Mark], list[Move]] = [], []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.close()

    def add_file(self, source: str, file: File, items: Sequence[Item]) -> list[Problem]:
        """Replace a file's documents. Returns what was left out."""
        items = without_repeats(items, file.name)
        change = self._start(source, file.name)
        rows = {(slot.member, slot.id, slot.digest): row for slot, row in change.old.items()}
        for position, item in enumerate(items):
            if not isinstance(item, Problem):
                each = item.document
                size = len(each.title) + len(each.text)
                slot = FilePlace(each.member, each.id, position, each.digest(), size)
                row = rows.get((slot.member, slot.id, slot.digest))
                change.new[slot] = row or self._hold(content_of(each))
        problems = problems_of(items)
        kept = self._keep_unreadable(source, file, items) if problems else None
        is_to_retry = any(isinstance(item, TransientProblem) for item in items)
        reports = map(problems_to_json, (problems, warnings_of(items)))
        change.about = "" if is_to_retry else file.signature, *reports, kept
        return problems

    def delete_file(self, source: str, name: str) -> None:
        self._start(source, name)

    def discard(self, source: str) -> None:
        """Leave a source as it is stored."""
        self._changes = {key: each for key, each in self._changes.items() if key[0] != source}

    def versions(self, source: str | None = None) -> tuple[dict[int, Version], list[Version]]:
        """The documents that are replaced, by row, and those that replace them."""
        old: dict[int, Version] = {}
        new = []
        for key, change in sorted(self._changes.items()):
            if source in (None, key[0]):
                old |= {row: self._version(key, slot, row) for slot, row in change.old.items()}
                new += [self._version(key, slot, where) for slot, where in change.new.items()]
        return old, new

    def plan(self) -> None:
        """Work out where marks go. Done before `save`, it keeps the transaction short."""
        if (marks := read_marks(self._store, self._changes)) != self._plan[0]:
            moves = plan_moves(self._store, marks, *self.versions(), self._near) if marks else []
            self._plan = marks, moves

    def save(self) -> None:
        with self._store.transaction():
            self.plan()  # a curator may have set a mark meanwhile
            for key, change in self._changes.items():
                self._save_file(key, change)
            save_moves(self._store, *self._plan)

    def _start(self, source: str, name: str) -> _Change:
        where = "WHERE source = ? AND file = ? ORDER BY position"
        query = f"SELECT row, {_SLOT} FROM documents {where}"
        old = {FilePlace(*slot): row for row, *slot in self._store.run(query, source, name)}
        change = self._changes[source, name] = _Change(old)
        return change

    def _keep_unreadable(self, source: str, file: File, items: Sequence[Item]) -> str:
        change = self._changes[source, file.name]
        query = "SELECT coalesce(max(kept), '{}') FROM files WHERE source = ? AND name = ?"
        before = json.loads(self._store.run(query, source, file.name)[0][0])
        problems = {n: item for n, item in enumerate(items) if isinstance(item, Problem)}

        def content(slot: FilePlace) -> Content:
            return load_content(self._store, change.old[slot])

        kept = keep_unreadable(
            file, problems, [*change.old], [*change.new], before, lambda slot: content(slot)[-1]
        )
        for stored, now in (each for own in kept.values() for each in own):
            change.new[now] = self._hold(content(stored))
            self.kept.append(now[:2])
        change.new = dict(sorted(change.new.items(), key=lambda pair: pair[0].position))
        return json.dumps({key: [each.now[:2] for each in own] for key, own in kept.items()})

    def _save_file(self, key: tuple[str, str], change: _Change) -> None:
        store, staying = self._store, {slot[:2] for slot in change.new}
        if gone := [(row,) for slot, row in change.old.items() if slot[:2] not in staying]:
            store.run_many("DELETE FROM documents WHERE row = ?", gone)
        store.run_many(
            f"INSERT INTO documents (source, file, {_SLOT}) VALUES (?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (source, file, member, id) DO UPDATE"
            " SET (position, digest, size) = (excluded.position, excluded.digest, excluded.size)",
            [(*key, *slot) for slot in change.new if slot not in change.old],
        )
        rows = (
            (*self._content(where), *key, slot.member, slot.id)
            for slot, where in change.new.items()
            if isinstance(where, tuple)
        )
        while some := list(islice(rows, _SAVED_AT_ONCE)):
            store.run_many(
                "INSERT OR REPLACE INTO contents (title, fields, struck, text, row)"
                f" VALUES (?, ?, ?, ?, (SELECT row FROM documents WHERE {_KEY}))",
                some,
            )
        if change.about:
            store.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?)", *key, *change.about)
        else:
            store.run("DELETE FROM files WHERE source = ? AND name = ?", *key)

    def _hold(self, content: Content) -> tuple[int, int]:
        return self._spool.seek(0, SEEK_END), self._spool.write(marshal.dumps(content))

    def _content(self, where: Where) -> Content:
        if isinstance(where, int):
            return load_content(self._store, where)
        self._spool.seek(where[0])
        content: Content = marshal.loads(self._spool.read(where[1]))
        return content

    def _version(self, key: tuple[str, str], slot: FilePlace, where: Where) -> Version:
        return Version(*key, slot.member, slot.id, slot.digest, partial(self._load, slot.id, where))

    def _load(self, id_: str, where: Where) -> Document:
        return read_document(self._content(where), id_)

    def _near(self, text: ComparedText) -> Iterator[ComparedText]:
        """The stored documents of the files before and after a document's own."""
        if not isinstance(text, Version):
            return
        source, file, *_ = text.key
        for side in "< ? ORDER BY file DESC", "> ? ORDER BY file":
            query = f"SELECT row, file, {_SLOT} FROM documents WHERE source = ? AND file {side}"
            for row, name, *slot in self._store.run(f"{query} LIMIT {NEIGHBOURS}", source, file):
                yield self._version((source, name), FilePlace(*slot), row)


def without_repeats(items: Sequence[Item], name: str) -> list[Item]:
    """A file's items, with a problem in place of each record whose id it has used before."""
    checked, seen = [], set()
    for item in items:
        if not isinstance(item, Problem):
            member, id_ = key = item.document.member, item.document.id
            if key in seen:
                cause = _(
                    "repeated id %(id)r, already used in %(file)s", id=id_, file=name + member
                )
                item = BadRecord(item.place.message, cause, "", id_)
            seen.add(key)
        checked.append(item)
    return checked
