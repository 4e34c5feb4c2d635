"""Legislation repeats itself: a third of a block is clauses seen before. Each is counted once.

SENTA's counting: how often the n-gram of each shape at each position occurs in the whole text.

Blocks cut a window at each position, and send it to a partition. Windows that start with the same
word hold every occurrence of each other's n-grams, so each partition counts on its own, and sends
the frequencies back.

A very frequent word's windows would fill a partition many times. Each is sent once for every offset
that an n-gram's second word can have, to the partition of the first word and the word there.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Protocol, Self

import numpy as np

from lexema.corpus.messages import _
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, bounds_of, number_as_seen, ranges
from lexema.corpus.support.disk import save_whole
from lexema.corpus.support.workers import Workers
from lexema.extractor.parallel.partitioning import HEAVY, Routes
from lexema.extractor.parallel.shuffle import Shuffle, rows_by_receiver
from lexema.extractor.senta.window_counts import (
    Frequencies,
    count_windows,
    cut_windows,
    merge_windows,
)
from lexema.extractor.shapes import BOUNDARY, ROW, SHAPES, WINDOW

MARGIN = 2 * WINDOW  # how far off the counts that decide a position can be


@dataclass(frozen=True)
class Clauses:
    """A block without its repeated clauses. A clause runs from one boundary to the next.

    `ids` has a MARGIN of boundaries at either end.
    """

    ids: Array
    weight: Array  # by position of `ids`: how many slots of the block it stands for
    slot: Array  # by position of `ids`: the first of those
    position: Array  # by slot of the block: its position in `ids`


def distinct_clauses(ids: Array) -> Clauses:
    starts = np.append(0, np.flatnonzero(ids[1:] == BOUNDARY) + 1)
    sizes = np.diff(starts, append=len(ids))
    data, edges = ids.tobytes(), (np.append(starts, len(ids)) * ids.itemsize).tolist()
    clauses = map(data.__getitem__, map(slice, edges, edges[1:]))
    distinct = number_as_seen(clauses)[1]
    # Numbers are given in order, so a clause is new where the highest so far rises.
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(distinct), prepend=-1))
    slot = ranges(starts[firsts], sizes[firsts])
    weight = np.repeat(np.bincount(distinct).astype(np.uint32), sizes[firsts])
    position = ranges(bounds_of(sizes[firsts])[distinct] + MARGIN, sizes).astype(np.int32)
    kept, first_slot = np.pad(ids[slot], MARGIN), np.pad(slot.astype(np.int32), MARGIN)
    return Clauses(kept, np.pad(weight, MARGIN), first_slot, position)


CHUNK_SIZE = 1 << 13  # positions unpacked at a time, so that they stay in the processor's cache


class CountedText(Protocol):
    def ids(self) -> Array:
        """A block's word ids, with BOUNDARY between its clauses."""


@dataclass(frozen=True)
class _Lane:
    """The partitions that count some of the shapes: all for most words, or one branch of them."""

    second: int  # the offset of those shapes' second word; 0 for any
    windows: Shuffle[tuple[Array, Array]]  # ids by [offset, window], and weights
    frequencies: Shuffle[Frequencies]

    @classmethod
    def open(cls, second: int, blocks: int, partitions: int, workers: Workers) -> Self:
        return cls(
            second,
            Shuffle.open(workers, "windows", senders=blocks, receivers=partitions),
            Shuffle.open(workers, "frequencies", senders=partitions, receivers=blocks),
        )

    @property
    def shapes(self) -> slice:
        """Their rows in SHAPES."""
        if not self.second:
            return slice(1, len(SHAPES))
        return slice(ROW[0, self.second], ROW.get((0, self.second + 1), len(SHAPES)))

    def route(self, ids: Array, routes: Routes) -> list[Array]:
        """For each partition, the positions whose windows go to it."""
        partition = routes.partition.take(ids)
        if self.second:
            positions = np.flatnonzero(partition == HEAVY)
            partition = routes.heavy.partition(ids[positions], ids[positions + self.second])
        else:
            positions = np.flatnonzero((partition != HEAVY) & (ids > 0))
            partition = partition.take(positions)
        return [positions[rows] for rows in rows_by_receiver(partition, self.windows.receivers)]

    def receive(
        self, block: int, ids: Array, routes: Routes, stretches: list[slice]
    ) -> Iterator[Frequencies]:
        """For each stretch of a block: its frequencies by position, 0 where no window was sent."""
        nothing = Frequencies.pack(np.zeros((len(SHAPES), 1), np.uint32)[self.shapes])
        received = tables.concatenate([nothing, *self.frequencies.receive(block)])
        sent = np.concatenate(self.route(ids, routes))
        row_at = np.zeros(len(ids), np.int32)  # by position: its row of `received`
        row_at[sent] = np.arange(1, len(sent) + 1)
        return received.take_each(row_at[each] for each in stretches)


