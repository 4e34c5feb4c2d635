"""Legislation repeats itself: nearly half of it is clauses seen before. Each is counted once."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import numpy as np

from lexema.corpus.arrays import Array, bounds_of, ranges
from lexema.extractor.shapes import BOUNDARY

STRETCH = 1 << 21  # ids read at a time
MOST_REMEMBERED = 3_000_000  # clauses; past that they are forgotten, which only costs time


@dataclass(frozen=True)
class Clauses:
    """A stream without its repeated clauses. A clause runs from one boundary to the next."""

    ids: Array
    bounds: Array  # by distinct clause, into `ids`
    repeats: Array  # by distinct clause
    origin: Array  # by distinct clause: where it first stood
    all_starts: Array  # by clause of the whole stream
    distinct: Array  # by clause of the whole stream

    def weights(self) -> Array:
        """By position of `ids`: how many positions of the whole stream it stands for."""
        return np.repeat(self.repeats.astype(np.uint32), np.diff(self.bounds))

    def to_distinct(self, positions: Array) -> Array:
        clause = self.all_starts.searchsorted(positions, "right") - 1
        moved: Array = positions - self.all_starts[clause] + self.bounds[self.distinct[clause]]
        return moved

    def to_whole(self, positions: Array) -> Array:
        clause = self.bounds.searchsorted(positions, "right") - 1
        moved: Array = positions - self.bounds[clause] + self.origin[clause]
        return moved


def distinct_clauses(ids: Array) -> Clauses:
    starts = np.append(0, np.flatnonzero(ids[1:] == BOUNDARY) + 1)
    bounds = np.append(starts, len(ids))
    cuts = np.unique(np.append(starts.searchsorted(range(0, len(ids) + 1, STRETCH)), len(starts)))
    number_of: dict[bytes, int] = defaultdict(count().__next__)
    distinct = np.empty(len(starts), np.int64)
    for first, end in zip(cuts.tolist(), cuts[1:].tolist(), strict=False):
        if len(number_of) > MOST_REMEMBERED:
            number_of.clear()
        data = ids[bounds[first] : bounds[end]].tobytes()
        edges = ((bounds[first : end + 1] - bounds[first]) * ids.itemsize).tolist()
        clauses = map(data.__getitem__, map(slice, edges, edges[1:]))
        distinct[first:end] = np.fromiter(map(number_of.__getitem__, clauses), np.int64)
    # Numbers are given in order, so a clause is new where the highest so far rises.
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(distinct), prepend=-1))
    origin, sizes = starts[firsts], np.diff(bounds)[firsts]
    parts = np.array_split(np.arange(len(firsts)), len(ids) // STRETCH + 1)
    kept = np.concatenate([ids[ranges(origin[part], sizes[part])] for part in parts])
    return Clauses(kept, bounds_of(sizes), np.bincount(distinct), origin, starts, distinct)
