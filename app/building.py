"""Builds a new state of the cache from the store, reusing what it can of the last."""

import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from lexema.cache import Cache, Manifest, new_name
from lexema.classifier.features import Evidence
from lexema.classifier.glossary import Glossary
from lexema.classifier.learning import decided_phrases, relearn
from lexema.classifier.ranking import Ranking, rank_candidates
from lexema.classifier.shallow import shallow_contexts
from lexema.classifier.syntax import parsed_contexts
from lexema.classifier.terms import standing_decisions
from lexema.classifier.validation import Validation
from lexema.corpus import tables
from lexema.corpus.act_names import alias_edits, read_aliases
from lexema.corpus.arrays import Array, bounds_of
from lexema.corpus.catalogue import Entry, list_entries, load_documents
from lexema.corpus.decisions import read_decisions
from lexema.corpus.language import DEFAULT_LANGUAGE, Language, load_language
from lexema.corpus.library import DEAD, Library, rank_passages
from lexema.corpus.segment import SEGMENT_CHARACTERS, Segment, build_segment, plan_batches
from lexema.corpus.store import Store
from lexema.corpus.work import Progress, Workshop, open_workshop
from lexema.extractor.candidates import Candidates, find_candidates, save_stream
from lexema.extractor.function_words import with_function_words
from lexema.extractor.stream import Stream
from lexema.indexer.files import stored_file, write_contents
from lexema.indexer.schema import TERMS, TEXT, term_schema, word_schema
from lexema.indexer.terms import TermSegment, TermVectors, write_terms
from lexema.indexer.words import write_words
from lexema.parsing import segment_parses
from lexema.settings import read_settings
from lexema.snapshot import Layout, Snapshot

MOST_DEAD = 0.25  # a segment with a greater share of deleted documents is rewritten
MOST_SMALL_SEGMENTS = 8