@dataclass(frozen=True)
class Counted:
    """Where each block finds its frequencies."""

    folder: Path
    lanes: list[_Lane]
    tokens: int

    def routes(self) -> Routes:
        return tables.load(Routes, self.folder / "routes")

    def clauses(self, block: int) -> Clauses:
        return tables.load(Clauses, self.folder / str(block))

    def close(self) -> None:
        for lane in self.lanes:
            lane.frequencies.close()

    def chunks(self, block: int) -> Iterator[tuple[int, Array]]:
        """Frequencies by [shape, position] for stretches of a block's clauses, with their starts.

        A stretch has a MARGIN at either end that its neighbours own.
        """
        ids, routes = self.clauses(block).ids, self.routes()
        starts = range(0, len(ids) - 2 * MARGIN, CHUNK_SIZE)
        stretches = [slice(start, start + CHUNK_SIZE + 2 * MARGIN) for start in starts]
        by_lane = [lane.receive(block, ids, routes, stretches) for lane in self.lanes]
        for stretch in stretches:
            frequency = np.empty((len(SHAPES), len(ids[stretch])), np.uint32)
            frequency[0] = routes.uses.take(ids[stretch])
            frequency[1:] = next(by_lane[0]).unpack()
            # The first lane has left the very frequent words at 0, for the others to fill in.
            for lane, received in zip(self.lanes[1:], by_lane[1:], strict=True):
                frequency[lane.shapes] += next(received).unpack()
            yield stretch.start, frequency


def count_ngrams(blocks: Sequence[CountedText], uses: Array, workers: Workers) -> Counted:
    """`uses` has each word's occurrences in all blocks."""
    routes = Routes.of(uses)
    lanes = [_Lane.open(0, len(blocks), int(routes.partition.max()) + 1, workers)]
    if heavy := routes.heavy.partitions:
        lanes += [_Lane.open(second, len(blocks), heavy, workers) for second in range(1, WINDOW)]
    counted = Counted(workers.new_folder("clauses"), lanes, max(int(uses.sum()), 1))
    tables.save(routes, counted.folder / "routes")
    tasks = [(counted, number, block) for number, block in enumerate(blocks)]
    workers.run(_("Cutting n-grams"), _cut, tasks)
    partitions = [(lane, number) for lane in lanes for number in range(lane.windows.receivers)]
    workers.run(_("Counting n-grams"), _count, partitions)
    for lane in lanes:
        lane.windows.close()
    return counted


def _cut(counted: Counted, number: int, block: CountedText) -> None:
    clauses, routes = distinct_clauses(block.ids()), counted.routes()
    save_whole(clauses, counted.folder / str(number))
    for lane in counted.lanes:
        # No shape of a branch has the words between its first and second.
        offsets = [0, *range(lane.second or 1, WINDOW)]
        parcels = (
            (cut_windows(clauses.ids, positions)[offsets], clauses.weight.take(positions))
            for positions in lane.route(clauses.ids, routes)
        )
        lane.windows.send(number, parcels)


def _count(lane: _Lane, partition: int) -> None:
    ids, weights = zip(*lane.windows.receive(partition), strict=True)
    distinct, weight, which = merge_windows(np.concatenate(ids, axis=1), np.concatenate(weights))
    # A branch's windows came without their gap, so their second word is next to the first.
    seconds = range(1, 2 if lane.second else WINDOW)
    frequencies = Frequencies.pack(count_windows(distinct, weight, seconds))
    block_bounds = bounds_of([len(each) for each in weights])
    by_block = (which[start:end] for start, end in pairwise(block_bounds))
    lane.frequencies.send(partition, frequencies.take_each(by_block))
