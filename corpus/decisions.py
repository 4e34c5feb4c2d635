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


def read_decisions(store: Store) -> list[Decision]:
    """The decisions that stand, oldest first."""
    rows = store.run("SELECT term, status FROM decisions WHERE NOT undone ORDER BY row")
    return [Decision(*row) for row in rows]


def record_decisions(store: Store, decisions: Sequence[Decision], author: str = "") -> int:
    """Append one batch, which is what a single `undo` takes back, and return its number."""
    time = datetime.now(UTC).isoformat(timespec="seconds")
    with store.transaction():
        [(batch,)] = store.run("SELECT coalesce(max(batch), 0) + 1 FROM decisions")
        store.run_many(
            "INSERT INTO decisions (batch, term, status, author, time) VALUES (?, ?, ?, ?, ?)",
            [(batch, *decision, author, time) for decision in decisions],
        )
    return int(batch)


def undo_last_batch(store: Store) -> list[str]:
    """Take back the newest batch that stands, and return its terms."""
    with store.transaction():
        [(batch,)] = store.run("SELECT coalesce(max(batch), 0) FROM decisions WHERE NOT undone")
        return undo_batch(store, batch)


def undo_batch(store: Store, batch: int) -> list[str]:
    with store.transaction():
        rows = store.run("SELECT term FROM decisions WHERE batch = ? AND NOT undone", batch)
        store.run("UPDATE decisions SET undone = 1 WHERE batch = ?", batch)
    return [term for (term,) in rows]
