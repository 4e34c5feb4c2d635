"""The log of what people decided about terms. Terms are kept as text, to outlive any index."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from lexema.corpus.store import Store

Verdict = Literal["accepted", "rejected"] | None
"""None withdraws earlier decisions, and leaves the term to the classifier."""


class Decision(NamedTuple):
    term: str
    status: Verdict


class Link(NamedTuple):
    """A thesaurus says that `other` is a synonym of the preferred `term`, or broader than it."""

    term: str
    relation: Literal["synonym", "broader"]
    other: str


def read_decisions(store: Store) -> list[Decision]:
    """The decisions that stand, oldest first."""
    rows = store.run("SELECT term, status FROM decisions WHERE NOT undone ORDER BY row")
    return [Decision(*row) for row in rows]


def read_undone(store: Store) -> list[Decision]:
    """The decisions that were made one by one, and then taken back."""
    rows = store.run("SELECT term, status FROM decisions WHERE undone AND NOT is_imported")
    return [Decision(*row) for row in rows]


def read_links(store: Store) -> list[Link]:
    return [
        Link(*row) for row in store.run("SELECT term, relation, other FROM links ORDER BY 1, 2, 3")
    ]


def record_decisions(store: Store, decisions: Sequence[Decision], author: str = "") -> int:
    """Append one batch, which is what a single `undo` takes back, and return its number."""
    time = datetime.now(UTC).isoformat(timespec="seconds")
    with store.transaction():
        batch = _last_batch(store, with_undone=True) + 1
        store.run_many(
            "INSERT INTO decisions (batch, term, status, author, time) VALUES (?, ?, ?, ?, ?)",
            [(batch, *decision, author, time) for decision in decisions],
        )
    return batch


def record_import(
    store: Store, decisions: Sequence[Decision], links: Sequence[Link], author: str = ""
) -> None:
    """One batch of decisions and of links that are not yet stored."""
    with store.transaction():
        batch = record_decisions(store, decisions, author)
        store.run("UPDATE decisions SET is_imported = 1 WHERE batch = ?", batch)
        store.run_many("INSERT INTO links VALUES (?, ?, ?, ?)", [(*each, batch) for each in links])


def undo_last_batch(store: Store) -> list[str] | None:
    """Take back the newest batch that stands, and return its terms; None if there is none."""
    with store.transaction():
        batch = _last_batch(store, with_undone=False)
        return undo_batch(store, batch) if batch else None


def undo_batch(store: Store, batch: int) -> list[str]:
    with store.transaction():
        rows = store.run("SELECT term FROM decisions WHERE batch = ? AND NOT undone", batch)
        store.run("UPDATE decisions SET undone = 1 WHERE batch = ?", batch)
        store.run("DELETE FROM links WHERE batch = ?", batch)
    return [term for (term,) in rows]


def is_last_batch_imported(store: Store) -> bool:
    batch = _last_batch(store, with_undone=False)
    return bool(store.run("SELECT 1 FROM decisions WHERE batch = ? AND is_imported LIMIT 1", batch))


def _last_batch(store: Store, with_undone: bool) -> int:
    [(batch,)] = store.run(
        "SELECT coalesce(max(batch), 0) FROM"
        " (SELECT batch FROM decisions WHERE ? OR NOT undone UNION ALL SELECT batch FROM links)",
        with_undone,
    )
    return int(batch)
