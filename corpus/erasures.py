"""Clears the store's files of erased uploads. A deleted row stays in free space and in the log."""

from time import sleep

from lexema.corpus.store import Store

SETTING = "purge_is_due"
CHECKPOINT_ATTEMPTS = 100
CHECKPOINT_PAUSE_SECONDS = 0.05


def schedule_purge(store: Store) -> None:
    """Call it in the transaction that erases, so that no interruption loses it."""
    store.set_setting(SETTING, True)


def is_purge_due(store: Store) -> bool:
    return bool(store.setting(SETTING))


def purge_store(store: Store) -> None:
    """If it is due, rewrite the file without its deleted rows, and empty its write-ahead log.

    SQLite's `secure_delete` would miss the copies of a row that earlier writes left behind.
    While another program keeps reading the old log, the purge stays due.
    """
    if not is_purge_due(store):
        return
    store.run("VACUUM")
    for _ in range(CHECKPOINT_ATTEMPTS):
        [(is_busy, _, _)] = store.run("PRAGMA wal_checkpoint(TRUNCATE)")
        if not is_busy:
            store.set_setting(SETTING, False)
            return
        sleep(CHECKPOINT_PAUSE_SECONDS)
