"""Finds and counts the occurrences of any phrase, as the term index would."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from lexema.classifier.forms import term_trie
from lexema.classifier.terms import TypedTerm, join_token
from lexema.corpus.arrays import Array, members
from lexema.corpus.library import Library
from lexema.corpus.segment import Segment, Zone
from lexema.corpus.tokens import Join, Tokens
from lexema.indexer.schema import TERMS, TEXT
from lexema.search.lines import Occurrences
from lexema.search.state import Searchable

# Picking a token out of a passage takes as long as reading this many in a row.
PICKING_COST = 12


class Concordancer:
    """Finds phrases in unrevoked text, outside borrowed titles. It keeps what it has looked up."""

    def __init__(self, state: Searchable) -> None:
        self._state, self._library = state, state.library
        self._located: dict[str, list[Array]] = {}
        self._found: dict[tuple[tuple[str, ...], Join], list[Array]] = {}

    @cached_property
    def size(self) -> int:
        """The number of tokens that phrases are looked for in."""
        return sum(int(np.count_nonzero(each)) for each in _counted_tokens(self._library))

    def count(self, keys: Sequence[str], loosest_join: Join = Join.SPACE) -> int:
        return sum(map(len, self._starts(tuple(keys), loosest_join)))

    def find(self, keys: Sequence[str], loosest_join: Join = Join.SPACE) -> Occurrences:
        """An empty key stands for any one word."""
        library, nothing = self._library, np.zeros(0, np.int64)
        starts = self._starts(tuple(keys), loosest_join)
        passages = (
            first + segment.tokens.bounds.searchsorted(own, "right") - 1
            for segment, first, own in zip(library.segments, library.bounds, starts, strict=False)
        )
        passage, token = np.concatenate([nothing, *passages]), np.concatenate([nothing, *starts])
        order = np.argsort(library.rank[passage], kind="stable")
        return Occurrences(library, len(keys), passage[order], token[order])

    def _starts(self, keys: tuple[str, ...], loosest_join: Join) -> list[Array]:
        """By segment: the first token of each occurrence. They are sought at the rarest word."""
        if (keys, loosest_join) not in self._found:
            anchor = min(filter(None, keys), key=self._frequency)
            anchors = self._anchors(anchor, keys, loosest_join)
            self._found[keys, loosest_join] = [
                _confirmed(segment, token - keys.index(anchor), keys, loosest_join)
                for segment, token in zip(self._library.segments, anchors, strict=True)
            ]
        return self._found[keys, loosest_join]

    def _frequency(self, key: str) -> int:
        candidates = self._state.candidates
        word = candidates.words.find(key)
        return 0 if word is None else int(candidates.profiles.frequency[word])

    def _anchors(self, key: str, phrase: tuple[str, ...], loosest_join: Join) -> list[Array]:
        """By segment: a word's tokens, in at least the unrevoked passages that hold the phrase."""
        state, token = self._state, join_token(phrase)
        term = state.glossary.token.find(token)
        if term is not None and state.glossary.loosest_join[term] >= loosest_join:
            return self._locate(key, state.terms.read(TERMS, [token]).passages)
        if key not in self._located:
            if self._library.language.is_function_word(key):  # it is everywhere
                passages = np.arange(len(self._library.rank))
            else:
                passages = state.words.read(TEXT, [key]).passages
            self._located[key] = self._locate(key, passages)
        return self._located[key]

    def _locate(self, key: str, passages: Array) -> list[Array]:
        """By segment: a word's tokens in those of these sorted passages that are unrevoked."""
        library = self._library
        passages = passages[library.is_unrevoked[passages]]
        by_segment = np.split(passages, passages.searchsorted(library.bounds[1:-1]))
        parts = zip(library.segments, library.bounds, by_segment, strict=False)
        return [_tokens_of(segment.tokens, key, own - first) for segment, first, own in parts]


def _tokens_of(tokens: Tokens, key: str, passages: Array) -> Array:
    """Where a word stands in some passages of one segment."""
    if not len(passages) or (word := tokens.words.find(key)) is None:
        return np.zeros(0, np.int64)
    if np.diff(tokens.bounds)[passages].sum() * PICKING_COST < len(tokens.word):
        token = members(tokens.bounds, passages)[0]
        is_wanted = tokens.word[token] == word
    else:
        token = np.flatnonzero(tokens.word == word)
        uses = np.diff(token.searchsorted(tokens.bounds))  # by passage
        is_wanted = np.repeat(np.bincount(passages, minlength=len(uses)) > 0, uses)
    found: Array = token[is_wanted]
    return found


def _confirmed(segment: Segment, start: Array, keys: Sequence[str], loosest_join: Join) -> Array:
    """Those of these tokens at which the phrase starts, outside a borrowed title."""
    tokens = segment.tokens
    start = start[(start >= 0) & (start + len(keys) <= len(tokens.word))]
    for offset, key in enumerate(keys):
        if key and len(start):
            word = tokens.words.find(key)
            start = start[:0] if word is None else start[tokens.word[start + offset] == word]
        if offset:
            start = start[tokens.join[start + offset] <= int(loosest_join)]
    if loosest_join >= Join.BREAK:  # nothing else keeps it inside one passage
        ends = tokens.bounds[tokens.bounds.searchsorted(start, "right")]
        start = start[start + len(keys) <= ends]
    confirmed: Array = start[segment.zone[start] != int(Zone.BORROWED)]
    return confirmed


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
