"""Legislation repeats itself: a third of a block is clauses seen before. Each is counted once."""

from dataclasses import dataclass

import numpy as np

from lexema.corpus.arrays import Array, bounds_of, number_as_seen, ranges
from lexema.extractor.shapes import BOUNDARY, WINDOW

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
