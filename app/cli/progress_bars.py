"""Progress bars on standard error, when that is a terminal."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


class ProgressBars:
    """A progress callback that shows the stage under way, and clears it when it is done."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if done >= total:
            self.close()
        elif sys.stderr.isatty():
            bar = self._bar or self._start()
            bar.update(bar.task_ids[0], description=stage, completed=done, total=total)

    def _start(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn

        columns = SpinnerColumn(), "{task.description}", BarColumn(), MofNCompleteColumn()
        self._bar = Progress(*columns, console=Console(stderr=True), transient=True)
        self._bar.add_task("")
        self._bar.start()
        return self._bar

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
