"""Finds and counts the occurrences of any phrase, as the term index would."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from lexema.classifier.terms.term import ParsedTerm, join_token
from lexema.classifier.terms.written_forms import term_trie
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import Segment, Zone
from lexema.corpus.support.arrays import Array, members
from lexema.corpus.text.tokens import Separator, Tokens
from lexema.indexer.schema import TERMS, TEXT
from lexema.search.browse.concordance_lines import Concordance
from lexema.search.state.searchable import Searchable

# Picking a token out of a passage takes as long as reading this many in a row.
PICKING_COST = 12


class Concordancer:
    """Finds phrases in unrevoked text, outside borrowed titles. It keeps what it has looked up."""

    def __init__(self, state: Searchable) -> None:
        self._state, self._corpus = state, state.corpus
        self._located: dict[str, list[Array]] = {}
        self._found: dict[tuple[tuple[str, ...], Separator], list[Array]] = {}

    @cached_property
    def size(self) -> int:
        """The number of tokens that phrases are looked for in."""
        return sum(int(np.count_nonzero(each)) for each in _counted_tokens(self._corpus))

    def count(self, keys: Sequence[str], max_separator: Separator = Separator.SPACE) -> int:
        return sum(map(len, self._starts(tuple(keys), max_separator)))

    def find(self, keys: Sequence[str], max_separator: Separator = Separator.SPACE) -> Concordance:
        """An empty key stands for any one word."""
        corpus, nothing = self._corpus, np.zeros(0, np.int64)
        starts = self._starts(tuple(keys), max_separator)
        passages = (
            first + segment.tokens.bounds.searchsorted(own, "right") - 1
            for segment, first, own in zip(corpus.segments, corpus.bounds, starts, strict=False)
        )
        passage, token = np.concatenate([nothing, *passages]), np.concatenate([nothing, *starts])
        order = np.argsort(corpus.rank[passage], kind="stable")
        return Concordance(corpus, len(keys), passage[order], token[order])

    def _starts(self, keys: tuple[str, ...], max_separator: Separator) -> list[Array]:
        """By segment: the first token of each occurrence. They are sought at the rarest word."""
        if (keys, max_separator) not in self._found:
            anchor = min(filter(None, keys), key=self._frequency)
            anchors = self._anchors(anchor, keys, max_separator)
            self._found[keys, max_separator] = [
                _confirmed(segment, token - keys.index(anchor), keys, max_separator)
                for segment, token in zip(self._corpus.segments, anchors, strict=True)
            ]
        return self._found[keys, max_separator]

    def _frequency(self, key: str) -> int:
        candidates = self._state.candidates
        word = candidates.words.find(key)
        return 0 if word is None else int(candidates.profiles.frequency[word])

    def _anchors(self, key: str, phrase: tuple[str, ...], max_separator: Separator) -> list[Array]:
        """By segment: a word's tokens, in at least the unrevoked passages that hold the phrase."""
        state, token = self._state, join_token(phrase)
        term = state.glossary.token.find(token)
        if term is not None and state.glossary.max_separator[term] >= max_separator:
            return self._locate(key, state.term_index.read(TERMS, [token]).passages)
        if key not in self._located:
            if self._corpus.language.is_function_word(key):  # it is everywhere
                passages = np.arange(len(self._corpus.rank))
            else:
                passages = state.word_index.read(TEXT, [key]).passages
            self._located[key] = self._locate(key, passages)
        return self._located[key]

    def _locate(self, key: str, passages: Array) -> list[Array]:
        """By segment: a word's tokens in those of these sorted passages that are unrevoked."""
        corpus = self._corpus
        passages = passages[corpus.is_unrevoked[passages]]
        by_segment = np.split(passages, passages.searchsorted(corpus.bounds[1:-1]))
        parts = zip(corpus.segments, corpus.bounds, by_segment, strict=False)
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


def _confirmed(
    segment: Segment, start: Array, keys: Sequence[str], max_separator: Separator
) -> Array:
    """Those of these tokens at which the phrase starts, outside a borrowed title."""
    tokens = segment.tokens
    start = start[(start >= 0) & (start + len(keys) <= len(tokens.word))]
    for offset, key in enumerate(keys):
        if key and len(start):
            word = tokens.words.find(key)
            start = start[:0] if word is None else start[tokens.word[start + offset] == word]
        if offset:
            start = start[tokens.separator[start + offset] <= int(max_separator)]
    if max_separator >= Separator.BREAK:  # nothing else keeps it inside one passage
        ends = tokens.bounds[tokens.bounds.searchsorted(start, "right")]
        start = start[start + len(keys) <= ends]
    confirmed: Array = start[segment.zone[start] != int(Zone.BORROWED)]
    return confirmed


def _counted_tokens(corpus: Corpus) -> Iterator[Array]:
    """By segment and token: whether it is in an unrevoked passage and outside a borrowed title."""
    live = np.split(corpus.is_unrevoked, corpus.bounds[1:-1])
    return (
        np.repeat(is_live, np.diff(segment.tokens.bounds)) & (segment.zone != int(Zone.BORROWED))
        for segment, is_live in zip(corpus.segments, live, strict=False)
    )


def count_terms(corpus: Corpus, terms: Sequence[ParsedTerm]) -> Array:
    """The frequency of each of many distinct terms, in one pass over the text."""
    trie, frequency = term_trie(terms), np.zeros(len(terms), np.int64)
    if not terms:
        return frequency
    for segment, is_counted in zip(corpus.segments, _counted_tokens(corpus), strict=True):
        term, start = trie.match(segment.tokens)
        frequency += np.bincount(term[is_counted[start]], minlength=len(terms))
    return frequency
