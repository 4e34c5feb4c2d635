"""The folder of what can be rebuilt. Its files never change; a manifest names the current ones."""

import json
import os
import secrets
import shutil
import stat
import sys
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path

import whoosh
import xxhash

from lexema.corpus.support import tables
from lexema.corpus.support.disk import file_stamp, put_in_place, sync
from lexema.corpus.support.tables import Table

CACHE_NAME = "lexema-cache"


@cache
def code_fingerprint() -> int:
    """Changes with any code or data that shapes the cache, so an upgrade never misreads it."""
    folders = [Path(import_module(f"lexema.{each}").__path__[0]) for each in _SHAPING_PACKAGES]
    files = (path for folder in folders for kind in _SHAPING_FILES for path in folder.glob(kind))
    sources = map(Path.read_bytes, [*files, *Path(__file__).parent.glob("*.py")])
    # Whoosh pickles its own classes, and Python's Unicode tables say what a letter is.
    libraries = f"{whoosh.versionstring()} {unicodedata.unidata_version}".encode()
    return sum(map(xxhash.xxh3_64_intdigest, [*sources, libraries]))


_SHAPING_PACKAGES = ("corpus", "extractor", "classifier", "indexer")
_SHAPING_FILES = ("**/*.py", "*/*.toml", "*/*.json")


Seal = list[int]
"""What shows that a file is as it was written: its `FileStamp`, and then its checksum."""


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
    checksum = xxhash.xxh3_64_hexdigest(json.dumps(vars(manifest)).encode())
    return json.dumps({**vars(manifest), "checksum": checksum}).encode()


def _decoded(data: bytes) -> Manifest | None:
    """None if it is damaged, or another version's."""
    try:
        values = json.loads(data)
        del values["checksum"]
        manifest = Manifest(**values)
    except (ValueError, TypeError, KeyError):
        return None
    is_valid = manifest.fingerprint == code_fingerprint() and _encoded(manifest) == data
    return manifest if is_valid else None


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

    def read_manifest(self, thorough: bool = False) -> Manifest | None:
        """The published state; None if it is missing, damaged or another version's.

        Only the files that were touched since they were sealed are read through, or with
        `thorough` all, which also finds damage by the disk itself.
        """
        if not (manifest := _decoded(self.version())):
            return None
        # After a `chmod`, a reader who cannot renew the seals would read all files at each start.
        trusts_times = not os.access(self.folder, os.W_OK)
        try:
            seals = {
                name: self._seal(name, None if thorough else seal, trusts_times)
                for name, seal in manifest.files.items()
            }
        except OSError:
            return None
        is_whole = all(seal[-1] == manifest.files[name][-1] for name, seal in seals.items())
        return replace(manifest, files=seals) if is_whole else None

    def is_published(self, manifest: Manifest) -> bool:
        """Whether this is the manifest on the disk, with the same seals."""
        return _encoded(manifest) == self.version()

    def discard(self) -> None:
        """For the writer: have the cache rebuilt."""
        self._manifest.unlink(missing_ok=True)

    def restrict_to_readers_of(self, store: Path) -> None:
        """Close the cache, which holds the texts too, to others, and to a group that is not let
        into the store.
        """
        if sys.platform != "win32":
            self.folder.mkdir(exist_ok=True)
            group, mode = store.stat().st_mode & 0o060, stat.S_IMODE(self.folder.stat().st_mode)
            with suppress(PermissionError):  # only its owner may
                self.folder.chmod(mode & ~0o077 | group | (stat.S_IXGRP if group else 0))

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
        # A file keeps its first seal, so that damage done since is not taken for its content.
        seals = {name: manifest.files.get(name) or self._seal(name, None) for name in used}
        return replace(manifest, files=seals)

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
        if manifest and not self.is_published(manifest):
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

    def _seal(self, name: str, known: Seal | None, trusts_times: bool = False) -> Seal:
        """A file is read through only if it is new, or was touched, as by being copied."""
        path = self.folder / name
        stamp, compared = list(file_stamp(path) or ()), 2 if trusts_times else 3
        if known and known[:compared] == stamp[:compared]:
            return [*stamp, known[-1]]
        checksum = xxhash.xxh3_64()
        with path.open("rb") as file:
            while block := file.read(1 << 18):
                checksum.update(block)
        return [*stamp, checksum.intdigest()]
