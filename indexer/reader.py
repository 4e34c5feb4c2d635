"""Reads a Whoosh index's postings as arrays."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.library import Library
from lexema.indexer.files import SegmentReader


class IndexReader:
    """One index, whose segments are those of `library`. Safe to share between threads."""

    def __init__(self, folder: Path, names: Sequence[str], library: Library) -> None:
        readers = [SegmentReader(folder, name) for name in names]
        self._segments = list(zip(readers, library.bounds.tolist(), strict=False))
        self._is_live = library.is_live

    def weights(self, field: str, tokens: Iterable[str]) -> Array:
        """By passage: the summed weight of these tokens; 0 where absent or deleted."""
        weights = np.zeros(len(self._is_live), np.float32)
        for token in tokens:
            for reader, first in self._segments:
                for passages, own_weights in reader.blocks(field, token):
                    weights[first:][passages] += own_weights
        weights *= self._is_live
        return weights

    def has(self, field: str, token: str) -> bool:
        """Whether any live passage has this token."""
        return any(
            self._is_live[first:][passages].any()
            for reader, first in self._segments
            for passages, _ in reader.blocks(field, token)
        )
