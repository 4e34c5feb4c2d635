"""Tokenises new documents into segments, writes each to the word index, and finds the copies."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lexema.corpus.messages import _
from lexema.corpus.register.copy_finder import Verdicts, find_copies
from lexema.corpus.segments.corpus import DEAD, Corpus, by_passage, rank_passages
from lexema.corpus.segments.segment import SEGMENT_CHARACTERS, Segment, build_segment, plan_batches
from lexema.corpus.store.catalogue import CatalogueEntry
from lexema.corpus.store.sources import UPLOADS
from lexema.corpus.store.stored_content import Content, load_content
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, bounds_of
from lexema.corpus.text.language import Language
from lexema.derived.cache import new_name
from lexema.derived.outputs import LiveDocuments, Outputs
from lexema.derived.stage_job import StageJob
from lexema.indexer.bulk.word_index import write_words

if TYPE_CHECKING:
    from lexema.derived.declarations import LiveEntries

STAGE = _("Indexing words")
MOST_DEAD = 0.25  # a segment with a greater share of deleted text is rewritten
MOST_SMALL_SEGMENTS = 8


def build(job: StageJob, documents: "LiveEntries") -> None:
    rank_of = {stamp: rank for rank, stamp in enumerate(documents.stamps)}
    stamps = {} if job.is_first else _worth_keeping(job.last, rank_of)  # by segment
    reused = {stamp for own in stamps.values() for stamp in own.tolist()}
    new = [documents.entries[rank] for stamp, rank in rank_of.items() if stamp not in reused]
    workers = job.workers(sum(entry.size for entry in new))
    runs = plan_batches([entry.size for entry in new], workers.count)
    batches = {new_name(): new[run] for run in runs}
    stamps |= {name: np.array([entry.stamp for entry in batch]) for name, batch in batches.items()}
    paths = {name: job.path(Segment, name) for name in stamps}

    # Only this machine opens the store: SQLite cannot share a file over a network.
    def contents(batch: list[CatalogueEntry]) -> list[Content]:
        return [load_content(documents.store, entry.row) for entry in batch]

    tasks = (
        (batch, contents(batch), job.language, paths[name], job.cache.words)
        for name, batch in batches.items()
    )
    list(workers.track(STAGE, workers.stream(_write_segment, tasks), len(runs)))
    job.add_index(job.cache.words, stamps)
    segments = [tables.load(Segment, path) for path in paths.values()]
    stamp = np.concatenate([np.zeros(0, np.int64), *stamps.values()])
    document_rank = _ranks(stamp, rank_of)
    live = job.keep(LiveDocuments(stamp, document_rank, rank_passages(segments, document_rank)))
    _keep_copies(job, Corpus(job.language, segments, live.rank), stamp, documents)


def _keep_copies(job: StageJob, corpus: Corpus, stamp: Array, documents: "LiveEntries") -> None:
    entries = zip(documents.stamps, documents.entries, strict=True)
    corrections = {own: dict(entry.corrections) for own, entry in entries if entry.corrections}
    earlier = None if job.is_first else job.last.table("segments", Verdicts)
    copies, verdicts = find_copies(corpus, by_passage(corpus.segments, stamp), corrections, earlier)
    job.keep(copies)
    job.keep(verdicts)


def _write_segment(
    entries: list[CatalogueEntry],
    contents: list[Content],
    language: Language,
    path: Path,
    index: Path,
) -> None:
    segment = build_segment(list(map(CatalogueEntry.document, entries, contents)), language)
    tables.save(segment, path)
    write_words(index, path.stem, segment)


def _ranks(stamps: Array, rank_of: dict[int, int]) -> Array:
    return np.array([rank_of.get(stamp, DEAD) for stamp in stamps.tolist()], np.int64)


def _worth_keeping(last: Outputs, rank_of: dict[int, int]) -> dict[str, Array]:
    """Return the stamps of the documents of each segment that need not be rewritten."""
    segments, is_dead = last.corpus.segments, _ranks(last.documents.stamp, rank_of) == DEAD
    bounds = bounds_of([len(segment.document_id) for segment in segments])
    is_small = [len(segment.passage_text.utf8) < SEGMENT_CHARACTERS / 16 for segment in segments]
    merges_small = sum(is_small) >= MOST_SMALL_SEGMENTS
    kept = {}
    for index, (name, segment) in enumerate(zip(last.segment_names, segments, strict=True)):
        own = slice(*bounds[index : index + 2])
        sizes = np.diff(segment.tokens.bounds[segment.document_bounds]) + 1
        is_mostly_live = np.average(is_dead[own], weights=sizes) <= MOST_DEAD
        # An upload is deleted for good, so none of its text may stay behind.
        dead = np.flatnonzero(is_dead[own]).tolist()
        has_erased = any(segment.document_source[each] == UPLOADS for each in dead)
        if is_mostly_live and not has_erased and not (is_small[index] and merges_small):
            kept[name] = last.documents.stamp[own]
    return kept
