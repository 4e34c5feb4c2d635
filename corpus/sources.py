"""The folders and files that a collection is read from."""

import os
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lexema.corpus.documents import Problem
from lexema.corpus.errors import InputError, UsageError
from lexema.corpus.readers import clean
from lexema.corpus.store import Store

StrPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Source:
    name: str
    path: Path

    def files(self, skipped: Collection[Path] = ()) -> Iterator[tuple[str, Path] | Problem]:
        """Each file's name within the source, and its path. Hidden and lock files are left out."""
        if self.path.is_dir():
            yield from _walk(self.path, "", {self.path, *skipped})
        elif self.path.exists():
            yield clean(self.path.name), self.path


def existing_paths(paths: Iterable[StrPath] | StrPath) -> list[Path]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if "" in listed:  # usually an unset shell variable, which Path would take for "."
        raise UsageError("A path is empty. For the current folder, write a dot.")
    given = [Path(each) for each in listed]
    for path in given:
        if not path.expanduser().exists():
            raise InputError(f"{clean(str(path))}: no such file or folder.")
    return [path.expanduser().resolve() for path in given]


def name_sources(paths: Iterable[Path], known: Iterable[Source] = ()) -> list[Source]:
    """A source for each path that no known source covers, named by as little of it as is unique."""
    sources = list(known)
    first_new = len(sources)
    for path in sorted(paths):
        if not any(_covers(source.path, path) for source in sources):
            names = (clean("/".join(path.parts[-n:])) for n in range(1, len(path.parts) + 1))
            taken = {source.name for source in sources}
            sources.append(Source(next((n for n in names if n not in taken), str(path)), path))
    return sources[first_new:]


def read_sources(store: Store) -> list[Source]:
    """Sources are looked for beside the collection first, so the two can move together."""
    sources = []
    for name, path, relative in store.run("SELECT * FROM sources ORDER BY name"):
        beside = (store.path.parent / os.fsdecode(relative)).resolve()
        sources.append(Source(name, beside if beside.exists() else Path(os.fsdecode(path))))
    return sources


def add_source(store: Store, source: Source) -> None:
    folder = store.path.parent.resolve()
    same_drive = source.path.anchor == folder.anchor
    relative = os.path.relpath(source.path, folder) if same_drive else source.path
    values = source.name, os.fsencode(source.path), os.fsencode(relative)
    store.run("INSERT INTO sources VALUES (?, ?, ?)", *values)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini")


def _covers(source: Path, path: Path) -> bool:
    return path.is_relative_to(source) and not any(map(_is_hidden, path.relative_to(source).parts))


def _walk(folder: Path, prefix: str, seen: set[Path]) -> Iterator[tuple[str, Path] | Problem]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield Problem(clean(str(folder)), f"cannot be read: {error.strerror}")
        return
    for entry in entries:
        path, name = Path(entry.path), prefix + clean(entry.name)
        if _is_hidden(entry.name) or path in seen:
            continue
        if path.is_file():
            yield name, path
        elif path.is_dir() and path.resolve() not in seen:
            seen.add(path.resolve())
            yield from _walk(path, name + "/", seen)
