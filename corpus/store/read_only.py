"""Reads an SQLite file without writing anything: on a read-only or full disk, or as another user.

SQLite's usual reader creates two files beside the database, a log (-wal) and its index (-shm).
"""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from lexema.corpus.support.disk import file_stamp

Result = TypeVar("Result")


def read_without_writing(path: Path, read: Callable[[sqlite3.Connection], Result]) -> Result:
    """Run `read` on the last commit, and again if a writer may have disturbed it."""
    path = path.resolve()
    log, log_index = Path(f"{path}-wal"), Path(f"{path}-shm")
    while True:
        before = _stamps(path, log, log_index)
        has_commits = bool(before[1] and before[1][0])
        # Without locks, SQLite believes that it is alone, and may delete a log if it is allowed to.
        may_delete_log = has_commits and os.access(log, os.W_OK) and os.access(path.parent, os.W_OK)
        takes_locks = all(before) or may_delete_log
        if takes_locks:
            options = "mode=ro&readonly_shm=1"
        elif has_commits:  # a log that was copied without its index, which is then kept in memory
            options = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"
        else:
            options = "immutable=1"
        try:
            uri = f"{path.as_uri()}?{options}"
            with closing(sqlite3.connect(uri, uri=True, timeout=0, isolation_level=None)) as db:
                if not takes_locks:
                    db.execute("PRAGMA locking_mode = EXCLUSIVE")
                result = read(db)
        except sqlite3.Error:
            if _stamps(path, log, log_index) == before:
                raise
        else:
            if takes_locks or _stamps(path) == before[:1]:
                return result


def _stamps(*paths: Path) -> list[tuple[int, int] | None]:
    """Return sizes and times of modification only: SQLite touches a log as it opens it."""
    return [stamp[:2] if stamp else None for stamp in map(file_stamp, paths)]
