"""One published state of a collection, open for reading."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from lexema.classifier.terms.glossary import Glossary
from lexema.classifier.terms.thesaurus import Thesaurus
from lexema.corpus.repeals.repeal_table import RepealTable
from lexema.corpus.support import tables
from lexema.derived.cache import Cache, Manifest
from lexema.derived.declarations import is_complete, usable_manifest
from lexema.derived.outputs import Outputs, is_share
from lexema.extractor.candidates import Candidates
from lexema.indexer.bulk.index_reader import IndexReader
from lexema.indexer.bulk.term_vectors import TermVectors
from lexema.search.state.searchable import Searchable, SemanticModels
from lexema.search.state.standing import Standing

if TYPE_CHECKING:
    from lexema.classifier.features.evidence import Evidence
    from lexema.classifier.scoring.base_ranking import Ranking
    from lexema.classifier.validation.defined_phrases import DefinedPhrases

_UNMAPPED = ".col", ".toc"  # only stock Whoosh reads these
_STAMP = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns")  # a FileStamp, but quicker


class Snapshot(Outputs):
    """The output of all stages. Its files are mapped at once, so it outlives their deletion."""

    def __init__(self, cache: Cache, manifest: Manifest, last: "Snapshot | None" = None) -> None:
        super().__init__(cache, manifest)
        read = (n for n in manifest.files if not (n.endswith(_UNMAPPED) or is_share(n)))
        paths = {name: cache.folder / name for name in read}
        self._mapped = {n: tables.map_file(p) for n, p in paths.items() if p.parent == cache.tables}
        self._paths = list(map(os.fsencode, paths.values()))
        self._stamps = [tuple(manifest.files[name][:-1]) for name in paths]
        # A decision leaves the text alone, so what searches have worked out about it still holds.
        same = last if last and self._has_same_text(last) else None
        if same:
            self.corpus, words = same.corpus, same.searchable.word_index
        else:
            words = IndexReader(cache.words, self.segment_names, self.corpus)
        self.candidates = self.table("analysis", Candidates)
        models = self.notes("semantic")
        self.searchable: Searchable = Searchable(
            self.corpus,
            words,
            IndexReader(cache.terms, self.notes("terms")["segments"], self.corpus),
            self.table("glossary", Glossary),
            self.table("terms", TermVectors),
            self.candidates,
            self.notes("aliases"),
            self.table("thesaurus", Thesaurus),
            self._opener("links"),
            self.table("repeals", RepealTable),
            self._opener("definitions"),
            self.table("standing", Standing),
            SemanticModels(cache.semantic, **models) if models else None,
        )
        if same:
            self.searchable.take_over_text(same.searchable)

    def is_untouched(self) -> bool:
        """Return whether no mapped file changed. Reading a truncated one would kill the process."""
        try:
            return list(map(_STAMP, map(os.stat, self._paths))) == self._stamps
        except OSError:
            return False

    # A search needs none of the classifier's tables, nor the time that importing their code takes.

    @property
    def ranking(self) -> "Ranking":
        from lexema.classifier.scoring.base_ranking import Ranking

        return self.table("ranking", Ranking)

    @property
    def defined_phrases(self) -> "DefinedPhrases":
        from lexema.classifier.validation.defined_phrases import DefinedPhrases

        return self.table("ranking", DefinedPhrases)

    @property
    def base_ranking(self) -> "Ranking":
        return self.table("analysis", type(self.ranking))

    @property
    def evidence(self) -> "Evidence":
        from lexema.derived.stages.ranking_stage import read_evidence

        return read_evidence(self)

    def _opener(self, stage: str) -> Callable[[type], Any]:
        """Return what opens a stage's tables. It must not keep this snapshot in a cycle."""
        outputs = Outputs(self.cache, self.manifest)
        outputs._mapped = self._mapped
        return partial(outputs.table, stage)

    def _has_same_text(self, last: "Snapshot") -> bool:
        """Return whether both have the same text and candidates, in files that are untouched."""
        seals, earlier = self.manifest.files.items(), last.manifest.files
        is_same = self.has_same(last, "segments", "language", "analysis")
        return is_same and all(earlier.get(name, seal) == seal for name, seal in seals)


def open_snapshot(cache: Cache, last: Snapshot | None = None) -> Snapshot | None:
    """Return the published state; None if any of it has to be rebuilt."""
    while True:
        version, manifest = cache.version(), usable_manifest(cache)
        # Damaged files fail in every way that Whoosh's unpickling can.
        with suppress(Exception):
            if manifest and is_complete(manifest):
                return Snapshot(cache, manifest, last)
        if cache.version() == version:  # else a writer replaced the files meanwhile
            return None
