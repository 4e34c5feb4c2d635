"""Small jobs on files: putting one in place, telling if it changed or can be written.

Writes a task's files so that it may run twice: its first files may be in use by then.
"""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from time import sleep
from typing import NamedTuple

from lexema.corpus.support import tables

# Windows refuses to replace a file that is open, be it by a reader or a virus scanner.
_PAUSES = [0.001 * 2**attempt for attempt in range(12)]  # 4 seconds in all


class FileStamp(NamedTuple):
    size: int
    modified: int
    touched: int  # on Unix, when anything about the file changed. No program can set it back.


def file_stamp(path: Path | str) -> FileStamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116 (each search calls it for many files)
    except OSError:
        return None
    return FileStamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def why_unwritable(*paths: Path) -> str | None:
    """The system's words for what forbids writing to these paths, which are on one disk."""
    if all(os.access(path, os.W_OK) for path in paths):
        return None if shutil.disk_usage(paths[0]).free else os.strerror(errno.ENOSPC)
    if sys.platform != "win32" and os.statvfs(paths[0]).f_flag & os.ST_RDONLY:
        return os.strerror(errno.EROFS)
    return os.strerror(errno.EACCES)


def sync(path: Path) -> None:
    with path.open("r+b") as file:  # Windows syncs no file that is open only for reading
        os.fsync(file.fileno())


def put_in_place(draft: Path, target: Path) -> None:
    """Even after a power cut, `target` is the old file or the whole new one."""
    sync(draft)
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        sleep(pause)
    draft.replace(target)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` once it is whole."""
    draft = path.with_stem(token_hex(8))
    yield draft
    draft.replace(path)


def save_whole(table: object, path: Path) -> Path:
    with drafting(path) as draft:
        tables.save(table, draft)
    return path
