"""Finds numbered strings by how they start."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np

from lexema.corpus.arrays import Array


class Prefixes:
    def __init__(self, numbered: Iterable[tuple[str, int]]) -> None:
        pairs = sorted(numbered)
        self._strings = [string for string, _ in pairs]
        self._numbers = np.array([number for _, number in pairs], np.int64)

    def starting(self, prefix: str) -> Array:
        """The numbers of the strings with this prefix, in the strings' order."""
        first, end = (bisect_left(self._strings, each) for each in (prefix, prefix + "\U0010ffff"))
        return self._numbers[first:end]
