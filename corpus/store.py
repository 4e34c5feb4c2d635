"""The SQLite file that holds what cannot be rebuilt: documents, decisions, accounts, settings."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from time import monotonic, sleep
from typing import Any

from lexema.corpus.errors import CollectionError

APPLICATION_ID = int.from_bytes(b"LXMA")
PATIENCE = 60  # seconds that a writer waits for another

# One entry per format version. A released entry never changes: append the next one.
MIGRATIONS = [
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE sources (
        name TEXT PRIMARY KEY,
        path BLOB NOT NULL,
        relative_path BLOB NOT NULL,
        columns TEXT NOT NULL DEFAULT '{}',
        read_with TEXT NOT NULL DEFAULT ''
    );
    CREATE TABLE files (
        source TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
        name TEXT NOT NULL,
        signature TEXT NOT NULL,
        problems TEXT,
        PRIMARY KEY (source, name)
    );
    CREATE TABLE documents (
        row INTEGER PRIMARY KEY,
        source TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
        id TEXT NOT NULL,
        file TEXT NOT NULL,
        position INTEGER NOT NULL,
        digest TEXT NOT NULL,
        size INTEGER NOT NULL,
        UNIQUE (source, id)
    );
    CREATE INDEX documents_by_file ON documents (source, file, position);
    CREATE TABLE contents (
        row INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
        title TEXT NOT NULL,
        fields TEXT NOT NULL,
        struck TEXT NOT NULL,
        text TEXT NOT NULL
    );
    CREATE TABLE removals (
        source TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
        id TEXT NOT NULL,
        PRIMARY KEY (source, id)
    );
    CREATE TABLE revocations (
        source TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
        id TEXT NOT NULL,
        anchor TEXT NOT NULL,
        note TEXT NOT NULL,
        PRIMARY KEY (source, id, anchor)
    );
    CREATE TABLE decisions (
        row INTEGER PRIMARY KEY,
        batch INTEGER NOT NULL,
        term TEXT NOT NULL,
        status TEXT CHECK (status IN ('accepted', 'rejected')),
        author TEXT NOT NULL,
        time TEXT NOT NULL,
        is_imported INTEGER NOT NULL DEFAULT 0,
        undone INTEGER NOT NULL DEFAULT 0,
        undone_by TEXT NOT NULL DEFAULT '',
        undone_time TEXT NOT NULL DEFAULT ''
    );
    CREATE TABLE accounts (
        name TEXT PRIMARY KEY,
        password TEXT NOT NULL,
        stamp TEXT NOT NULL UNIQUE,
        created TEXT NOT NULL
    );
    CREATE TABLE tokens (
        id TEXT PRIMARY KEY,
        account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
        digest TEXT NOT NULL UNIQUE,
        label TEXT NOT NULL,
        created TEXT NOT NULL
    );
    CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE links (
        term TEXT NOT NULL,
        relation TEXT NOT NULL CHECK (relation IN ('synonym', 'broader')),
        other TEXT NOT NULL,
        batch INTEGER NOT NULL,
        UNIQUE (term, relation, other)
    )
    """,
]


class Store:
    """A connection that threads can share. Writes happen inside `transaction`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = RLock()
        with self._guarded():
            self._db = sqlite3.connect(
                path, PATIENCE, isolation_level=None, check_same_thread=False
            )
        try:
            self.run("PRAGMA foreign_keys = ON")
            # Else the log stays as large as the largest update, while a server has it open.
            self.run(f"PRAGMA journal_size_limit = {4 << 20}")
            self._upgrade()
        except CollectionError:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def run(self, statement: str, *values: Any) -> list[Any]:
        with self._guarded():
            return self._db.execute(statement, values).fetchall()

    def run_many(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        with self._guarded():
            self._db.executemany(statement, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the block's writes, or none. Transactions nest into the outermost."""
        deadline = monotonic() + PATIENCE
        while True:
            with self._guarded():
                if self._db.in_transaction:
                    yield
                    return
                if self._begin(is_last_try=monotonic() > deadline):
                    with self._db:
                        yield
                    return
            # Not SQLite's own wait, which would hold up every thread that only reads.
            sleep(0.02)

    def setting(self, name: str, default: Any = None) -> Any:
        rows = self.run("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else default

    def set_setting(self, name: str, value: Any) -> None:
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            raise CollectionError(f"{self.path}: {error}") from error

    def _begin(self, is_last_try: bool) -> bool:
        """False if another connection is writing."""
        self._db.execute("PRAGMA busy_timeout = 0")
        try:
            self._db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if is_last_try or not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000}")
        return self._db.in_transaction

    def _version(self) -> int:
        [(application, version, tables)] = self.run(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if tables and application != APPLICATION_ID:
            raise CollectionError(f"{self.path}: not a Lexema collection.")
        if version > len(MIGRATIONS):
            raise CollectionError(
                f"{self.path}: written by a newer Lexema (format {version}; this one reads up to"
                f" {len(MIGRATIONS)}). Upgrade Lexema to open it."
            )
        return int(version)

    def _upgrade(self) -> None:
        if self._version() == len(MIGRATIONS):
            return
        # With a write-ahead log, searches never wait for a writer.
        self.run("PRAGMA journal_mode = WAL")
        with self.transaction():
            for migration in MIGRATIONS[self._version() :]:
                for statement in migration.split(";"):
                    self.run(statement)
            self.run(f"PRAGMA application_id = {APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {len(MIGRATIONS)}")
