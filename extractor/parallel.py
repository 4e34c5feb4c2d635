"""Splits extraction into map and reduce tasks, and carries data between them.

The text is cut into blocks (map tasks), and n-grams are assigned to partitions (reduce tasks). In a
shuffle, each task of one step sends to each task of the next, through files.
"""

import pickle
import shutil
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from pathlib import Path
from typing import Generic, Self, TypeVar

import numpy as np

from lexema.corpus.support.arrays import Array, bounds_of, equal_runs, group, group_ids, stable_sort
from lexema.corpus.support.disk import drafting
from lexema.corpus.support.workers import Workers

BLOCK_SIZE = 1 << 20  # stream positions
PARTITION_SIZE = 1 << 17  # occurrences of first words; this few stay in the processor's cache
HEAVY_FROM = 8  # a word is heavy (a skewed key) if it would fill more partitions than this
HEAVY = -1
# Every block sends to every partition. Past this many words both grow with the square root of the
# text, so that the number of payloads grows no faster than the text.
GROWING_FROM = 1 << 25
Payload = TypeVar("Payload")
_OFFSET = struct.Struct("<q")


def plan_blocks(sizes: Array, workers: int) -> list[slice]:
    """Return at least one block, as a slice of the passages, given their sizes."""
    return equal_runs(sizes, _grown(BLOCK_SIZE, int(sizes.sum())), workers) or [slice(0, 0)]


@dataclass(frozen=True)
class RangePartitioner:
    """Range partitioning of n-grams by their first two words, so partitions are in word order.

    Each first word gets a range in proportion to its frequency. The second word picks the point in
    that range, which splits a very frequent first word over several partitions.
    """

    start: Array  # by first word: the bounds of its range, measured in partitions
    before: Array  # by second word: the share of all tokens whose word sorts before it

    @classmethod
    def of(cls, first_frequency: Array, frequency: Array, size: int) -> Self:
        before = bounds_of(frequency)[:-1] / (frequency.sum() + 1)
        return cls(bounds_of(first_frequency) / size, before)

    @property
    def partitions(self) -> int:
        """How many there are. In a large text, a point may be rounded up to the very end."""
        end = self.start.item(-1)
        return int(end) + 1 if end else 0

    def partition(self, first: Array, second: Array) -> Array:
        start = self.start.take(first)
        point = start + (self.start[1:].take(first) - start) * self.before.take(second)
        return np.asarray(point, np.int32)


@dataclass(frozen=True)
class Partitioning:
    """Where the n-grams of one text go, in each of the pipeline's shuffles."""

    frequency: Array  # by word
    partition: Array  # by word: where its windows go, or HEAVY
    heavy: RangePartitioner  # for the windows of heavy words
    selected: RangePartitioner  # for phrases and local maxima

    @classmethod
    def of(cls, frequency: Array) -> Self:
        size = _grown(PARTITION_SIZE, int(frequency.sum()))
        is_heavy = frequency > HEAVY_FROM * size
        light_before = bounds_of(frequency * ~is_heavy)[:-1]
        partition = group_ids(*group(light_before // size))  # numbered without gaps
        partition[is_heavy] = HEAVY
        heavy = RangePartitioner.of(frequency * is_heavy, frequency, 2 * size)
        return cls(frequency, partition, heavy, RangePartitioner.of(frequency, frequency, 2 * size))


@dataclass(frozen=True)
class Shuffle(Generic[Payload]):
    """Each sender writes one file: the offset of each payload, and then their pickles."""

    folder: Path
    senders: int
    receivers: int

    @classmethod
    def open(cls, workers: Workers, name: str, senders: int, receivers: int) -> Self:
        return cls(workers.new_folder(name), senders, receivers)

    def close(self) -> None:
        """Delete the files, once every receiver is done."""
        shutil.rmtree(self.folder, ignore_errors=True)

    def send(self, sender: int, payloads: Iterable[Payload]) -> None:
        """Write one payload for each receiver, in their order."""
        offsets = []
        with drafting(self.folder / str(sender)) as draft, draft.open("wb") as file:
            file.seek(self.receivers * _OFFSET.size)
            for payload in payloads:
                offsets.append(_OFFSET.pack(file.tell()))
                pickle.dump(payload, file, protocol=5)
            file.seek(0)
            file.write(b"".join(offsets))

    def receive(self, receiver: int) -> Iterator[Payload]:
        """Yield one payload from each sender, in their order."""
        for sender in range(self.senders):
            with (self.folder / str(sender)).open("rb") as file:
                file.seek(receiver * _OFFSET.size)
                file.seek(*_OFFSET.unpack(file.read(_OFFSET.size)))
                yield pickle.load(file)


def rows_by_receiver(receiver: Array, receivers: int) -> list[Array]:
    """Return for each receiver the rows that go to it, in order. `receiver` is by row."""
    ordered, order = stable_sort(receiver)
    bounds = ordered.searchsorted(np.arange(receivers + 1))
    return [order[start:end] for start, end in pairwise(bounds)]


def _grown(size: int, total: int) -> int:
    return round(size * sqrt(max(total / GROWING_FROM, 1)))
