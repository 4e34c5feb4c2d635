"""Puts a finished file in place."""

import os
from contextlib import suppress
from pathlib import Path
from time import sleep

# Windows refuses to replace a file that is open, be it by a reader or a virus scanner.
_PAUSES = [0.001 * 2**attempt for attempt in range(12)]  # 4 seconds in all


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
