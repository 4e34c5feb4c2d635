"""SENTA's counting: how often the n-gram of each shape at each position occurs.

Windows that start with the same word hold every occurrence of each other's n-grams, so a
partition by first word is counted on its own.
"""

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
from lexema.extractor.shapes import BOUNDARY, ROW, SHAPES, WINDOW, Shape


def cut_windows(ids: Array, positions: Array) -> Array:
    """The ids from each position on, by [offset, window], blank from the first boundary.

    No window may run past the end of `ids`.
    """
    windows = np.empty((WINDOW, len(positions)), ids.dtype)
    windows[0] = ids[positions]
    for offset in range(1, WINDOW):
        np.multiply(ids[offset:][positions], windows[offset - 1] != BOUNDARY, out=windows[offset])
    return windows


def count_windows(windows: Array, is_counted: Array) -> tuple[Array, Array]:
    """Frequencies by [shape, distinct window], and which distinct window each given one is.

    An n-gram that would span a boundary has frequency 0. Windows that are not `is_counted` are
    copies that only want their frequencies.
    """
    order, bounds = group_rows(windows)
    distinct = windows.take(order[bounds[:-1]], axis=1)
    repeats = reduce_runs(np.add, is_counted[order], bounds, np.uint32)
    # An n-gram that no other distinct window shares occurs as often as its window does.
    alone = (distinct != BOUNDARY) * repeats
    frequency = alone[[shape[-1] for shape in SHAPES]]

    def count(shape: Shape, sharing: Array, prefix: Array) -> None:
        """`sharing` lists the windows whose n-gram, less its last word, others have too."""
        last_word = distinct[shape[-1]][sharing]
        fits = np.flatnonzero(last_word)
        order, bounds = group(pair_keys(prefix[fits], last_word[fits]))
        sharing, sizes = sharing[fits[order]], np.diff(bounds)
        totals = reduce_runs(np.add, repeats[sharing], bounds, np.uint32)
        is_shared = sizes > 1
        sharing = sharing[np.repeat(is_shared, sizes)]
        shared = np.flatnonzero(is_shared)
        ngram = np.repeat(np.arange(len(shared)), sizes[shared])
        frequency[ROW[shape]][sharing] = totals[shared][ngram]
        for offset in range(shape[-1] + 1, WINDOW):
            count((*shape, offset), sharing, ngram)

    count((0,), np.arange(len(repeats)), np.zeros(len(repeats), np.int64))
    return frequency, group_ids(order, bounds)


def partition_words(ids: Array, size: int) -> Array:
    """By id: its partition. Partitions are runs of ids with about `size` occurrences in all."""
    occurrences = count_values(ids, int(ids.max(initial=0)) + 1)
    occurrences[BOUNDARY] = 0
    return group_ids(*group(bounds_of(occurrences)[:-1] // size))
