"""Temporary folders that do not pile up when their process is killed."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

PREFIX = ".lexema-scratch-"
_LOCK, _WORK = "lock", "work"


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
