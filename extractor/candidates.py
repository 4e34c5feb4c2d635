"""A corpus's term candidates: its word-edged phrases, and what SENTA finds beside them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexema.corpus.support.arrays import Array
from lexema.corpus.support.tables import Strings
from lexema.extractor.phrases.usage import Usage
from lexema.extractor.shapes import END, GAP, WINDOW
from lexema.extractor.stream.vocabulary import Vocabulary

TOGETHER_FROM = 100  # phrases: fewer are found sooner one by one


@dataclass(frozen=True)
class Candidates(Vocabulary):
    """The phrases come first, in the order of `usage`; then the n-grams that only SENTA found."""

    word: Array  # by [candidate, slot], with GAP and END
    form: Array  # by [candidate, slot]: as it is naturally written
    role: Array  # by [candidate, slot]
    hyphened: Array  # by [candidate, slot]
    frequency: Array
    expectation: Array  # Mutual Expectation
    is_local_maximum: Array
    sorted_rows: Array  # the candidates in the order of their words
    usage: Usage

    def __len__(self) -> int:
        return len(self.frequency)

    @property
    def phrases(self) -> int:
        return len(self.usage.length)

    def keys(self, rows: Array) -> Iterator[list[str]]:
        """Each candidate's words; a gap is an empty string."""
        return _names(self.words, self.word[rows], "")

    def texts(self, rows: Array) -> Iterator[str]:
        forms = _names(self.forms, self.form[rows], "_")
        return map(_write, forms, self.hyphened[rows].tolist())

    def find(self, keys: Sequence[str]) -> int | None:
        """The candidate with these words."""
        ids = [self.words.find(key) if key else GAP for key in keys]
        if None in ids or len(ids) > WINDOW:
            return None
        wanted = ids + [END] * (WINDOW - len(ids))
        index = bisect_left(self.sorted_rows, wanted, key=lambda row: self.word[row].tolist())
        rows = self.sorted_rows[index : index + 1].tolist()
        return rows[0] if rows and self.word[rows[0]].tolist() == wanted else None

    def find_all(self, phrases: Sequence[Sequence[str]]) -> Array:
        """By phrase: what `find` gives, or -1. All are bisected together."""
        if len(phrases) < TOGETHER_FROM or not len(self):
            rows = map(self.find, phrases)
            return np.array([-1 if row is None else row for row in rows], np.int64)
        wanted = self._spell(phrases)
        found = self._first_from(wanted)
        return np.where((self.word[found] == wanted).all(axis=1), found, -1)

    def _spell(self, phrases: Sequence[Sequence[str]]) -> Array:
        """By [phrase, slot], like `word`. One that is too long is left without words."""
        unknown = len(self.words)
        ids = ((key, self.words.find(key)) for key in set().union(*phrases))
        id_of = {key: word for key, word in ids if word is not None} | {"": GAP}
        spelt = np.full((len(phrases), WINDOW), END)
        for slots, keys in zip(spelt, phrases, strict=True):
            if len(keys) <= WINDOW:
                slots[: len(keys)] = [id_of.get(key, unknown) for key in keys]
        return spelt

    def _first_from(self, spelt: Array) -> Array:
        """For each n-gram, the first candidate that does not sort before it; else the last."""
        each = np.arange(len(spelt))
        low, high = np.zeros_like(each), np.full_like(each, len(self) - 1)
        while (low < high).any():
            middle = (low + high) // 2
            difference = self.word[self.sorted_rows[middle]] - spelt
            is_before = difference[each, (difference != 0).argmax(axis=1)] < 0
            low = np.where(is_before, np.minimum(middle + 1, high), low)
            high = np.where(is_before, high, middle)
        found: Array = self.sorted_rows[low]
        return found


def _names(strings: Strings, spelt: Array, gap: str) -> Iterator[list[str]]:
    used = np.unique(spelt[spelt >= 0]).tolist()
    name = {each: strings[each] for each in used} | {GAP: gap}
    return ([name[each] for each in row if each != END] for row in spelt.tolist())


def _write(forms: list[str], hyphened: Iterable[bool]) -> str:
    text = forms[0]
    for form, has_hyphen in zip(forms[1:], list(hyphened)[1:], strict=False):
        if has_hyphen and text[-1] != "_":
            text += "-"
        elif text[-1] not in "'’":
            text += " "
        text += form
    return text
