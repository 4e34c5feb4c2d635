"""Erased uploads of which traces may remain. They are recorded until the last trace is gone."""

from collections.abc import Iterable
from time import sleep

from lexema.corpus.store import Store

CHECKPOINT_ATTEMPTS = 100
CHECKPOINT_PAUSE_SECONDS = 0.05


def record_erasures(store: Store, ids: Iterable[str]) -> None:
    """Call it in the transaction that erases them, so that no interruption loses the record."""
    store.run_many("INSERT INTO erasures VALUES (?)", [(each,) for each in ids])


def is_purge_due(store: Store) -> bool:
    return bool(store.run("SELECT 1 FROM erasures LIMIT 1"))


def erased_ids(store: Store) -> set[str]:
    return {id_ for (id_,) in store.run("SELECT id FROM erasures WHERE id != ''")}


def purge_store(store: Store) -> None:
    """Rewrite the file without its deleted rows, and empty its write-ahead log.

    SQLite's `secure_delete` would miss the copies of a row that earlier writes left behind.
    While another program keeps reading the old log, the purge stays due.
    """
    store.run("UPDATE erasures SET id = ''")  # a name can tell as much as the text
    store.run("VACUUM")
    for _ in range(CHECKPOINT_ATTEMPTS):
        [(is_busy, _, _)] = store.run("PRAGMA wal_checkpoint(TRUNCATE)")
        if not is_busy:
            store.run("DELETE FROM erasures")
            return
        sleep(CHECKPOINT_PAUSE_SECONDS)
