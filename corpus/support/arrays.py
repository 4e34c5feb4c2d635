"""Small vectorised steps that the rest of Lexema is built from.

Ragged data is one flat array cut into runs. Its `bounds` are offsets, as in a CSR matrix: run `n`
is `items[bounds[n] : bounds[n + 1]]`.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count, pairwise
from math import ceil
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Item = TypeVar("Item", bound=Hashable)
Part = tuple[int, slice, Array]
"""One run's share of some sorted numbers: its index, their slice, and their offsets in it."""


def bounds_of(lengths: Array | list[int]) -> Array:
    """Return the bounds of runs with these lengths: each run's start, then the last one's end."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, out=bounds[1:], dtype=np.int64)
    return bounds


def narrow_bounds(bounds: Array) -> Array:
    """Return bounds in 32 bits, if they fit."""
    return bounds.astype(np.int32) if bounds[-1] <= np.iinfo(np.int32).max else bounds


def narrow_ids(ids: Array) -> Array:
    """Return non-negative integers in 16 bits if they fit, else 32. Widen them for arithmetic."""
    return ids.astype(np.uint16 if ids.max(initial=0) < np.iinfo(np.uint16).max else np.int32)


def owners(bounds: Array) -> Array:
    """Return, for each item, the index of its run."""
    return np.arange(len(bounds) - 1, dtype=np.int32).repeat(bounds[1:] - bounds[:-1])


def ranges(starts: Array, lengths: Array) -> Array:
    """Return `range(start, start + length)` for each pair, concatenated."""
    bounds = bounds_of(lengths)
    # Each index is the one before it plus 1, and at a run's start also plus the jump to it.
    jumps = starts - bounds[:-1]
    jumps[1:] -= jumps[:-1].copy()
    steps = np.empty(bounds[-1] + 1, np.int64)
    steps[0], steps[1:] = 0, 1
    np.add.at(steps, bounds[:-1], jumps)
    indices: Array = np.add.accumulate(steps, out=steps)[:-1]
    return indices


def members(bounds: Array, runs: Array) -> tuple[Array, Array]:
    """Return the indices of the items in the chosen runs, and the length of each run."""
    starts = bounds[runs]
    lengths = bounds[runs + 1] - starts
    return ranges(starts, lengths), lengths


def split(numbers: Array, bounds: Array) -> list[Part]:
    """Split sorted numbers (or rows, by their first) among the runs, leaving out empty parts."""
    cuts = (numbers if numbers.ndim == 1 else numbers[:, 0]).searchsorted(bounds).tolist()
    return [
        (index, slice(first, end), numbers[first:end] - bounds[index])
        for index, (first, end) in enumerate(pairwise(cuts))
        if first < end
    ]


def interleave(*parts: tuple[Array | bytes, Array | int]) -> Array:
    """Build records' bytes from columns: each is all its bytes, and their size in each record."""
    sizes = np.stack(np.broadcast_arrays(*(size for _, size in parts)), axis=1)
    part_at = np.tile(np.arange(len(parts), dtype=np.uint8), len(sizes)).repeat(sizes.ravel())
    records = np.empty(len(part_at), np.uint8)
    for number, (data, _) in enumerate(parts):
        records[part_at == number] = np.frombuffer(data, np.uint8)
    return records


def number_as_seen(items: Iterable[Item]) -> tuple[list[Item], Array]:
    """Return the distinct items in first-seen order, and each item's index among them."""
    index_of: dict[Item, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(index_of.__getitem__, items), np.int32)
    return list(index_of), indices


def run_bounds(values: Array) -> Array:
    """Return the bounds of the runs of equal values."""
    changes = np.empty(len(values) + 1, bool)
    changes[0] = changes[-1] = True
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return changes.nonzero()[0]


def equal_runs(sizes: Array, most: int, workers: int) -> list[slice]:
    """Cut items into runs of about equal total size, up to `most`: a multiple of `workers`."""
    total = int(sizes.sum())
    runs = workers * ceil(total / most / workers)
    bounds = run_bounds(bounds_of(sizes)[:-1] * runs // (total + 1)).tolist()
    return list(map(slice, bounds, bounds[1:]))


def stable_sort(keys: Array) -> tuple[Array, Array]:
    """Return non-negative keys sorted, and the index that each came from."""
    index_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + index_bits > 63:
        order = np.argsort(keys, kind="stable")
        return keys[order], order
    # Sorting plain integers is several times faster than argsort, so the index rides in the key.
    packed = np.left_shift(keys, index_bits, dtype=np.int64)
    packed |= np.arange(len(keys))
    packed.sort()
    return packed >> index_bits, packed & ((1 << index_bits) - 1)


def pair_keys(major: Array, minor: Array) -> Array:
    """Return one integer for each pair of non-negative integers, which sorts as the pairs do."""
    keys: Array = np.multiply(major, int(minor.max(initial=0)) + 1, dtype=np.int64)
    keys += minor
    return keys


def group(keys: Array) -> tuple[Array, Array]:
    """Group equal keys: return the indices in key order, and the bounds of each group."""
    ordered, order = stable_sort(keys)
    return order, run_bounds(ordered)


def group_ids(order: Array, bounds: Array) -> Array:
    """Return each item's group number, from the result of `group`."""
    ids = np.empty(len(order), np.int32)
    ids[order] = owners(bounds)
    return ids


def group_rows(columns: Iterable[Array]) -> tuple[Array, Array]:
    """Like `group`, for rows of non-negative integers given column by column."""
    first, *rest = columns
    room = 1 << (62 - len(first).bit_length())
    keys = first
    for column in rest:
        if (int(keys.max(initial=0)) + 1) * (int(column.max(initial=0)) + 1) > room:
            keys = group_ids(*group(keys))
        keys = pair_keys(keys, column)
    return group(keys)


def reduce_runs(operation: np.ufunc, values: Array, bounds: Array, dtype: Any = None) -> Array:
    """Return the sum, maximum or the like of each run. No run may be empty."""
    reduced: Array = operation.reduceat(values, bounds[:-1], dtype=dtype)
    return reduced


def best_in_runs(scores: Array, bounds: Array) -> Array:
    """Return the index of each run's highest score, the first on a tie. No run may be empty."""
    highest = np.repeat(reduce_runs(np.maximum, scores, bounds), np.diff(bounds))
    winners = np.flatnonzero(scores == highest)
    return winners[np.searchsorted(winners, bounds[:-1])]


def locate(sorted_values: Array, wanted: Array) -> tuple[Array, Array]:
    """Return each wanted value's index in a sorted array, and whether it is there at all."""
    if not len(sorted_values):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    places = sorted_values[:-1].searchsorted(wanted)
    return places, sorted_values[places] == wanted


def shifted(values: Array, steps: int, fill: int) -> Array:
    """Return the item `steps` after each item (before it, if negative), or `fill` past the ends."""
    moved = np.full_like(values, fill)
    kept = max(len(values) - abs(steps), 0)
    if steps >= 0:
        moved[:kept] = values[steps:]
    else:
        moved[-steps:] = values[:kept]
    return moved


def count_values(values: Array, size: int) -> Array:
    """Like `np.bincount`, but in chunks, to avoid its 64-bit copy of all the values."""
    counts = np.zeros(size, np.int64)
    step = max(size, 1 << 22)
    for start in range(0, len(values), step):
        counts += np.bincount(values[start : start + step], minlength=size)
    return counts
