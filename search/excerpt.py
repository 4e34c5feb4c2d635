"""The tokens of some passages, laid end to end, and where a query's parts occur in them.

The index says which passages have the right words. Their order, distance and form are checked here.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexema.corpus.arrays import Array, bounds_of, members, pair_keys, ranges
from lexema.corpus.errors import UsageError
from lexema.corpus.library import Library
from lexema.corpus.tokens import Join
from lexema.search.nodes import ANYWHERE, Near, Node, Or, Phrase, Slot
from lexema.search.slots import SlotResolver

MAX_PAIRS = 5_000_000


class Spans(NamedTuple):
    """Sorted by start, then end."""

    start: Array
    end: Array

    def where(self, chosen: Array) -> "Spans":
        return Spans(self.start[chosen], self.end[chosen])

    def is_among(self, others: "Spans") -> Array:
        start, end = (np.concatenate(each) for each in zip(self, others, strict=True))
        keys = pair_keys(start, end)
        return np.isin(keys[: len(self.start)], keys[len(self.start) :])


class Excerpt:
    def __init__(self, library: Library, passages: Array, resolver: SlotResolver) -> None:
        """`passages` are sorted, and there is at least one."""
        self.passages = passages
        self.bounds = bounds_of(library.lengths[passages])
        self.parts = [(s, members(s.tokens.bounds, own)[0]) for s, own in library.split(passages)]
        self._resolver = resolver
        self._words = [segment.tokens.word[tokens] for segment, tokens in self.parts]

    @cached_property
    def join(self) -> Array:
        join = np.concatenate([segment.tokens.join[tokens] for segment, tokens in self.parts])
        join[self.bounds[self.bounds < len(join)]] = Join.BREAK + 1
        return join

    @cached_property
    def zone(self) -> Array:
        return np.concatenate([segment.zone[tokens] for segment, tokens in self.parts])

    def owner(self, tokens: Array) -> Array:
        """The index in `passages` of each token's passage."""
        return self.bounds.searchsorted(tokens, "right") - 1

    def fills(self, slot: Slot) -> Array:
        """By token: whether it can fill the slot."""
        parts = zip(self.parts, self._words, strict=True)
        return np.concatenate([self._resolver.fills(slot, *part, words) for part, words in parts])

    def spans(self, node: Node) -> Spans:
        if isinstance(node, Phrase):
            return self._phrase(node)
        if isinstance(node, Near):
            return _united([_covering(*pair) for pair in self._pairs(node)])
        assert isinstance(node, Or), "the parser lets nothing else into a proximity"
        return _united([self.spans(part) for part in node.parts])

    def taking_part(self, node: Node, kept: Spans) -> Iterator[Spans]:
        """For each phrase in a node: its occurrences that make up the `kept` spans of the node."""
        if isinstance(node, Near):
            pairs = [(pair, _covering(*pair).is_among(kept)) for pair in self._pairs(node)]
            for side, part in enumerate([node.left, node.right]):
                own = _united([pair[side].where(is_kept) for pair, is_kept in pairs])
                yield from self.taking_part(part, own)
        elif isinstance(node, Or):
            for part in node.parts:
                own = self.spans(part)
                yield from self.taking_part(part, own.where(own.is_among(kept)))
        else:
            yield kept

    def _phrase(self, phrase: Phrase) -> Spans:
        size = len(phrase.slots)
        room = max(self.bounds[-1] - size + 1, 0)
        fits = self.fills(phrase.slots[0])[:room]
        for offset, slot in enumerate(phrase.slots[1:], 1):
            if not fits.any():
                break
            fits &= self.fills(slot)[offset : offset + room]
            fits &= self.join[offset : offset + room] <= int(slot.loosest_join)
        start = np.flatnonzero(fits)
        if phrase.zones != ANYWHERE:
            first, last = map(int, phrase.zones)
            start = start[(self.zone[start] >= first) & (self.zone[start + size - 1] <= last)]
        return Spans(start, start + size)

    def _pairs(self, near: Near) -> Iterator[tuple[Spans, Spans]]:
        """For each order allowed: its left and right occurrences that are close, side by side."""
        left, right = self.spans(near.left), self.spans(near.right)
        yield self._followed(left, right, near.distance)
        if not near.is_ordered:
            yield self._followed(right, left, near.distance)[::-1]

    def _followed(self, left: Spans, right: Spans, distance: int) -> tuple[Spans, Spans]:
        """Each left span, beside each right one that starts soon enough after it."""
        passage_end = self.bounds[self.owner(left.start) + 1]
        first = right.start.searchsorted(left.end)
        pairs = right.start.searchsorted(np.minimum(left.end + distance, passage_end)) - first
        if pairs.sum() > MAX_PAIRS:
            raise UsageError("The query is too costly: use rarer words or a shorter distance.")
        leading, following = np.repeat(np.arange(len(pairs)), pairs), ranges(first, pairs)
        # Like a phrase, neighbours do not reach across a sentence break.
        kept = (self.join[right.start[following]] < int(Join.BREAK)) | (distance > 1)
        return left.where(leading[kept]), right.where(following[kept])


def _covering(one: Spans, other: Spans) -> Spans:
    return Spans(np.minimum(one.start, other.start), np.maximum(one.end, other.end))


def _united(parts: list[Spans]) -> Spans:
    start, end = (np.concatenate(each) for each in zip(*parts, strict=True))
    distinct = np.unique(pair_keys(start, end), return_index=True)[1]
    return Spans(start[distinct], end[distinct])
