"""Small vectorised steps that the rest of Lexema is built from."""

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
"""Of some sorted items: a run's index, which of them it has, and their numbers within it."""


def bounds_of(lengths: Array | list[int]) -> Array:
    """Where consecutive runs of these lengths start, followed by where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=bounds[1:], dtype=np.int64)
    return bounds


def owners(bounds: Array) -> Array:
    """For each item, the number of the run that it is in."""
    return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))


def ranges(starts: Array, lengths: Array) -> Array:
    """`range(start, start + length)` for each pair, end to end."""
    bounds = bounds_of(lengths)
    indices: Array = np.repeat(starts - bounds[:-1], lengths)
    indices += np.arange(bounds[-1])
    return indices


def members(bounds: Array, runs: Array) -> tuple[Array, Array]:
    """The indices of the items in the chosen runs, and how many each run has."""
    starts = bounds[runs]
    lengths = bounds[runs + 1] - starts
    return ranges(starts, lengths), lengths


def split(numbers: Array, bounds: Array) -> list[Part]:
    """Sorted items by run; a row of items goes by its first. Runs with none are left out."""
    cuts = (numbers if numbers.ndim == 1 else numbers[:, 0]).searchsorted(bounds).tolist()
    return [
        (index, slice(first, end), numbers[first:end] - bounds[index])
        for index, (first, end) in enumerate(pairwise(cuts))
        if first < end
    ]


def interleave(*parts: tuple[Array | bytes, Array | int]) -> Array:
    """The bytes of records that are made of parts: each part is all its bytes, and their sizes."""
    sizes = np.stack(np.broadcast_arrays(*(size for _, size in parts)), axis=1)
    part_at = np.tile(np.arange(len(parts), dtype=np.uint8), len(sizes)).repeat(sizes.ravel())
    records = np.empty(len(part_at), np.uint8)
    for number, (data, _) in enumerate(parts):
        records[part_at == number] = np.frombuffer(data, np.uint8)
    return records


def number_as_seen(items: Iterable[Item]) -> tuple[list[Item], Array]:
    """The distinct items in the order that they come, and for each item its index among them."""
    index_of: dict[Item, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(index_of.__getitem__, items), np.int32)
    return list(index_of), indices


def run_bounds(values: Array) -> Array:
    """The bounds of the runs of equal neighbours."""
    changes = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return np.flatnonzero(changes)


def equal_runs(sizes: Array, most: int, workers: int) -> list[slice]:
    """Runs of items with about equal sizes, up to `most`: as many as keeps all workers as busy."""
    total = int(sizes.sum())
    runs = workers * ceil(total / most / workers)
    bounds = run_bounds(bounds_of(sizes)[:-1] * runs // (total + 1)).tolist()
    return list(map(slice, bounds, bounds[1:]))


def stable_sort(keys: Array) -> tuple[Array, Array]:
    """Non-negative keys sorted, and the index that each came from."""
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
    """One integer per pair of non-negative integers, ordered as the pairs are."""
    keys: Array = np.multiply(major, int(minor.max(initial=0)) + 1, dtype=np.int64)
    keys += minor
    return keys


def group(keys: Array) -> tuple[Array, Array]:
    """Indices that bring equal keys together in key order, and the bounds of each group."""
    ordered, order = stable_sort(keys)
    return order, run_bounds(ordered)


def group_ids(order: Array, bounds: Array) -> Array:
    """For each item, the number of its group, given the result of `group`."""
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
    """The sum, maximum or the like of each run. No run may be empty."""
    reduced: Array = operation.reduceat(values, bounds[:-1], dtype=dtype)
    return reduced


def best_in_runs(scores: Array, bounds: Array) -> Array:
    """The index of each run's highest score, the first on a tie. No run may be empty."""
    highest = np.repeat(reduce_runs(np.maximum, scores, bounds), np.diff(bounds))
    winners = np.flatnonzero(scores == highest)
    return winners[np.searchsorted(winners, bounds[:-1])]


def locate(sorted_values: Array, wanted: Array) -> tuple[Array, Array]:
    """Where each wanted value is in a sorted array, and whether it is there at all."""
    if not len(sorted_values):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    places = np.minimum(np.searchsorted(sorted_values, wanted), len(sorted_values) - 1)
    return places, sorted_values[places] == wanted


def shifted(values: Array, steps: int, fill: int) -> Array:
    """For each item, the item `steps` further on (or back, if negative); `fill` past the ends."""
    moved = np.full_like(values, fill)
    kept = max(len(values) - abs(steps), 0)
    if steps >= 0:
        moved[:kept] = values[steps:]
    else:
        moved[-steps:] = values[:kept]
    return moved


def count_values(values: Array, size: int) -> Array:
    """How often each of `range(size)` occurs, without the wide copy that bincount makes."""
    counts = np.zeros(size, np.int64)
    step = max(size, 1 << 22)
    for start in range(0, len(values), step):
        counts += np.bincount(values[start : start + step], minlength=size)
    return counts
