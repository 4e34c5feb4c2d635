"""Finds phrases (2 to WINDOW words, with a content word at each end), and shuffles them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexema.corpus.support import tables
from lexema.corpus.support.arrays import (
    Array,
    bounds_of,
    group_rows,
    members,
    owners,
    ranges,
    run_bounds,
)
from lexema.corpus.text.language import Kind
from lexema.extractor.parallel import RangePartitioner, rows_by_receiver
from lexema.extractor.phrases.usage import CONTEXT_SIZE, Occurrences
from lexema.extractor.senta.local_maxima import ContiguousCounts
from lexema.extractor.shapes import WINDOW
from lexema.extractor.stream.blocks import Block
from lexema.extractor.stream.token_stream import ROLES, Stream, TokenFlag

INSIDE = (Kind.CONTENT, Kind.ARTICLE, Kind.OF, Kind.PREPOSITION, Kind.CONJUNCTION, Kind.ADVERB)
_MAY_BE_INSIDE = np.isin(np.arange(ROLES), INSIDE)


@dataclass(frozen=True)
class PhraseContexts:
    """Occurrences of phrases, in a stream of just their contexts: CONTEXT_SIZE on either side."""

    stream: Stream
    occurrences: Occurrences


def find_occurrences(stream: Stream) -> tuple[Array, Array]:
    """Return the position and length of every phrase that splits no hyphenated compound."""
    is_content, is_hyphened = stream.role == int(Kind.CONTENT), stream.has(TokenFlag.HYPHENED)
    may_be_inside = _MAY_BE_INSIDE.take(stream.role)
    may_be_last = is_content[:-1] & ~is_hyphened[1:]
    start = np.flatnonzero(is_content & ~is_hyphened)
    is_phrase = np.zeros((len(start), WINDOW + 1), bool)  # by [start, length]
    is_open = np.ones(len(start), bool)
    for length in range(2, WINDOW + 1):
        is_open &= may_be_inside[length - 1 :].take(start)
        is_phrase[:, length] = is_open & may_be_last[length - 1 :].take(start)
    which, lengths = np.divmod(np.flatnonzero(is_phrase), WINDOW + 1)
    return start.take(which), lengths


def block_occurrences(
    block: Block, stream: Stream, contiguous: ContiguousCounts, least: int
) -> Occurrences:
    """Return a block's phrases that occur `least` (1 or 2) times, by position and length."""
    position, length = find_occurrences(stream)
    cell = length * contiguous.expectation.shape[1] + contiguous.position.take(position)
    if least > 1:
        kept = np.flatnonzero(contiguous.repeats.take(cell))
        position, length, cell = position[kept], length[kept], cell[kept]
    passage, act = block.passages(position)
    expectation = contiguous.expectation.take(cell)
    return Occurrences(position, length.astype(np.uint8), passage, act, expectation)


def partition_contexts(
    stream: Stream, found: Occurrences, partitioner: RangePartitioner, partitions: int
) -> Iterator[PhraseContexts]:
    """Yield for each partition the block's occurrences that go to it, with their contexts."""
    # Phrases that start at one position share a context, whose last phrase is its longest.
    bounds = run_bounds(found.position)
    start = found.position[bounds[:-1]]
    size = found.length[bounds[1:] - 1].astype(np.intp) + 2 * CONTEXT_SIZE
    partition = partitioner.partition(stream.word.take(start), stream.word.take(start + 1))
    for contexts in rows_by_receiver(partition, partitions):
        rows, phrases = members(bounds, contexts)
        moved_to = np.repeat(bounds_of(size[contexts])[:-1] + CONTEXT_SIZE, phrases)
        positions = ranges(start[contexts] - CONTEXT_SIZE, size[contexts])
        yield PhraseContexts(tables.take(stream, positions), tables.take(found, rows).at(moved_to))


def concatenate_contexts(parts: Sequence[PhraseContexts]) -> PhraseContexts:
    starts = bounds_of([len(part.stream.word) for part in parts])
    moved = [
        part.occurrences.at(part.occurrences.position + start)
        for part, start in zip(parts, starts, strict=False)
    ]
    stream = tables.concatenate([part.stream for part in parts])
    return PhraseContexts(stream, tables.concatenate(moved))


def group_phrases(contexts: PhraseContexts, length: int, least: int) -> tuple[Occurrences, Array]:
    """Return the occurrences of this length's frequent phrases, grouped, and their bounds."""
    rows = np.flatnonzero(contexts.occurrences.length == length)
    position = contexts.occurrences.position.take(rows)
    order, bounds = group_rows(contexts.stream.word[n:].take(position) for n in range(length))
    frequency = np.diff(bounds)
    is_frequent = frequency >= least
    rows = rows[order[is_frequent[owners(bounds)]]]
    return tables.take(contexts.occurrences, rows), bounds_of(frequency[is_frequent])
