"""Documents that were handed over, not found in a folder. The store has their only copy."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from lexema.corpus.catalogue import Entry, find_holders, list_entries, repeated_id, save_documents
from lexema.corpus.documents import Document, Problem
from lexema.corpus.erasures import record_erasures
from lexema.corpus.errors import InputError, UsageError
from lexema.corpus.readers import clean, txt
from lexema.corpus.readers.batches import read_alone
from lexema.corpus.readers.columns import USUAL
from lexema.corpus.readers.files import File, format_of, read_files
from lexema.corpus.sources import UPLOADS
from lexema.corpus.store import Store

MAX_NAME_CHARACTERS = 255


class NameTakenError(UsageError):
    """An earlier upload has the same name."""


@dataclass(frozen=True)
class Upload:
    name: str
    documents: list[Document]
    problems: list[Problem]  # the records, or files of a zip, that were left out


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
        return Upload(name, [Document(name, text, name)], [])
    with TemporaryDirectory(prefix="lexema-") as scratch:
        (path := Path(scratch, "upload")).write_bytes(content)
        file = File(name, str(path), len(content), "")
        # PDFium is not safe in threads, and its crash would take a server down with it.
        is_risky = format_of(name) in ("pdf", "zip")
        items = read_alone(file, USUAL) if is_risky else read_files([file], USUAL)[0]
    documents = [item.document for item in items if not isinstance(item, Problem)]
    problems = [
        replace(item, place=item.place.replace(file.place, name))
        for item in items
        if isinstance(item, Problem)
    ]
    if not documents:
        raise _nothing_read(problems)
    return Upload(name, documents, problems)


def save_upload(
    store: Store, upload: Upload, overwrite: bool
) -> tuple[list[str], list[Problem], list[str]]:
    """The ids that its documents have in the collection, what was left out, and the ids erased."""
    name, problems = upload.name, list(upload.problems)
    with store.transaction():
        store.run(
            "INSERT OR IGNORE INTO sources (name, path, relative_path) VALUES (?, x'', x'')",
            UPLOADS,
        )
        earlier = "FROM documents WHERE source = ? AND file = ?"
        if not overwrite and store.run(f"SELECT 1 {earlier} LIMIT 1", UPLOADS, name):
            raise NameTakenError(
                f"{name}: a text of this name was added before. Rename it, or ask to replace it."
            )
        replaced = [id_ for (id_,) in store.run(f"SELECT id {earlier}", UPLOADS, name)]
        record_erasures(store, replaced)
        store.run(f"DELETE {earlier}", UPLOADS, name)
        stored = find_holders(store, UPLOADS, [each.id for each in upload.documents])
        kept: dict[str, Document] = {}
        for document in upload.documents:
            if document.id in stored or document.id in kept:
                holder = name if document.id in kept else stored[document.id].file
                problems.append(Problem(name, repeated_id(document.id, holder)))
            else:
                kept[document.id] = document
        if not kept:
            raise _nothing_read(problems)
        save_documents(store, UPLOADS, name, dict(enumerate(kept.values())), stored)
        keys = [(UPLOADS, id_) for id_ in kept]
        store.run_many("DELETE FROM removals WHERE source = ? AND id = ?", keys)
        noted = json.dumps(list(map(astuple, problems)))
        store.run("INSERT OR REPLACE INTO files VALUES (?, ?, '', ?)", UPLOADS, name, noted)
        entries = (each for each in list_entries(store) if each.source == UPLOADS)
        return (
            [each.id for each in entries if each.own_id in kept],
            problems,
            [each for each in replaced if each not in kept],
        )


def erase_uploads(store: Store, entries: Sequence[Entry]) -> None:
    """The caller holds the write lock, since a build may be reading these rows."""
    keys = [(UPLOADS, each.own_id) for each in entries]
    with store.transaction():
        record_erasures(store, [each.id for each in entries])
        for table in "documents", "removals", "revocations":
            store.run_many(f"DELETE FROM {table} WHERE source = ? AND id = ?", keys)
        store.run(
            "DELETE FROM files WHERE source = ?1"
            " AND name NOT IN (SELECT file FROM documents WHERE source = ?1)",
            UPLOADS,
        )


def upload_problems(store: Store) -> list[Problem]:
    rows = store.run("SELECT problems FROM files WHERE source = ? ORDER BY name", UPLOADS)
    return [Problem(*each) for (problems,) in rows for each in json.loads(problems)]


def _nothing_read(problems: list[Problem]) -> InputError:
    return InputError("\n".join(map(str, problems[:5])))
