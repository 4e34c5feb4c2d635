"""The log of what people decided about terms. Terms are kept as text, to outlive any index."""

from collections.abc import Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True)
class LoggedDecision:
    number: int  # of its batch
    batch_size: int
    term: str
    status: Verdict
    author: str  # empty if none was given, as on the command line
    time: str
    imported: bool
    undone: bool
    undone_by: str
    undone_time: str


@dataclass(frozen=True)
class History:
    total: int
    decisions: list[LoggedDecision]


def read_history(store: Store, text: str, author: str | None, start: int, size: int) -> History:
    """Newest first, on terms that hold `text`, with those taken back. A `size` of 0 means all."""
    chosen = "FROM decisions WHERE instr(lower(term), lower(?1)) AND (?2 IS NULL OR author = ?2)"
    [(total,)] = store.run(f"SELECT count(*) {chosen}", text, author)
    rows = store.run(
        "SELECT batch, term, status, author, time, is_imported, undone, undone_by, undone_time"
        f" {chosen} ORDER BY row DESC LIMIT ?3 OFFSET ?4",
        *(text, author, min(size, total) or -1, min(start, total)),
    )
    sizes = dict(store.run("SELECT batch, count(*) FROM decisions GROUP BY batch"))
    decisions = [
        LoggedDecision(n, sizes[n], term, status, by, time, bool(imported), bool(undone), *undoing)
        for n, term, status, by, time, imported, undone, *undoing in rows
    ]
    return History(total, decisions)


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
    time = _now()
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


def undo_last_batch(store: Store, author: str = "") -> list[str] | None:
    """Take back the newest batch that stands, and return its terms; None if there is none."""
    with store.transaction():
        batch = _last_batch(store, with_undone=False)
        return undo_batch(store, batch, author) if batch else None


def undo_batch(store: Store, batch: int, author: str = "") -> list[str]:
    with store.transaction():
        rows = store.run("SELECT term FROM decisions WHERE batch = ? AND NOT undone", batch)
        store.run(
            "UPDATE decisions SET undone = 1, undone_by = ?, undone_time = ?"
            " WHERE batch = ? AND NOT undone",
            *(author, _now(), batch),
        )
        store.run("DELETE FROM links WHERE batch = ?", batch)
    return [term for (term,) in rows]


def is_last_batch_imported(store: Store) -> bool:
    batch = _last_batch(store, with_undone=False)
    return bool(store.run("SELECT 1 FROM decisions WHERE batch = ? AND is_imported LIMIT 1", batch))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _last_batch(store: Store, with_undone: bool) -> int:
    [(batch,)] = store.run(
        "SELECT coalesce(max(batch), 0) FROM"
        " (SELECT batch FROM decisions WHERE ? OR NOT undone UNION ALL SELECT batch FROM links)",
        with_undone,
    )
    return int(batch)
