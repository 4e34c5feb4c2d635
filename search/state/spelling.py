"""Snowball's stems, which tell a word's relatives: licitar and licitante for licitação.

The collection's words, for correcting and widening what was typed.
"""

import re
from collections.abc import Callable
from functools import cached_property

from lexema.corpus.text.language import Language
from lexema.corpus.text.normaliser import spelling
from lexema.extractor.candidates import Candidates

_ALGORITHMS = {
    **{"ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek"},
    **{"en": "english", "es": "spanish", "eu": "basque", "fi": "finnish", "fr": "french"},
    **{"ga": "irish", "hi": "hindi", "hu": "hungarian", "hy": "armenian", "id": "indonesian"},
    **{"it": "italian", "lt": "lithuanian", "ne": "nepali", "nl": "dutch", "no": "norwegian"},
    **{"pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian", "sv": "swedish"},
    **{"ta": "tamil", "tr": "turkish", "yi": "yiddish"},
}


def stemmer(code: str) -> Callable[[str], str]:
    """For one thread only. In a language that Snowball lacks, every stem is empty."""
    import snowballstemmer

    if code not in _ALGORITHMS:
        return lambda _: ""
    stem = snowballstemmer.stemmer(_ALGORITHMS[code]).stemWord
    return lambda form: spelling(stem(form.lower()))


SHORTEST_CORRECTED = 4
LONGEST_WORD = 30
TWO_SLIPS_FROM = 8  # letters
SHORTEST_STEM = 4


class Speller:
    def __init__(self, candidates: Candidates, language: Language) -> None:
        self._words, self._forms = candidates.words, candidates.forms
        self._profiles = candidates.profiles
        self._language = language

    def usual_form(self, key: str) -> str:
        """How the texts most often write a word; nothing if they lack it."""
        word = self._words.find(key)
        return self._forms[self._profiles.form.item(word)] if word else ""

    def correction(self, form: str, key: str) -> str:
        """What was likeliest meant by a word that the texts lack; nothing if none is near."""
        if len(form) < SHORTEST_CORRECTED or not form.isalpha():
            return ""
        return self._nearest(spelling(form), key) or self._two_words(form)

    def _nearest(self, spelt: str, key: str) -> str:
        """One that sounds the same; else the fewest slips away; else the commonest."""
        from rapidfuzz import distance, process

        slips = 1 + (len(spelt) >= TWO_SLIPS_FROM)
        near = [
            (
                self._sound(found) != self._sound(typed),
                apart,
                -self._profiles.frequency[self._correctable[place]],
                found,
            )
            for typed in {key, spelt}
            for found, apart, place in process.extract(
                typed, self._keys, scorer=distance.OSA.distance, score_cutoff=slips, limit=None
            )
        ]
        return self.usual_form(min(near)[-1]) if near else ""

    def _two_words(self, form: str) -> str:
        """The halves of two words that were typed without the space."""
        key = self._language.normaliser.key
        cuts = range(SHORTEST_CORRECTED, min(len(form) - SHORTEST_CORRECTED + 1, LONGEST_WORD))
        halves = ((form[:cut], form[cut:]) for cut in cuts)
        known = (pair for pair in halves if all(self.usual_form(key(half)) for half in pair))
        return " ".join(next(known, ()))

    def _sound(self, spelt: str) -> str:
        for letters, sound in self._language.data.get("sounds", {}).items():
            spelt = re.sub(letters, sound, spelt)
        return spelt

    def relatives(self, key: str) -> list[str]:
        """The other words with this one's stem: licitar and licitante for licitação."""
        stem_of = stemmer(self._language.code)
        stem = stem_of(self.usual_form(key) or key)
        if len(stem) < SHORTEST_STEM or not key.isalpha():
            return []
        words = self._words.starting(self._language.normaliser.key(stem)[:-1])
        forms = self._forms.take(self._profiles.form[words.start : words.stop])
        related = (word for word, form in zip(words, forms, strict=True) if stem_of(form) == stem)
        return [each for word in related if (each := self._words[word]) != key]

    @cached_property
    def _correctable(self) -> range:
        """Numbers sort first, and are never what a word was meant to be."""
        return range(self._words.starting("9").stop, len(self._words))

    @cached_property
    def _keys(self) -> list[str]:
        return list(self._words.between(self._correctable))
