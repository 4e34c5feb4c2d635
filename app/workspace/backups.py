"""A backup is a compact copy of the store, from which all the rest can be rebuilt."""

import shutil
from contextlib import closing
from pathlib import Path

from lexema.corpus.errors import CollectionError, InputError, UsageError
from lexema.corpus.store.catalogue import is_intact
from lexema.corpus.store.database import APPLICATION_ID, Store
from lexema.corpus.store.sources import pin_sources, read_sources, relocate_sources
from lexema.corpus.support.disk import clear_abandoned, put_in_place, scratch_folder
from lexema.workspace.workspace import STORE_NAME, disk_errors

# Offsets in the header of an SQLite file.
_JOURNAL_KIND, _APPLICATION = slice(18, 19), slice(68, 72)
_NO_LOG = b"\1"


def write_backup(store: Store, file: Path) -> None:
    """Copy all that the store has committed to `file`, without waiting for any writer."""
    with disk_errors(file):
        if not file.parent.is_dir():
            raise UsageError(f"{file.parent}: no such folder.")
        if file.exists() and not _is_backup(file):
            raise UsageError(f"{file}: exists and is not a backup. Choose another name.")
        with scratch_folder(file.parent) as scratch:
            draft = scratch / file.name
            try:
                # A connection of its own is outside any transaction that another thread has open.
                with closing(Store(store.path)) as reader:
                    reader.copy_to(draft)
                with closing(Store(draft)) as copy:
                    if not store.upgrade_failure:
                        if not is_intact(copy):
                            raise CollectionError(f"{store.path} is damaged.")
                        pin_sources(copy, read_sources(store))
            except CollectionError as error:
                raise CollectionError(f"{file}: not written: {error.__cause__ or error}") from error
            _put_in_place(draft, file)


def unpack_backup(file: Path, folder: Path) -> None:
    """Make `folder` a collection that lacks only its cache."""
    if not _is_backup(file):
        cause = "not a file that `lexema backup` wrote" if file.exists() else "no such file"
        raise InputError(f"{file}: {cause}.")
    with disk_errors(folder):
        clear_abandoned(folder)
        if folder.exists() and any(folder.iterdir()):
            raise UsageError(f"{folder}: not empty. A backup is recovered into a new folder.")
        folder.mkdir(parents=True, exist_ok=True)
        with scratch_folder(folder) as scratch:
            draft = Path(shutil.copyfile(file, scratch / STORE_NAME))
            try:
                with closing(Store(draft)) as store:
                    if not store.is_sound():
                        raise CollectionError("the backup is damaged.")
                    relocate_sources(store, folder)
                    store.run("PRAGMA journal_mode = WAL")
            except CollectionError as error:
                cause = str(error).removeprefix(f"{draft}: ")
                raise CollectionError(f"{file}: cannot be recovered: {cause}") from error
            _put_in_place(draft, folder / STORE_NAME)


def _is_backup(file: Path) -> bool:
    """Return whether a file is a backup. A collection's own store has a write-ahead log."""
    if not file.is_file():
        return False
    try:
        with file.open("rb") as opened:
            header = opened.read(_APPLICATION.stop)
    except OSError as error:
        raise InputError(f"{file}: cannot be read: {error.strerror}") from error
    is_ours = int.from_bytes(header[_APPLICATION]) == APPLICATION_ID
    return is_ours and header[_JOURNAL_KIND] == _NO_LOG


def _put_in_place(draft: Path, file: Path) -> None:
    draft.chmod(0o600)  # it may hold password hashes and the secret that signs cookies
    put_in_place(draft, file)
