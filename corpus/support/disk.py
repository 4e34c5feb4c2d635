"""File helpers: atomic replacement, change stamps, and why a path cannot be written."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep
from typing import NamedTuple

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
    """Return the system's reason why these paths on one disk cannot be written, if there is one."""
    if all(os.access(path, os.W_OK) for path in paths):
        return None if shutil.disk_usage(paths[0]).free else os.strerror(errno.ENOSPC)
    if sys.platform != "win32" and os.statvfs(paths[0]).f_flag & os.ST_RDONLY:
        return os.strerror(errno.EROFS)
    return os.strerror(errno.EACCES)


def sync(path: Path) -> None:
    with path.open("r+b") as file:  # Windows syncs no file that is open only for reading
        os.fsync(file.fileno())


def put_in_place(draft: Path, target: Path, durable: bool = True) -> None:
    """Replace `target` atomically. If `durable`, even a power cut leaves it whole, old or new."""
    if durable:
        sync(draft)
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        sleep(pause)
    draft.replace(target)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Give a file to write, which then replaces `path`: atomically, but not durably."""
    draft = path.with_stem(os.urandom(8).hex())
    yield draft
    put_in_place(draft, path, durable=False)
