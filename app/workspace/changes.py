"""The report of each update: the documents that came and went, and the terms that did with them.

An update stores the state that it starts from, and swaps that for its report when it ends. If it
is killed in between, the run that finishes its work writes the report.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from lexema.corpus.errors import NotFoundError
from lexema.corpus.messages import _
from lexema.corpus.segments.corpus import DEAD
from lexema.corpus.store.database import Store
from lexema.corpus.store.sources import UPLOADS
from lexema.derived.declarations import Phase, is_stale
from lexema.derived.snapshot import Snapshot
from lexema.workspace.new_terms import add_new_terms

REPORTS_KEPT = 100
_START = "update_start"  # the setting that holds the state which an update started from


@dataclass(frozen=True)
class Changes:
    """The report of one update. A term appears when it is validated and some passage has it."""

    time: str = ""
    added: list[str] = field(default_factory=list)  # documents' ids
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    appeared: list[str] = field(default_factory=list)  # terms, best first
    vanished: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Update:
    """A report in figures. They include the names that were erased from it with an upload."""

    number: int
    time: str
    added: int
    changed: int
    removed: int
    appeared: int
    vanished: int


class _State(NamedTuple):
    stamps: dict[str, int]  # by document id, in the collection's order
    terms: dict[str, str]  # by token, best first


def begin_report(store: Store, published: Callable[[], Snapshot | None]) -> None:
    """Store the state that an update starts from, before its changed texts are published."""
    if not store.setting(_START) and _is_known(store, before := published()):
        store.set_setting(_START, _state(before))


def record_changes(store: Store, before: Snapshot | None, after: Snapshot) -> Changes:
    """Return what differs since the update began, and store it as a report if anything does."""
    if start := store.setting(_START):
        return _record(store, _compare(_State(*start), _state(after)))
    if (before and after.has_same(before, "terms")) or not _is_known(store, before):
        return Changes()
    return _record(store, _compare(_state(before), _state(after)))


def finish_report(store: Store, published: Callable[[], Snapshot | None]) -> None:
    """End any write by reporting on the texts that it indexed along with its own work."""
    start = store.setting(_START)
    if start and (after := published()) and not is_stale(after.manifest, store, Phase.EXTRACT):
        old, new = _State(*start), _state(after)
        _record(store, _compare(old, new) if old.stamps != new.stamps else {})


def list_updates(store: Store, limit: int = 0) -> list[Update]:
    """Return the reports' figures, newest first."""
    rows = store.run(
        "SELECT number, time, counts FROM reports ORDER BY number DESC LIMIT ?",
        min(limit, REPORTS_KEPT) or -1,
    )
    return [Update(number, time, **json.loads(counts)) for number, time, counts in rows]


def read_changes(store: Store, number: int | None = None) -> Changes:
    """Return the report with this number, or else the last."""
    query = "SELECT time, lists FROM reports"
    if number is None:
        rows = store.run(f"{query} ORDER BY number DESC LIMIT 1")
    elif not (rows := store.run(f"{query} WHERE number = ?", str(number))):
        raise NotFoundError(
            _(
                "There is no update %(number)d. The last %(most)s are kept.",
                number=number,
                most=REPORTS_KEPT,
            )
        )
    return Changes(rows[0][0], **json.loads(rows[0][1])) if rows else Changes()


def _is_known(store: Store, before: Snapshot | None) -> bool:
    """Return whether the earlier state is known. After the first update, None means lost."""
    return bool(before) or not list_updates(store, 1)


def _compare(old: _State, new: _State) -> dict[str, list[str]]:
    return {
        "added": [id_ for id_ in new.stamps if id_ not in old.stamps],
        "changed": [id_ for id_, own in new.stamps.items() if old.stamps.get(id_, own) != own],
        "removed": [id_ for id_ in old.stamps if id_ not in new.stamps],
        "appeared": [text for token, text in new.terms.items() if token not in old.terms],
        "vanished": [text for token, text in old.terms.items() if token not in new.terms],
    }


def _record(store: Store, lists: dict[str, list[str]]) -> Changes:
    time = datetime.now(UTC).isoformat(timespec="seconds")
    with store.transaction():
        store.run("DELETE FROM settings WHERE name = ?", _START)
        if any(lists.values()):
            _insert_report(store, time, lists)
    return Changes(time, **lists) if lists else Changes()


def _insert_report(store: Store, time: str, lists: dict[str, list[str]]) -> None:
    counts = {kind: len(names) for kind, names in lists.items()}
    store.run(
        "INSERT INTO reports (time, counts, lists) VALUES (?, ?, ?)",
        *(time, json.dumps(counts), json.dumps(lists)),
    )
    [(number,)] = store.run("SELECT last_insert_rowid()")
    store.run("DELETE FROM reports WHERE number <= ?", number - REPORTS_KEPT)
    has_folders = store.run("SELECT 1 FROM documents WHERE source != ? LIMIT 1", UPLOADS)
    add_new_terms(store, lists["appeared"], number, is_initial=number == 1 and bool(has_folders))


def _state(snapshot: Snapshot | None) -> _State:
    return _State(_stamps(snapshot), _terms(snapshot)) if snapshot else _State({}, {})


def _stamps(snapshot: Snapshot) -> dict[str, int]:
    ids = [id_ for segment in snapshot.corpus.segments for id_ in segment.document_id]
    rank, stamps = snapshot.documents.document_rank, snapshot.documents.stamp.tolist()
    live = np.argsort(rank)[np.count_nonzero(rank == DEAD) :]
    return {ids[each]: stamps[each] for each in live.tolist()}


def _terms(snapshot: Snapshot) -> dict[str, str]:
    glossary, present = snapshot.searchable.glossary, snapshot.searchable.vectors.passages > 0
    best_first = np.argsort(-glossary.score, kind="stable")
    rows = best_first[present[best_first]]
    return dict(zip(glossary.token.take(rows), glossary.text.take(rows), strict=True))
