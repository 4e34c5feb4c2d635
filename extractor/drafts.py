"""Writes a task's files so that it may run twice: its first files may be in use by then."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from lexema.corpus import tables


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` once it is whole."""
    draft = path.with_stem(token_hex(8))
    yield draft
    draft.replace(path)


def save_whole(table: object, path: Path) -> Path:
    with drafting(path) as draft:
        tables.save(table, draft)
    return path
