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


def record_decisions(store: Store, decisions: Sequence[Decision], author: str = "") -> None:
    """Append one batch: what a single `undo` takes back."""
    time = datetime.now(UTC).isoformat(timespec="seconds")
    with store.transaction():
        [(batch,)] = store.run("SELECT coalesce(max(batch), 0) + 1 FROM decisions")
        store.run_many(
            "INSERT INTO decisions (batch, term, status, author, time) VALUES (?, ?, ?, ?, ?)",
            [(batch, *decision, author, time) for decision in decisions],
        )


def undo_last_batch(store: Store) -> list[str]:
    """Take back the newest batch that stands, and return its terms."""
    last = "batch = (SELECT max(batch) FROM decisions WHERE NOT undone)"
    with store.transaction():
        terms = [term for (term,) in store.run(f"SELECT term FROM decisions WHERE {last}")]
        store.run(f"UPDATE decisions SET undone = 1 WHERE {last}")
    return terms
