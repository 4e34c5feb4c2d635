"""The append-only log of decisions on terms. Terms are kept as text, to outlive any index.

A *batch* is what one action decided or imported. It *stands* until it is undone.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from lexema.corpus.store.database import Store

Verdict = Literal["accepted", "rejected"] | None
"""None withdraws earlier decisions, and leaves the term to the classifier."""
_DECISIONS = "SELECT term, status FROM decisions WHERE NOT undone"
# The batches that hold something, and have not been undone.
_STANDING = (
    "SELECT batch FROM decisions WHERE NOT undone"
    " UNION SELECT batch FROM links JOIN imports USING (batch) WHERE NOT undone"
)


class Decision(NamedTuple):
    term: str
    status: Verdict


class Link(NamedTuple):
    """A thesaurus says that `other` is a synonym of the preferred `term`, or broader than it."""

    term: str
    relation: Literal["synonym", "broader"]
    other: str


class ImportedFile(NamedTuple):
    """A file of terms, known by its name and a digest of its bytes."""

    name: str
    digest: str


class Batch(NamedTuple):
    """What one `undo` takes back."""

    terms: list[str]
    links: int
    is_import: bool


def read_decisions(store: Store) -> list[Decision]:
    """Return the decisions that have not been undone, oldest first."""
    return [Decision(*row) for row in store.run(f"{_DECISIONS} ORDER BY row")]


def read_imported(store: Store) -> list[Decision]:
    return [Decision(*row) for row in store.run(f"{_DECISIONS} AND is_imported ORDER BY row")]


def read_links(store: Store) -> list[Link]:
    """Return the links of the imports that have not been undone."""
    rows = store.run(
        "SELECT DISTINCT term, relation, other FROM links JOIN imports USING (batch)"
        " WHERE NOT undone ORDER BY 1, 2, 3"
    )
    return [Link(*row) for row in rows]


def read_undone(store: Store, file: ImportedFile) -> tuple[list[str], list[Link]]:
    """Return the terms and links of undone batches, except this file's own earlier imports."""
    others = "undone AND batch NOT IN (SELECT batch FROM imports WHERE file = ? AND digest = ?)"
    terms = store.run(f"SELECT DISTINCT term FROM decisions WHERE {others}", *file)
    links = store.run(
        f"SELECT term, relation, other FROM links JOIN imports USING (batch) WHERE {others}", *file
    )
    return [term for (term,) in terms], [Link(*row) for row in links]


def record_decisions(store: Store, decisions: Sequence[Decision], author: str = "") -> int:
    """Append one batch and return its number, or 0 if there are no decisions."""
    return _append(store, decisions, author, _now(), is_imported=False) if decisions else 0


def record_import(
    store: Store,
    file: ImportedFile,
    decisions: Sequence[Decision],
    links: Sequence[Link],
    author: str = "",
) -> None:
    with store.transaction():
        batch = _append(store, decisions, author, time := _now(), is_imported=True)
        store.run(
            "INSERT INTO imports (batch, file, digest, author, time) VALUES (?, ?, ?, ?, ?)",
            *(batch, *file, author, time),
        )
        store.run_many("INSERT INTO links VALUES (?, ?, ?, ?)", [(*each, batch) for each in links])


def has_standing_import(store: Store, file: ImportedFile) -> bool:
    query = f"SELECT 1 FROM imports WHERE file = ? AND digest = ? AND batch IN ({_STANDING})"
    return bool(store.run(query, *file))


def record_exported_list(store: Store, digest: str) -> None:
    if not is_exported_list(store, digest):  # so that exporting it again writes nothing
        store.run("INSERT OR IGNORE INTO exported_lists VALUES (?)", digest)


def is_exported_list(store: Store, digest: str) -> bool:
    return bool(store.run("SELECT 1 FROM exported_lists WHERE digest = ?", digest))


def find_repeated_batch(store: Store, decisions: Sequence[Decision], author: str) -> int:
    """Return the newest batch's number if it stands and is this author's same decisions, else 0."""
    rows = store.run(
        "SELECT batch, term, status FROM decisions WHERE batch = (SELECT max(batch) FROM decisions)"
        " AND author = ? AND NOT undone AND NOT is_imported ORDER BY row",
        author,
    )
    return int(rows[0][0]) if rows and [row[1:] for row in rows] == list(decisions) else 0


def undo_last_batch(store: Store, author: str = "") -> Batch | None:
    """Take back the newest batch that stands: the author's own, or with no author anyone's."""
    with store.transaction():
        [(batch,)] = store.run(
            "SELECT coalesce(max(batch), 0) FROM"
            " (SELECT batch, author FROM decisions UNION SELECT batch, author FROM imports)"
            f" WHERE ? IN ('', author) AND batch IN ({_STANDING})",
            author,
        )
        return undo_batch(store, batch, author)


def undo_batch(store: Store, batch: int, author: str = "") -> Batch | None:
    """Take back a batch and return it, or None if nothing of it stands."""
    own, time = "batch = ? AND NOT undone", _now()
    with store.transaction():
        terms = store.run(f"SELECT term FROM decisions WHERE {own} ORDER BY row", batch)
        [(links,)] = store.run(
            f"SELECT count(*) FROM links JOIN imports USING (batch) WHERE {own}", batch
        )
        if not terms and not links:
            return None
        for table in "decisions", "imports":
            store.run(
                f"UPDATE {table} SET undone = 1, undone_by = ?, undone_time = ? WHERE {own}",
                *(author, time, batch),
            )
        is_import = bool(store.run("SELECT 1 FROM imports WHERE batch = ?", batch))
    return Batch([term for (term,) in terms], links, is_import)


def _append(
    store: Store, decisions: Sequence[Decision], author: str, time: str, is_imported: bool
) -> int:
    """Start a batch. Its number was never used, since no row of either table is ever deleted."""
    with store.transaction():
        lasts = (store.run(f"SELECT max(batch) FROM {table}") for table in ("decisions", "imports"))
        batch = max(int(last or 0) for [(last,)] in lasts) + 1
        store.run_many(
            "INSERT INTO decisions (batch, term, status, author, time, is_imported)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            [(batch, *decision, author, time, is_imported) for decision in decisions],
        )
    return batch


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
