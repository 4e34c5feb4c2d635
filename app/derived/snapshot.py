"""One published state of a collection, open for reading."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from lexema.classifier.terms.glossary import Glossary
from lexema.classifier.terms.thesaurus import Thesaurus
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import Segment
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.disk import file_stamp
from lexema.corpus.support.tables import Table
from lexema.corpus.text.language import load_language
from lexema.derived.cache import Cache, Manifest
from lexema.extractor.candidates import Candidates
from lexema.indexer.bulk.index_reader import IndexReader
from lexema.indexer.bulk.term_vectors import TermVectors
from lexema.search.query.act_names import Aliases
from lexema.search.state.searchable import Searchable

if TYPE_CHECKING:
    from lexema.classifier.features.evidence import Evidence
    from lexema.classifier.scoring.base_ranking import Ranking

_UNMAPPED = ".col", ".toc"  # only stock Whoosh reads these


@dataclass(frozen=True)
class LiveDocuments:
    """Which of the segments' documents are in the collection, and in what order."""

    stamp: Array  # by document of the segments: see catalogue.Entry
    document_rank: Array  # by document of the segments
    rank: Array  # by passage: see Library


class Snapshot:
    """Every file is mapped at once, so the state stays whole while a writer replaces it."""

    def __init__(self, cache: Cache, manifest: Manifest, last: "Snapshot | None" = None) -> None:
        self.manifest, self._cache = manifest, cache
        paths = (cache.folder / name for name in manifest.files)
        self._mapped = {p: tables.map_file(p) for p in paths if p.parent == cache.tables}
        self._stamps = [
            (str(cache.folder / name), tuple(seal[:-1]))
            for name, seal in manifest.files.items()
            if not name.endswith(_UNMAPPED)
        ]
        load = self._load
        self.layout = load(LiveDocuments, manifest.layout)
        # A decision leaves the text alone, so what searches have worked out about it still holds.
        same = last if last and _has_same_text(last.manifest, manifest) else None
        self.corpus: Corpus = same.corpus if same else self._open_corpus()
        self.candidates = load(Candidates, manifest.analysis)
        if same:
            words = same.searchable.word_index
        else:
            words = IndexReader(cache.words, manifest.segments, self.corpus)
        self.searchable: Searchable = Searchable(
            self.corpus,
            words,
            IndexReader(cache.terms, manifest.term_segments, self.corpus),
            load(Glossary, manifest.glossary),
            load(TermVectors, manifest.glossary),
            self.candidates,
            Aliases(self.corpus, words, manifest.aliases),
            load(Thesaurus, manifest.thesaurus),
        )
        if same:
            self.searchable.take_over_text(same.searchable)

    def is_untouched(self) -> bool:
        """Reading a mapped file that has been cut short would kill the process."""
        return all(file_stamp(path) == stamp for path, stamp in self._stamps)

    def _open_corpus(self) -> Corpus:
        manifest = self.manifest
        files = [self._cache.table(name, Segment) for name in manifest.segments]
        segments = [self._load(Segment, name) for name in manifest.segments]
        language = load_language(manifest.lang).knowing(manifest.function_words)
        return Corpus(language, segments, self.layout.rank, files)

    # A search needs none of the classifier's tables, nor the time that importing their code takes.

    @cached_property
    def ranking(self) -> "Ranking":
        return self._ranking(self.manifest.ranking)

    @cached_property
    def base_ranking(self) -> "Ranking":
        return self._ranking(self.manifest.analysis)

    @property
    def evidence(self) -> "Evidence":
        from lexema.classifier.features.contexts import Contexts
        from lexema.classifier.features.evidence import Evidence
        from lexema.classifier.features.lexicon import WordFeatures

        features = self._load(WordFeatures, self.manifest.analysis)
        contexts = self._load(Contexts, self.manifest.analysis)
        return Evidence(self.candidates, self.corpus.language, features, contexts)

    def _ranking(self, name: str) -> "Ranking":
        from lexema.classifier.scoring.base_ranking import Ranking

        return self._load(Ranking, name)

    def _load(self, kind: type[Table], name: str) -> Table:
        return tables.read(kind, self._mapped[self._cache.table(name, kind)])


def _has_same_text(old: Manifest, new: Manifest) -> bool:
    """Also whether the files that the two share are untouched."""
    is_same = (old.layout, old.analysis) == (new.layout, new.analysis)
    return is_same and all(old.files.get(name, seal) == seal for name, seal in new.files.items())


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