@dataclass(frozen=True)
class Builder:
    """The caller holds the collection's write lock."""

    store: Store
    cache: Cache
    progress: Progress

    def update(self, last: Snapshot | None) -> None:
        """Make the cache reflect the stored documents and decisions."""
        language = load_language(self.store.setting("lang", DEFAULT_LANGUAGE))
        entries = [entry for entry in list_entries(self.store) if not entry.removed]
        rank_of = {entry.stamp: rank for rank, entry in enumerate(entries)}
        if last and last.manifest.lang != language.code:
            last = None
        model = read_settings(self.store).syntax_model
        if last and last.manifest.syntax_model == model and _is_current(last.layout, rank_of):
            self.update_terms(last, learn=True)
            return

        self.cache.prepare()
        with open_workshop(
            sum(e.size for e in entries), self.progress, self.cache.folder
        ) as workshop:
            stamps = _reusable_segments(last, rank_of) if last else {}
            reused = {stamp for each in stamps.values() for stamp in each.tolist()}
            new = [
                entry for entry, stamp in zip(entries, rank_of, strict=True) if stamp not in reused
            ]
            stamps |= self._write_segments(new, language, workshop)
            manifest = Manifest(
                language.code, list(stamps), new_name(), new_name(), syntax_model=model
            )
            library = self._lay_out(manifest, list(stamps.values()), rank_of, language)
            library = with_function_words(library)
            manifest = replace(manifest, function_words=library.language.inferred)
            evidence = self._analyse(manifest, library, workshop)
            unaided = self._keep(manifest.analysis, rank_candidates(evidence))
            manifest, ranking = self._learn(manifest, evidence, unaided)
            self._publish(manifest, library, evidence.candidates, ranking, workshop)

    def update_terms(self, last: Snapshot, learn: bool = False) -> None:
        """Make the term index reflect the decisions, with no new analysis.

        With `learn`, the other candidates are ranked again in their light.
        """
        manifest, ranking, checksum = last.manifest, last.ranking, self._checksum()
        if learn and manifest.learned != checksum:
            manifest, ranking = self._learn(manifest, last.evidence, last.unaided_ranking)
        elif manifest.applied == checksum:
            return
        size = sum(len(segment.passage_text.utf8) for segment in last.library.segments)
        # Matching terms is about a tenth of the work that the workshop is sized by.
        with open_workshop(size // 10, self.progress, self.cache.folder) as workshop:
            self._publish(manifest, last.library, last.candidates, ranking, workshop)

    def _analyse(self, manifest: Manifest, library: Library, workshop: Workshop) -> Evidence:
        # Parsing comes first, so that a model that cannot be loaded is reported at once.
        parses = segment_parses(self.cache, manifest, library, workshop)
        stream_file = save_stream(library, workshop)
        candidates = self._keep(manifest.analysis, find_candidates(stream_file, workshop))
        evidence = Evidence(candidates, library.language)
        self._keep(manifest.analysis, evidence.words)
        contexts = (
            parsed_contexts(parses, library, candidates.words)
            if parses
            else shallow_contexts(tables.load(Stream, stream_file), evidence)
        )
        evidence.contexts = self._keep(manifest.analysis, contexts)
        return evidence

    def _learn(
        self, manifest: Manifest, evidence: Evidence, unaided: Ranking
    ) -> tuple[Manifest, Ranking]:
        manifest = replace(manifest, ranking=new_name(), learned=self._checksum())
        decisions = standing_decisions(read_decisions(self.store), evidence.language)
        learner = read_settings(self.store).learner
        ranking = relearn(evidence, unaided, decided_phrases(evidence, decisions), learner)
        return manifest, self._keep(manifest.ranking, ranking)

    def _keep(self, name: str, table: tables.Table) -> tables.Table:
        """Save a table, and swap it for its mapped copy."""
        return tables.load(type(table), tables.save(table, self.cache.table(name, type(table))))

    def _checksum(self) -> int:
        choices = read_decisions(self.store), read_settings(self.store), read_aliases(self.store)
        return zlib.crc32(repr(choices).encode())

    def _write_segments(
        self, entries: list[Entry], language: Language, workshop: Workshop
    ) -> dict[str, Array]:
        """By new segment: the stamps of its documents."""
        runs = plan_batches([entry.size for entry in entries], workshop.workers)
        batches = {new_name(): entries[run] for run in runs}
        tasks = [(self.store.path, self.cache, language, *batch) for batch in batches.items()]
        workshop.run("Indexing words", _write_segment, tasks)
        return {name: np.array([each.stamp for each in batch]) for name, batch in batches.items()}

    def _lay_out(
        self, manifest: Manifest, stamps: list[Array], rank_of: dict[int, int], language: Language
    ) -> Library:
        segments = [tables.load(Segment, self.cache.table(n, Segment)) for n in manifest.segments]
        stamp = np.concatenate([np.zeros(0, np.int64), *stamps])
        document_rank = _ranks(stamp, rank_of)
        layout = Layout(stamp, document_rank, rank_passages(segments, document_rank))
        return Library(language, segments, self._keep(manifest.layout, layout).rank)

    def _publish(
        self,
        manifest: Manifest,
        library: Library,
        candidates: Candidates,
        ranking: Ranking,
        workshop: Workshop,
    ) -> None:
        cache = self.cache
        manifest = replace(
            manifest,
            glossary=new_name(),
            term_segments=[new_name() for _ in manifest.segments],
            applied=self._checksum(),
            aliases=alias_edits(self.store, library.language),
        )
        decisions = standing_decisions(read_decisions(self.store), library.language)
        accepted_only = read_settings(self.store).accepted_only
        glossary = Validation(candidates, ranking, decisions).glossary(accepted_only)
        targets = [
            TermSegment(
                cache.table(words, Segment), stored_file(cache.words, words), cache.terms, name
            )
            for words, name in zip(manifest.segments, manifest.term_segments, strict=True)
        ]
        vectors = write_terms(glossary, library, targets, workshop)
        tables.save(glossary, cache.table(manifest.glossary, Glossary))
        tables.save(vectors, cache.table(manifest.glossary, TermVectors))
        contents = [
            write_contents(
                cache.words, word_schema(manifest.lang), TEXT, manifest.segments, library
            ),
            write_contents(cache.terms, term_schema(), TERMS, manifest.term_segments, library),
        ]
        cache.publish(manifest, contents)


def _write_segment(
    store_path: Path, cache: Cache, language: Language, name: str, entries: list[Entry]
) -> None:
    segment = build_segment(load_documents(store_path, entries), language)
    tables.save(segment, cache.table(name, Segment))
    write_words(cache.words, name, segment)


def _ranks(stamps: Array, rank_of: dict[int, int]) -> Array:
    return np.array([rank_of.get(stamp, DEAD) for stamp in stamps.tolist()], np.int64)


def _is_current(layout: Layout, rank_of: dict[int, int]) -> bool:
    has_all = np.count_nonzero(layout.document_rank != DEAD) == len(rank_of)
    return bool(has_all) and np.array_equal(_ranks(layout.stamp, rank_of), layout.document_rank)


def _reusable_segments(last: Snapshot, rank_of: dict[int, int]) -> dict[str, Array]:
    """By segment worth keeping: the stamps of its documents."""
    segments = last.library.segments
    stamps = np.split(last.layout.stamp, bounds_of([len(s.document_id) for s in segments])[1:-1])
    is_small = [len(segment.passage_text.utf8) < SEGMENT_CHARACTERS / 4 for segment in segments]
    merges_small = sum(is_small) >= MOST_SMALL_SEGMENTS
    return {
        name: own
        for name, own, small in zip(last.manifest.segments, stamps, is_small, strict=False)
        if np.mean(_ranks(own, rank_of) == DEAD) <= MOST_DEAD and not (small and merges_small)
    }
