"""Keeps a collection's segments in step with its stored documents, tokenising only new text."""

from dataclasses import dataclass

import numpy as np

from lexema.corpus.documents import Document
from lexema.corpus.messages import _
from lexema.corpus.segments.corpus import DEAD, rank_passages
from lexema.corpus.segments.segment import SEGMENT_CHARACTERS, Segment, build_segment, plan_batches
from lexema.corpus.store.catalogue import CatalogueEntry, list_entries, load_documents
from lexema.corpus.store.database import Store
from lexema.corpus.store.sources import UPLOADS
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, bounds_of
from lexema.corpus.support.workers import Workers
from lexema.corpus.text.language import Language
from lexema.derived.cache import Cache, new_name
from lexema.derived.snapshot import LiveDocuments, Snapshot
from lexema.indexer.bulk.word_index import write_words

STAGE = _("Indexing words")
MOST_DEAD = 0.25  # a segment with a greater share of deleted text is rewritten
MOST_SMALL_SEGMENTS = 8


@dataclass(frozen=True)
class SegmentPlan:
    store: Store
    rank_of: dict[int, int]  # by stamp: the place of each document in the collection
    kept: dict[str, Array]  # by segment that stays: the stamps of its documents
    new: list[CatalogueEntry]
    size: int  # of all documents, in characters
    is_current: bool

    def carry_out(
        self, cache: Cache, language: Language, workers: Workers
    ) -> tuple[dict[str, Segment], LiveDocuments]:
        runs = plan_batches([entry.size for entry in self.new], workers.count)
        batches = {new_name(): self.new[run] for run in runs}
        # Only this machine opens the store: SQLite cannot share a file over a network.
        tasks = (
            (cache, language, name, load_documents(self.store, entries))
            for name, entries in batches.items()
        )
        list(workers.track(STAGE, workers.stream(_write_segment, tasks), len(runs)))
        stamps = self.kept | {n: np.array([e.stamp for e in batch]) for n, batch in batches.items()}
        segments = {name: tables.load(Segment, cache.table(name, Segment)) for name in stamps}
        stamp = np.concatenate([np.zeros(0, np.int64), *stamps.values()])
        document_rank = _ranks(stamp, self.rank_of)
        rank = rank_passages(list(segments.values()), document_rank)
        return segments, LiveDocuments(stamp, document_rank, rank)


def plan_segments(store: Store, last: Snapshot | None) -> SegmentPlan:
    entries = [entry for entry in list_entries(store) if not entry.removed]
    rank_of = {entry.stamp: rank for rank, entry in enumerate(entries)}
    kept, is_current = {}, False
    if last:
        ranks = _ranks(last.layout.stamp, rank_of)
        has_all = np.count_nonzero(ranks != DEAD) == len(entries)
        is_current = bool(has_all) and np.array_equal(ranks, last.layout.document_rank)
        kept = _worth_keeping(last, ranks == DEAD)
    reused = {stamp for stamps in kept.values() for stamp in stamps.tolist()}
    new = [entry for entry, stamp in zip(entries, rank_of, strict=True) if stamp not in reused]
    size = sum(entry.size for entry in entries)
    return SegmentPlan(store, rank_of, kept, new, size, is_current)


def _write_segment(cache: Cache, language: Language, name: str, documents: list[Document]) -> None:
    segment = build_segment(documents, language)
    tables.save(segment, cache.table(name, Segment))
    write_words(cache.words, name, segment)


def _ranks(stamps: Array, rank_of: dict[int, int]) -> Array:
    return np.array([rank_of.get(stamp, DEAD) for stamp in stamps.tolist()], np.int64)


def _worth_keeping(last: Snapshot, is_dead: Array) -> dict[str, Array]:
    segments = last.corpus.segments
    bounds = bounds_of([len(segment.document_id) for segment in segments])
    is_small = [len(segment.passage_text.utf8) < SEGMENT_CHARACTERS / 16 for segment in segments]
    merges_small = sum(is_small) >= MOST_SMALL_SEGMENTS
    kept = {}
    for index, (name, segment) in enumerate(zip(last.manifest.segments, segments, strict=True)):
        own = slice(*bounds[index : index + 2])
        sizes = np.diff(segment.tokens.bounds[segment.document_bounds]) + 1
        is_mostly_live = np.average(is_dead[own], weights=sizes) <= MOST_DEAD
        # An upload is deleted for good, so none of its text may stay behind.
        dead = np.flatnonzero(is_dead[own]).tolist()
        has_erased = any(segment.document_source[each] == UPLOADS for each in dead)
        if is_mostly_live and not has_erased and not (is_small[index] and merges_small):
            kept[name] = last.layout.stamp[own]
    return kept
