"""Finds and counts the occurrences of any phrase, as the term index would."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from lexema.classifier.forms import term_trie
from lexema.classifier.terms import TypedTerm
from lexema.corpus.arrays import Array, members
from lexema.corpus.library import Library
from lexema.corpus.segment import Zone
from lexema.corpus.tokens import Join
from lexema.indexer.reader import IndexReader
from lexema.indexer.schema import TEXT
from lexema.search.lines import Occurrences

# Picking a token out of a passage takes as long as reading this many in a row.
PICKING_COST = 12


class Concordancer:
    """Finds phrases in unrevoked text, outside borrowed titles. It keeps what it has looked up."""

    def __init__(self, library: Library, words: IndexReader) -> None:
        self._library, self._words = library, words
        self._holders: dict[str, Array] = {}
        self._positions: dict[tuple[int, str], Array] = {}

    @cached_property
    def size(self) -> int:
        """The number of tokens that phrases are looked for in."""
        return sum(int(np.count_nonzero(each)) for each in _counted_tokens(self._library))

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
                self._positions[index, anchor] = self._locate(index, anchor)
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
        """The passages that hold a word, and more than all for a function word."""
        return len(self._holding(key)) + self._library.language.is_function_word(key)

    def _holding(self, key: str) -> Array:
        """Unrevoked passages. Function words are everywhere, so theirs are not read."""
        if key not in self._holders:
            is_unrevoked = self._library.is_unrevoked
            if self._library.language.is_function_word(key):
                self._holders[key] = np.flatnonzero(is_unrevoked)
            else:
                passages = self._words.read(TEXT, [key]).passages
                self._holders[key] = passages[is_unrevoked[passages]]
        return self._holders[key]

    def _locate(self, index: int, key: str) -> Array:
        """A word's tokens in the unrevoked passages of one segment."""
        library, holders = self._library, self._holding(key)
        tokens, (first, end) = library.segments[index].tokens, library.bounds[index : index + 2]
        holders = holders[slice(*holders.searchsorted([first, end]))]
        if not len(holders) or (word := tokens.words.find(key)) is None:
            return np.zeros(0, np.int64)
        if library.lengths[holders].sum() * PICKING_COST > len(tokens.word):
            token = np.flatnonzero(tokens.word == word)
            uses = np.diff(token.searchsorted(tokens.bounds))  # by passage
            found: Array = token[np.repeat(library.is_unrevoked[first:end], uses)]
        else:
            token = members(tokens.bounds, holders - first)[0]
            found = token[tokens.word[token] == word]
        return found


def _counted_tokens(library: Library) -> Iterator[Array]:
    """By segment and token: whether it is in an unrevoked passage and outside a borrowed title."""
    live = np.split(library.is_unrevoked, library.bounds[1:-1])
    return (
        np.repeat(is_live, np.diff(segment.tokens.bounds)) & (segment.zone != int(Zone.BORROWED))
        for segment, is_live in zip(library.segments, live, strict=False)
    )


def count_terms(library: Library, terms: Sequence[TypedTerm]) -> Array:
    """The frequency of each of many distinct terms, in one pass over the text."""
    trie, frequency = term_trie(terms), np.zeros(len(terms), np.int64)
    if not terms:
        return frequency
    for segment, is_counted in zip(library.segments, _counted_tokens(library), strict=True):
        term, start = trie.match(segment.tokens)
        frequency += np.bincount(term[is_counted[start]], minlength=len(terms))
    return frequency
