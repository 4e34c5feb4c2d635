"""The folder of what can be rebuilt. Its files never change; a manifest names the current ones."""

import json
import os
import secrets
import shutil
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path

CACHE_NAME = "lexema-cache"


@cache
def code_fingerprint() -> int:
    """Changes with any code or data that shapes the cache, so an upgrade never misreads it."""
    folders = [Path(import_module(f"lexema.{each}").__path__[0]) for each in _SHAPING_PACKAGES]
    files = (path for folder in folders for kind in _SHAPING_FILES for path in folder.glob(kind))
    return sum(zlib.crc32(path.read_bytes()) for path in files)


_SHAPING_PACKAGES = ("corpus", "extractor", "classifier", "indexer")
_SHAPING_FILES = ("*.py", "*/*.toml", "*/*.json")


@dataclass(frozen=True)
class Manifest:
    """One whole state of the cache. Names stand for files: see `Cache.table`."""

    lang: str
    segments: list[str] = field(default_factory=list)  # in the word index too
    layout: str = ""
    analysis: str = ""  # the candidates, their words' features and contexts, the unaided ranking
    ranking: str = ""  # after learning
    learned: int = 0  # a checksum of the decisions and settings that the ranking reflects
    glossary: str = ""
    term_segments: list[str] = field(default_factory=list)
    applied: int = 0  # the same, for the glossary
    function_words: dict[str, int] = field(default_factory=dict)  # if they were inferred
    aliases: dict[str, list[str]] = field(default_factory=dict)  # see search.aliases
    syntax_model: str = ""  # the parser that gave the contexts, if any
    sizes: dict[str, int] = field(default_factory=dict)  # of every file, to notice damage
    fingerprint: int = field(default_factory=code_fingerprint)

    @property
    def names(self) -> set[str]:
        tables = self.layout, self.analysis, self.ranking, self.glossary
        return {*tables, *self.segments, *self.term_segments}


def new_name() -> str:
    return secrets.token_hex(8)


class Cache:
    def __init__(self, collection: Path) -> None:
        self.folder = collection / CACHE_NAME
        self.tables = self.folder / "tables"
        self.words = self.folder / "words"
        self.terms = self.folder / "terms"
        self._manifest = self.folder / "manifest.json"

    def table(self, name: str, kind: type) -> Path:
        return self.tables / f"{name}.{kind.__name__.lower()}"

    def version(self) -> bytes:
        """Differs from one published state to the next."""
        try:
            return self._manifest.read_bytes()
        except OSError:
            return b""

    def read_manifest(self) -> Manifest | None:
        """The published state; None if it is missing, damaged or another version's."""
        try:
            manifest = Manifest(**json.loads(self.version()))
            is_whole = all((self.folder / n).stat().st_size == s for n, s in manifest.sizes.items())
        except (OSError, ValueError, TypeError):
            return None
        return manifest if is_whole and manifest.fingerprint == code_fingerprint() else None

    def prepare(self) -> None:
        for folder in self.tables, self.words, self.terms:
            folder.mkdir(parents=True, exist_ok=True)

    def publish(self, manifest: Manifest, contents: Iterable[Path]) -> None:
        """Switch readers to a new state in one step, then delete what it does not use.

        `contents` are the Whoosh indexes' tables of contents.
        """
        names = manifest.names
        everything = [
            path for each in (self.tables, self.words, self.terms) for path in each.iterdir()
        ]
        used = {*contents, *(p for p in everything if p.name.split(".")[0].split("_")[-1] in names)}
        sizes = {path.relative_to(self.folder).as_posix(): path.stat().st_size for path in used}
        draft = self._manifest.with_suffix(".draft")
        draft.write_text(json.dumps(asdict(replace(manifest, sizes=sizes))))
        for path in [*(self.folder / name for name in sizes.keys() - manifest.sizes.keys()), draft]:
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        draft.replace(self._manifest)
        for path in set(everything) - used:
            # Windows refuses while a reader has the file open; the next publication tries again.
            with suppress(OSError):
                path.unlink()
        for abandoned in self.folder.glob("scratch-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
