"""The folders and files that a collection is read from."""

import json
import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from glob import glob
from pathlib import Path, PureWindowsPath

from lexema.corpus.errors import InputError, UsageError
from lexema.corpus.messages import _
from lexema.corpus.readers.formats import is_hidden
from lexema.corpus.readers.records.columns import USUAL, Columns
from lexema.corpus.store.database import Store
from lexema.corpus.text.cleaning import clean

StrPath = str | os.PathLike[str]
UPLOADS = "uploads"  # the source with no folder, which no scan sees


@dataclass(frozen=True)
class Source:
    name: str
    path: Path
    columns: Columns = USUAL
    last_path: Path | None = None  # where it was last read, if that was elsewhere
    refused_path: Path | None = None  # beside the collection: has its name, but other documents


def existing_paths(paths: Iterable[StrPath] | StrPath) -> list[Path]:
    """Resolve paths, and expand `~`, `*` and `?`, which Windows leaves to programs."""
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if "" in listed:  # usually an unset shell variable, which Path would take for "."
        raise UsageError(_("A path is empty. For the current folder, write a dot."))
    return [found.resolve() for each in listed for found in _matches(Path(each))]


def name_sources(paths: Iterable[Path], known: Iterable[Source] = ()) -> list[Source]:
    """Return a source for each path that none covers, named by as little of it as is unique."""
    sources = list(known)
    first_new = len(sources)
    for path in sorted(paths):
        if not any(_covers(source.path, path) for source in sources):
            names = (clean("/".join(path.parts[-n:])) for n in range(1, len(path.parts) + 1))
            taken = {UPLOADS, *(source.name for source in sources)}
            sources.append(Source(next((n for n in names if n not in taken), str(path)), path))
    return sources[first_new:]


def read_sources(store: Store) -> list[Source]:
    """Return the sources. Each is first sought beside the collection, so both can move."""
    sources = []
    rows = store.run(
        "SELECT name, path, relative_path, columns, read_with, refused_path FROM sources"
        " WHERE path != x'' ORDER BY name"
    )
    for name, path, relative, columns, read_with, refused in rows:
        stored = Path(os.fsdecode(path))
        beside = (store.path.parent / os.fsdecode(relative)).resolve()
        source = Source(name, beside if beside.exists() else stored, Columns(**json.loads(columns)))
        if refused == os.fsencode(source.path) and stored.exists():
            source = replace(source, path=stored, refused_path=source.path)
        last = Path(json.loads(read_with)[-1]) if read_with else source.path
        sources.append(replace(source, last_path=last) if last != source.path else source)
    return sources


def choose_sources(known: list[Source], paths: list[Path], prune: bool) -> list[Source]:
    """Return the known sources and those of `paths`, sorted by name.

    With `prune`, a path is accepted as its source's new place, whatever documents it holds.
    """
    sources = []
    for source in known:
        path = source.refused_path or source.path
        is_accepted = prune and path in paths
        sources.append(Source(source.name, path, source.columns) if is_accepted else source)
    sources += name_sources(paths, sources)
    return sorted(sources, key=lambda source: source.name)


def save_source(store: Store, source: Source, read_with: str, was_found: bool) -> None:
    """Save a source. `read_with` is a JSON list of what reading depends on, the path last."""
    path, relative = _stored_paths(source.path, store.path.parent)
    insert = "INSERT OR IGNORE INTO sources (name, path, relative_path) VALUES (?, ?, ?)"
    store.run(insert, source.name, path, relative)
    refused = os.fsencode(source.refused_path) if source.refused_path else None
    store.run(
        "UPDATE sources SET columns = ?, read_with = ?, refused_path = ? WHERE name = ?",
        *(json.dumps(source.columns._asdict()), read_with, refused, source.name),
    )
    if was_found:
        store.run("UPDATE sources SET path = ? WHERE name = ?", path, source.name)


def pin_sources(store: Store, sources: Iterable[Source]) -> None:
    """Store where the sources are now, for a copy of the store that is going elsewhere."""
    rows = [(os.fsencode(source.path), source.name) for source in sources]
    store.run_many("UPDATE sources SET path = ? WHERE name = ?", rows)


def relocate_sources(store: Store, folder: Path) -> None:
    """Update the paths in a store that comes to `folder`. A missing source may lie beside it."""
    rows = store.run("SELECT name, path, relative_path FROM sources WHERE path != x''")
    for name, *paths in rows:
        path, relative = (Path(os.fsdecode(each)) for each in paths)
        beside = (folder / relative).resolve()
        # The store may come from another system, and this class splits at either kind of slash.
        is_namesake = PureWindowsPath(beside).name == PureWindowsPath(path).name
        has_moved = is_namesake and beside.exists() and not path.exists()
        places = _stored_paths(beside if has_moved else path, folder)
        store.run("UPDATE sources SET path = ?, relative_path = ? WHERE name = ?", *places, name)


def name_columns(source: Source, paths: Collection[Path], names: Mapping[str, str]) -> Source:
    """Give a source column names if it covers one of `paths`, or if there are no paths."""
    if paths and not any(_covers(source.path, path) for path in paths):
        return source
    return replace(source, columns=with_names(source.columns, names))


def with_names(columns: Columns, names: Mapping[str, str]) -> Columns:
    if unknown := sorted(names.keys() - set(Columns._fields)):
        raise UsageError(f"A column's role is text, title, id or date, not {unknown[0]!r}.")
    return columns._replace(**{role: clean(name) for role, name in names.items()})


def _matches(given: Path) -> list[Path]:
    if (path := given.expanduser()).exists():
        return [path]
    # Brackets are common in the names of files, and are no wildcard on Windows.
    pattern = str(path).replace("[", "[[]")
    found = [Path(each) for each in sorted(glob(pattern, recursive=True))]  # noqa: PTH207
    if not (visible := [each for each in found if not is_hidden(each.name)]):
        raise InputError(_("%(path)s: no such file or folder.", path=clean(str(given))))
    return visible


def _stored_paths(path: Path, collection: Path) -> tuple[bytes, bytes]:
    """Return a source's path as it is stored: absolute, and from the collection's folder."""
    folder = collection.resolve()
    relative = os.path.relpath(path, folder) if path.anchor == folder.anchor else path
    return os.fsencode(path), os.fsencode(Path(relative).as_posix())  # any system reads slashes


def _covers(source: Path, path: Path) -> bool:
    return path.is_relative_to(source) and not any(map(is_hidden, path.relative_to(source).parts))
