"""The stored documents: their ids, contents and marks, and the problems of their files."""

import json
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from hashlib import blake2b
from itertools import groupby
from typing import Any, NamedTuple

from lexema.corpus.documents import Document, Problem
from lexema.corpus.errors import CollectionError, NotFoundError, UsageError
from lexema.corpus.messages import _, dump, load
from lexema.corpus.store.anchors import opening_lines
from lexema.corpus.store.database import Store
from lexema.corpus.store.originals import originals_are_intact
from lexema.corpus.store.stored_content import Content, load_content, read_document

_DOCUMENTS = "SELECT row, source, file, member, id, digest, size FROM documents"
ROW_BY_KEY = "SELECT row FROM documents WHERE source = ? AND file = ? AND member = ? AND id = ?"
_MARKS = (
    "SELECT document, kind, coalesce(anchor, field), note FROM marks"
    " WHERE kind NOT IN ('alias', 'dismiss') AND document NOT NULL AND article_trace IS NULL"
)


class CatalogueEntry(NamedTuple):
    """A stored document, without its content."""

    row: int
    source: str
    file: str
    member: str  # see Document
    own_id: str
    id: str  # with its file's or source's name in front where others have the same one
    digest: str
    size: int
    removed: bool
    revocations: tuple[tuple[str, str], ...]  # see Document
    corrections: tuple[tuple[str, str], ...]  # fields and their values

    @property
    def key(self) -> tuple[str, str]:
        return self.member, self.own_id

    def document(self, content: Content) -> Document:
        marks = {"revocations": self.revocations, "corrections": dict(self.corrections)}
        return read_document(content, self.id, source=self.source, **marks)

    @property
    def stamp(self) -> int:
        """A hash of all that is indexed of the document."""
        marks = f"{self.revocations}{self.corrections}"
        identity = f"{self.source}\0{self.id}\0{self.digest}{marks}".encode()
        return int.from_bytes(blake2b(identity, digest_size=8).digest(), signed=True)


def list_entries(store: Store) -> list[CatalogueEntry]:
    """Return every document, in the collection's order: by source, file and place in the file."""
    rows = store.run(f"{_DOCUMENTS} ORDER BY source, file, position, id")
    uses = Counter(row[4] for row in rows)
    return _entries(store, rows, store.run(_MARKS), (id_ for id_, n in uses.items() if n > 1))


def file_entries(store: Store, source: str, file: str) -> list[CatalogueEntry]:
    where = "WHERE source = ? AND file = ? ORDER BY position, id"
    return _some_entries(store, store.run(f"{_DOCUMENTS} {where}", source, file))


def entry_at(store: Store, row: int) -> CatalogueEntry:
    return _some_entries(store, store.run(f"{_DOCUMENTS} WHERE row = ?", row))[0]


def find_entries(store: Store, ids: Iterable[str]) -> list[CatalogueEntry]:
    """Return the documents with these ids. An unknown id is left out."""
    ids = list(dict.fromkeys(ids))
    # An id is a document's own, or that with names and slashes in front.
    own_ids = {id_.split("/", n)[-1] for id_ in ids for n in range(id_.count("/") + 1)}
    rows = [row for id_ in own_ids for row in store.run(f"{_DOCUMENTS} WHERE id = ?", id_)]
    by_id = {entry.id: entry for entry in _some_entries(store, rows)}
    return [by_id[id_] for id_ in ids if id_ in by_id]


def _some_entries(store: Store, rows: list[Any]) -> list[CatalogueEntry]:
    marks = [mark for row in rows for mark in store.run(f"{_MARKS} AND document = ?", row[0])]
    return _entries(store, rows, marks, {row[4] for row in rows})


def _entries(
    store: Store, rows: list[Any], marks: list[Any], shared: Iterable[str]
) -> list[CatalogueEntry]:
    """Make entries with unique ids. `shared` has at least the own ids that several use."""
    count = "SELECT source, count(*) FROM documents WHERE id = ? GROUP BY source"
    uses = {id_: dict(store.run(count, id_)) for id_ in shared}
    removed = {row for row, kind, *_ in marks if kind == "remove"}
    revoked: dict[int, tuple[tuple[str, str], ...]] = {}
    corrected: dict[int, tuple[tuple[str, str], ...]] = {}
    for (row, kind), own in groupby(sorted(marks), lambda mark: mark[:2]):
        if kind != "remove":
            (revoked if kind == "revoke" else corrected)[row] = tuple(mark[2:] for mark in own)
    entries = []
    for row, source, file, member, own_id, digest, size in rows:
        id_ = own_id
        if by_source := uses.get(own_id):
            id_ = with_file_name(own_id, file + member) if by_source.get(source, 0) > 1 else own_id
            id_ = f"{source}/{id_}" if len(by_source) > 1 else id_
            while id_ != own_id and store.run(count, id_):  # another document's own id
                id_ = f"{source}/{id_}"
        state = digest, size, row in removed, revoked.get(row, ()), corrected.get(row, ())
        entries.append(CatalogueEntry(row, source, file, member, own_id, id_, *state))
    return entries


