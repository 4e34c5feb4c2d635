"""Works out which words and spellings can fill a query's slots, once per query."""

import re

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.library import Library
from lexema.corpus.normaliser import lower, spelling
from lexema.search.budget import Budget, Cost
from lexema.search.nodes import Slot
from lexema.search.tokens import TokenList

_WILDCARD = re.compile(r"[*?~]")


class SlotResolver:
    def __init__(self, library: Library, tokens: TokenList, budget: Budget) -> None:
        self._segments, self._tokens, self.budget = library.segments, tokens, budget
        self._expanded: dict[str, list[dict[int, str]]] = {}

    def spellings(self, slot: Slot) -> list[str]:
        """What a truncated or exact word may be in the index's field of spellings."""
        if slot.is_exact:
            return [spelling(slot.form)]
        return sorted(set().union(*(each.values() for each in self._expand(slot.pattern))))

    def fills_form(self, slot: Slot, index: int, forms: Array) -> Array:
        """Which of these forms, of the segment with this index, a truncated or exact word is."""
        segment = self._segments[index]
        self.budget.spend(Cost.SCAN, len(segment.form_spelling))
        self.budget.spend(Cost.PICK, forms.size)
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
        self.budget.spend(Cost.STRING, sum(len(ids) for _, ids in lists))
        found = [dict(zip(ids, each.between(ids), strict=True)) for each, ids in lists]
        if pattern != f"{prefix}*":
            fits = _compiled(pattern).fullmatch
            found = [{id_: text for id_, text in each.items() if fits(text)} for each in found]
        return found


def _compiled(pattern: str) -> re.Pattern[str]:
    """What stands between two stars is taken where it first fits, so nothing is tried twice."""
    fixed = pattern.rstrip("~")
    first, *rest = (".".join(map(re.escape, each.split("?"))) for each in fixed.split("*"))
    starred = [*(f"(?>.*?{each})" for each in rest[:-1]), *(f".*{each}" for each in rest[-1:])]
    return re.compile("".join([first, *starred, f".{{0,{len(pattern) - len(fixed)}}}"]))
