"""Expands truncated words, exact forms and number words to what the texts have."""

import re

import numpy as np

from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.normaliser import lower, spelling
from lexema.corpus.text.number_pieces import pieces_of
from lexema.search.budget import Budget, Cost
from lexema.search.query.nodes import Slot, SlotIdentity
from lexema.search.state.token_columns import TokenList

_WILDCARD = re.compile(r"[*?~]")


class SlotResolver:
    """Finds the spellings and forms that can fill a query's slots. `index` numbers a segment."""

    def __init__(self, corpus: Corpus, tokens: TokenList, budget: Budget) -> None:
        self._segments, self.tokens, self.budget = corpus.segments, tokens, budget
        self._expanded: dict[tuple[str, int], dict[int, str]] = {}
        self._numbers: dict[tuple[SlotIdentity, int], list[int]] = {}

    def spellings(self, slot: Slot) -> list[str]:
        """Return the tokens of the index's spelling field that can fill the slot."""
        found = {spelling(slot.form)} if slot.is_exact else set()
        for index, segment in enumerate(self._segments):
            if slot.pattern:
                found.update(self._expand(slot.pattern, index).values())
            if numbers := self._number_forms(slot, index):
                found.update(segment.spellings.take(segment.form_spelling[numbers]))
        return sorted(found)

    def fills_form(self, slot: Slot, index: int, forms: Array) -> Array:
        """Return which of these form ids can fill the slot."""
        segment, numbers = self._segments[index], self._number_forms(slot, index)
        self.budget.spend(Cost.SCAN, len(segment.form_spelling))
        self.budget.spend(Cost.PICK, forms.size)
        if slot.pattern:
            fits = np.zeros(len(segment.spellings), bool)
            fits[list(self._expand(slot.pattern, index))] = True
            fits[segment.form_spelling[numbers]] = True
        else:
            fits = segment.tokens.form_word == self.tokens.word_id(index, slot.keys[0])
            for form in fits.nonzero()[0].tolist():
                fits[form] = lower(segment.tokens.forms[form]) == lower(slot.form)
            fits[numbers] = True
        fills: Array = fits.take(segment.form_spelling.take(forms) if slot.pattern else forms)
        return fills

    def _expand(self, pattern: str, index: int) -> dict[int, str]:
        if (key := (pattern, index)) not in self._expanded:
            self._expanded[key] = self._fitting(pattern, self._segments[index].spellings)
        return self._expanded[key]

    def _number_forms(self, slot: Slot, index: int) -> list[int]:
        """Return ids of the numbers written with the word: `15 (quinze)` for `=15`, `quinz*`."""
        if not (slot.pattern or slot.in_numbers or slot.keys[0][:1].isdigit()):
            return []
        if (key := (slot.identity, index)) not in self._numbers:
            segment = self._segments[index]
            pieces, written = segment.number_pieces, segment.tokens.forms
            rows = self._fitting(slot.pattern or spelling(slot.form), pieces.spelling)
            forms = [pieces.form.item(n) for n in rows if slot.in_numbers or pieces.is_whole[n]]
            if slot.is_exact:
                typed = lower(slot.form)
                forms = [f for f in forms if typed in (lower(p) for p, _ in pieces_of(written[f]))]
            elif not slot.pattern:  # its key already finds the numbers that equal it
                forms = [pieces.form.item(n) for n in rows if not pieces.is_whole[n]]
            self._numbers[key] = forms
        return self._numbers[key]

    def _fitting(self, pattern: str, spellings: Strings) -> dict[int, str]:
        """Return, by id, those of these sorted spellings that fit the pattern."""
        prefix = _WILDCARD.split(pattern)[0]
        ids = spellings.starting(prefix)
        self.budget.spend(Cost.LOOKUP + Cost.STRING * len(ids))
        found = dict(zip(ids, spellings.between(ids), strict=True))
        if found and pattern != f"{prefix}*":
            fits = _compiled(pattern).fullmatch
            found = {id_: text for id_, text in found.items() if fits(text)}
        return found


def _compiled(pattern: str) -> re.Pattern[str]:
    """Compile a wildcard pattern, with atomic groups between stars so it never backtracks far."""
    fixed = pattern.rstrip("~")
    first, *rest = (".".join(map(re.escape, each.split("?"))) for each in fixed.split("*"))
    starred = [*(f"(?>.*?{each})" for each in rest[:-1]), *(f".*{each}" for each in rest[-1:])]
    return re.compile("".join([first, *starred, f".{{0,{len(pattern) - len(fixed)}}}"]))
