"""Checks the order and form of words, in passages that the index says have them."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from lexema.corpus.support.arrays import Array, ranges, split
from lexema.corpus.text.tokens import Separator
from lexema.search.budget import Cost
from lexema.search.matching.slots import SlotResolver
from lexema.search.query.nodes import ANYWHERE, Phrase, Slot, SlotIdentity
from lexema.search.state.token_columns import ROW, ROW_BITS, Column, TokenList

CACHED_BYTES = 1 << 25  # of the masks that `fills` returns
FEW_KEYS = 6  # a pass for each of so many costs less than looking up every token


class TokenScan:
    """A copy of some passages' tokens, for finding words and phrases in them.

    A `token` is numbered as in the TokenList, and a `place` is its index in the copy. The copy has
    padding: the tokens of other passages that share a row with these.
    """

    def __init__(self, tokens: TokenList, passages: Array, resolver: SlotResolver) -> None:
        """`passages` are sorted, and there is at least one."""
        self.tokens, self.passages, self._resolver = tokens, passages, resolver
        self.first: Array = tokens.first.take(passages)
        self.end: Array = tokens.end.take(passages)
        self.reach = self._reach()
        first_row, end_row = self.first >> ROW_BITS, (self.end + (ROW - 1)) >> ROW_BITS
        first_row[1:] = np.maximum(first_row[1:], end_row[:-1])  # a shared row is copied once
        self._rows = ranges(first_row, end_row - first_row)
        self.budget, self.size = resolver.budget, len(self._rows) * ROW
        self._parts = split(self._rows, tokens.row_bounds)
        self._places = [(n, slice(r.start * ROW, r.stop * ROW)) for n, r, _ in self._parts]
        self._copies: dict[Column, Array] = {}
        self._sentence_starts: Array | None = None
        self._fills: dict[SlotIdentity, Array] = {}

    def copy(self, column: Column) -> Array:
        """Return a column's values by place."""
        if (values := self._copies.get(column)) is None:
            self.budget.spend(Cost.SCAN, 2 * self.size)
            values = self._copies[column] = column.copy(self._parts)
        return values

    def tokens_at(self, places: Array) -> Array:
        self.budget.spend(Cost.SPAN, len(places))
        tokens: Array = (self._rows.take(places >> ROW_BITS) << ROW_BITS) + (places & (ROW - 1))
        return tokens

    def owner(self, tokens: Array) -> Array:
        """Return the index in `passages` of each token's passage; for padding, of a nearby one."""
        return self.end[:-1].searchsorted(tokens, "right")

    def holds(self, owner: Array, first: Array, last: Array) -> Array:
        """Whether each span from `first` to `last` lies in its passage, or later chunks of it."""
        holds: Array = (self.first.take(owner) <= first) & (last < self.reach.take(owner))
        return holds

    def fills(self, slot: Slot) -> Array:
        """Return by place whether its token can fill the slot, which is not a gap."""
        if (fills := self._fills.get(identity := slot.identity)) is None:
            if slot.pattern or slot.is_exact:
                fills = self._has_form(slot)
            else:
                fills = self._has_key(slot.keys[0])
                for key in slot.keys[1:]:
                    fills |= self._has_key(key)
                if slot.in_numbers:
                    fills |= self._has_form(slot)
            if len(self._fills) * self.size < CACHED_BYTES:
                self._fills[identity] = fills
        return fills

    def find_keys(self, keys: Sequence[str]) -> tuple[Array, Array, Array, Array]:
        """Find these keys: return each use's place and token, and its passage's and key's index."""
        self.budget.spend(Cost.PICK * self.size + Cost.STRING * len(keys) * len(self._parts))
        if 0 < len(keys) <= FEW_KEYS:
            masks = [self.fills(Slot((key,))) for key in keys]
            places = reduce(np.logical_or, masks).nonzero()[0]
            index = np.zeros(len(places), np.int16)
            for number, mask in enumerate(masks[1:], 1):
                index[mask.take(places)] = number
        else:
            numbers = self._key_numbers(keys)
            places = (numbers > 0).nonzero()[0]
            index = numbers.take(places) - 1
        token = self.tokens_at(places)
        owner = self.owner(token)
        is_held = self.holds(owner, token, token)
        return places[is_held], token[is_held], owner[is_held], index[is_held]

    def sentences(self, places: Array) -> Array:
        """Return by place a number that grows with each sentence, clause or line."""
        if self._sentence_starts is None:
            is_start = self.copy(self.tokens.separator) >= int(Separator.BREAK)
            self._sentence_starts = is_start.nonzero()[0]
        return self._sentence_starts.searchsorted(places, "right")

    def starts(self, phrase: Phrase) -> Array:
        """Return the first token of each occurrence, in order."""
        size, start = len(phrase.slots), self.tokens_at(self._in_a_row(phrase.slots))
        if not len(start):
            return start
        start = start[self.holds(self.owner(start), start, start + (size - 1))]
        if size > 1:
            self.budget.spend(Cost.POSTING, len(start) * size)
            separators = self.tokens.separator.take(start[:, None] + np.arange(1, size))
            is_joined = np.ones(len(start), bool)
            for column, slot in enumerate(phrase.slots[1:]):
                is_joined &= separators[:, column] <= int(slot.max_separator)
            start = start[is_joined]
        if phrase.zones != ANYWHERE:
            zones = self.tokens.zone.take(start[:, None] + [0, size - 1])
            start = start[(zones[:, 0] >= phrase.zones[0]) & (zones[:, 1] <= phrase.zones[1])]
        return start

    def _reach(self) -> Array:
        """Return by passage where a match must end: after it, or its later chunks in the scan."""
        passages, reach = self.passages, self.end.copy()
        later = (~self.tokens.is_first_chunk.take(passages[1:])).nonzero()[0]
        for index in reversed(later.tolist()):
            if passages.item(index) + 1 == passages.item(index + 1):
                reach[index] = reach[index + 1]
        return reach

    def _in_a_row(self, slots: tuple[Slot, ...]) -> Array:
        """Return the places from which the slots are filled one after another."""
        room = max(self.size - len(slots) + 1, 0)
        self.budget.spend(Cost.STEP + Cost.SCAN * room // 4, len(slots))
        fills = (
            self.fills(slot)[offset : offset + room]
            for offset, slot in enumerate(slots)
            if slot.keys or slot.pattern
        )
        return reduce(np.logical_and, fills).nonzero()[0]

    def _key_numbers(self, keys: Sequence[str]) -> Array:
        """Return by place which of the keys it has, counting from 1; or 0."""
        words, word_id = self.copy(self.tokens.word), self.tokens.word_id
        numbers, counted = np.empty(self.size, np.int16), np.arange(1, len(keys) + 1)
        for segment, places in self._places:
            # The last cell takes the keys that the segment lacks.
            by_word = np.zeros(self.tokens.word_counts[segment] + 1, np.int16)
            by_word[[word_id(segment, key) for key in keys]] = counted
            by_word.take(words[places], out=numbers[places], mode="clip")
        return numbers

    def _has_key(self, key: str) -> Array:
        self.budget.spend(Cost.SCAN, self.size // 2)
        words, has_key = self.copy(self.tokens.word), np.zeros(self.size, bool)
        for segment, places in self._places:
            if (word := self.tokens.word_id(segment, key)) >= 0:
                np.equal(words[places], word, has_key[places])
        return has_key

    def _has_form(self, slot: Slot) -> Array:
        forms, fills = self.copy(self.tokens.form), self._resolver.fills_form
        by_segment = [fills(slot, segment, forms[places]) for segment, places in self._places]
        return np.concatenate([np.zeros(0, bool), *by_segment])
