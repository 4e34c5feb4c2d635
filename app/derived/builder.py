"""The last step of every change: write the term index, and switch readers to the new state.

Builds the next state of the cache from the store, reusing what it can of the last.
"""

import zlib
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import pairwise

from lexema.classifier.features.evidence import Evidence
from lexema.classifier.learners.relearn import decided_phrases, relearn
from lexema.classifier.scoring.base_ranking import Ranking
from lexema.classifier.terms.glossary import Glossary
from lexema.classifier.terms.term import standing_decisions
from lexema.classifier.terms.thesaurus import Thesaurus
from lexema.classifier.validation.statuses import Validation
from lexema.corpus.messages import _
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import Segment
from lexema.corpus.store.aliases import alias_edits
from lexema.corpus.store.database import Store
from lexema.corpus.store.decisions import read_decisions, read_links
from lexema.corpus.support import tables
from lexema.corpus.support.workers import Pool, Progress, Workers, open_workers, threads
from lexema.corpus.text.language import DEFAULT_LANGUAGE, Language, load_language
from lexema.derived.analysis import analyse
from lexema.derived.cache import Cache, Manifest, new_name
from lexema.derived.segment_plan import plan_segments
from lexema.derived.snapshot import Snapshot
from lexema.derived.staleness import decisions_checksum, has_extracted_terms
from lexema.extractor.candidates import Candidates
from lexema.extractor.stream.function_words import with_function_words
from lexema.indexer.bulk.term_index import PreviousIndex, TermSegment, write_terms
from lexema.indexer.codec.segment_files import stored_file, write_toc
from lexema.indexer.schema import TERMS, TEXT, term_schema, word_schema
from lexema.settings import read_settings
from lexema.workspace.changes import begin_report


def publish(
    cache: Cache,
    manifest: Manifest,
    corpus: Corpus,
    glossary: Glossary,
    workers: Workers,
    last: Snapshot | None,
) -> Manifest:
    targets = [
        TermSegment(file, stored_file(cache.words, name), cache.terms, new_name())
        for file, name in zip(corpus.files, manifest.segments, strict=True)
    ]
    earlier = _earlier(last) if last else None
    names, vectors = write_terms(glossary, corpus, targets, workers, earlier)
    manifest = replace(manifest, glossary=new_name(), term_segments=names)
    for table in glossary, vectors:
        tables.save(table, cache.table(manifest.glossary, type(table)))
    contents = [
        write_toc(cache.words, word_schema(manifest.lang), TEXT, manifest.segments, corpus),
        write_toc(cache.terms, term_schema(), TERMS, names, corpus),
    ]
    return cache.publish(manifest, contents)


def _earlier(last: Snapshot) -> PreviousIndex:
    manifest, searchable = last.manifest, last.searchable
    runs = pairwise(last.corpus.bounds.tolist())
    segments = {
        file: (name, searchable.vectors.postings(*run))
        for file, name, run in zip(last.corpus.files, manifest.term_segments, runs, strict=True)
    }
    return PreviousIndex(searchable.glossary, segments)


SEARCHABLE = _("New text is searchable")
"""The progress stage that ends when changed documents can be found, before terms are refreshed."""


