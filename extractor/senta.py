"""SENTA (Dias, Madeira and Lopes) over a stream of ids, in partitions that bound memory.

Repeated clauses are first reduced to one, with a weight. Then:

1. Each block of positions cuts its windows and sorts them into partitions by first word.
2. Each partition counts its n-grams.
3. Each block gets its positions' counts back, and finds the occurrences that are local maxima.
4. An n-gram is a term when all of its occurrences are.

The steps are plain functions that exchange files in the workshop's scratch folder.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lexema.corpus import tables
from lexema.corpus.arrays import Array, bounds_of, group_rows, reduce_runs, stable_sort
from lexema.corpus.work import Workshop
from lexema.extractor.counting import count_windows, cut_windows, merge_windows, partition_words
from lexema.extractor.exchange import Counts, Frequencies, Windows
from lexema.extractor.repeats import distinct_clauses
from lexema.extractor.selection import MULTIWORD, local_maxima, mutual_expectation
from lexema.extractor.shapes import ROW, SHAPES, WINDOW, spell

BLOCK_SIZE = 1 << 19
PARTITION_SIZE = 1 << 17
CHUNK_SIZE = 1 << 13  # positions selected at a time, so that their arrays stay in the CPU's cache
MARGIN = 2 * WINDOW  # how far off the counts that decide a position can be


@dataclass(frozen=True)
class NGrams:
    shape: Array  # its row in SHAPES
    position: Array  # of its first occurrence
    frequency: Array
    expectation: Array  # Mutual Expectation
    maxima: Array  # how many of its occurrences are known to be local maxima


@dataclass(frozen=True)
class Spans:
    """Contiguous n-grams, each given by one of its occurrences."""

    position: Array
    length: Array


@dataclass(frozen=True)
class _Block:
    number: int
    start: int  # the position in the stream of ids[0]
    ids: Array  # its own, with a MARGIN either side and a WINDOW more
    weight: Array  # likewise


def find_terms(ids: Array, workshop: Workshop, probes: Spans | None = None) -> tuple[NGrams, Array]:
    """SENTA's terms in `ids`, and the Mutual Expectation of any `probes`."""
    probes = probes or Spans(np.zeros(0, np.int64), np.zeros(0, np.int64))
    tokens = max(int(np.count_nonzero(ids)), 1)
    clauses = distinct_clauses(ids)
    probes = Spans(clauses.to_distinct(probes.position), probes.length)
    padded, weight = (
        np.pad(each, (MARGIN, MARGIN + WINDOW)) for each in (clauses.ids, clauses.weights())
    )
    blocks = []
    for number, start in enumerate(range(0, max(len(clauses.ids), 1), BLOCK_SIZE)):
        own = slice(start, start + BLOCK_SIZE + 2 * MARGIN + WINDOW)
        blocks.append(_Block(number, start - MARGIN, padded[own], weight[own]))
    partition_of = partition_words(clauses.ids, PARTITION_SIZE)
    probe_block, probe_order = stable_sort(probes.position // BLOCK_SIZE)
    probes_by_block = np.split(probe_order, np.searchsorted(probe_block, range(1, len(blocks))))

    with TemporaryDirectory(dir=workshop.scratch, ignore_cleanup_errors=True) as name:
        windows = workshop.run(
            "Cutting n-grams",
            _shuffle_block,
            [(block, partition_of, Path(name, f"windows-{block.number}")) for block in blocks],
        )
        counts = workshop.run(
            "Counting n-grams",
            _count_partition,
            [(windows, n, Path(name, f"counts-{n}")) for n in range(partition_of.max() + 1)],
        )
        selections = workshop.run(
            "Selecting n-grams",
            _select_block,
            [
                (block, windows[block.number], counts, tokens, tables.take(probes, rows))
                for block, rows in zip(blocks, probes_by_block, strict=True)
            ],
        )
    expectation = np.empty(len(probe_order))
    expectation[probe_order] = np.concatenate([probed for _, probed in selections])
    ngrams = _merge(padded[MARGIN:], [found for found, _ in selections])
    terms = tables.take(ngrams, ngrams.maxima == ngrams.frequency)
    return replace(terms, position=clauses.to_whole(terms.position)), expectation


def _shuffle_block(block: _Block, partition_of: Array, path: Path) -> Path:
    positions = np.flatnonzero(block.ids[:-WINDOW])
    partition, order = stable_sort(partition_of[block.ids[positions]])
    positions = positions[order]
    is_own = (positions >= MARGIN) & (positions < len(block.ids) - MARGIN - WINDOW)
    windows = Windows(
        cut_windows(block.ids, positions),
        positions.astype(np.int32),
        block.weight[positions] * is_own,
        np.searchsorted(partition, np.arange(partition_of.max() + 2)),
    )
    return tables.save(windows, path)


def _count_partition(window_files: list[Path], partition: int, path: Path) -> Path:
    ids, weights = [], []
    for file in window_files:
        windows = tables.load(Windows, file)
        rows = slice(*windows.bounds[partition : partition + 2])
        ids.append(windows.ids[:, rows].copy())
        weights.append(windows.weight[rows].copy())
    distinct, weight, which = merge_windows(np.concatenate(ids, axis=1), np.concatenate(weights))
    frequencies = Frequencies.pack(count_windows(distinct, weight)).take(which)
    return tables.save(Counts(frequencies, bounds_of(list(map(len, weights)))), path)


def _select_block(
    block: _Block, window_file: Path, count_files: list[Path], tokens: int, probes: Spans
) -> tuple[NGrams, Array]:
    at_boundary = Frequencies.pack(np.zeros((len(SHAPES), 1), np.uint32))
    parts = [tables.load(Counts, file).of_block(block.number) for file in count_files]
    frequencies = Frequencies.concatenate([at_boundary, *parts])
    positions = tables.load(Windows, window_file).position
    window_at = np.zeros(len(block.ids) - WINDOW, np.intp)
    window_at[positions] = np.arange(1, len(positions) + 1)

    found = []
    contiguous = np.zeros((WINDOW + 1, len(window_at) + MARGIN))  # ME by [length, position]
    for start in range(0, max(len(window_at) - 2 * MARGIN, 1), CHUNK_SIZE):
        frequency = frequencies.take(window_at[start : start + CHUNK_SIZE + 2 * MARGIN]).unpack()
        own = slice(MARGIN, frequency.shape[1] - MARGIN)
        expectation = {shape: mutual_expectation(frequency, shape, tokens) for shape in MULTIWORD}
        for shape, is_maximum in local_maxima(frequency, expectation).items():
            at = np.flatnonzero(is_maximum[own]) + MARGIN
            counted = frequency[ROW[shape]][at], expectation[shape][at], block.weight[at + start]
            found.append(NGrams(np.full(len(at), ROW[shape], np.uint8), at + start, *counted))
        for length in range(2, WINDOW + 1):
            contiguous[length, start:][own] = expectation[tuple(range(length))][own]
    ngrams = _merge(block.ids, found)
    ngrams = replace(ngrams, position=ngrams.position + block.start)
    return ngrams, contiguous[probes.length, probes.position - block.start]


def _merge(ids: Array, parts: list[NGrams]) -> NGrams:
    """One row per n-gram, with its local maxima added up. `parts` are in stream order."""
    found = tables.concatenate(parts)
    spelt = spell(ids, found.position, found.shape)
    order, bounds = group_rows(spelt.T - spelt.min(initial=0))
    maxima = reduce_runs(np.add, found.maxima[order], bounds, np.uint32)
    return replace(tables.take(found, order[bounds[:-1]]), maxima=maxima)
