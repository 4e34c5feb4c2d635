"""Finds the passages that match each part of a query, and how often."""

from functools import reduce

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.errors import UsageError
from lexema.corpus.library import Library
from lexema.indexer.reader import IndexReader
from lexema.indexer.schema import FILTER, FORM, TEXT
from lexema.indexer.words import ZONE_WEIGHT
from lexema.search.excerpt import Excerpt
from lexema.search.nodes import (
    ANYWHERE,
    And,
    Citation,
    Dated,
    Near,
    Node,
    Not,
    Or,
    Phrase,
    Slot,
    Tagged,
)
from lexema.search.slots import SlotResolver

BATCH_TOKENS = 1 << 20
MAX_CHECKED_TOKENS = 400_000_000  # a few seconds' work


class Matcher:
    """Serves one query, and remembers what it has worked out."""

    def __init__(self, library: Library, index: IndexReader) -> None:
        self.library, self.index = library, index
        self.resolver = SlotResolver(library)
        self._weights: dict[Node | Slot, Array] = {}
        self._checked = 0

    def matches(self, node: Node) -> Array:
        """By passage."""
        if isinstance(node, And | Or):
            combine = np.logical_and if isinstance(node, And) else np.logical_or
            return reduce(combine, map(self.matches, node.parts))
        if isinstance(node, Not):
            return self.library.is_live & ~self.matches(node.part)
        if isinstance(node, Dated):
            date = self.library.date
            within = ((date >= first) & (date <= last) for first, last in node.periods)
            return reduce(np.logical_or, within) & self.library.is_live
        if isinstance(node, Citation):
            return self.matches(Or((node.mention, node.cited)) if node.cited else node.mention)
        return self.weights(node) > 0

    def weights(self, node: Phrase | Near | Tagged) -> Array:
        """By passage: the weighted number of occurrences."""
        if node not in self._weights:
            if isinstance(node, Tagged):
                self._weights[node] = self.index.weights(FILTER, node.tokens)
            elif isinstance(node, Phrase) and _is_in_index(node):
                self._weights[node] = self.slot_weights(node.slots[0])
            else:
                self._weights[node] = self._checked_weights(node)
        return self._weights[node]

    def excerpt(self, passages: Array) -> Excerpt:
        return Excerpt(self.library, passages, self.resolver)

    def slot_weights(self, slot: Slot) -> Array:
        by_spelling = slot.pattern or slot.is_exact
        slot = slot if by_spelling else Slot(slot.keys)
        if slot not in self._weights:
            tokens = self.resolver.spellings(slot) if by_spelling else slot.keys
            self._weights[slot] = self.index.weights(FORM if by_spelling else TEXT, tokens)
        return self._weights[slot]

    def _has_words(self, node: Node) -> Array:
        """By passage: whether it has the words that a phrase or a proximity needs."""
        if isinstance(node, Phrase):
            slots = (slot for slot in node.slots if slot.keys or slot.pattern)
            return reduce(np.logical_and, (self.slot_weights(slot) > 0 for slot in slots))
        if isinstance(node, Near):
            return self._has_words(node.left) & self._has_words(node.right)
        assert isinstance(node, Or)
        return reduce(np.logical_or, map(self._has_words, node.parts))

    def _checked_weights(self, node: Phrase | Near) -> Array:
        passages = np.flatnonzero(self._has_words(node))
        tokens = np.cumsum(self.library.lengths[passages])
        self._checked += tokens[-1] if len(tokens) else 0
        if self._checked > MAX_CHECKED_TOKENS:
            raise UsageError("The query is too costly: it has too many phrases of common words.")
        weights = np.zeros(len(self.library.rank), np.float32)
        for batch in np.split(passages, np.flatnonzero(np.diff(tokens // BATCH_TOKENS)) + 1):
            if len(batch):
                excerpt = self.excerpt(batch)
                start = np.unique(excerpt.spans(node).start)
                weight = ZONE_WEIGHT[excerpt.zone[start]]
                weights[batch] = np.bincount(excerpt.owner(start), weight, len(batch))
        return weights


def _is_in_index(phrase: Phrase) -> bool:
    return len(phrase.slots) == 1 and phrase.zones == ANYWHERE and not phrase.slots[0].is_exact