@dataclass(frozen=True)
class Builder:
    """The caller holds the collection's write lock."""

    store: Store
    cache: Cache
    progress: Progress
    cluster: Pool | None = None

    def update(self, last: Snapshot | None) -> None:
        """Make the cache reflect the stored documents and decisions."""
        language = load_language(self.store.setting("lang", DEFAULT_LANGUAGE))
        if last and last.manifest.lang != language.code:
            last = None
        plan, model = plan_segments(self.store, last), read_settings(self.store).syntax_model
        if last and plan.is_current:
            manifest, corpus = last.manifest, last.corpus
            if has_extracted_terms(manifest, self.store):
                self.update_terms(last, learn=True)
                return
        else:
            begin_report(self.store, last)
            self.cache.prepare()
            with self._workers(sum(entry.size for entry in plan.new)) as workers:
                segments, layout = plan.carry_out(self.cache, language, workers)
                manifest = last.manifest if last else Manifest(language.code)
                manifest = replace(manifest, segments=list(segments), layout=new_name())
                rank = self.cache.keep(manifest.layout, layout).rank
                files = [self.cache.table(name, Segment) for name in segments]
                corpus = Corpus(language, list(segments.values()), rank, files)
                if last:
                    # One document can change terms that it does not hold, so extraction starts
                    # again below. Meanwhile the new text is searched with the terms known so far.
                    manifest = publish(
                        self.cache, manifest, corpus, last.searchable.glossary, workers, last
                    )
                    last = Snapshot(self.cache, manifest)
                    self.progress(SEARCHABLE, 1, 1)
        with self._workers(plan.size) as workers:
            self._refresh(
                replace(manifest, syntax_model=model),
                replace(corpus, language=language),
                workers,
                last,
            )

    def update_terms(self, last: Snapshot, learn: bool = False) -> None:
        """Make the term index reflect the decisions, with no new analysis.

        With `learn`, the other candidates are ranked again in their light.
        """
        manifest, ranking, checksum = last.manifest, last.ranking, decisions_checksum(self.store)
        if learn and manifest.learned != checksum:
            manifest, ranking = self._learn(manifest, last.evidence, last.base_ranking)
        elif manifest.applied == checksum:
            return
        with open_workers(0, self.progress, self.cache.folder, threads) as workers:
            self._validate(manifest, last.corpus, last.candidates, ranking, workers, last)

    def _workers(self, characters: int) -> AbstractContextManager[Workers]:
        return open_workers(characters, self.progress, self.cache.folder, self.cluster)

    def _refresh(
        self, manifest: Manifest, corpus: Corpus, workers: Workers, last: Snapshot | None
    ) -> None:
        """Extract, rank and index the terms, from the stored token ids."""
        corpus = with_function_words(corpus, workers)
        manifest = replace(manifest, function_words=corpus.language.inferred)
        manifest, evidence, base = analyse(self.cache, manifest, corpus, workers)
        manifest, ranking = self._learn(manifest, evidence, base)
        self._validate(manifest, corpus, evidence.candidates, ranking, workers, last)

    def _learn(
        self, manifest: Manifest, evidence: Evidence, base: Ranking
    ) -> tuple[Manifest, Ranking]:
        manifest = replace(manifest, ranking=new_name(), learned=decisions_checksum(self.store))
        decisions = standing_decisions(read_decisions(self.store), evidence.language)
        learner = read_settings(self.store).learner
        ranking = relearn(evidence, base, decided_phrases(evidence, decisions), learner)
        return manifest, self.cache.keep(manifest.ranking, ranking)

    def _link(self, manifest: Manifest, language: Language) -> Manifest:
        links = read_links(self.store)
        linked = zlib.crc32(repr((links, manifest.function_words)).encode())
        if manifest.linked != linked:
            manifest = replace(manifest, thesaurus=new_name(), linked=linked)
            self.cache.keep(manifest.thesaurus, Thesaurus.of(links, language))
        return manifest

    def _validate(
        self,
        manifest: Manifest,
        corpus: Corpus,
        candidates: Candidates,
        ranking: Ranking,
        workers: Workers,
        last: Snapshot | None,
    ) -> None:
        """Lay the decisions over the ranking, and publish the result."""
        applied, aliases = decisions_checksum(self.store), alias_edits(self.store, corpus.language)
        decisions = standing_decisions(read_decisions(self.store), corpus.language)
        accepted_only = read_settings(self.store).accepted_only
        earlier = last.searchable.glossary if last and last.ranking is ranking else None
        glossary = Validation(candidates, ranking, decisions).glossary(accepted_only, earlier)
        manifest = replace(self._link(manifest, corpus.language), applied=applied, aliases=aliases)
        publish(self.cache, manifest, corpus, glossary, workers, last)
