"""SENTA's selection (Dias, Madeira and Lopes): the local maxima of Mutual Expectation.

Map: from its counts, each block finds the occurrences that are local maxima, and sends their
n-grams to partitions. Reduce: an n-gram is a term when all of its occurrences are local maxima.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lexema.corpus.messages import _
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, reduce_runs
from lexema.corpus.support.workers import Workers
from lexema.extractor.parallel import RangePartitioner, Shuffle, rows_by_receiver
from lexema.extractor.senta.counting import MARGIN, Clauses, IdBlock, NGramCounts, count_ngrams
from lexema.extractor.shapes import (
    CONTIGUOUS,
    PIVOTED,
    ROW,
    SHAPES,
    WINDOW,
    Shape,
    group_ngrams,
    ngram_values,
    sub_grams,
)

MIN_FREQUENCY = 2
MULTIWORD = [shape for shape in PIVOTED if len(shape) > 1]
_SUB_GRAMS = {shape: sub_grams(shape) for shape in MULTIWORD}


def mutual_expectation(frequency: Array, shape: Shape, tokens: int) -> Array:
    """Return ME at each position of `frequency[shape, position]` but the last WINDOW.

    The Normalised Expectation is n·f / Σ f(sub-gram), and ME is that times f / tokens. It is worked
    out in a single division, so that equal ratios give equal floats. Where the n-gram would span a
    boundary, it is 0 or NaN.
    """
    size = frequency.shape[1] - WINDOW
    first, second, *rest = (
        frequency[ROW[s], later : later + size] for s, later in _SUB_GRAMS[shape]
    )
    sub_total = first + second
    for each in rest:
        sub_total += each
    expectation: Array = np.square(frequency[ROW[shape], :size], dtype=np.float64)
    expectation *= len(shape)
    with np.errstate(invalid="ignore"):
        expectation /= sub_total * float(tokens)
    return expectation


def local_maxima(frequency: Array, expectation: dict[Shape, Array]) -> dict[Shape, Array]:
    """Return by shape and position whether the n-gram there is a local maximum.

    It must repeat, have at least the ME of its sub-grams, and more than the super-grams around this
    occurrence. Positions within WINDOW of either end lack neighbours: callers drop that margin.
    """
    size = frequency.shape[1] - WINDOW
    is_maximum = {shape: frequency[ROW[shape], :size] >= MIN_FREQUENCY for shape in MULTIWORD}
    for shape in MULTIWORD:
        for sub_shape, later in _SUB_GRAMS[shape]:
            if sub_shape in expectation:
                holds = expectation[shape][: size - later] >= expectation[sub_shape][later:]
                is_maximum[shape][: size - later] &= holds
                is_maximum[sub_shape][later:] &= ~holds
    return is_maximum


@dataclass(frozen=True)
class NGrams:
    word: Array  # by [n-gram, offset], with GAP and END
    frequency: Array
    expectation: Array  # Mutual Expectation
    maxima: Array  # how many of its occurrences are known to be local maxima


@dataclass(frozen=True)
class ContiguousCounts:
    """What phrases need of a block's counts: those of the n-grams without gaps."""

    expectation: Array  # by [length, position]
    repeats: Array  # by [length, position]
    position: Array  # by position of the block: its position here, among the distinct clauses

    @classmethod
    def blank(cls, clauses: Clauses) -> Self:
        size = WINDOW + 1, len(clauses.ids)
        return cls(np.zeros(size), np.zeros(size, bool), clauses.position)

    def fill(self, start: int, frequency: Array, expectation: dict[Shape, Array]) -> None:
        """Copy the values of one of `NGramCounts.chunks`."""
        own = slice(MARGIN, frequency.shape[1] - MARGIN)
        for length, row in enumerate(CONTIGUOUS[2:], 2):
            self.expectation[length, start:][own] = expectation[SHAPES[row]][own]
            self.repeats[length, start:][own] = frequency[row, own] >= MIN_FREQUENCY


@dataclass(frozen=True)
class _Occurrences:
    """One row per occurrence that is a local maximum."""

    shape: Array
    position: Array
    frequency: Array
    expectation: Array


_NO_OCCURRENCES = _Occurrences(
    np.zeros(0, np.uint8), np.zeros(0, np.intp), np.zeros(0, np.uint32), np.zeros(0)
)