def with_file_name(id_: str, file: str) -> str:
    """Return a document's id for when another file of its source has the same one."""
    return f"{file}/{id_}"


def file_problems(store: Store, source: str, among: Container[str] | None = None) -> list[Problem]:
    """Return the problems of a source's files, or of those `among` some names."""
    query = "SELECT name, problems FROM files WHERE source = ? AND problems NOT NULL ORDER BY name"
    rows = (row for row in store.run(query, source) if among is None or row[0] in among)
    return [problem for row in rows for problem in problems_from_json(row[1])]


def file_warnings(store: Store) -> list[Problem]:
    query = "SELECT warnings FROM files WHERE warnings NOT NULL ORDER BY source, name"
    return [warning for (stored,) in store.run(query) for warning in problems_from_json(stored)]


def mark_warnings(store: Store) -> list[str]:
    """Return the warnings about marks whose texts have changed or gone."""
    rows = store.run("SELECT warning FROM marks WHERE warning != ''")
    return sorted({load(json.loads(warning)) for (warning,) in rows})


def problems_to_json(problems: Sequence[Problem]) -> str | None:
    return json.dumps(dump([(each.place, each.cause) for each in problems])) if problems else None


def problems_from_json(stored: str | None) -> list[Problem]:
    return [Problem(*each[:2]) for each in load(json.loads(stored or "[]"))]


def load_documents(store: Store, entries: Sequence[CatalogueEntry]) -> list[Document]:
    return [each.document(load_content(store, each.row)) for each in entries]


def is_intact(store: Store) -> bool:
    """Whether the store is undamaged. SQLite's own check misses the last page of a long text."""
    if not store.is_sound() or not originals_are_intact(store):
        return False
    try:
        rows = store.run("SELECT row, id, digest FROM documents")
        return all(read_document(load_content(store, n), id_).digest() == d for n, id_, d in rows)
    except (ValueError, CollectionError):  # its JSON or its UTF-8 is broken
        return False


def set_removed(store: Store, ids: Sequence[str], removed: bool) -> None:
    """Take documents out of the index, or let them back in. Their text stays in the store."""
    rows = {entry.id: entry.row for entry in find_entries(store, ids)}
    for id_ in ids:
        if id_ not in rows:
            raise NotFoundError(_("No document has the id %(id)r. Use a hit's `document`.", id=id_))
    with store.transaction():
        for row in rows.values():
            store.run("DELETE FROM marks WHERE document = ? AND kind = 'remove'", row)
            if removed:
                add_mark(store, row, "remove")


def set_revoked(store: Store, places: Sequence[tuple[str, str]], note: str | None) -> int:
    """Mark places as revoked or, with no note, unmark them. Return how many were marked before.

    A place is a document's id and the anchor of one of its passages, or "" for all of them.
    """
    marks = "FROM marks WHERE document = ? AND kind = 'revoke' AND ? IN (anchor, '')"
    before = 0
    for row, anchor, line in locate_places(store, places):
        before += len(store.run(f"SELECT 1 {marks}", row, anchor))
        store.run(f"DELETE {marks}", row, anchor)
        if note is not None:
            add_mark(store, row, "revoke", anchor or None, note, line)
    return before


def locate_places(
    store: Store, places: Sequence[tuple[str, str]]
) -> list[tuple[int, str, int | None]]:
    """Return each place's document row, its anchor, and the line on which that passage opens."""
    entries = find_entries(store, dict(places))
    rows = {entry.id: entry.row for entry in entries}
    if unknown := [id_ for id_, _anchor in places if id_ not in rows]:
        raise UsageError(
            _("No document has the id %(id)r. Run `lexema index` first.", id=unknown[0])
        )
    in_part = {id_ for id_, anchor in places if anchor}
    documents = load_documents(store, [each for each in entries if each.id in in_part])
    lines = {each.id: opening_lines(each) for each in documents}
    return [(rows[id_], anchor, lines.get(id_, {}).get(anchor)) for id_, anchor in places]


def add_mark(
    store: Store,
    row: int,
    kind: str,
    anchor: str | None = None,
    note: str = "",
    line: int | None = None,
    *,
    author: str = "",
    time: str = "",
) -> None:
    """Mark a document, and clear any warning that such a mark may belong to it."""
    insert = "INSERT INTO marks (document, kind, anchor, note, line, author, time)"
    store.run(f"{insert} VALUES (?, ?, ?, ?, ?, ?, ?)", row, kind, anchor, note, line, author, time)
    store.run("UPDATE marks SET warning = '' WHERE candidate = ? AND kind = ?", row, kind)
