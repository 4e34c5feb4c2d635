"""Counts how often the n-gram of each shape at each position occurs in the whole text.

Map: each block cuts a window at each position, and sends it to the partition of its first word.
Legislation repeats itself (a third of a block's clauses), so a repeated clause is sent once, with a
weight. Reduce: windows that start with the same word hold every occurrence of each other's n-grams,
so each partition counts on its own, and sends the frequencies back to the blocks.

A heavy word's windows would fill a partition many times, so they are split by their second word. A
gap can put that word at any of six offsets, so such a window is sent in six extra shuffles.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from lexema.corpus.messages import _
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, bounds_of, number_as_seen, ranges
from lexema.corpus.support.workers import Workers
from lexema.extractor.parallel import HEAVY, Partitioning, Shuffle, rows_by_receiver
from lexema.extractor.senta.window_counts import (
    Frequencies,
    count_windows,
    cut_windows,
    merge_windows,
)
from lexema.extractor.shapes import BOUNDARY, ROW, SHAPES, WINDOW

MARGIN = 2 * WINDOW  # whether an n-gram is a local maximum depends on counts up to this far away
CHUNK_SIZE = 1 << 13  # positions unpacked at a time, so that they stay in the processor's cache


@dataclass(frozen=True)
class Clauses:
    """A block's distinct clauses, end to end. A clause runs from one boundary to the next."""

    ids: Array  # with a MARGIN of boundaries at either end
    weight: Array  # by position of `ids`: how many positions of the block it stands for
    block_position: Array  # by position of `ids`: the first of those
    position: Array  # by position of the block: its position in `ids`


def distinct_clauses(ids: Array) -> Clauses:
    starts = np.append(0, np.flatnonzero(ids[1:] == BOUNDARY) + 1)
    sizes = np.diff(starts, append=len(ids))
    data, edges = ids.tobytes(), (np.append(starts, len(ids)) * ids.itemsize).tolist()
    clauses = map(data.__getitem__, map(slice, edges, edges[1:]))
    distinct = number_as_seen(clauses)[1]
    # Numbers are given in order, so a clause is new where the highest so far rises.
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(distinct), prepend=-1))
    block_position = ranges(starts[firsts], sizes[firsts])
    weight = np.repeat(np.bincount(distinct).astype(np.uint32), sizes[firsts])
    position = ranges(bounds_of(sizes[firsts])[distinct] + MARGIN, sizes).astype(np.int32)
    first = np.pad(block_position.astype(np.int32), MARGIN)
    return Clauses(np.pad(ids[block_position], MARGIN), np.pad(weight, MARGIN), first, position)


class IdBlock(Protocol):
    def ids(self) -> Array:
        """Return the block's word ids, with BOUNDARY between its clauses."""


@dataclass(frozen=True)
class _Job:
    """One map-reduce job: windows go to partitions, and their frequencies back to the blocks.

    The first job counts all shapes for ordinary words. Each other job counts, for heavy words,
    the shapes that have their second word at one offset.
    """

    second: int  # that offset, or 0 in the first job
    windows: Shuffle[tuple[Array, Array]]  # ids by [offset, window], and weights
    frequencies: Shuffle[Frequencies]

    @property
    def shapes(self) -> slice:
        """The rows in SHAPES that this job counts."""
        if not self.second:
            return slice(1, len(SHAPES))
        return slice(ROW[0, self.second], ROW.get((0, self.second + 1), len(SHAPES)))

    def assign(self, ids: Array, partitioning: Partitioning) -> list[Array]:
        """Return for each partition the positions whose windows go to it."""
        partition = partitioning.partition.take(ids)
        if self.second:
            positions = np.flatnonzero(partition == HEAVY)
            partition = partitioning.heavy.partition(ids[positions], ids[positions + self.second])
        else:
            positions = np.flatnonzero((partition != HEAVY) & (ids > 0))
            partition = partition.take(positions)
        return [positions[rows] for rows in rows_by_receiver(partition, self.windows.receivers)]

    def receive(
        self, block: int, ids: Array, partitioning: Partitioning, chunks: list[slice]
    ) -> Iterator[Frequencies]:
        """Yield the frequencies by position for each chunk of a block; 0 where none was sent."""
        nothing = Frequencies.pack(np.zeros((len(SHAPES), 1), np.uint32)[self.shapes])
        received = tables.concatenate([nothing, *self.frequencies.receive(block)])
        sent = np.concatenate(self.assign(ids, partitioning))
        row_at = np.zeros(len(ids), np.int32)  # by position: its row of `received`
        row_at[sent] = np.arange(1, len(sent) + 1)
        return received.take_each(row_at[each] for each in chunks)


