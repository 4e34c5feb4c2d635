"""A collection's folder: many readers of its last whole state, and one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from lexema.cache import Cache
from lexema.changes import Changes, last_changes, record_changes
from lexema.corpus.errors import CollectionError
from lexema.corpus.store import Store
from lexema.corpus.work import Progress
from lexema.indexer.versions import check_whoosh
from lexema.snapshot import Snapshot, open_snapshot

if TYPE_CHECKING:
    from lexema.building import Builder

STORE_NAME = "lexema.sqlite"


class Workspace:
    def __init__(self, folder: Path, create: bool, progress: Progress) -> None:
        check_whoosh()
        self.folder = folder.expanduser().absolute()
        self.progress = progress
        if not create and not (self.folder / STORE_NAME).exists():
            raise CollectionError(f"{folder}: no collection here. Make one: lexema index PATH")
        with disk_errors(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        self.store = Store(self.folder / STORE_NAME)
        self.cache = Cache(self.folder)
        self._open: tuple[bytes, Snapshot | None] = b"", None

    def close(self) -> None:
        self._open = b"", None
        self.store.close()

    def published(self) -> Snapshot | None:
        """The newest whole state, whichever process wrote it."""
        version, (open_version, snapshot) = self.cache.version(), self._open
        if snapshot is None or version != open_version:
            snapshot = open_snapshot(self.cache, snapshot)
            self._open = version, snapshot
        return snapshot

    def snapshot(self) -> Snapshot:
        """The published state, rebuilt from the store first if it is missing or damaged."""
        if snapshot := self.published():
            return snapshot
        with self.writing() as builder:
            if not self.store.setting("lang"):
                raise CollectionError(
                    f"{self.folder}: the collection is empty. Index a path first."
                )
            if not self.published():
                builder.update(None)
        if snapshot := self.published():
            return snapshot
        raise CollectionError(f"{self.cache.folder}: the index was rebuilt, but cannot be read.")

    def update(self, builder: "Builder") -> Changes:
        """Bring the cache up to date with the store, inside `writing`."""
        before = self.published()
        builder.update(before)
        if not (after := self.published()):
            raise CollectionError(f"{self.cache.folder}: the index was built, but cannot be read.")
        # A cache that was only lost says nothing of what changed.
        if not before and last_changes(self.store).time:
            return Changes()
        return record_changes(self.store, before, after)

    @contextmanager
    def writing(self) -> Iterator["Builder"]:
        """Waits for any other writer, in this process or another."""
        from lexema.building import Builder

        with disk_errors(self.folder), self._lock():
            try:
                # A writer builds on the files themselves, which may be gone though still mapped.
                if not self.cache.tidy():
                    self._open = b"", None
                yield Builder(self.store, self.cache, self.progress)
            except BaseException as error:
                with suppress(OSError):
                    self.cache.tidy()  # a full disk gets its space back
                if isinstance(error, MemoryError):
                    raise CollectionError(f"{self.folder}: not enough memory to index.") from error
                raise

    @contextmanager
    def _lock(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        lock = FileLock(self.folder / "lexema.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            self.progress("Waiting for another writer", 0, 1)
            lock.acquire()
            self.progress("Waiting for another writer", 1, 1)
        try:
            yield
        finally:
            lock.release()


@contextmanager
def disk_errors(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise CollectionError(f"{error.filename or place}: cannot write: {cause}") from error
