"""The validated terms of a collection, as searches use them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from lexema.classifier.terms.term import split_token
from lexema.corpus.support.arrays import Array, bounds_of, owners, stable_sort
from lexema.corpus.support.tables import Strings, number_strings


class GlossaryEntry(NamedTuple):
    token: str
    text: str
    score: float
    is_accepted: bool
    max_separator: int


@dataclass(frozen=True)
class Glossary:
    """A table of terms, sorted by token, with an inverted index from words to terms."""

    token: Strings
    text: Strings
    score: Array
    is_accepted: Array
    max_separator: Array
    words: Strings  # sorted: every word of every term
    word_bounds: Array  # by word, into `word_terms`
    word_terms: Array

    @classmethod
    def of(cls, entries: list[GlossaryEntry]) -> Self:
        entries = sorted(entries)
        keys = [set(split_token(entry.token)) for entry in entries]
        words, word = number_strings([key for each in keys for key in each])
        term = owners(bounds_of(list(map(len, keys))))  # by use of a word in a term, like `word`
        return cls(
            Strings.of(entry.token for entry in entries),
            Strings.of(entry.text for entry in entries),
            np.array([entry.score for entry in entries], np.float32),
            np.array([entry.is_accepted for entry in entries], bool),
            np.array([entry.max_separator for entry in entries], np.uint8),
            Strings.of(words),
            word_bounds=bounds_of(np.bincount(word, minlength=len(words))),
            word_terms=term[stable_sort(word)[1]],
        )

    def __len__(self) -> int:
        return len(self.token)

    def entries(self) -> Iterator[GlossaryEntry]:
        columns = self.score.tolist(), self.is_accepted.tolist(), self.max_separator.tolist()
        return map(GlossaryEntry, self.token, self.text, *columns)

    def identities(self) -> list[tuple[str, int]]:
        """Return, by term, what decides where it occurs: its token and its `max_separator`."""
        return list(zip(self.token, self.max_separator.tolist(), strict=True))

    def holding(self, key: str) -> Array:
        """Return the numbers of the terms that have this word."""
        word = self.words.find(key)
        if word is None:
            return self.word_terms[:0]
        return self.word_terms[self.word_bounds[word] : self.word_bounds[word + 1]]
