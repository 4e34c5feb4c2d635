"""The stored documents: what they are called, and loading them."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple

from lexema.corpus.documents import Document
from lexema.corpus.errors import NotFoundError, UsageError
from lexema.corpus.store import Store

_IDS_AT_ONCE = 500  # SQLite limits the values of one statement


class Entry(NamedTuple):
    row: int
    source: str
    own_id: str
    id: str  # with the source's name in front where two sources use the same one
    digest: str
    size: int
    removed: bool
    revocations: tuple[tuple[str, str], ...]  # see Document

    @property
    def stamp(self) -> int:
        """Changes whenever anything that is indexed of the document changes."""
        identity = f"{self.source}\0{self.id}\0{self.digest}{self.revocations}".encode()
        return int.from_bytes(blake2b(identity, digest_size=8).digest(), signed=True)


class Holder(NamedTuple):
    """The file that a stored document came from."""

    file: str
    digest: str


def list_entries(store: Store) -> list[Entry]:
    """Every stored document, in the collection's order: by source, file and place in the file."""
    rows = store.run(
        "SELECT row, source, id, digest, size, removals.id IS NOT NULL FROM documents"
        " LEFT JOIN removals USING (source, id) ORDER BY source, file, position, id"
    )
    uses = Counter(row[2] for row in rows)
    marks: dict[tuple[str, str], tuple[tuple[str, str], ...]] = {}
    for source, id_, anchor, note in store.run("SELECT * FROM revocations ORDER BY anchor"):
        marks[source, id_] = (*marks.get((source, id_), ()), (anchor, note))
    return [
        Entry(
            *(row, source, id_, id_ if uses[id_] == 1 else f"{source}/{id_}"),
            *(digest, size, removed, marks.get((source, id_), ())),
        )
        for row, source, id_, digest, size, removed in rows
    ]


def find_holders(store: Store, source: str, ids: Sequence[str]) -> dict[str, Holder]:
    """By id, for those that are stored."""
    holders: dict[str, Holder] = {}
    for start in range(0, len(ids), _IDS_AT_ONCE):
        some = ids[start : start + _IDS_AT_ONCE]
        rows = store.run(
            "SELECT id, file, digest FROM documents"
            f" WHERE source = ? AND id IN ({', '.join('?' * len(some))})",
            *(source, *some),
        )
        holders |= {id_: Holder(file, digest) for id_, file, digest in rows}
    return holders


def save_documents(
    store: Store,
    source: str,
    file: str,
    by_position: Mapping[int, Document],
    holders: Mapping[str, Holder],
) -> None:
    """Stores a file's documents. The contents that `holders` shows to be unchanged are left."""
    entries, contents = [], []
    for position, each in by_position.items():
        digest, size = each.digest(), len(each.title) + len(each.text)
        entries.append((source, each.id, file, position, digest, size))
        if each.id not in holders or holders[each.id].digest != digest:
            struck = json.dumps(each.struck) if each.struck else "[]"
            contents.append(
                (each.title, json.dumps(each.fields), struck, each.text, source, each.id)
            )
    store.run_many(
        "INSERT INTO documents (source, id, file, position, digest, size)"
        " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (source, id) DO UPDATE"
        " SET (file, position, digest, size)"
        " = (excluded.file, excluded.position, excluded.digest, excluded.size)",
        entries,
    )
    store.run_many(
        "INSERT OR REPLACE INTO contents (title, fields, struck, text, row)"
        " VALUES (?, ?, ?, ?, (SELECT row FROM documents WHERE source = ? AND id = ?))",
        contents,
    )


def repeated_id(id_: str, file: str) -> str:
    return f"repeated id {id_!r}, already used in {file}"


def load_documents(store: Store, entries: Sequence[Entry]) -> list[Document]:
    return [_load_document(store, entry) for entry in entries]


def _load_document(store: Store, entry: Entry) -> Document:
    [(title, fields, struck, text)] = store.run(
        "SELECT title, fields, struck, text FROM contents WHERE row = ?", entry.row
    )
    ranges = tuple((start, end) for start, end in json.loads(struck))
    return Document(
        entry.id, text, title, json.loads(fields), entry.source, ranges, entry.revocations
    )


def set_removed(store: Store, ids: Sequence[str], removed: bool) -> None:
    """Take documents out of the index, or let them back in. Their text stays in the store."""
    by_id = {entry.id: entry for entry in list_entries(store)}
    if unknown := [each for each in ids if each not in by_id]:
        raise NotFoundError(f"No document has the id {unknown[0]!r}. Use a hit's `document`.")
    store.run_many(
        "INSERT OR IGNORE INTO removals VALUES (?, ?)"
        if removed
        else "DELETE FROM removals WHERE source = ? AND id = ?",
        [(by_id[each].source, by_id[each].own_id) for each in ids],
    )


def set_revoked(store: Store, places: Sequence[tuple[str, str]], note: str | None) -> int:
    """Mark places as revoked or, with no note, unmark them. Returns how many were marked before.

    A place is a document's id and the anchor of one of its passages, or "" for all of them.
    """
    by_id, before = {entry.id: entry for entry in list_entries(store)}, 0
    for id_, anchor in places:
        if id_ not in by_id:
            raise UsageError(f"No document has the id {id_!r}. Run `lexema index` first.")
        key = by_id[id_].source, by_id[id_].own_id, anchor
        before += len(
            store.run(
                "DELETE FROM revocations WHERE source = ? AND id = ? AND ? IN (anchor, '')"
                " RETURNING 1",
                *key,
            )
        )
        if note is not None:
            store.run("INSERT INTO revocations VALUES (?, ?, ?, ?)", *key, note)
    return before
