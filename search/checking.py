"""Reads the tokens of passages that have the words of a phrase or proximity, to find it there."""

from typing import NamedTuple

import numpy as np

from lexema.corpus.arrays import Array, reduce_runs, run_bounds
from lexema.corpus.library import Library
from lexema.indexer.weights import Weights
from lexema.indexer.words import ZONE_WEIGHT
from lexema.search.excerpt import Excerpt
from lexema.search.nodes import Near, Phrase, may_cross_parts
from lexema.search.slots import SlotResolver
from lexema.search.spans import find_starts
from lexema.search.tokens import TokenList

BATCH_TOKENS = 1 << 19


class Found(NamedTuple):
    """By occurrence, in order."""

    start: Array  # its first token
    passage: Array


class Checker:
    """Serves one query."""

    def __init__(self, library: Library, tokens: TokenList, resolver: SlotResolver) -> None:
        self._lengths, self._tokens, self._resolver = library.lengths, tokens, resolver
        self._first_part = library.parts.first
        self._excerpt: Excerpt | None = None

    def excerpt(self, passages: Array) -> Excerpt:
        """Matching and ranking often read the same passages, so the last excerpt is kept."""
        last = self._excerpt
        if last is None or last.passages.tobytes() != passages.tobytes():
            last = self._excerpt = Excerpt(self._tokens, passages, self._resolver)
        return last

    def find(self, node: Phrase | Near, passages: Array) -> Found:
        if not len(passages):
            return Found(passages, passages)
        ends = self._lengths.take(passages).cumsum()
        if ends.item(-1) <= BATCH_TOKENS:
            return self._find_at_once(node, passages)
        if may_cross_parts(node):  # all parts go in the batch of the first
            ends = ends.take(passages.searchsorted(self._first_part.take(passages)))
        batches = np.split(passages, run_bounds(ends // BATCH_TOKENS)[1:-1])
        found = (self._find_at_once(node, batch) for batch in batches)
        return Found(*map(np.concatenate, zip(*found, strict=True)))

    def weigh(self, found: Found) -> Weights:
        """As the index weighs the occurrences of a word."""
        weight = ZONE_WEIGHT.take(self._tokens.zone.take(found.start))
        bounds = run_bounds(found.passage)
        passages = found.passage.take(bounds[:-1])
        return Weights(passages, reduce_runs(np.add, weight, bounds), len(self._lengths))

    def _find_at_once(self, node: Phrase | Near, passages: Array) -> Found:
        excerpt = self.excerpt(passages)
        start = find_starts(excerpt, node)
        return Found(start, passages.take(excerpt.owner(start)))
