"""Reads what the stages built."""

from dataclasses import dataclass
from functools import cached_property
from mmap import mmap
from pathlib import Path
from typing import Any

from lexema.corpus.segments.copies import Copies
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import Segment
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.tables import Table
from lexema.corpus.text.language import Language, load_language
from lexema.derived.cache import Cache, Manifest, table_suffix


@dataclass(frozen=True)
class LiveDocuments:
    """Which of the segments' documents are in the collection, and in what order."""

    stamp: Array  # by document of the segments: see CatalogueEntry
    document_rank: Array  # by document of the segments: its place in the collection, or DEAD
    rank: Array  # by passage: see Corpus


class Outputs:
    """The tables and notes of a manifest's stages. A table is opened when it is first used."""

    def __init__(self, cache: Cache, manifest: Manifest) -> None:
        self.cache, self.manifest = cache, manifest
        self.corpora: dict[tuple[str, Language], Corpus] = {}  # those opened, which may be shared
        self._mapped: dict[str, mmap] = {}
        self._tables: dict[str, Any] = {}

    def notes(self, stage: str) -> dict[str, Any]:
        return self.manifest.stages[stage].notes

    def table(self, stage: str, kind: type[Table]) -> Table:
        [file] = self.files(stage, kind)
        return self._open(file, kind)

    def by_segment(self, stage: str, kind: type[Table]) -> list[Table | None]:
        """Return each segment's table, or None where the stage has not made one yet."""
        files = {segment_of(file): file for file in self.files(stage, kind)}
        return [self._open(files[n], kind) if n in files else None for n in self.segment_names]

    def files(self, stage: str, kind: type) -> list[str]:
        suffix = table_suffix(kind)
        return [file for file in self.manifest.stages[stage].files if file.endswith(suffix)]

    def has_same(self, other: "Outputs", *stages: str) -> bool:
        """Return whether both have the very same output of these stages."""
        return all(self.manifest.stages[n] == other.manifest.stages.get(n) for n in stages)

    @property
    def segment_names(self) -> list[str]:
        return list(map(segment_of, self.files("segments", Segment)))

    @cached_property
    def language(self) -> Language:
        inferred = self.notes("language") if "language" in self.manifest.stages else {}
        return load_language(self.manifest.lang).knowing(inferred)

    @cached_property
    def documents(self) -> LiveDocuments:
        return self.table("segments", LiveDocuments)

    @cached_property
    def corpus(self) -> Corpus:
        key = self.manifest.stages["segments"].identity, self.language
        if key not in self.corpora:
            self.corpora[key] = self._open_corpus()
        return self.corpora[key]

    def _open_corpus(self) -> Corpus:
        files = self.files("segments", Segment)
        segments = [self._open(file, Segment) for file in files]
        paths = [self.cache.folder / file for file in files]
        copies = self.table("segments", Copies)
        return Corpus(self.language, segments, self.documents.rank, paths, copies)

    def _open(self, file: str, kind: type[Table]) -> Table:
        if file not in self._tables:
            mapped = self._mapped.get(file) or tables.map_file(self.cache.folder / file)
            self._tables.setdefault(file, tables.read(kind, mapped))
        table: Table = self._tables[file]
        return table


def is_share(file: str) -> bool:
    """Return whether a file is one segment's share of a stage's table, which only builds read."""
    return file.startswith("tables/") and "_" in file


def segment_of(file: str) -> str:
    """Return the segment that a file is for. Whoosh's `MAIN_SEGMENT.pst` is named like tables."""
    return Path(file).name.split(".")[0].split("_")[-1]
