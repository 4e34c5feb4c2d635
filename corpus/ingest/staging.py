"""Collects the new content of changed files, and then saves all of it in one transaction.

Reading can take long, so new texts wait in a temporary file, the *spool*, and other writers wait
only for the saving. A text that is unchanged stays in its row of the store.
"""

import json
import marshal
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import SEEK_END
from tempfile import SpooledTemporaryFile

from lexema.corpus.documents import Problem
from lexema.corpus.ingest import marks
from lexema.corpus.ingest.record_marks import extend_corrections, extend_revocations
from lexema.corpus.ingest.renames import NEIGHBOURS
from lexema.corpus.ingest.resplit import update_anchors
from lexema.corpus.ingest.similarity import DocumentVersion, Version
from lexema.corpus.ingest.unreadable import Key, Rereading, Slot
from lexema.corpus.messages import _
from lexema.corpus.readers.dispatch import File
from lexema.corpus.readers.error_pages import error_message
from lexema.corpus.readers.items import BadRecord, Item, TransientProblem, problems_of, warnings_of
from lexema.corpus.store import catalogue
from lexema.corpus.store.database import Store
from lexema.corpus.store.ocr_pages import scan_columns, stored_scan_columns
from lexema.corpus.store.sources import UPLOADS
from lexema.corpus.store.stored_content import (
    CONTENT,
    Content,
    content_of,
    load_content,
    read_document,
    text_of,
)

IN_MEMORY = 8 << 20  # bytes of new text; more goes to a nameless file beside the store
_SLOT = "member, id, position, digest, size"
Address = int | tuple[int, int]  # of a content: a row of the store, or a spool offset and size


@dataclass
class _Change:
    """One file's documents, as they are stored and as they will be."""

    old: dict[Slot, int]  # the row of each
    new: dict[Slot, Address] = field(default_factory=dict)
    file_row: tuple[str | None, ...] = ()  # the rest of its row in `files`; empty if it is deleted


