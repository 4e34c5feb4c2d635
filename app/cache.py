"""The folder of what can be rebuilt. Its files never change; a manifest names the current ones."""

import json
import secrets
import shutil
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path

from lexema.corpus import tables
from lexema.corpus.disk import put_in_place, sync
from lexema.corpus.tables import Table

CACHE_NAME = "lexema-cache"


@cache
def code_fingerprint() -> int:
    """Changes with any code or data that shapes the cache, so an upgrade never misreads it."""
    folders = [Path(import_module(f"lexema.{each}").__path__[0]) for each in _SHAPING_PACKAGES]
    files = (path for folder in folders for kind in _SHAPING_FILES for path in folder.glob(kind))
    return sum(zlib.crc32(path.read_bytes()) for path in files)


_SHAPING_PACKAGES = ("corpus", "extractor", "classifier", "indexer")
_SHAPING_FILES = ("*.py", "*/*.toml", "*/*.json")


Seal = tuple[int, int, int]
"""What shows that a file is as it was written: its size, time of change and checksum."""


@dataclass(frozen=True)
class Manifest:
    """One whole state of the cache. Names stand for files: see `Cache.table`."""

    lang: str
    segments: list[str] = field(default_factory=list)  # in the word index too
    layout: str = ""
    analysis: str = ""  # the candidates, their words' features and contexts, the unaided ranking
    analysed: str = ""  # the layout that the analysis is of; an earlier one while it is redone
    warnings: list[str] = field(default_factory=list)  # on the documents' language
    ranking: str = ""  # after learning
    learned: int = 0  # a checksum of the decisions and settings that the ranking reflects
    glossary: str = ""
    term_segments: list[str] = field(default_factory=list)
    applied: int = 0  # the same, for the glossary
    function_words: dict[str, int] = field(default_factory=dict)  # if they were inferred
    aliases: dict[str, list[str]] = field(default_factory=dict)  # see search.aliases
    thesaurus: str = ""
    linked: int = 0  # a checksum of the links that the thesaurus reflects
    syntax_model: str = ""  # the parser that gave the contexts, if any
    files: dict[str, Seal] = field(default_factory=dict)
    fingerprint: int = field(default_factory=code_fingerprint)

    @property
    def names(self) -> set[str]:
        single = self.layout, self.analysis, self.ranking, self.glossary, self.thesaurus
        return {*single, *self.segments, *self.term_segments}


def new_name() -> str:
    return secrets.token_hex(8)


def _encoded(manifest: Manifest) -> bytes:
    return json.dumps(vars(manifest)).encode()


class Cache:
    def __init__(self, collection: Path) -> None:
        # It may be a link to a folder that a cluster's workers know only by its real path.
        self.folder = (collection / CACHE_NAME).resolve()
        self.tables = self.folder / "tables"
        self.words = self.folder / "words"
        self.terms = self.folder / "terms"
        self._manifest = self.folder / "manifest.json"

    def table(self, name: str, kind: type) -> Path:
        return self.tables / f"{name}.{kind.__name__.lower()}"

    def version(self) -> bytes:
        """Differs from one published state to the next."""
        try:
            with self._manifest.open("rb", buffering=0) as file:  # each search asks
                return file.readall()
        except OSError:
            return b""

    def read_manifest(self) -> Manifest | None:
        """The published state; None if it is missing, damaged or another version's."""
        try:
            manifest = Manifest(**json.loads(self.version()))
            if manifest.fingerprint != code_fingerprint():
                return None
            seals = {name: self._seal(name, seal) for name, seal in manifest.files.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return None
        is_whole = all(seal[2] == manifest.files[name][2] for name, seal in seals.items())
        return replace(manifest, files=seals) if is_whole else None

    def prepare(self) -> None:
        for folder in self.tables, self.words, self.terms:
            folder.mkdir(parents=True, exist_ok=True)

    def keep(self, name: str, table: Table) -> Table:
        """Save a table, and give its mapped copy."""
        return tables.load(type(table), tables.save(table, self.table(name, type(table))))

    def seal(self, manifest: Manifest, contents: Iterable[Path] = ()) -> Manifest:
        """The manifest with the seals of all its files, which are now safe on the disk.

        `contents` are the Whoosh indexes' tables of contents.
        """
        names = manifest.names
        used = [
            name
            for name in self._files()
            if name.split(".")[0].replace("/", "_").split("_")[-1] in names
        ]
        used += [path.relative_to(self.folder).as_posix() for path in contents]
        for name in used:
            if name not in manifest.files:
                sync(self.folder / name)
        return replace(manifest, files={n: self._seal(n, manifest.files.get(n)) for n in used})

    def publish(self, manifest: Manifest, contents: Iterable[Path]) -> Manifest:
        """Switch readers to a new state in one step, then delete what it does not use."""
        manifest = self.seal(manifest, contents)
        self._write(manifest)
        self._sweep(manifest)
        return manifest

    def tidy(self) -> bool:
        """For the writer: clear what a failed run left, and say if the published state is whole."""
        manifest = self.read_manifest()
        self._sweep(manifest)
        if manifest and _encoded(manifest) != self.version():
            self._write(manifest)  # copied files get new seals, or each reader would read them all
        return manifest is not None

    def _write(self, manifest: Manifest) -> None:
        draft = self._manifest.with_suffix(".draft")
        draft.write_bytes(_encoded(manifest))
        put_in_place(draft, self._manifest)

    def _sweep(self, manifest: Manifest | None) -> None:
        """Delete all that this state does not use."""
        for name in set(self._files()).difference(manifest.files if manifest else ()):
            # Windows refuses while a reader has the file open; the next sweep tries again.
            with suppress(OSError):
                (self.folder / name).unlink()
        for abandoned in self.folder.glob("scratch-*"):
            shutil.rmtree(abandoned, ignore_errors=True)

    def _files(self) -> list[str]:
        folders = (each for each in (self.tables, self.words, self.terms) if each.is_dir())
        return [f"{folder.name}/{path.name}" for folder in folders for path in folder.iterdir()]

    def _seal(self, name: str, known: Seal | None) -> Seal:
        """A file is read through only if it is new, or was touched, as by being copied."""
        path = self.folder / name
        status = path.stat()
        if known and (known[0], known[1]) == (status.st_size, status.st_mtime_ns):
            return known
        checksum = 0
        with path.open("rb") as file:
            while block := file.read(1 << 18):
                checksum = zlib.crc32(block, checksum)
        return status.st_size, status.st_mtime_ns, checksum
