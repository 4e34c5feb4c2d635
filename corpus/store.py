"""The SQLite file that holds what cannot be rebuilt: documents, decisions, accounts, settings."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import local
from time import sleep
from typing import Any

from lexema.corpus.errors import CollectionError

APPLICATION_ID = int.from_bytes(b"LXMA")

FORMAT_VERSION = 2
# `N.sql` leads from format N - 1 to N. A released script never changes: add the next one.
MIGRATIONS = Path(__file__).with_name("migrations")


class Store:
    """Threads can share it. Reads wait for no writer, and writes wait their turn, however long.

    Each statement or transaction borrows a connection that no other thread is using.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: list[sqlite3.Connection] = []
        self._thread = local()
        self._is_closed = False
        try:
            self._upgrade()
        except CollectionError:
            self.close()
            raise

    def close(self) -> None:
        """A connection that is in use is closed when its thread has finished with it."""
        self._is_closed = True
        while db := self._take_idle():
            db.close()

    def run(self, statement: str, *values: Any) -> list[Any]:
        with self._connection() as db:
            return _run_in_turn(db, statement, values)

    def run_many(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        with self.transaction(), self._connection() as db:
            db.executemany(statement, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the block's writes, or none. Transactions nest into the outermost."""
        with self._connection() as db:
            if db.in_transaction:
                yield
                return
            with db:
                self.run("BEGIN IMMEDIATE")
                yield
                self.run("COMMIT")

    def setting(self, name: str, default: Any = None) -> Any:
        rows = self.run("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else default

    def set_setting(self, name: str, value: Any) -> None:
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            if borrowed := getattr(self._thread, "db", None):
                yield borrowed
                return
            self._thread.db = db = self._take_idle() or self._connect()
            try:
                yield db
            finally:
                self._thread.db = None
                self._idle.append(db)
                if self._is_closed:
                    self.close()
        except sqlite3.Error as error:
            raise CollectionError(f"{self.path}: {error}") from error

    def _take_idle(self) -> sqlite3.Connection | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _connect(self) -> sqlite3.Connection:
        if self._is_closed:
            raise CollectionError(f"{self.path}: the collection is closed.")
        db = sqlite3.connect(self.path, timeout=0, isolation_level=None, check_same_thread=False)
        _run_in_turn(db, "PRAGMA foreign_keys = ON")
        # Else the log stays as large as the largest update, while a server has it open.
        _run_in_turn(db, f"PRAGMA journal_size_limit = {4 << 20}")
        return db

    def _version(self) -> int:
        [(application, version, tables)] = self.run(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if tables and application != APPLICATION_ID:
            raise CollectionError(f"{self.path}: not a Lexema collection.")
        if version > FORMAT_VERSION:
            raise CollectionError(
                f"{self.path}: written by a newer Lexema (format {version}; this one reads up to"
                f" {FORMAT_VERSION}). Upgrade Lexema to open it."
            )
        return int(version)

    def _upgrade(self) -> None:
        if self._version() == FORMAT_VERSION:
            return
        # With a write-ahead log, searches never wait for a writer.
        self.run("PRAGMA journal_mode = WAL")
        with self.transaction():
            for version in range(self._version() + 1, FORMAT_VERSION + 1):
                for script in sorted(MIGRATIONS.glob(f"{version}*.sql")):
                    for statement in script.read_text("utf-8").split(";"):
                        self.run(statement)
            self.run(f"PRAGMA application_id = {APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {FORMAT_VERSION}")


def _run_in_turn(db: sqlite3.Connection, statement: str, values: Sequence[Any] = ()) -> list[Any]:
    while True:
        try:
            return db.execute(statement, values).fetchall()
        except sqlite3.OperationalError as error:
            if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise
        sleep(0.02)  # not SQLite's own wait, which gives up, and which Ctrl-C cannot end