class Staging:
    """Changes that are yet to be saved. To replace a stored file, hold the write lock."""

    def __init__(self, store: Store) -> None:
        self.kept: list[Key] = []  # the stored documents that stand in for unreadable ones
        self._store = store
        self._changes: dict[tuple[str, str], _Change] = {}
        self._spool = SpooledTemporaryFile(IN_MEMORY, dir=str(store.path.parent))  # noqa: SIM115
        self._plan: tuple[list[marks.Mark], list[marks.Placement]] = [], []

    def close(self) -> None:
        self._spool.close()

    def add_file(self, source: str, file: File, items: Sequence[Item]) -> list[Problem]:
        """Replace a file's documents. Return what was left out."""
        items = without_repeats(items, file.name)
        change = self.clear_file(source, file.name)
        rows = {(slot.key, slot.digest): row for slot, row in change.old.items()}
        for position, item in enumerate(items):
            if not isinstance(item, Problem):
                each = item.document
                size = len(each.title) + len(each.text)
                slot = Slot(each.member, each.id, position, each.digest(), size)
                row = rows.get((slot.key, slot.digest))
                change.new[slot] = row or self._spooled(content_of(each))
        problems = problems_of(items)
        kept = self._keep_unreadable(source, file, items) if problems else None
        is_to_retry = any(isinstance(item, TransientProblem) for item in items)
        reports = map(catalogue.problems_to_json, (problems, warnings_of(items)))
        scans = scan_columns(file.scans)
        if is_to_retry and not file.scans:  # a failed read must not cost its pages' OCR
            scans = stored_scan_columns(self._store, source, file.name)
        change.file_row = "" if is_to_retry else file.signature, *reports, kept, *scans
        return problems

    def clear_file(self, source: str, name: str) -> _Change:
        """Stage the deletion of a file's documents."""
        where = "WHERE source = ? AND file = ? ORDER BY position"
        query = f"SELECT row, {_SLOT} FROM documents {where}"
        old = {Slot(*slot): row for row, *slot in self._store.run(query, source, name)}
        change = self._changes[source, name] = _Change(old)
        return change

    def discard(self, source: str) -> None:
        """Leave a source as it is stored."""
        self._changes = {key: each for key, each in self._changes.items() if key[0] != source}

    def versions(
        self, source: str = ""
    ) -> tuple[dict[int, DocumentVersion], list[DocumentVersion]]:
        """Return the documents that are replaced, by row, and those that replace them."""
        old: dict[int, DocumentVersion] = {}
        new: list[DocumentVersion] = []
        for key, change in sorted(self._changes.items()):
            if source in ("", key[0]):
                old |= {row: self._version(key, slot, row) for slot, row in change.old.items()}
                new += [self._version(key, slot, at) for slot, at in change.new.items()]
        return old, new

    def plan(self) -> None:
        """Work out where marks go. Done before `save`, it keeps the transaction short."""
        if (found := marks.read_marks(self._store, self._changes)) != self._plan[0]:
            placed = marks.place_marks(self._store, found, *self.versions(), self._near)
            self._plan = found, list(placed) if found else []

    def save(self) -> None:
        with self._store.transaction():
            self.plan()  # a curator may have set a mark meanwhile
            for key, change in self._changes.items():
                self._save_file(key, change)
            marks.save_marks(self._store, *self._plan)
            if self._plan[0]:
                update_anchors(self._store, only_old=True)  # of a text that has returned
            extend_revocations(self._store, self._arrivals())
            for source in {source for source, _file in self._changes}:
                extend_corrections(self._store, source)

    def _arrivals(self) -> Iterator[DocumentVersion]:
        """Yield the documents whose content is new, and whose own id is not one that was there."""
        old, new = self.versions()
        digests = {text.digest for text in old.values()}
        keys = {text.key for text in old.values() if text.id}
        yield from (text for text in new if text.digest not in digests and text.key not in keys)

    def _keep_unreadable(self, source: str, file: File, items: Sequence[Item]) -> str:
        """Add the stored documents that problems stand for, and return their keys as JSON."""
        change = self._changes[source, file.name]
        query = "SELECT coalesce(max(kept), '{}') FROM files WHERE source = ? AND name = ?"
        before = json.loads(self._store.run(query, source, file.name)[0][0])
        problems = {n: item for n, item in enumerate(items) if isinstance(item, Problem)}
        old = change.old
        rereading = Rereading(file, [*old], [*change.new], lambda s: text_of(self._content(old[s])))
        kept = rereading.keep(problems, before)
        for stored, now in (pair for own in kept.values() for pair in own.items()):
            content = self._content(old[stored])
            # An earlier Lexema may have stored the very error page that is now refused.
            if source == UPLOADS or not error_message(text_of(content), content[0]):
                change.new[now] = self._spooled(content)
                self.kept.append(now.key)
        change.new = dict(sorted(change.new.items(), key=lambda pair: pair[0].position))
        return json.dumps({sign: [now.key for now in own.values()] for sign, own in kept.items()})

    def _save_file(self, key: tuple[str, str], change: _Change) -> None:
        store, staying = self._store, {slot.key for slot in change.new}
        gone = [(row,) for slot, row in change.old.items() if slot.key not in staying]
        store.run_many("DELETE FROM documents WHERE row = ?", gone)
        store.run_many(
            f"INSERT INTO documents (source, file, {_SLOT}) VALUES (?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (source, file, member, id) DO UPDATE"
            " SET (position, digest, size) = (excluded.position, excluded.digest, excluded.size)",
            [(*key, *slot) for slot in change.new if slot not in change.old],
        )
        spooled = ((slot, at) for slot, at in change.new.items() if isinstance(at, tuple))
        store.run_many(
            f"INSERT OR REPLACE INTO contents ({CONTENT}, row)"
            f" VALUES (?, ?, ?, ?, ?, ({catalogue.ROW_BY_KEY}))",
            ((*self._content(at), *key, *slot.key) for slot, at in spooled),
        )
        if change.file_row:
            columns = "source, name, signature, problems, warnings, kept, scans, ocr_language"
            insert = f"INSERT OR REPLACE INTO files ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            store.run(insert, *key, *change.file_row)
        else:
            store.run("DELETE FROM files WHERE source = ? AND name = ?", *key)

    def _spooled(self, content: Content) -> tuple[int, int]:
        return self._spool.seek(0, SEEK_END), self._spool.write(marshal.dumps(content))

    def _content(self, address: Address) -> Content:
        if isinstance(address, int):
            return load_content(self._store, address)
        offset, size = address
        self._spool.seek(offset)
        return tuple(marshal.loads(self._spool.read(size)))

    def _version(self, key: tuple[str, str], slot: Slot, address: Address) -> DocumentVersion:
        return DocumentVersion(
            (*key, *slot.key), slot.digest, lambda: read_document(self._content(address), slot.id)
        )

    def _near(self, text: Version) -> Iterator[Version]:
        """Yield the stored documents of the files before and after a document's own."""
        if not text.key:
            return
        source, file = text.key[:2]
        for side in "< ? ORDER BY file DESC", "> ? ORDER BY file":
            query = f"SELECT row, file, {_SLOT} FROM documents WHERE source = ? AND file {side}"
            for row, name, *slot in self._store.run(f"{query} LIMIT {NEIGHBOURS}", source, file):
                yield self._version((source, name), Slot(*slot), row)


def without_repeats(items: Sequence[Item], name: str) -> list[Item]:
    """Return a file's items, with a problem in place of each record whose id it has used before."""
    checked, seen = [], set()
    for item in items:
        if not isinstance(item, Problem):
            member, id_ = key = item.document.member, item.document.id
            if key in seen:
                file = name + member
                cause = _("repeated id %(id)r, already used in %(file)s", id=id_, file=file)
                item = BadRecord(item.place.message, cause, "", id_)
            seen.add(key)
        checked.append(item)
    return checked