@dataclass(frozen=True)
class NGramCounts:
    """The result of counting: the files in which each block finds its frequencies."""

    folder: Path
    jobs: list[_Job]
    tokens: int

    def partitioning(self) -> Partitioning:
        return tables.load(Partitioning, self.folder / "partitioning")

    def clauses(self, block: int) -> Clauses:
        return tables.load(Clauses, self.folder / str(block))

    def chunks(self, block: int) -> Iterator[tuple[int, Array]]:
        """Yield each chunk of a block's clauses: its start, and frequencies by [shape, position].

        Chunks overlap: the MARGIN at either end of one belongs to its neighbour.
        """
        ids, partitioning = self.clauses(block).ids, self.partitioning()
        starts = range(0, len(ids) - 2 * MARGIN, CHUNK_SIZE)
        chunks = [slice(start, start + CHUNK_SIZE + 2 * MARGIN) for start in starts]
        by_job = [job.receive(block, ids, partitioning, chunks) for job in self.jobs]
        for chunk in chunks:
            frequency = np.empty((len(SHAPES), len(ids[chunk])), np.uint32)
            frequency[0] = partitioning.frequency.take(ids[chunk])
            frequency[1:] = next(by_job[0]).unpack()
            # The first job has left the heavy words at 0, for the others to fill in.
            for job, received in zip(self.jobs[1:], by_job[1:], strict=True):
                frequency[job.shapes] += next(received).unpack()
            yield chunk.start, frequency


def count_ngrams(blocks: Sequence[IdBlock], frequency: Array, workers: Workers) -> NGramCounts:
    """Count the n-grams of all blocks. `frequency` is by word, over all of them."""
    partitioning = Partitioning.of(frequency)
    light, heavy = int(partitioning.partition.max()) + 1, partitioning.heavy.partitions
    jobs = []
    for second in range(WINDOW if heavy else 1):
        receivers = heavy if second else light
        there: Shuffle[Any] = Shuffle.open(workers, "windows", len(blocks), receivers)
        back: Shuffle[Any] = Shuffle.open(workers, "frequencies", receivers, len(blocks))
        jobs.append(_Job(second, there, back))
    counts = NGramCounts(workers.new_folder("clauses"), jobs, max(int(frequency.sum()), 1))
    tables.save(partitioning, counts.folder / "partitioning")
    tasks = [(counts, number, block) for number, block in enumerate(blocks)]
    workers.run(_("Cutting n-grams"), _map_windows, tasks)
    partitions = [(job, number) for job in jobs for number in range(job.windows.receivers)]
    workers.run(_("Counting n-grams"), _reduce_windows, partitions)
    for job in jobs:
        job.windows.close()
    return counts


def _map_windows(counts: NGramCounts, number: int, block: IdBlock) -> None:
    clauses, partitioning = distinct_clauses(block.ids()), counts.partitioning()
    tables.save(clauses, counts.folder / str(number))
    for job in counts.jobs:
        # A job's shapes all skip the words between their first and second.
        offsets = [0, *range(job.second or 1, WINDOW)]
        payloads = (
            (cut_windows(clauses.ids, positions)[offsets], clauses.weight.take(positions))
            for positions in job.assign(clauses.ids, partitioning)
        )
        job.windows.send(number, payloads)


def _reduce_windows(job: _Job, partition: int) -> None:
    ids, weights = zip(*job.windows.receive(partition), strict=True)
    distinct, weight, which = merge_windows(np.concatenate(ids, axis=1), np.concatenate(weights))
    # A heavy word's windows came without their gap, so their second word is next to the first.
    seconds = range(1, 2 if job.second else WINDOW)
    frequencies = Frequencies.pack(count_windows(distinct, weight, seconds))
    block_bounds = bounds_of([len(each) for each in weights])
    by_block = (which[start:end] for start, end in pairwise(block_bounds))
    job.frequencies.send(partition, frequencies.take_each(by_block))
