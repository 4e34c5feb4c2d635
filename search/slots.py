"""Works out which words and spellings can fill a query's slots, once per query."""

import re

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.errors import UsageError
from lexema.corpus.library import Library
from lexema.corpus.normaliser import lower, spelling
from lexema.corpus.segment import Segment
from lexema.search.nodes import Slot

MAX_SPELLINGS = 10_000  # that a query's truncated words may stand for, in all
MAX_SCANNED = 3_000_000
MAX_STARS = 3  # in one word
_REGEX = {"*": ".*", "?": ".", "~": ".?"}


class SlotResolver:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._scanned = 0
        self._found: set[str] = set()
        self._expanded: dict[tuple[str, int], dict[int, str]] = {}
        self._word_ids: dict[tuple[tuple[str, ...], int], list[int]] = {}

    def spellings(self, slot: Slot) -> list[str]:
        """What a truncated or exact word may be in the index's field of spellings."""
        if slot.is_exact:
            return [spelling(slot.form)]
        found = (self._expand(slot.pattern, each).values() for each in self._library.segments)
        return sorted(set().union(*found))

    def fills(self, slot: Slot, segment: Segment, tokens: Array, words: Array) -> Array:
        """Which of a segment's `tokens`, whose word ids are `words`, can fill the slot."""
        if slot.pattern or slot.is_exact:
            return self._fitting_forms(slot, segment)[segment.tokens.form[tokens]]
        fills = np.full(len(tokens), not slot.keys)
        for word in self._ids(slot.keys, segment):
            fills |= words == word
        return fills

    def _ids(self, keys: tuple[str, ...], segment: Segment) -> list[int]:
        if (keys, id(segment)) not in self._word_ids:
            found = map(segment.tokens.words.find, keys)
            self._word_ids[keys, id(segment)] = [word for word in found if word is not None]
        return self._word_ids[keys, id(segment)]

    def _fitting_forms(self, slot: Slot, segment: Segment) -> Array:
        if slot.pattern:
            fits = np.zeros(len(segment.spellings), bool)
            fits[list(self._expand(slot.pattern, segment))] = True
            return fits[segment.form_spelling]
        fits = np.isin(segment.tokens.form_word, self._ids(slot.keys, segment))
        for form in np.flatnonzero(fits).tolist():
            fits[form] = lower(segment.tokens.forms[form]) == lower(slot.form)
        return fits

    def _expand(self, pattern: str, segment: Segment) -> dict[int, str]:
        if (pattern, id(segment)) not in self._expanded:
            indices = segment.spellings.starting(re.split(r"[*?~]", pattern)[0])
            self._scanned += len(indices)
            is_cheap = self._scanned <= MAX_SCANNED and pattern.count("*") <= MAX_STARS
            spellings = enumerate(
                segment.spellings.between(indices) if is_cheap else (), indices.start
            )
            fits = _compiled(pattern).fullmatch
            found = self._expanded[pattern, id(segment)] = {n: s for n, s in spellings if fits(s)}
            self._found.update(found.values())
            if not is_cheap or len(self._found) > MAX_SPELLINGS:
                raise UsageError(
                    f"The query is too costly: truncation may stand for {MAX_SPELLINGS:,} words,"
                    f" with up to {MAX_STARS} * in each. Give {pattern} more letters."
                )
        return self._expanded[pattern, id(segment)]


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile("".join(_REGEX.get(each) or re.escape(each) for each in pattern))
