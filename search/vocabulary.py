"""The collection's words, for completing, correcting and widening what was typed."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

import numpy as np

from lexema.corpus.language import Language
from lexema.corpus.normaliser import spelling
from lexema.extractor.candidates import Candidates

SHORTEST_CORRECTED = 4
TWO_SLIPS_FROM = 8  # letters
SHORTEST_STEM = 4


class Vocabulary:
    def __init__(self, candidates: Candidates, language: Language) -> None:
        self._words, self._forms = candidates.words, candidates.forms
        self._profiles = candidates.profiles
        self._language = language

    def usual_form(self, key: str) -> str:
        """How the texts most often write a word; nothing if they lack it."""
        word = self._words.find(key)
        return self._forms[self._profiles.form.item(word)] if word else ""

    def starting(self, prefix: str, limit: int) -> list[str]:
        """The commonest content words that start like this."""
        spellings, words = self._by_spelling
        found = words[
            bisect_left(spellings, prefix) : bisect_left(spellings, prefix + "\U0010ffff")
        ]
        found = found[np.argsort(-self._profiles.frequency[found], kind="stable")]
        keys = (self._words[word] for word in found)
        content = (
            key for key in keys if key.isalpha() and not self._language.is_function_word(key)
        )
        return [
            self.usual_form(key)
            for key, _ in zip(content, range(limit or len(found)), strict=False)
        ]

    def correction(self, form: str, key: str) -> str:
        """The word that was likeliest meant by one that the texts lack; nothing if none is near."""
        from rapidfuzz import distance, process

        if len(form) < SHORTEST_CORRECTED or not form.isalpha():
            return ""
        slips = 1 + (len(form) >= TWO_SLIPS_FROM)
        near = [
            (apart, -self._profiles.frequency[word], found)
            for typed in {key, spelling(form)}
            for found, apart, word in process.extract(
                typed, self._keys, scorer=distance.OSA.distance, score_cutoff=slips, limit=None
            )
        ]
        return self.usual_form(min(near)[2]) if near else ""

    def relatives(self, key: str) -> list[str]:
        """The other words with this one's stem: licitar and licitante for licitação."""
        stem = self._stem(self.usual_form(key) or key)
        if len(stem) < SHORTEST_STEM or not key.isalpha():
            return []
        keys = self._words.between(self._words.starting(self._language.normaliser.key(stem)[:-1]))
        return [each for each in keys if each != key and self._stem(self.usual_form(each)) == stem]

    @cached_property
    def _stem(self) -> Callable[[str], str]:
        import Stemmer

        try:
            Stemmer.Stemmer(self._language.code)
        except KeyError:
            return lambda _: ""
        # A stemmer cannot be shared between threads, and is cheap to make.
        return lambda form: spelling(Stemmer.Stemmer(self._language.code, 0).stemWord(form.lower()))

    @cached_property
    def _keys(self) -> list[str]:
        return list(self._words)

    @cached_property
    def _by_spelling(self) -> tuple[list[str], np.ndarray]:
        forms = list(self._forms)
        pairs = sorted(
            (spelling(forms[form]), n) for n, form in enumerate(self._profiles.form.tolist())
        )
        return [each for each, _ in pairs], np.array([word for _, word in pairs], np.int64)
