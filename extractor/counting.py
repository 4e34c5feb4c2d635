"""SENTA's counting: how often the n-gram of each shape at each position occurs.

Windows that start with the same word hold every occurrence of each other's n-grams, so a
partition by first word is counted on its own.
"""

from collections.abc import Iterator

import numpy as np

from lexema.corpus.arrays import (
    Array,
    bounds_of,
    count_values,
    group,
    group_ids,
    group_rows,
    pair_keys,
    reduce_runs,
)
from lexema.extractor.shapes import BOUNDARY, WINDOW, Shape


def cut_windows(ids: Array, positions: Array) -> Array:
    """The ids from each position on, by [offset, window], blank from the first boundary.

    No window may run past the end of `ids`.
    """
    windows = np.empty((WINDOW, len(positions)), ids.dtype)
    windows[0] = ids[positions]
    for offset in range(1, WINDOW):
        np.multiply(ids[offset:][positions], windows[offset - 1] != BOUNDARY, out=windows[offset])
    return windows


def merge_windows(windows: Array, weight: Array) -> tuple[Array, Array, Array]:
    """The distinct windows, their summed weights, and which of them each given window is."""
    order, bounds = group_rows(windows)
    weights = reduce_runs(np.add, weight[order], bounds, np.uint32)
    return windows.take(order[bounds[:-1]], axis=1), weights, group_ids(order, bounds)


def count_windows(windows: Array, weight: Array) -> Iterator[Array]:
    """For each of SHAPES: the frequency of each window's n-gram; 0 if it would span a boundary."""
    # An n-gram that no other window shares occurs as often as its window does.
    alone = (windows != BOUNDARY) * weight

    def count(shape: Shape, sharing: Array, prefix: Array) -> Iterator[Array]:
        """`sharing` lists the windows whose n-gram, less its last word, others have too."""
        last_word = windows[shape[-1]][sharing]
        fits = np.flatnonzero(last_word)
        order, bounds = group(pair_keys(prefix[fits], last_word[fits]))
        sharing, sizes = sharing[fits[order]], np.diff(bounds)
        totals = reduce_runs(np.add, weight[sharing], bounds, np.uint32)
        is_shared = sizes > 1
        sharing = sharing[np.repeat(is_shared, sizes)]
        shared = np.flatnonzero(is_shared)
        ngram = np.repeat(np.arange(len(shared), dtype=np.int32), sizes[shared])
        frequency = alone[shape[-1]].copy()
        frequency[sharing] = totals[shared][ngram]
        yield frequency
        for offset in range(shape[-1] + 1, WINDOW):
            yield from count((*shape, offset), sharing, ngram)

    return count((0,), np.arange(len(weight)), np.zeros(len(weight), np.int32))


def partition_words(ids: Array, size: int) -> Array:
    """By id: its partition. Partitions are runs of ids with about `size` occurrences in all."""
    occurrences = count_values(ids, int(ids.max(initial=0)) + 1)
    occurrences[BOUNDARY] = 0
    return group_ids(*group(bounds_of(occurrences)[:-1] // size))
