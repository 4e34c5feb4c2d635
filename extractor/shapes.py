"""The shapes of n-grams. A shape is the offsets of its words from the first: (0, 2) is `a _ b`."""

from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import DTypeLike

from lexema.corpus.support.arrays import Array, group_rows

REACH = 3  # words either side of the pivot
WINDOW = 2 * REACH + 1

BOUNDARY = 0
"""The id that no n-gram holds or spans. Real tokens have ids from 1."""

GAP, END = -1, -2
"""An n-gram is a row of WINDOW ids. These mark a skipped word, and the padding after the last."""

Shape = tuple[int, ...]

SHAPES: list[Shape] = sorted(
    (0, *rest) for size in range(WINDOW) for rest in combinations(range(1, WINDOW), size)
)
"""All 64 shapes that fit the window, each before its extensions. All of them are counted."""

ROW = {shape: row for row, shape in enumerate(SHAPES)}

PIVOTED = [shape for shape in SHAPES if any(p <= REACH and shape[-1] - p <= REACH for p in shape)]
"""The 43 shapes with a word that all the others are within REACH of. Only these can be terms."""


def sub_grams(shape: Shape) -> list[tuple[Shape, int]]:
    """Return the shapes that remain when one word is left out, and how much later each starts."""
    remainders = (shape[:index] + shape[index + 1 :] for index in range(len(shape)))
    return [(tuple(offset - rest[0] for offset in rest), rest[0]) for rest in remainders]


# By [shape, offset]: 0 under a word, else GAP or END.
_FILLER = np.array(
    [
        [0 if offset in shape else GAP if offset < shape[-1] else END for offset in range(WINDOW)]
        for shape in SHAPES
    ],
    np.int32,
)
CONTIGUOUS = np.array([0, *(ROW[tuple(range(n))] for n in range(1, WINDOW + 1))], np.uint8)
"""By length: the row of the shape without gaps."""


def ngram_values(
    values: Array, position: Array, shape: Array, dtype: DTypeLike = np.int32
) -> Array:
    """Return by [n-gram, offset] the `values` under its words, and GAP or END elsewhere.

    `position` and `shape` are by n-gram: where it starts in `values`, and its row in SHAPES.
    """
    filler = _FILLER.astype(dtype).take(shape, axis=0)
    padded = np.append(values, np.zeros(WINDOW, values.dtype))
    held = sliding_window_view(padded, WINDOW)[position].astype(dtype, copy=False)
    ngrams: Array = held * (filler == 0) + filler
    return ngrams


def group_ngrams(ngrams: Array) -> tuple[Array, Array]:
    """Like `group`, for n-grams by [n-gram, offset]. Groups come in the order of their words."""
    return group_rows(ngrams.T - END)
