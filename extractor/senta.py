"""SENTA (Dias, Madeira and Lopes) over blocks of ids, in steps that bound memory.

1. `counting` gives each position of each block its n-grams' frequencies.
2. Each block finds the occurrences that are local maxima, and sends them to partitions.
3. An n-gram is a term when all of its occurrences are.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexema.corpus import tables
from lexema.corpus.arrays import Array, group_rows, reduce_runs
from lexema.corpus.work import Workshop
from lexema.extractor.counting import Counted, Text, count_ngrams
from lexema.extractor.repeats import MARGIN
from lexema.extractor.routing import Shares
from lexema.extractor.selection import MIN_FREQUENCY, MULTIWORD, local_maxima, mutual_expectation
from lexema.extractor.shapes import CONTIGUOUS, END, ROW, SHAPES, WINDOW, spell
from lexema.extractor.shuffle import Shuffle, rows_by_receiver


@dataclass(frozen=True)
class NGrams:
    word: Array  # by [n-gram, slot], with GAP and END
    frequency: Array
    expectation: Array  # Mutual Expectation
    maxima: Array  # how many of its occurrences are known to be local maxima


@dataclass(frozen=True)
class Selection:
    """What SENTA finds in one block."""

    ngrams: NGrams  # those with a local maximum here
    slot: Array  # by n-gram: where the first of these is
    shape: Array  # by n-gram: its row in SHAPES
    # Of the n-grams without gaps, by [length, position]; `position` is by slot.
    expectation: Array
    repeats: Array
    position: Array


def find_terms(blocks: Sequence[Text], uses: Array, workshop: Workshop) -> NGrams:
    """SENTA's terms, in the order of their words. `uses` has each word's occurrences."""
    counted = count_ngrams(blocks, uses, workshop)
    partitions = max(counted.routes().findings.partitions, 1)
    shuffle: Shuffle[NGrams] = Shuffle.open(workshop, "findings", len(blocks), partitions)
    workshop.run("Selecting n-grams", _send, [(counted, shuffle, n) for n in range(len(blocks))])
    counted.close()
    found = workshop.run("Merging n-grams", _gather, [(shuffle, n) for n in range(partitions)])
    return tables.concatenate(found)


def select(counted: Counted, block: int) -> Selection:
    clauses = counted.clauses(block)
    contiguous = np.zeros((WINDOW + 1, len(clauses.ids)))
    repeats = np.zeros(contiguous.shape, bool)
    found = [(np.zeros(0, np.uint8), np.zeros(0, np.intp), np.zeros(0, np.uint32), np.zeros(0))]
    for start, frequency in counted.chunks(block):
        own = slice(MARGIN, frequency.shape[1] - MARGIN)
        expectation = {s: mutual_expectation(frequency, s, counted.tokens) for s in MULTIWORD}
        for shape, is_maximum in local_maxima(frequency, expectation).items():
            at = np.flatnonzero(is_maximum[own]) + MARGIN
            shapes = np.full(len(at), ROW[shape], np.uint8)
            found.append((shapes, at + start, frequency[ROW[shape]][at], expectation[shape][at]))
        for length, row in enumerate(CONTIGUOUS[2:], 2):
            contiguous[length, start:][own] = expectation[SHAPES[row]][own]
            repeats[length, start:][own] = frequency[row, own] >= MIN_FREQUENCY
    rows, position, frequencies, expectations = map(np.concatenate, zip(*found, strict=True))
    word = spell(clauses.ids, position, rows)
    ngrams, first = _merge(NGrams(word, frequencies, expectations, clauses.weight[position]))
    slot = clauses.slot[position[first]]
    return Selection(ngrams, slot, rows[first], contiguous, repeats, clauses.position)


def route(ngrams: NGrams, shares: Shares, partitions: int) -> list[Array]:
    """For each partition, the n-grams that go to it. A gap counts as the first of all words."""
    partition = shares.partition(ngrams.word[:, 0], ngrams.word[:, 1].clip(0))
    return rows_by_receiver(partition, partitions)


def keep_terms(parts: Sequence[NGrams]) -> tuple[NGrams, Array]:
    """The terms among all blocks' n-grams, and the first row of the parts that each has."""
    ngrams, first = _merge(tables.concatenate(parts))
    is_term = ngrams.maxima == ngrams.frequency
    return tables.take(ngrams, is_term), first[is_term]


def _merge(found: NGrams) -> tuple[NGrams, Array]:
    """One row per n-gram, with its local maxima added up; and the first row that each had."""
    order, bounds = group_rows(found.word.T - END)
    first, maxima = order[bounds[:-1]], reduce_runs(np.add, found.maxima[order], bounds, np.uint32)
    return replace(tables.take(found, first), maxima=maxima), first


def _send(counted: Counted, shuffle: Shuffle[NGrams], block: int) -> None:
    ngrams = select(counted, block).ngrams
    routed = route(ngrams, counted.routes().findings, shuffle.receivers)
    shuffle.send(block, (tables.take(ngrams, rows) for rows in routed))


def _gather(shuffle: Shuffle[NGrams], partition: int) -> NGrams:
    return keep_terms(list(shuffle.receive(partition)))[0]
