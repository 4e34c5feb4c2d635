"""Builds the next state of the cache from the store, reusing what it can of the last."""

import zlib
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from lexema.analysis import analyse
from lexema.cache import Cache, Manifest, new_name
from lexema.changes import begin_report
from lexema.classifier.features import Evidence
from lexema.classifier.learning import decided_phrases, relearn
from lexema.classifier.ranking import Ranking
from lexema.classifier.terms import standing_decisions
from lexema.classifier.thesaurus import Thesaurus
from lexema.classifier.validation import Validation
from lexema.corpus.act_names import alias_edits
from lexema.corpus.decisions import read_decisions, read_links
from lexema.corpus.language import DEFAULT_LANGUAGE, Language, load_language
from lexema.corpus.library import Library
from lexema.corpus.segment import Segment
from lexema.corpus.store import Store
from lexema.corpus.work import Pool, Progress, Workshop, open_workshop, threads
from lexema.extractor.candidates import Candidates
from lexema.extractor.function_words import with_function_words
from lexema.publishing import publish
from lexema.segments import plan_segments
from lexema.settings import read_settings
from lexema.snapshot import Snapshot
from lexema.staleness import decisions_checksum, has_extracted_terms

SEARCHABLE = "New text is searchable"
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
            manifest, library = last.manifest, last.library
            if has_extracted_terms(manifest, self.store):
                self.update_terms(last, learn=True)
                return
        else:
            begin_report(self.store, last)
            self.cache.prepare()
            with self._workshop(sum(entry.size for entry in plan.new)) as workshop:
                segments, layout = plan.carry_out(self.cache, language, workshop)
                manifest = last.manifest if last else Manifest(language.code)
                manifest = replace(manifest, segments=list(segments), layout=new_name())
                rank = self.cache.keep(manifest.layout, layout).rank
                files = [self.cache.table(name, Segment) for name in segments]
                library = Library(language, list(segments.values()), rank, files)
                if last:
                    # One document can change terms that it does not hold, so extraction starts
                    # again below. Meanwhile the new text is searched with the terms known so far.
                    manifest = publish(
                        self.cache, manifest, library, last.searchable.glossary, workshop, last
                    )
                    last = Snapshot(self.cache, manifest)
                    self.progress(SEARCHABLE, 1, 1)
        with self._workshop(plan.size) as workshop:
            self._refresh(
                replace(manifest, syntax_model=model),
                replace(library, language=language),
                workshop,
                last,
            )

    def update_terms(self, last: Snapshot, learn: bool = False) -> None:
        """Make the term index reflect the decisions, with no new analysis.

        With `learn`, the other candidates are ranked again in their light.
        """
        manifest, ranking, checksum = last.manifest, last.ranking, decisions_checksum(self.store)
        if learn and manifest.learned != checksum:
            manifest, ranking = self._learn(manifest, last.evidence, last.unaided_ranking)
        elif manifest.applied == checksum:
            return
        with open_workshop(0, self.progress, self.cache.folder, threads) as workshop:
            self._validate(manifest, last.library, last.candidates, ranking, workshop, last)

    def _workshop(self, characters: int) -> AbstractContextManager[Workshop]:
        return open_workshop(characters, self.progress, self.cache.folder, self.cluster)

    def _refresh(
        self, manifest: Manifest, library: Library, workshop: Workshop, last: Snapshot | None
    ) -> None:
        """Extract, rank and index the terms, from the stored token ids."""
        library = with_function_words(library, workshop)
        manifest = replace(manifest, function_words=library.language.inferred)
        manifest, evidence, unaided = analyse(self.cache, manifest, library, workshop)
        manifest, ranking = self._learn(manifest, evidence, unaided)
        self._validate(manifest, library, evidence.candidates, ranking, workshop, last)

    def _learn(
        self, manifest: Manifest, evidence: Evidence, unaided: Ranking
    ) -> tuple[Manifest, Ranking]:
        manifest = replace(manifest, ranking=new_name(), learned=decisions_checksum(self.store))
        decisions = standing_decisions(read_decisions(self.store), evidence.language)
        learner = read_settings(self.store).learner
        ranking = relearn(evidence, unaided, decided_phrases(evidence, decisions), learner)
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
        library: Library,
        candidates: Candidates,
        ranking: Ranking,
        workshop: Workshop,
        last: Snapshot | None,
    ) -> None:
        """Lay the decisions over the ranking, and publish the result."""
        applied, aliases = decisions_checksum(self.store), alias_edits(self.store, library.language)
        decisions = standing_decisions(read_decisions(self.store), library.language)
        accepted_only = read_settings(self.store).accepted_only
        earlier = last.searchable.glossary if last and last.ranking is ranking else None
        glossary = Validation(candidates, ranking, decisions).glossary(accepted_only, earlier)
        manifest = replace(self._link(manifest, library.language), applied=applied, aliases=aliases)
        publish(self.cache, manifest, library, glossary, workshop, last)
