"""SENTA's selection: Mutual Expectation, and the occurrences that are local maxima of it."""

import numpy as np

from lexema.corpus.arrays import Array
from lexema.extractor.shapes import PIVOTED, ROW, WINDOW, Shape, sub_grams

MIN_FREQUENCY = 2
MULTIWORD = [shape for shape in PIVOTED if len(shape) > 1]
_SUB_GRAMS = {shape: sub_grams(shape) for shape in MULTIWORD}


def mutual_expectation(frequency: Array, shape: Shape, tokens: int) -> Array:
    """ME at each position of `frequency[shape, position]` but the last WINDOW.

    The Normalised Expectation is n·f / Σ f(sub-gram), and ME is that times f / tokens. It is
    worked out in a single division, so that equal ratios give equal floats. Where the n-gram would
    span a boundary, it is 0 or NaN.
    """
    size = frequency.shape[1] - WINDOW
    first, second, *rest = (
        frequency[ROW[s], later : later + size] for s, later in _SUB_GRAMS[shape]
    )
    sub_total = first + second
    for each in rest:
        sub_total += each
    expectation: Array = np.square(frequency[ROW[shape], :size], dtype=np.float64)
    expectation *= len(shape)
    with np.errstate(invalid="ignore"):
        expectation /= sub_total * float(tokens)
    return expectation


def local_maxima(frequency: Array, expectation: dict[Shape, Array]) -> dict[Shape, Array]:
    """Whether the n-gram at each position repeats, is at least as cohesive as its sub-grams, and
    is more so than the super-grams around this occurrence.

    Positions within WINDOW of either end lack neighbours: callers pass a margin and drop them.
    """
    size = frequency.shape[1] - WINDOW
    is_maximum = {shape: frequency[ROW[shape], :size] >= MIN_FREQUENCY for shape in MULTIWORD}
    for shape in MULTIWORD:
        for sub_shape, later in _SUB_GRAMS[shape]:
            if sub_shape in expectation:
                holds = expectation[shape][: size - later] >= expectation[sub_shape][later:]
                is_maximum[shape][: size - later] &= holds
                is_maximum[sub_shape][later:] &= ~holds
    return is_maximum
