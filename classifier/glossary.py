"""The validated terms of a collection, as searches use them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from lexema.classifier.terms import split_token
from lexema.corpus.arrays import Array, bounds_of, owners, stable_sort
from lexema.corpus.tables import Strings, number_strings


class Entry(NamedTuple):
    token: str
    text: str
    score: float
    is_accepted: bool
    loosest_join: int


@dataclass(frozen=True)
class Glossary:
    """Terms are numbered in the order of their tokens."""

    token: Strings
    text: Strings
    score: Array
    is_accepted: Array
    loosest_join: Array
    words: Strings  # sorted: every word of every term
    word_bounds: Array  # by word, into `word_terms`
    word_terms: Array

    @classmethod
    def of(cls, entries: list[Entry]) -> Self:
        entries = sorted(entries)
        keys = [set(split_token(entry.token)) for entry in entries]
        words, word = number_strings([key for each in keys for key in each])
        term = owners(bounds_of(list(map(len, keys))))  # by use of a word in a term, like `word`
        return cls(
            Strings.of(entry.token for entry in entries),
            Strings.of(entry.text for entry in entries),
            np.array([entry.score for entry in entries], np.float32),
            np.array([entry.is_accepted for entry in entries], bool),
            np.array([entry.loosest_join for entry in entries], np.uint8),
            Strings.of(words),
            word_bounds=bounds_of(np.bincount(word, minlength=len(words))),
            word_terms=term[stable_sort(word)[1]],
        )

    def __len__(self) -> int:
        return len(self.token)

    def entries(self) -> Iterator[Entry]:
        columns = self.score.tolist(), self.is_accepted.tolist(), self.loosest_join.tolist()
        return map(Entry, self.token, self.text, *columns)

    def identities(self) -> list[tuple[str, int]]:
        """By term: all that decides where it occurs, which is its token and its loosest join."""
        return list(zip(self.token, self.loosest_join.tolist(), strict=True))

    def holding(self, key: str) -> Array:
        """The terms that have this word."""
        word = self.words.find(key)
        if word is None:
            return self.word_terms[:0]
        return self.word_terms[self.word_bounds[word] : self.word_bounds[word + 1]]