def find_terms(blocks: Sequence[IdBlock], frequency: Array, workers: Workers) -> NGrams:
    """Run SENTA alone, and return its terms in word order. `frequency` is by word."""
    counts = count_ngrams(blocks, frequency, workers)
    shuffle = map_blocks(_map_block, counts, blocks, workers)
    tasks = [(shuffle, partition) for partition in range(shuffle.receivers)]
    return tables.concatenate(workers.run(_("Merging n-grams"), _reduce_partition, tasks))


def map_blocks(
    task: Callable[..., None], counts: NGramCounts, blocks: Sequence[IdBlock], workers: Workers
) -> Shuffle[Any]:
    """Run `task(counts, shuffle, number, block)` on each block, and return the filled shuffle."""
    partitions = max(counts.partitioning().selected.partitions, 1)  # even an empty text has one
    shuffle: Shuffle[Any] = Shuffle.open(workers, "selected", len(blocks), partitions)
    arguments = [(counts, shuffle, number, block) for number, block in enumerate(blocks)]
    workers.run(_("Selecting n-grams"), task, arguments)
    for job in counts.jobs:
        job.frequencies.close()
    return shuffle


def select(
    counts: NGramCounts, block: int, contiguous: ContiguousCounts | None = None
) -> tuple[NGrams, Array, Array]:
    """Return the n-grams with a local maximum in a block, each one's first position and its shape.

    A blank `contiguous` is filled in the same pass.
    """
    found = [_NO_OCCURRENCES]
    for start, frequency in counts.chunks(block):
        expectation = {s: mutual_expectation(frequency, s, counts.tokens) for s in MULTIWORD}
        found += _find_maxima(start, frequency, expectation)
        if contiguous:
            contiguous.fill(start, frequency, expectation)
    maxima, clauses = tables.concatenate(found), counts.clauses(block)
    found.clear()
    occurrences = NGrams(
        word=ngram_values(clauses.ids, maxima.position, maxima.shape),
        frequency=maxima.frequency,
        expectation=maxima.expectation,
        maxima=clauses.weight[maxima.position],
    )
    ngrams, first = _merge(occurrences)
    return ngrams, clauses.block_position[maxima.position[first]], maxima.shape[first]


def partition_ngrams(ngrams: NGrams, partitioner: RangePartitioner, partitions: int) -> list[Array]:
    """Return for each partition the n-grams that go to it. A gap sorts before any word."""
    partition = partitioner.partition(ngrams.word[:, 0], ngrams.word[:, 1].clip(0))
    return rows_by_receiver(partition, partitions)


def keep_terms(parts: Sequence[NGrams]) -> tuple[NGrams, Array]:
    """Return the terms among the blocks' n-grams, and each one's first row in those."""
    ngrams, first = _merge(tables.concatenate(parts))
    is_term = ngrams.maxima == ngrams.frequency
    return tables.take(ngrams, is_term), first[is_term]


def _find_maxima(
    start: int, frequency: Array, expectation: dict[Shape, Array]
) -> Iterator[_Occurrences]:
    """Yield each shape's local maxima in one of `NGramCounts.chunks`, outside its margins."""
    own = slice(MARGIN, frequency.shape[1] - MARGIN)
    for shape, is_maximum in local_maxima(frequency, expectation).items():
        row, at = ROW[shape], np.flatnonzero(is_maximum[own]) + MARGIN
        shapes = np.full(len(at), row, np.uint8)
        yield _Occurrences(shapes, at + start, frequency[row][at], expectation[shape][at])


def _merge(found: NGrams) -> tuple[NGrams, Array]:
    """Return one row per n-gram, with its `maxima` summed; and the first row that each had."""
    order, bounds = group_ngrams(found.word)
    first, maxima = order[bounds[:-1]], reduce_runs(np.add, found.maxima[order], bounds, np.uint32)
    return replace(tables.take(found, first), maxima=maxima), first


def _map_block(counts: NGramCounts, shuffle: Shuffle[NGrams], number: int, _block: IdBlock) -> None:
    ngrams = select(counts, number)[0]
    by_partition = partition_ngrams(ngrams, counts.partitioning().selected, shuffle.receivers)
    shuffle.send(number, (tables.take(ngrams, rows) for rows in by_partition))


def _reduce_partition(shuffle: Shuffle[NGrams], partition: int) -> NGrams:
    return keep_terms(list(shuffle.receive(partition)))[0]
