"""What a run changed: the documents that came and went, and the terms that did with them."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime

import numpy as np

from lexema.corpus.library import DEAD
from lexema.corpus.store import Store
from lexema.snapshot import Snapshot

SETTING = "changes"


@dataclass(frozen=True)
class Changes:
    """A term appears when it is validated and some passage has it, and vanishes when that ends."""

    time: str = ""
    added: list[str] = field(default_factory=list)  # documents' ids
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    appeared: list[str] = field(default_factory=list)  # terms, best first
    vanished: list[str] = field(default_factory=list)


def record_changes(store: Store, before: Snapshot | None, after: Snapshot) -> Changes:
    """What differs. It is kept for `last_changes`, unless nothing does."""
    if before and before.manifest.glossary == after.manifest.glossary:
        return Changes()
    old, new, old_terms, new_terms = _stamps(before), _stamps(after), _terms(before), _terms(after)
    lists = (
        [id_ for id_ in new if id_ not in old],
        [id_ for id_, stamp in new.items() if old.get(id_, stamp) != stamp],
        [id_ for id_ in old if id_ not in new],
        [text for token, text in new_terms.items() if token not in old_terms],
        [text for token, text in old_terms.items() if token not in new_terms],
    )
    changes = Changes(datetime.now(UTC).isoformat(timespec="seconds"), *lists)
    if any(lists):
        store.set_setting(SETTING, asdict(changes))
    return changes


def last_changes(store: Store) -> Changes:
    return Changes(**store.setting(SETTING, {}))


def _stamps(snapshot: Snapshot | None) -> dict[str, int]:
    """By document id, in the collection's order."""
    if snapshot is None:
        return {}
    ids = [id_ for segment in snapshot.library.segments for id_ in segment.document_id]
    rank, stamps = snapshot.layout.document_rank, snapshot.layout.stamp.tolist()
    live = np.argsort(rank)[np.count_nonzero(rank == DEAD) :]
    return {ids[each]: stamps[each] for each in live.tolist()}


def _terms(snapshot: Snapshot | None) -> dict[str, str]:
    """By token, best first."""
    if snapshot is None:
        return {}
    glossary, present = snapshot.searchable.glossary, snapshot.searchable.vectors.passages > 0
    best_first = np.argsort(-glossary.score, kind="stable")
    return {glossary.token[n]: glossary.text[n] for n in best_first[present[best_first]].tolist()}
