"""Counts the n-grams in windows that share their first word with no window elsewhere."""

from collections.abc import Iterator

import numpy as np

from lexema.corpus.arrays import Array, group, group_ids, group_rows, pair_keys, reduce_runs
from lexema.extractor.shapes import BOUNDARY, WINDOW


def cut_windows(ids: Array, positions: Array) -> Array:
    """The ids from each position on, by [offset, window], blank from the first boundary.

    No window may run past the end of `ids`.
    """
    windows = np.empty((WINDOW, len(positions)), ids.dtype)
    windows[0] = ids.take(positions)
    for offset in range(1, WINDOW):
        goes_on = windows[offset - 1] != BOUNDARY
        np.multiply(ids[offset:].take(positions), goes_on, out=windows[offset])
    return windows


def merge_windows(windows: Array, weight: Array) -> tuple[Array, Array, Array]:
    """The distinct windows, their summed weights, and which of them each given window is."""
    order, bounds = group_rows(windows)
    weights = reduce_runs(np.add, weight[order], bounds, np.uint32)
    return windows.take(order[bounds[:-1]], axis=1), weights, group_ids(order, bounds)


def count_windows(windows: Array, weight: Array, seconds: range) -> Iterator[Array]:
    """The frequency of each window's n-gram in each shape; 0 if it would span a boundary.

    The shapes are those whose second word is at one of the offsets `seconds`, in sorted order.
    """
    # An n-gram that no other window shares occurs as often as its window does.
    alone = (windows != BOUNDARY) * weight

    def count(offset: int, sharing: Array, prefix: Array) -> Iterator[Array]:
        """`sharing` lists the windows whose n-gram before this offset others have too."""
        last_word = windows[offset][sharing]
        fits = np.flatnonzero(last_word)
        order, bounds = group(pair_keys(prefix[fits], last_word[fits]))
        sharing, sizes = sharing[fits[order]], np.diff(bounds)
        totals = reduce_runs(np.add, weight[sharing], bounds, np.uint32)
        is_shared = sizes > 1
        sharing = sharing[np.repeat(is_shared, sizes)]
        shared = np.flatnonzero(is_shared)
        ngram = np.repeat(np.arange(len(shared), dtype=np.int32), sizes[shared])
        frequency = alone[offset].copy()
        frequency[sharing] = totals[shared][ngram]
        yield frequency
        for later in range(offset + 1, len(windows)):
            yield from count(later, sharing, ngram)

    for second in seconds:
        yield from count(second, np.arange(len(weight)), windows[0])
