"""A pool of worker processes on this machine. Idle workers stay a while, for the next job."""

import gc
import os
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from multiprocessing import resource_tracker
from threading import Thread
from typing import Any

# Unlike multiprocessing, loky needs no `if __name__` guard in the caller's script.
import loky

from lexema.corpus.errors import WorkerError
from lexema.corpus.messages import _
from lexema.corpus.support.free_memory import free_memory
from lexema.corpus.support.heap import trim_heap

MAX_PROCESSES = 8
WORKER_MEMORY, OWN_MEMORY = 700 << 20, 1 << 30  # bytes for each worker, and for their parent
IDLE_SECONDS = 20
WORKER_ENVIRONMENT = {
    # glibc keeps freed arrays for the next step, instead of faulting fresh pages in each time.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
    # loky would take a worker's mapped files for a leak, and restart it.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


@cache  # idle workers keep their memory, and would count against themselves
def worker_count() -> int:
    """Return one worker for each core, as far as the free memory holds them."""
    fitting = (free_memory() - OWN_MEMORY) // WORKER_MEMORY
    return max(min(int(loky.cpu_count()), MAX_PROCESSES, fitting), 1)


@contextmanager
def local_workers() -> Iterator[tuple[Callable[..., Future[Any]], int]]:
    """Lend the process pool: a function that submits a task, and the number of workers."""
    # A worker that has been idle leaves, and is replaced when there is work. That is normal.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
    workers = worker_count()
    executor = loky.get_reusable_executor(
        workers,
        timeout=IDLE_SECONDS,
        initializer=_set_up_worker,
        initargs=(os.getpid(),),
        env=WORKER_ENVIRONMENT,
    )
    try:
        yield partial(_submit, executor), workers
    except KeyboardInterrupt:
        executor.shutdown(kill_workers=True)
        raise
    except BrokenExecutor as error:
        raise WorkerError(
            _("A worker process died, probably for lack of memory. Nothing was lost: try again.")
        ) from error


def _submit(executor: Executor, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
    """Submit a task with SIGINT blocked, so that Ctrl-C cannot hit a worker that is starting."""
    if sys.platform == "win32":
        return executor.submit(_run, function, *arguments)
    resource_tracker.ensure_running()  # starting it would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return executor.submit(_run, function, *arguments)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(function: Callable[..., Any], *arguments: Any) -> Any:
    """Run a task in a worker. Freed memory is kept only for tasks of the same kind."""
    _trim_for_new_kind(getattr(function, "func", function))  # a partial's kind is its function
    return function(*arguments)


@lru_cache(maxsize=1)
def _trim_for_new_kind(_kind: object) -> None:
    """Trim the heap. The cache skips a call whose kind is that of the call before."""
    trim_heap()


def _set_up_worker(parent: int) -> None:
    """Make a worker ignore Ctrl-C, and exit with its parent even if that is killed."""

    def end_with_parent() -> None:
        if sys.platform == "win32":  # where a process keeps its dead parent's id
            from multiprocessing import parent_process

            parent_process().join()  # type: ignore[union-attr]
        else:
            while os.getppid() == parent:
                time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()
    gc.set_threshold(200_000)  # tasks make many objects, and few cycles
