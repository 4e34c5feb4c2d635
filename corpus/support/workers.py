"""Where long work runs, and how it reports its progress."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from itertools import starmap
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, Protocol, TypeVar

from lexema.corpus.support.scratch import scratch_folder

Result = TypeVar("Result")
Other = TypeVar("Other")
Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the steps done and the steps in all."""

# Below this many characters, starting processes costs more than it saves.
PARALLEL_FROM = 1_500_000
MOST_THREADS = 4


class Task(Protocol):
    def result(self) -> Any: ...

    def cancel(self) -> bool: ...


Submit = Callable[..., Task]
"""Starts `function(*arguments)` on a worker."""

Pool = Callable[[Path], AbstractContextManager[tuple[Submit, int]]]
"""Given a scratch folder, it lends workers that share it, and says how many they are."""


def no_progress(stage: str, done: int, total: int) -> None:
    """The progress callback of work that nobody watches."""


@contextmanager
def threads(scratch: Path) -> Iterator[tuple[Submit, int]]:
    """A Pool that starts at once, for tasks that are mostly in numpy."""
    count = min(os.cpu_count() or 1, MOST_THREADS)
    with ThreadPoolExecutor(count) as executor:
        yield executor.submit, count


def together(first: Callable[[], Result], second: Callable[[], Other]) -> tuple[Result, Other]:
    """Two jobs side by side in this process. One should mostly wait, or be in numpy."""
    with ThreadPoolExecutor(1) as thread:
        aside = thread.submit(second)
        return first(), aside.result()


@dataclass(frozen=True)
class Workers:
    """Workers, and a scratch folder that they share. With no `submit`, work is inline.

    A task may be run twice, since a cluster repeats those of a worker that is lost.
    """

    scratch: Path
    submit: Submit | None = None
    count: int = 1
    progress: Progress = no_progress

    def new_folder(self, name: str) -> Path:
        return Path(mkdtemp(prefix=f"{name}-", dir=self.scratch))

    def preload(self, module: str) -> None:
        """Have the workers start and import a module, without waiting for them."""
        for _ in range(self.count):
            if self.submit:
                self.submit(_load, module)

    def run(
        self, stage: str, function: Callable[..., Result], tasks: Sequence[tuple[Any, ...]]
    ) -> list[Result]:
        """`function(*task)` for each task, in order."""
        return list(self.track(stage, self._results(function, tasks, len(tasks)), len(tasks)))

    def stream(
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]
    ) -> Iterator[Result]:
        """For tasks or results too large to hold together: workers stay only a little ahead."""
        return self._results(function, tasks, 2 * self.count)

    def track(self, stage: str, results: Iterable[Result], total: int) -> Iterator[Result]:
        self.progress(stage, 0, total)
        for done, result in enumerate(results, 1):
            self.progress(stage, done, total)
            yield result

    def _results(
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], ahead: int
    ) -> Iterator[Result]:
        if not self.submit:
            yield from starmap(function, tasks)
            return
        started: deque[Task] = deque()
        try:
            for task in tasks:
                started.append(self.submit(function, *task))
                if len(started) > ahead:
                    yield started.popleft().result()
            while started:
                yield started.popleft().result()
        except Exception:
            # No worker may still be writing when the scratch folder goes.
            for running in [task for task in started if not task.cancel()]:
                with suppress(Exception):
                    running.result()
            raise


@contextmanager
def open_workers(
    characters: int,
    progress: Progress = no_progress,
    parent: Path | None = None,
    pool: Pool | None = None,
) -> Iterator[Workers]:
    """A workshop on this pool; by default in processes on all cores, or inline for little text."""
    with _build_scratch(parent) if parent else scratch_folder() as scratch:
        if not pool and (characters < PARALLEL_FROM or not _may_start_processes()):
            yield Workers(scratch, progress=progress)
            return
        from lexema.corpus.support.processes import local_workers

        with pool(scratch) if pool else local_workers() as (submit, count):
            yield Workers(scratch, submit, count, progress)


@contextmanager
def _build_scratch(cache: Path) -> Iterator[Path]:
    """It needs no lock of its own: the cache's one writer clears what others left."""
    with TemporaryDirectory(prefix="scratch-", dir=cache, ignore_cleanup_errors=True) as name:
        yield Path(name)


def _may_start_processes() -> bool:
    """A worker of a `multiprocessing.Pool` may not."""
    from multiprocessing import current_process

    return not current_process().daemon


def _load(module: str) -> None:
    import_module(module)
