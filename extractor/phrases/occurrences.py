"""Word-edged phrases: runs of words that start and end with a content word."""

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
from lexema.extractor.parallel.partitioning import Shares
from lexema.extractor.parallel.shuffle import rows_by_receiver
from lexema.extractor.phrases.usage import SURROUNDINGS, Occurrences
from lexema.extractor.senta.local_maxima import Gapless
from lexema.extractor.shapes import WINDOW
from lexema.extractor.stream.blocks import Block
from lexema.extractor.stream.token_stream import ROLES, Stream, TokenFlag

INSIDE = (Kind.CONTENT, Kind.ARTICLE, Kind.OF, Kind.PREPOSITION, Kind.CONJUNCTION, Kind.ADVERB)
_MAY_BE_INSIDE = np.isin(np.arange(ROLES), INSIDE)


@dataclass(frozen=True)
class Excerpts:
    """Phrases with just the text around them. Those that start at one slot share an excerpt."""

    stream: Stream
    occurrences: Occurrences


def find_occurrences(stream: Stream) -> tuple[Array, Array]:
    """The slot and length of every phrase of two to WINDOW words that splits no compound."""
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


def block_occurrences(block: Block, stream: Stream, gapless: Gapless, least: int) -> Occurrences:
    """Those of a block's phrases that occur `least` times, 1 or 2, by slot and then length."""
    slot, length = find_occurrences(stream)
    cell = length * gapless.expectation.shape[1] + gapless.position.take(slot)
    if least > 1:
        kept = np.flatnonzero(gapless.repeats.take(cell))
        slot, length, cell = slot[kept], length[kept], cell[kept]
    passage, act = block.passages(slot)
    return Occurrences(slot, length.astype(np.uint8), passage, act, gapless.expectation.take(cell))


def cut_excerpts(
    stream: Stream, found: Occurrences, shares: Shares, partitions: int
) -> Iterator[Excerpts]:
    """For each partition, those of a block's occurrences that go to it."""
    # These are by excerpt, whose last phrase is its longest.
    bounds = run_bounds(found.slot)
    start = found.slot[bounds[:-1]]
    size = found.length[bounds[1:] - 1].astype(np.intp) + 2 * SURROUNDINGS
    partition = shares.partition(stream.word.take(start), stream.word.take(start + 1))
    for excerpts in rows_by_receiver(partition, partitions):
        rows, phrases = members(bounds, excerpts)
        moved_to = np.repeat(bounds_of(size[excerpts])[:-1] + SURROUNDINGS, phrases)
        slots = ranges(start[excerpts] - SURROUNDINGS, size[excerpts])
        yield Excerpts(tables.take(stream, slots), tables.take(found, rows).at(moved_to))


def join_excerpts(parts: Sequence[Excerpts]) -> Excerpts:
    starts = bounds_of([len(part.stream.word) for part in parts])
    moved = [
        part.occurrences.at(part.occurrences.slot + start)
        for part, start in zip(parts, starts, strict=False)
    ]
    return Excerpts(tables.concatenate([part.stream for part in parts]), tables.concatenate(moved))


def group_phrases(excerpts: Excerpts, length: int, least: int) -> tuple[Occurrences, Array]:
    """The occurrences of this length's frequent phrases, phrase after phrase, and their bounds."""
    rows = np.flatnonzero(excerpts.occurrences.length == length)
    slot = excerpts.occurrences.slot.take(rows)
    order, bounds = group_rows(excerpts.stream.word[n:].take(slot) for n in range(length))
    frequency = np.diff(bounds)
    is_frequent = frequency >= least
    rows = rows[order[is_frequent[owners(bounds)]]]
    return tables.take(excerpts.occurrences, rows), bounds_of(frequency[is_frequent])
