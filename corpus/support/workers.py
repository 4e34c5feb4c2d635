"""Runs tasks inline, in threads, in local processes or on a cluster, and reports progress."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from itertools import starmap
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, Protocol, TypeVar

from lexema.corpus.support.disk import scratch_folder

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
"""Lends workers that share a given scratch folder: their `Submit`, and their number."""


def no_progress(stage: str, done: int, total: int) -> None:
    """A progress callback that does nothing."""


@contextmanager
def threads(scratch: Path) -> Iterator[tuple[Submit, int]]:
    """A `Pool` of threads. It starts at once, and suits tasks that are mostly in numpy."""
    count = min(os.cpu_count() or 1, MOST_THREADS)
    with ThreadPoolExecutor(count) as executor:
        yield executor.submit, count


def together(first: Callable[[], Result], second: Callable[[], Other]) -> tuple[Result, Other]:
    """Run two functions at once in this process. One should mostly wait, or be in numpy."""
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
        """Return `function(*task)` for each task, in order, reporting progress as `stage`."""
        return list(self.track(stage, self.stream(function, tasks, len(tasks)), len(tasks)))

    def track(self, stage: str, results: Iterable[Result], total: int) -> Iterator[Result]:
        self.progress(stage, 0, total)
        for done, result in enumerate(results, 1):
            self.progress(stage, done, total)
            yield result

    def stream(
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], ahead: int = 0
    ) -> Iterator[Result]:
        """Yield each task's result in order. About `ahead` are in flight, or two per worker."""
        if not self.submit:
            yield from starmap(function, tasks)
            return
        started: deque[Task] = deque()
        try:
            for task in tasks:
                started.append(self.submit(function, *task))
                if len(started) > (ahead or 2 * self.count):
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
    """Give workers from `pool`; by default processes on all cores, or inline for little text.

    The scratch folder goes in `parent`, a cache whose one writer clears what others left.
    """
    with ExitStack() as stack:
        if parent:
            folder = TemporaryDirectory(prefix="scratch-", dir=parent, ignore_cleanup_errors=True)
            scratch = Path(stack.enter_context(folder))
        else:
            scratch = stack.enter_context(scratch_folder())
        if not pool and (characters < PARALLEL_FROM or not _may_start_processes()):
            yield Workers(scratch, progress=progress)
            return
        from lexema.corpus.support.processes import local_workers  # loky is slow to import

        submit, count = stack.enter_context(pool(scratch) if pool else local_workers())
        yield Workers(scratch, submit, count, progress)


def _may_start_processes() -> bool:
    """A worker of a `multiprocessing.Pool` may not."""
    from multiprocessing import current_process

    return not current_process().daemon


def _load(module: str) -> None:
    import_module(module)  # a module cannot be pickled as a task's result
