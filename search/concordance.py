"""Finds and counts the occurrences of any phrase, as the term index would."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from lexema.classifier.terms import TypedTerm, split_token
from lexema.corpus.arrays import Array, members
from lexema.corpus.library import Library
from lexema.corpus.matching import Trie
from lexema.corpus.segment import Segment, Zone
from lexema.corpus.tokens import Join
from lexema.indexer.reader import IndexReader
from lexema.indexer.schema import TEXT
from lexema.search.lines import Occurrences


class Concordancer:
    """Finds phrases in unrevoked text, outside borrowed titles. It keeps what it has looked up."""

    def __init__(self, library: Library, words: IndexReader) -> None:
        self._library, self._words = library, words
        self._holders: dict[str, Array] = {}
        self._positions: dict[tuple[int, str], Array] = {}

    @cached_property
    def size(self) -> int:
        """The number of tokens that phrases are looked for in."""
        return sum(int(np.count_nonzero(each)) for each in self._is_counted)

    def count(self, keys: Sequence[str], loosest_join: Join = Join.SPACE) -> int:
        return sum(len(starts) for starts in self._starts(keys, loosest_join))

    def find(self, keys: Sequence[str], loosest_join: Join = Join.SPACE) -> Occurrences:
        """An empty key stands for any one word."""
        library, nothing = self._library, np.zeros(0, np.int64)
        starts = list(self._starts(keys, loosest_join))
        passages = (
            first + segment.tokens.bounds.searchsorted(own, "right") - 1
            for segment, first, own in zip(library.segments, library.bounds, starts, strict=False)
        )
        passage, token = np.concatenate([nothing, *passages]), np.concatenate([nothing, *starts])
        order = np.argsort(library.rank[passage], kind="stable")
        return Occurrences(library, len(keys), passage[order], token[order])

    def _starts(self, keys: Sequence[str], loosest_join: Join) -> Iterator[Array]:
        """By segment: the first token of each occurrence."""
        anchor = min((key for key in keys if key), key=self._commonness)
        for index, segment in enumerate(self._library.segments):
            tokens = segment.tokens
            if (index, anchor) not in self._positions:
                self._positions[index, anchor] = self._locate(index, segment, anchor)
            start = self._positions[index, anchor] - keys.index(anchor)
            start = start[(start >= 0) & (start + len(keys) <= len(tokens.word))]
            for offset, key in enumerate(keys):
                if key:
                    word = tokens.words.find(key)
                    start = (
                        start[:0] if word is None else start[tokens.word[start + offset] == word]
                    )
                if offset:
                    start = start[tokens.join[start + offset] <= int(loosest_join)]
            if loosest_join >= Join.BREAK:  # nothing else keeps it inside one passage
                ends = tokens.bounds[tokens.bounds.searchsorted(start, "right")]
                start = start[start + len(keys) <= ends]
            yield start[segment.zone[start] != Zone.BORROWED]

    def _commonness(self, key: str) -> int:
        """The passages that hold a word. Function words are everywhere, so theirs are not read."""
        if self._library.language.is_function_word(key):
            return len(self._library.rank) + 1
        if key not in self._holders:
            weights = self._words.weights(TEXT, [key])
            self._holders[key] = np.flatnonzero(weights * self._library.is_unrevoked)
        return len(self._holders[key])

    def _locate(self, index: int, segment: Segment, key: str) -> Array:
        tokens = segment.tokens
        if (word := tokens.words.find(key)) is None:
            return np.zeros(0, np.int64)
        if key not in self._holders:
            return np.flatnonzero((tokens.word == word) & self._is_counted[index])
        bounds = self._library.bounds[index : index + 2]
        passages = self._holders[key][slice(*self._holders[key].searchsorted(bounds))]
        token = members(tokens.bounds, passages - bounds[0])[0]
        found: Array = token[tokens.word[token] == word]
        return found

    @cached_property
    def _is_counted(self) -> list[Array]:
        return counted_tokens(self._library)


def counted_tokens(library: Library) -> list[Array]:
    """By segment and token: whether it is in an unrevoked passage and outside a borrowed title."""
    live = np.split(library.is_unrevoked, library.bounds[1:-1])
    return [
        np.repeat(is_live, np.diff(segment.tokens.bounds)) & (segment.zone != int(Zone.BORROWED))
        for segment, is_live in zip(library.segments, live, strict=False)
    ]


def count_terms(library: Library, terms: Sequence[TypedTerm]) -> Array:
    """The frequency of each of many distinct terms, in one pass over the text."""
    joins = np.array([term.loosest_join for term in terms], np.uint8)
    trie = Trie.of([split_token(term.token) for term in terms], joins)
    frequency = np.zeros(len(terms), np.int64)
    for segment, is_counted in zip(library.segments, counted_tokens(library), strict=True):
        term, start = trie.match(segment.tokens)
        frequency += np.bincount(term[is_counted[start]], minlength=len(terms))
    return frequency
