"""Runs a build's tasks on a dask.distributed cluster whose workers share its scratch folder."""

import logging
import pickle
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from secrets import token_hex
from typing import Any

from lexema.corpus.errors import UsageError, WorkerError
from lexema.corpus.support.fingerprints import bytes_digest
from lexema.corpus.support.workers import Pool, Submit
from lexema.derived.declarations import STAGES, libraries

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60  # with no worker at all
POLL_SECONDS = 1
_PACKAGES_OF_TASKS = "corpus", "extractor", "classifier", "indexer", "derived"
_TRY_AGAIN = "Nothing was lost: try again."


@contextmanager
def open_cluster(address: str | None) -> Iterator[Pool | None]:
    """Connect to the cluster whose scheduler is at this address. Give None for no address."""
    if address is None:
        yield None
        return
    try:
        import distributed
    except ImportError as error:
        raise UsageError(
            "A scheduler needs Lexema's extra `dask`: pip install '.[dask]'"
        ) from error
    if not address.strip():  # Dask would start a cluster of its own
        raise UsageError("The scheduler's address is empty. Give one like tcp://HOST:8786.")
    logging.getLogger("distributed.client").addFilter(_is_worth_logging)
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise WorkerError(f"No Dask scheduler answers at {address!r}: {error}") from error
    with client:
        cluster = _Cluster(client, address)
        cluster.check()
        yield cluster.pool


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """A log filter that drops the traceback from closing a client whose scheduler is gone."""
    import asyncio

    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


@dataclass(frozen=True)
class _Cluster:
    client: Any
    address: str

    def check(self) -> None:
        self.count_workers()
        try:
            self.client.run_on_scheduler(code_fingerprint)
            self.client.run(_require_code, code_fingerprint())
        except WorkerError:
            raise
        except Exception as error:  # Dask passes on a failed import as a bare Exception
            raise WorkerError(
                f"Lexema does not run on all of {self.address}. Is it installed there? {error}"
            ) from error

    def count_workers(self) -> int:
        """Return how many threads the workers have, waiting a while if there is none."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                threads: int = sum(self.client.nthreads().values())
            except (OSError, AttributeError, RuntimeError) as error:  # a closed client's
                raise WorkerError(f"The scheduler {self.address} is gone. {_TRY_AGAIN}") from error
            if threads:
                return threads
            if time.monotonic() > deadline:
                raise WorkerError(f"The cluster at {self.address} has no workers. {_TRY_AGAIN}")
            time.sleep(POLL_SECONDS)

    def pool(self, scratch: Path) -> "nullcontext[tuple[Submit, int]]":
        return nullcontext((partial(self.submit, scratch), self.count_workers()))

    def submit(self, scratch: Path, function: Callable[..., Any], *arguments: Any) -> "_Task":
        """Start a task. It goes by the shared folder, so no text passes through the scheduler."""
        call = scratch / f"call-{token_hex(8)}"
        task = partial(function, *arguments)  # which also flattens a partial function
        call.write_bytes(pickle.dumps(task, 5))
        key = f"{task.func.__name__.strip('_')}-{token_hex(16)}"
        return _Task(self, call, self.client.submit(_run, str(call), code_fingerprint(), key=key))


@dataclass(frozen=True)
class _Task:
    cluster: _Cluster
    call: Path
    future: Any

    def result(self) -> Any:
        from distributed import KilledWorker

        while True:
            try:
                result = self.future.result(POLL_SECONDS)
            except TimeoutError:
                self.cluster.count_workers()
            except KilledWorker as error:
                raise WorkerError(
                    f"Several workers died on one task, probably for lack of memory. {_TRY_AGAIN}"
                ) from error
            except CancelledError as error:
                raise WorkerError(
                    f"The scheduler {self.cluster.address} is gone, or restarted. {_TRY_AGAIN}"
                ) from error
            else:
                self.future.release()  # else it would be run again if its worker were lost later
                self.call.unlink()
                return result

    def cancel(self) -> bool:
        self.future.release()
        return True


@cache
def code_fingerprint() -> str:
    """Return a digest of all the code and data that a task may use."""
    code = (f"{package}/**/*.py" for package in _PACKAGES_OF_TASKS)
    return bytes_digest([*code, *(file for stage in STAGES for file in stage.data)]) + libraries()


def _require_code(fingerprint: str) -> None:
    if fingerprint != code_fingerprint():
        raise WorkerError(f"A worker on {socket.gethostname()} has another version of Lexema.")


def _run(call: str, fingerprint: str) -> Any:
    _require_code(fingerprint)
    try:
        pickled = Path(call).read_bytes()
    except OSError as error:
        raise WorkerError(
            f"A worker on {socket.gethostname()} cannot read {Path(call).parents[1]}:"
            f" {error.strerror}. Every worker needs that folder, at that path."
        ) from error
    return pickle.loads(pickled)()
