"""Documents that were handed over, not found in a folder. The store has their only copy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from lexema.corpus.catalogue import Entry, erase_documents, file_entries, file_problems, set_removed
from lexema.corpus.documents import Document, Problem
from lexema.corpus.erasures import record_erasures
from lexema.corpus.errors import InputError, UsageError
from lexema.corpus.readers import clean, txt
from lexema.corpus.readers.batches import read_alone
from lexema.corpus.readers.columns import USUAL
from lexema.corpus.readers.files import File, Item, format_of, problems_of, read_files
from lexema.corpus.readers.records import Record
from lexema.corpus.sources import UPLOADS
from lexema.corpus.staging import Staging
from lexema.corpus.store import Store

MAX_NAME_CHARACTERS = 255


class NameTakenError(UsageError):
    """An earlier upload has the same name."""


@dataclass(frozen=True)
class Upload:
    name: str
    items: list[Item]


def tidy_name(name: str) -> str:
    return " ".join(clean(name).split())


def read_upload(name: str, content: bytes | str) -> Upload:
    """Bytes are read by the suffix of `name`. A string is plain text, with `name` as its title."""
    name = tidy_name(name)
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise UsageError(f"A text needs a name of 1 to {MAX_NAME_CHARACTERS} characters.")
    if isinstance(content, str):
        if not (text := txt.tidy(content)):
            raise InputError(f"{name}: there is no text.")
        return Upload(name, [Record(Document(name, text, name), name)])
    with TemporaryDirectory(prefix="lexema-") as scratch:
        (path := Path(scratch, "upload")).write_bytes(content)
        file = File(name, str(path), len(content), "")
        # PDFium is not safe in threads, and its crash would take a server down with it.
        is_risky = format_of(name) in ("pdf", "zip")
        items = read_alone(file, USUAL) if is_risky else read_files([file], USUAL)[0]
    if not any(isinstance(item, Record) for item in items):
        raise _nothing_read(problems_of(_placed(items, file)))
    return Upload(name, _placed(items, file))


def _placed(items: list[Item], file: File) -> list[Item]:
    """With the upload's name in place of its temporary path."""
    places = (item.place.replace(file.place, file.name) for item in items)
    return [
        item._replace(place=place) if isinstance(item, Record) else replace(item, place=place)
        for item, place in zip(items, places, strict=True)
    ]


def save_upload(
    store: Store, upload: Upload, overwrite: bool
) -> tuple[list[str], list[Problem], list[str]]:
    """The ids that its documents have in the collection, what was left out, and the ids erased."""
    name = upload.name
    with Staging(store) as staging, store.transaction():
        store.run(
            "INSERT OR IGNORE INTO sources (name, path, relative_path) VALUES (?, x'', x'')",
            UPLOADS,
        )
        earlier = file_entries(store, UPLOADS, name)
        if earlier and not overwrite:
            raise NameTakenError(
                f"{name}: a text of this name was added before. Rename it, or ask to replace it."
            )
        record_erasures(store, [each.id for each in earlier])
        problems = staging.add_file(UPLOADS, File(name, name, 0, ""), upload.items)
        staging.save()
        entries = file_entries(store, UPLOADS, name)
        set_removed(store, ids := [each.id for each in entries], False)
        kept = {each.own_id for each in entries}
        return ids, problems, [each.id for each in earlier if each.own_id not in kept]


def erase_uploads(store: Store, entries: Sequence[Entry]) -> None:
    """The caller holds the write lock, since a build may be reading these rows."""
    with store.transaction():
        record_erasures(store, [each.id for each in entries])
        erase_documents(store, entries)


def upload_problems(store: Store) -> list[Problem]:
    return file_problems(store, UPLOADS)


def _nothing_read(problems: list[Problem]) -> InputError:
    return InputError("\n".join(map(str, problems[:5])))
