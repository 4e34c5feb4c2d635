"""Finds words and terms by how they start, with little to prepare before the first keystroke."""

import re
from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from lexema.corpus.support.arrays import Array
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.normaliser import fold, spelling
from lexema.search.state.searchable import Searchable

SHORTEST_COMPLETED = 3
_LAST_CHARACTER = "\U0010ffff"
_SPACE, _LINE_END = ord(" "), ord("\n")


class WordSpellings:
    """The texts' words by prefix. Those with one initial are sorted when it is first typed."""

    def __init__(self, state: Searchable) -> None:
        self._keys, self._forms = state.candidates.words, state.candidates.forms
        self._profiles, self._language = state.candidates.profiles, state.corpus.language
        self._initial = _initials(self._forms, self._profiles.form)  # by word
        self._sorted: dict[str, tuple[list[str], Array]] = {}

    def starting(self, prefix: str) -> Iterator[str]:
        """Yield the content words that start like this, commonest first."""
        spellings, words = self._with_initial(prefix[:1])
        first, end = (bisect_left(spellings, each) for each in (prefix, prefix + _LAST_CHARACTER))
        found = words[first:end]
        for word in found[np.argsort(-self._profiles.frequency[found], kind="stable")].tolist():
            key = self._keys[word]
            is_word = len(key) >= SHORTEST_COMPLETED and key.isalpha()
            if is_word and not self._language.is_function_word(key):
                yield self._forms[self._profiles.form.item(word)]

    def _with_initial(self, initial: str) -> tuple[list[str], Array]:
        """Return the sorted spellings with this initial, and the word of each."""
        if initial not in self._sorted:
            words = np.flatnonzero(self._initial == _code(initial))
            spelt = [spelling(self._forms[form]) for form in self._profiles.form[words].tolist()]
            order = sorted(range(len(spelt)), key=spelt.__getitem__)
            self._sorted[initial] = [spelt[each] for each in order], words[order]
        return self._sorted[initial]


class TermSpellings:
    """The terms by prefix, in one byte array with a line for each text, then for each token."""

    def __init__(self, state: Searchable) -> None:
        glossary, self._terms = state.glossary, len(state.glossary)
        text = re.sub(r"[-_'’]", " ", fold("\n".join(["", *glossary.text, *glossary.token, ""])))
        self._text = np.frombuffer(text.encode(), np.uint8)
        before = self._text[:-1]
        self._line_starts = np.flatnonzero(before == _LINE_END) + 1
        self._word_starts = np.flatnonzero((before == _LINE_END) | (before == _SPACE)) + 1

    def opening(self, prefix: str) -> Array:
        """Return the terms that start like this, perhaps with repeats."""
        return self._terms_at(self._line_starts, prefix)

    def with_word(self, prefix: str) -> Array:
        """Return the terms with a word that starts like this, perhaps with repeats."""
        return self._terms_at(self._word_starts, prefix)

    def _terms_at(self, starts: Array, prefix: str) -> Array:
        # No prefix has a line end, so the last one stops every comparison inside the text.
        for offset, byte in enumerate(prefix.encode()):
            starts = starts[self._text[starts + offset] == byte]
        lines: Array = self._line_starts.searchsorted(starts, "right") - 1
        return lines % self._terms


def _initials(forms: Strings, chosen: Array) -> Array:
    """Return, by chosen form, the code point that its spelling starts with."""
    starts = forms.bounds[chosen]
    # A character has up to four bytes, and few sets of four start a form.
    heads = np.append(forms.utf8, np.zeros(4, np.uint8))[starts[:, None] + np.arange(4)]
    heads[heads[:, 0] < 0x80, 1:] = 0
    distinct, head = np.unique(heads.view(np.uint32).reshape(-1), return_inverse=True)
    characters = (each.tobytes().decode(errors="ignore")[:1] for each in distinct)
    codes: Array = np.array([_code(spelling(each)) for each in characters], np.int32)[head]
    return codes


def _code(text: str) -> int:
    return ord(text[0]) if text else 0
