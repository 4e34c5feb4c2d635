"""How the work is cut up: the text into blocks, and what blocks send each other into partitions.

No result depends on either.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Self

import numpy as np

from lexema.corpus.support.arrays import Array, bounds_of, equal_runs, group, group_ids

BLOCK_SIZE = 1 << 20  # slots
PARTITION_SIZE = 1 << 17  # occurrences of first words; this few stay in the processor's cache
HEAVY_FROM = 8  # partitions' worth of occurrences
HEAVY = -1
# Every block sends to every partition. Past this many words both grow with the square root of the
# text, so that the number of parcels grows no faster than the text.
GROWING_FROM = 1 << 25


def plan_blocks(sizes: Array, workers: int) -> list[slice]:
    """Runs of passages, given their sizes. There is always one."""
    return equal_runs(sizes, _grown(BLOCK_SIZE, int(sizes.sum())), workers) or [slice(0, 0)]


@dataclass(frozen=True)
class Shares:
    """Sends n-grams to partitions by their first two words, in the order of those words.

    Each first word has a stretch as long as it is frequent, which its second words share out.
    """

    start: Array  # by first word: where its stretch starts, in partitions; then where all end
    before: Array  # by second word: the share of the text that earlier words have

    @classmethod
    def of(cls, first_uses: Array, uses: Array, size: int) -> Self:
        return cls(bounds_of(first_uses) / size, bounds_of(uses)[:-1] / (uses.sum() + 1))

    @property
    def partitions(self) -> int:
        """In a large text, a place may be rounded up to the very end."""
        end = self.start.item(-1)
        return int(end) + 1 if end else 0

    def partition(self, first: Array, second: Array) -> Array:
        start = self.start.take(first)
        place = start + (self.start[1:].take(first) - start) * self.before.take(second)
        partition: Array = place.astype(np.int32)
        return partition


@dataclass(frozen=True)
class Routes:
    uses: Array  # by word
    partition: Array  # by word: where its windows go, or HEAVY
    heavy: Shares  # for the windows of words that are too frequent for one partition
    findings: Shares  # for the n-grams that are selected

    @classmethod
    def of(cls, uses: Array) -> Self:
        size = _grown(PARTITION_SIZE, int(uses.sum()))
        is_heavy = uses > HEAVY_FROM * size
        lighter_before = bounds_of(uses * ~is_heavy)[:-1]
        partition = group_ids(*group(lighter_before // size))  # numbered without gaps
        partition[is_heavy] = HEAVY
        heavy = Shares.of(uses * is_heavy, uses, 2 * size)
        return cls(uses, partition, heavy, findings=Shares.of(uses, uses, 2 * size))


def _grown(size: int, total: int) -> int:
    return round(size * sqrt(max(total / GROWING_FROM, 1)))
