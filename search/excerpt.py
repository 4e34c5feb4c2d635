"""Finds words and phrases in some passages, by copying their tokens end to end.

The index says which passages have the right words. Their order and form are checked here.
"""

from functools import cached_property
from itertools import pairwise

import numpy as np

from lexema.corpus.arrays import Array, bounds_of
from lexema.corpus.tokens import Join
from lexema.search.nodes import ANYWHERE, Phrase, Slot, Word
from lexema.search.slots import SlotResolver
from lexema.search.tokens import TokenList


class Excerpt:
    """A `token` is numbered as in the TokenList. A `place` is a token's index in the copy."""

    def __init__(self, tokens: TokenList, passages: Array, resolver: SlotResolver) -> None:
        """`passages` are sorted, and there is at least one."""
        self.tokens, self.passages, self._resolver = tokens, passages, resolver
        # By passage: its first token, the one after its last, and its first place.
        self._first, self.end = tokens.bounds.take(passages), tokens.bounds.take(passages + 1)
        self.bounds = bounds_of(self.end - self._first)
        self._fills: dict[Word, Array] = {}

    def owner(self, tokens: Array) -> Array:
        """The index in `passages` of each token's passage."""
        return self.end.searchsorted(tokens, "right")

    def locate(self, places: Array) -> tuple[Array, Array]:
        """The token at each of these places, and the index in `passages` of its passage."""
        owner = self.bounds[1:].searchsorted(places, "right")
        return places + self._shift.take(owner), owner

    def sentence_starts(self) -> Array:
        """The places where a sentence starts, as each passage does."""
        return (self._copy(self.tokens.join) >= int(Join.BREAK)).nonzero()[0]

    def fills(self, slot: Slot) -> Array:
        """By place: whether its token can fill the slot, which is not a gap."""
        if (fills := self._fills.get(slot.word)) is None:
            fills = self._fills[slot.word] = np.zeros(self.bounds.item(-1), bool)
            (self._mark_forms if slot.pattern or slot.is_exact else self._mark_words)(slot, fills)
        return fills

    def starts(self, phrase: Phrase) -> Array:
        """The first token of each occurrence, in order."""
        size = len(phrase.slots)
        start, owner = self.locate(self._in_a_row(phrase.slots))
        if size > 1 and len(start):
            start = start[start + size <= self.end.take(owner)]
            joins = self.tokens.take(self.tokens.join, start[:, None] + np.arange(1, size))
            is_joined = np.ones(len(start), bool)
            for column, slot in enumerate(phrase.slots[1:]):
                is_joined &= joins[:, column] <= int(slot.loosest_join)
            start = start[is_joined]
        if phrase.zones != ANYWHERE:
            zones = self.tokens.take(self.tokens.zone, start[:, None] + [0, size - 1])
            start = start[(zones[:, 0] >= phrase.zones[0]) & (zones[:, 1] <= phrase.zones[1])]
        return start

    def _in_a_row(self, slots: tuple[Slot, ...]) -> Array:
        """The places from which the slots are filled one after another."""
        room = max(self.bounds.item(-1) - len(slots) + 1, 0)
        fits, *others = (
            self.fills(slot)[offset : offset + room]
            for offset, slot in enumerate(slots)
            if slot.keys or slot.pattern
        )
        for other in others:
            fits = fits & other
        return fits.nonzero()[0]

    def _mark_words(self, slot: Slot, fills: Array) -> None:
        words = self._words
        for key in slot.keys:
            ids = self.tokens.word_ids(key)
            for segment, places, _ in self._parts:
                if ids[segment] is not None:
                    fills[places] |= words[places] == ids[segment]

    def _mark_forms(self, slot: Slot, fills: Array) -> None:
        for segment, places, _ in self._parts:
            fills[places] = self._resolver.fills_form(slot, segment, self._forms[places])

    @cached_property
    def _shift(self) -> Array:
        """By passage: what turns its places into its tokens."""
        shift: Array = self._first - self.bounds[:-1]
        return shift

    @cached_property
    def _parts(self) -> list[tuple[int, slice, list[slice]]]:
        """For each segment that has passages here: its index, their places, their tokens in it."""
        segment_bounds = self.tokens.segment_bounds
        cuts = self._first.searchsorted(segment_bounds)
        offset = segment_bounds[:-1].repeat(cuts[1:] - cuts[:-1])
        runs = list(map(slice, (self._first - offset).tolist(), (self.end - offset).tolist()))
        places = self.bounds.take(cuts).tolist()
        return [
            (segment, slice(places[segment], places[segment + 1]), runs[first:end])
            for segment, (first, end) in enumerate(pairwise(cuts.tolist()))
            if first < end
        ]

    @cached_property
    def _words(self) -> Array:
        return self._copy(self.tokens.word)

    @cached_property
    def _forms(self) -> Array:
        return self._copy(self.tokens.form)

    def _copy(self, column: list[Array]) -> Array:
        """By place. Joining slices of memory is several times faster than indexing each token."""
        pieces: list[memoryview] = []
        for segment, _, runs in self._parts:
            pieces += map(column[segment].data.__getitem__, runs)
        return np.frombuffer(b"".join(pieces), column[0].dtype)
