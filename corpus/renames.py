"""Lets a curator's removals, revocations and aliases follow a document whose id changes.

It changes when a file is renamed or moved, and when a row with no id gets another number.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from lexema.corpus.act_names import read_aliases, rename_acts
from lexema.corpus.metadata import act_key
from lexema.corpus.store import Store

MARK_TABLES = ("removals", "revocations")


@contextmanager
def marks_following(store: Store, source: str) -> Iterator[None]:
    """Around one scan of a source."""
    if not read_aliases(store) and not any(_marks(store, each, source) for each in MARK_TABLES):
        yield
        return
    before = _digests(store, source)
    yield
    new_ids = find_renames(before, _digests(store, source))
    for table in MARK_TABLES:
        # All are taken off before any is put back, since one's new id may be another's old one.
        moving = [mark for mark in _marks(store, table, source) if mark[1] in new_ids]
        store.run_many(f"DELETE FROM {table} WHERE source = ? AND id = ?", [m[:2] for m in moving])
        for _, id_, *rest in moving:
            values = source, new_ids[id_], *rest
            places = ", ".join("?" * len(values))
            store.run(f"INSERT OR REPLACE INTO {table} VALUES ({places})", *values)
    rename_acts(store, {act_key(source, old): act_key(source, new) for old, new in new_ids.items()})


def find_renames(before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
    """By old id: the new one. Both arguments give digests by id, in the collection's order.

    Copies of one text are paired in order, and only if as many came as went.
    """
    went = _by_digest(pair for pair in before.items() if pair not in after.items())
    came = _by_digest(pair for pair in after.items() if pair not in before.items())
    return {
        old: new
        for digest, ids in went.items()
        if len(ids) == len(came[digest])
        for old, new in zip(ids, came[digest], strict=True)
    }


def _by_digest(documents: Iterable[tuple[str, str]]) -> defaultdict[str, list[str]]:
    ids = defaultdict(list)
    for id_, digest in documents:
        ids[digest].append(id_)
    return ids


def _digests(store: Store, source: str) -> dict[str, str]:
    return dict(
        store.run(
            "SELECT id, digest FROM documents WHERE source = ? ORDER BY file, position", source
        )
    )


def _marks(store: Store, table: str, source: str) -> list[tuple[str, ...]]:
    return store.run(f"SELECT * FROM {table} WHERE source = ?", source)
