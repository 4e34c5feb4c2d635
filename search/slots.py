"""Works out which words and spellings can fill a query's slots, once per query."""

import re

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.errors import UsageError
from lexema.corpus.library import Library
from lexema.corpus.normaliser import lower, spelling
from lexema.search.nodes import Slot
from lexema.search.tokens import TokenList

MAX_SPELLINGS = 10_000  # that a query's truncated words may stand for, in all
MAX_SCANNED = 3_000_000
MAX_STARS = 3  # in one word
_REGEX = {"*": ".*", "?": ".", "~": ".?"}
_WILDCARD = re.compile(r"[*?~]")


class SlotResolver:
    def __init__(self, library: Library, tokens: TokenList) -> None:
        self._segments, self._tokens = library.segments, tokens
        self._scanned = 0
        self._found: set[str] = set()
        self._expanded: dict[str, list[dict[int, str]]] = {}

    def spellings(self, slot: Slot) -> list[str]:
        """What a truncated or exact word may be in the index's field of spellings."""
        if slot.is_exact:
            return [spelling(slot.form)]
        return sorted(set().union(*(each.values() for each in self._expand(slot.pattern))))

    def fills_form(self, slot: Slot, index: int, forms: Array) -> Array:
        """Which of these forms, of the segment with this index, a truncated or exact word is."""
        segment = self._segments[index]
        if slot.pattern:
            fits = np.zeros(len(segment.spellings), bool)
            fits[list(self._expand(slot.pattern)[index])] = True
        else:
            fits = segment.tokens.form_word == self._tokens.word_id(index, slot.keys[0])
            for form in fits.nonzero()[0].tolist():
                fits[form] = lower(segment.tokens.forms[form]) == lower(slot.form)
        fills: Array = fits.take(segment.form_spelling.take(forms) if slot.pattern else forms)
        return fills

    def _expand(self, pattern: str) -> list[dict[int, str]]:
        """By segment: its spellings that fit the pattern, by their ids."""
        if pattern not in self._expanded:
            self._expanded[pattern] = self._fitting(pattern)
        return self._expanded[pattern]

    def _fitting(self, pattern: str) -> list[dict[int, str]]:
        prefix = _WILDCARD.split(pattern)[0]
        lists = [(each.spellings, each.spellings.starting(prefix)) for each in self._segments]
        self._scanned += sum(len(ids) for _, ids in lists)
        if self._scanned > MAX_SCANNED or pattern.count("*") > MAX_STARS:
            raise _too_costly(pattern)
        found = [dict(zip(ids, each.between(ids), strict=True)) for each, ids in lists]
        if pattern != f"{prefix}*":
            fits = re.compile("".join(_REGEX.get(c) or re.escape(c) for c in pattern)).fullmatch
            found = [{id_: text for id_, text in each.items() if fits(text)} for each in found]
        self._found.update(*(each.values() for each in found))
        if len(self._found) > MAX_SPELLINGS:
            raise _too_costly(pattern)
        return found


def _too_costly(pattern: str) -> UsageError:
    return UsageError(
        f"The query is too costly: truncation may stand for {MAX_SPELLINGS:,} words,"
        f" with up to {MAX_STARS} * in each. Give {pattern} more letters."
    )
