"""File helpers: change stamps, atomic replacement, and scratch folders that do not pile up."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from time import sleep
from typing import NamedTuple

PREFIX = ".lexema-scratch-"
_LOCK, _WORK = "lock", "work"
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


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """Give a private folder, locked while in use; by default among the system's temporary files."""
    from filelock import FileLock

    parent = parent or Path(gettempdir())
    clear_abandoned(parent)
    with (
        TemporaryDirectory(prefix=PREFIX, dir=parent, ignore_cleanup_errors=True) as name,
        FileLock(Path(name, _LOCK)),
    ):
        (work := Path(name, _WORK)).mkdir()
        try:
            yield work
        finally:
            shutil.rmtree(work, ignore_errors=True)


def clear_abandoned(parent: Path) -> None:
    """Delete the scratch folders whose process has ended."""
    from filelock import FileLock

    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):  # it is locked, or another user's
            # A folder without `work` may be new, and not locked yet.
            if not folder.is_symlink() and (folder / _WORK).is_dir():
                with FileLock(folder / _LOCK, timeout=0):
                    shutil.rmtree(folder / _WORK)
                shutil.rmtree(folder)
