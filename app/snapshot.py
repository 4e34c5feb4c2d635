"""One published state of a collection, open for reading."""

from dataclasses import dataclass
from typing import TypeVar

from lexema.cache import Cache, Manifest
from lexema.classifier.contexts import Contexts
from lexema.classifier.features import Evidence
from lexema.classifier.glossary import Glossary
from lexema.classifier.lexicon import WordFeatures
from lexema.classifier.ranking import Ranking
from lexema.classifier.thesaurus import Thesaurus
from lexema.corpus import tables
from lexema.corpus.arrays import Array
from lexema.corpus.language import load_language
from lexema.corpus.library import Library
from lexema.corpus.segment import Segment
from lexema.extractor.candidates import Candidates
from lexema.indexer.reader import IndexReader
from lexema.indexer.vectors import TermVectors
from lexema.search.aliases import Aliases
from lexema.search.state import Searchable

Table = TypeVar("Table")


@dataclass(frozen=True)
class Layout:
    """Which of the segments' documents are in the collection, and in what order."""

    stamp: Array  # by document of the segments: see catalogue.Entry
    document_rank: Array  # by document of the segments
    rank: Array  # by passage: see Library


class Snapshot:
    """Every file is mapped at once, so the state stays whole while a writer replaces it."""

    def __init__(self, cache: Cache, manifest: Manifest, last: "Snapshot | None" = None) -> None:
        def load(kind: type[Table], name: str) -> Table:
            return tables.load(kind, cache.table(name, kind))

        self.manifest = manifest
        self.layout = load(Layout, manifest.layout)
        files = [cache.table(name, Segment) for name in manifest.segments]
        segments = [tables.load(Segment, file) for file in files]
        language = load_language(manifest.lang).knowing(manifest.function_words)
        self.library = Library(language, segments, self.layout.rank, files)
        self.candidates = load(Candidates, manifest.analysis)
        self.word_features = load(WordFeatures, manifest.analysis)
        self.contexts = load(Contexts, manifest.analysis)
        self.unaided_ranking = load(Ranking, manifest.analysis)
        self.ranking = load(Ranking, manifest.ranking)
        words = IndexReader(cache.words, manifest.segments, self.library)
        self.searchable = Searchable(
            self.library,
            words,
            IndexReader(cache.terms, manifest.term_segments, self.library),
            load(Glossary, manifest.glossary),
            load(TermVectors, manifest.glossary),
            self.candidates,
            Aliases(self.library, words, manifest.aliases),
            load(Thesaurus, manifest.thesaurus),
        )
        # A decision leaves the text alone, so what searches have worked out about it still holds.
        if last and _text_version(last.manifest) == _text_version(manifest):
            self.library = last.library
            self.searchable = self.searchable.with_text_of(last.searchable)

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.candidates, self.library.language, self.word_features, self.contexts)


def _text_version(manifest: Manifest) -> tuple[str, str]:
    return manifest.layout, manifest.analysis


def open_snapshot(cache: Cache, last: Snapshot | None = None) -> Snapshot | None:
    """The published state; None if it has to be rebuilt."""
    while True:
        version, manifest = cache.version(), cache.read_manifest()
        try:
            if manifest:
                return Snapshot(cache, manifest, last)
        except Exception:  # Damaged files fail in every way that Whoosh's unpickling can.
            pass
        # A writer may have replaced the files in between.
        if cache.version() == version:
            return None
