"""SENTA's selection: Mutual Expectation, and the occurrences that are local maxima of it.

SENTA (Dias, Madeira and Lopes) over blocks of ids, in steps that bound memory.

1. `counting` gives each position of each block its n-grams' frequencies.
2. Each block finds the occurrences that are local maxima, and sends them to partitions.
3. An n-gram is a term when all of its occurrences are.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lexema.corpus.messages import _
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, reduce_runs
from lexema.corpus.support.workers import Workers
from lexema.extractor.parallel.partitioning import Shares
from lexema.extractor.parallel.shuffle import Shuffle, rows_by_receiver
from lexema.extractor.senta.counting import MARGIN, Clauses, Counted, CountedText, count_ngrams
from lexema.extractor.shapes import (
    CONTIGUOUS,
    PIVOTED,
    ROW,
    SHAPES,
    WINDOW,
    Shape,
    group_ngrams,
    spell,
    sub_grams,
)

MIN_FREQUENCY = 2
MULTIWORD = [shape for shape in PIVOTED if len(shape) > 1]
_SUB_GRAMS = {shape: sub_grams(shape) for shape in MULTIWORD}


def mutual_expectation(frequency: Array, shape: Shape, tokens: int) -> Array:
    """ME at each position of `frequency[shape, position]` but the last WINDOW.

    The Normalised Expectation is n·f / Σ f(sub-gram), and ME is that times f / tokens. It is
    worked out in a single division, so that equal ratios give equal floats. Where the n-gram would
    span a boundary, it is 0 or NaN.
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
    """Whether the n-gram at each position repeats, is at least as cohesive as its sub-grams, and
    is more so than the super-grams around this occurrence.

    Positions within WINDOW of either end lack neighbours: callers pass a margin and drop them.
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
    word: Array  # by [n-gram, slot], with GAP and END
    frequency: Array
    expectation: Array  # Mutual Expectation
    maxima: Array  # how many of its occurrences are known to be local maxima


@dataclass(frozen=True)
class LocalMaxima:
    """What SENTA finds in one block."""

    ngrams: NGrams  # those with a local maximum here
    slot: Array  # by n-gram: where the first of these is
    shape: Array  # by n-gram: its row in SHAPES


@dataclass(frozen=True)
class Gapless:
    """What phrases need of a block's counts: those of the n-grams without gaps."""

    expectation: Array  # by [length, position]
    repeats: Array  # by [length, position]
    position: Array  # by slot

    @classmethod
    def blank(cls, clauses: Clauses) -> Self:
        size = WINDOW + 1, len(clauses.ids)
        return cls(np.zeros(size), np.zeros(size, bool), clauses.position)

    def fill(self, start: int, frequency: Array, expectation: dict[Shape, Array]) -> None:
        """From one of `Counted.chunks`."""
        own = slice(MARGIN, frequency.shape[1] - MARGIN)
        for length, row in enumerate(CONTIGUOUS[2:], 2):
            self.expectation[length, start:][own] = expectation[SHAPES[row]][own]
            self.repeats[length, start:][own] = frequency[row, own] >= MIN_FREQUENCY


@dataclass(frozen=True)
class _Maxima:
    """One row per occurrence that is a local maximum."""

    shape: Array
    position: Array
    frequency: Array
    expectation: Array


_NO_MAXIMA = _Maxima(
    np.zeros(0, np.uint8), np.zeros(0, np.intp), np.zeros(0, np.uint32), np.zeros(0)
)


def find_terms(blocks: Sequence[CountedText], uses: Array, workers: Workers) -> NGrams:
    """SENTA's terms, in the order of their words. `uses` has each word's occurrences."""
    counted = count_ngrams(blocks, uses, workers)
    shuffle: Shuffle[NGrams] = open_findings(counted, len(blocks), workers)
    workers.run(_("Selecting n-grams"), _send, [(counted, shuffle, n) for n in range(len(blocks))])
    counted.close()
    tasks = [(shuffle, partition) for partition in range(shuffle.receivers)]
    return tables.concatenate(workers.run(_("Merging n-grams"), _gather, tasks))


def open_findings(counted: Counted, blocks: int, workers: Workers) -> Shuffle[Any]:
    """For blocks to send what they select. Even an empty text has one partition."""
    return Shuffle.open(workers, "findings", blocks, max(counted.routes().findings.partitions, 1))


def select(counted: Counted, block: int, gapless: Gapless | None = None) -> LocalMaxima:
    """A blank `gapless` is filled on the way."""
    found = [_NO_MAXIMA]
    for start, frequency in counted.chunks(block):
        expectation = {s: mutual_expectation(frequency, s, counted.tokens) for s in MULTIWORD}
        found += _find_maxima(start, frequency, expectation)
        if gapless:
            gapless.fill(start, frequency, expectation)
    maxima, clauses = tables.concatenate(found), counted.clauses(block)
    found.clear()
    occurrences = NGrams(
        word=spell(clauses.ids, maxima.position, maxima.shape),
        frequency=maxima.frequency,
        expectation=maxima.expectation,
        maxima=clauses.weight[maxima.position],
    )
    ngrams, first = _merge(occurrences)
    return LocalMaxima(ngrams, clauses.slot[maxima.position[first]], maxima.shape[first])


def route(ngrams: NGrams, shares: Shares, partitions: int) -> list[Array]:
    """For each partition, the n-grams that go to it. A gap counts as the first of all words."""
    partition = shares.partition(ngrams.word[:, 0], ngrams.word[:, 1].clip(0))
    return rows_by_receiver(partition, partitions)


def keep_terms(parts: Sequence[NGrams]) -> tuple[NGrams, Array]:
    """The terms among all blocks' n-grams, and the first row of the parts that each has."""
    ngrams, first = _merge(tables.concatenate(parts))
    is_term = ngrams.maxima == ngrams.frequency
    return tables.take(ngrams, is_term), first[is_term]


def _find_maxima(
    start: int, frequency: Array, expectation: dict[Shape, Array]
) -> Iterator[_Maxima]:
    """Those of each shape in one of `Counted.chunks`, outside its margins."""
    own = slice(MARGIN, frequency.shape[1] - MARGIN)
    for shape, is_maximum in local_maxima(frequency, expectation).items():
        row, at = ROW[shape], np.flatnonzero(is_maximum[own]) + MARGIN
        shapes = np.full(len(at), row, np.uint8)
        yield _Maxima(shapes, at + start, frequency[row][at], expectation[shape][at])


def _merge(found: NGrams) -> tuple[NGrams, Array]:
    """One row per n-gram, with its local maxima added up; and the first row that each had."""
    order, bounds = group_ngrams(found.word)
    first, maxima = order[bounds[:-1]], reduce_runs(np.add, found.maxima[order], bounds, np.uint32)
    return replace(tables.take(found, first), maxima=maxima), first


def _send(counted: Counted, shuffle: Shuffle[NGrams], block: int) -> None:
    ngrams = select(counted, block).ngrams
    routed = route(ngrams, counted.routes().findings, shuffle.receivers)
    shuffle.send(block, (tables.take(ngrams, rows) for rows in routed))


def _gather(shuffle: Shuffle[NGrams], partition: int) -> NGrams:
    return keep_terms(list(shuffle.receive(partition)))[0]
