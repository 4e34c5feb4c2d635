"""Worker processes on this machine. They stay for a while, ready for the next job."""

import gc
import os
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from functools import partial
from multiprocessing import resource_tracker
from threading import Thread
from typing import Any

# Unlike multiprocessing, loky needs no `if __name__` guard in the caller's script.
import loky

from lexema.corpus.errors import WorkerError
from lexema.corpus.support.workers import Submit, Task

MAX_PROCESSES = 8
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


@contextmanager
def local_workers() -> Iterator[tuple[Submit, int]]:
    # A worker that has been idle leaves, and is replaced when there is work. That is no news.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
    workers = min(loky.cpu_count(), MAX_PROCESSES)
    executor = loky.get_reusable_executor(
        workers,
        timeout=IDLE_SECONDS,
        initializer=_serve,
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
            "A worker process died, probably for lack of memory. Nothing was lost: try again."
        ) from error


def _submit(executor: Executor, function: Callable[..., Any], *arguments: Any) -> Task:
    """This may start workers. They inherit the blocked signal, so Ctrl-C cannot hit their start."""
    if sys.platform == "win32":
        return executor.submit(function, *arguments)
    resource_tracker.ensure_running()  # starting it would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return executor.submit(function, *arguments)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it even if that is killed."""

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
