"""Reads a query: words, and phrases in quotes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from lexema.classifier.terms import TypedTerm, split_token
from lexema.corpus.errors import UsageError
from lexema.corpus.language import Language
from lexema.corpus.phrase import Word, read_words
from lexema.corpus.readers import clean
from lexema.corpus.tokens import Join

MAX_QUERY_CHARACTERS = 5000
_QUOTE = re.compile('["“”„«»]')


@dataclass(frozen=True)
class Slot:
    keys: tuple[str, ...]  # the words that may fill it; any word, if there are none
    loosest_join: Join  # to the slot before


@dataclass(frozen=True)
class Phrase:
    """One word, or several in a row."""

    text: str
    slots: tuple[Slot, ...]

    @classmethod
    def of_words(cls, text: str, words: Sequence[Word], language: Language) -> Self:
        """A phrase crosses a sentence break only where it was typed with punctuation."""
        slots = (
            Slot(
                language.normaliser.readings(word.form, word.key),
                Join.BREAK if word.join >= Join.PAUSE else Join.PAUSE,
            )
            for word in words
        )
        return cls(text, tuple(slots))

    @classmethod
    def of_term(cls, term: TypedTerm) -> Self:
        keys = split_token(term.token)
        return cls(term.text, tuple(Slot((key,) if key else (), term.loosest_join) for key in keys))

    def __str__(self) -> str:
        return f'"{self.text}"' if len(self.slots) > 1 else self.text


def parse_query(text: str, language: Language) -> list[Phrase]:
    """The phrases that a hit must have. Bare function words count only if nothing else does."""
    if len(text) > MAX_QUERY_CHARACTERS:
        raise UsageError(f"The query is longer than {MAX_QUERY_CHARACTERS:,} characters.")
    phrases: list[Phrase] = []
    minor: list[Phrase] = []
    for index, part in enumerate(_QUOTE.split(clean(text))):
        words = read_words(part, language)
        if index % 2 and words:
            phrases.append(Phrase.of_words(" ".join(part.split()), words, language))
            continue
        for word in words:
            kept = minor if language.is_function_word(word.key) else phrases
            kept.append(Phrase.of_words(word.form, [word], language))
    if not phrases and not minor:
        raise UsageError("The query is empty: it needs at least one word or number.")
    return list(dict.fromkeys(phrases or minor))
