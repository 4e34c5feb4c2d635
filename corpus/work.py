"""Where long work runs, and how it reports its progress."""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from threading import Thread
from typing import Any, TypeVar

from lexema.corpus.errors import LexemaError

Result = TypeVar("Result")
Other = TypeVar("Other")
Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the steps done and the steps in all."""

# Below this many characters, starting processes costs more than it saves.
PARALLEL_FROM = 1_500_000
MAX_PROCESSES = 8
WORKER_ENVIRONMENT = {
    # glibc keeps freed arrays for the next step, instead of faulting fresh pages in each time.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
    # loky would take a worker's mapped files for a leak, and restart it with a warning.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class WorkerError(LexemaError, BrokenExecutor):
    """A worker process died."""


def no_progress(stage: str, done: int, total: int) -> None:
    """The progress callback of work that nobody watches."""


def together(first: Callable[[], Result], second: Callable[[], Other]) -> tuple[Result, Other]:
    """Two array jobs on this process's own data, side by side: numpy lets threads run at once."""
    with ThreadPoolExecutor(1) as thread:
        aside = thread.submit(second)
        return first(), aside.result()


@dataclass(frozen=True)
class Workshop:
    """An executor and a scratch folder that its workers share. With no executor, work is inline."""

    scratch: Path
    executor: Executor | None = None
    workers: int = 1
    progress: Progress = no_progress

    def new_folder(self) -> Path:
        return Path(mkdtemp(dir=self.scratch))

    def run(
        self, stage: str, function: Callable[..., Result], tasks: Sequence[tuple[Any, ...]]
    ) -> list[Result]:
        """`function(*task)` for each task, in order."""
        self.progress(stage, 0, len(tasks))
        futures = [_submit(self.executor, function, t) for t in tasks] if self.executor else []
        results: list[Result] = []
        try:
            for done, task in enumerate(tasks):
                results.append(futures[done].result() if futures else function(*task))
                self.progress(stage, done + 1, len(tasks))
        except Exception:
            _abandon(futures)
            raise
        return results

    def stream(
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]
    ) -> Iterator[Result]:
        """Like `run`, for results too large to hold together: workers stay only a little ahead."""
        if not self.executor:
            yield from (function(*task) for task in tasks)
            return
        futures: deque[Future[Result]] = deque()
        try:
            for task in tasks:
                futures.append(_submit(self.executor, function, task))
                if len(futures) > 2 * self.workers:
                    yield futures.popleft().result()
            while futures:
                yield futures.popleft().result()
        except Exception:
            _abandon(futures)
            raise


@contextmanager
def open_workshop(
    characters: int, progress: Progress = no_progress, parent: Path | None = None
) -> Iterator[Workshop]:
    """A workshop sized for this much text: inline if it is little, else on all cores."""
    with TemporaryDirectory(prefix="scratch-", dir=parent, ignore_cleanup_errors=True) as scratch:
        if characters < PARALLEL_FROM:
            yield Workshop(Path(scratch), progress=progress)
            return
        # Unlike multiprocessing, loky needs no `if __name__` guard in the caller's script.
        import loky

        workers = min(loky.cpu_count(), MAX_PROCESSES)
        executor = loky.get_reusable_executor(
            workers, timeout=10, initializer=_serve, initargs=(os.getpid(),), env=WORKER_ENVIRONMENT
        )
        try:
            yield Workshop(Path(scratch), executor, workers, progress)
        except KeyboardInterrupt:
            executor.shutdown(kill_workers=True)
            raise
        except BrokenExecutor as error:
            raise WorkerError(
                "A worker process died, probably for lack of memory. Nothing was lost: try again."
            ) from error


def _submit(
    executor: Executor, function: Callable[..., Result], task: tuple[Any, ...]
) -> Future[Result]:
    """This may start workers. They inherit the blocked signal, so Ctrl-C cannot hit their start."""
    if not hasattr(signal, "pthread_sigmask"):
        return executor.submit(function, *task)
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return executor.submit(function, *task)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _abandon(futures: Iterable[Future[Any]]) -> None:
    """After a failure, no worker may still be writing when the scratch folder goes."""
    wait([future for future in futures if not future.cancel()])


def _serve(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it even if that is killed."""

    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()
