"""Finds every occurrence of many terms in a text, by walking a trie. A test compares two ways.

`Trie` reads a whole segment with arrays: all occurrences advance together, one word at each step.
`PlainMatcher` reads one short text, where the fixed cost of those steps would be most of the work.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from sys import intern
from typing import Self

import numpy as np

from lexema.corpus.support.arrays import Array, bounds_of, locate
from lexema.corpus.support.tables import Strings, number_strings
from lexema.corpus.text.tokens import Separator, Tokens

GAP = ""  # the key that stands for any one word
ANY_WORD = 0  # the id of GAP, which sorts first
NO_TERM = -1
FILTER_SIZE = 1_048_573  # a prime
SEARCH_COST = 40  # finding one word in a sorted table takes as long as reading this many


@dataclass(frozen=True)
class Trie:
    """A trie of terms. Edge n is `parent * (len(words) + 1) + word`, and leads to node n + 1."""

    words: Strings
    edges: Array  # sorted
    term: Array  # by node: the term that ends there, or NO_TERM
    has_gap: Array  # by node: whether an ANY_WORD edge leaves it
    max_separator: Array  # by term: the widest separator that may stand inside it

    @classmethod
    def of(cls, terms: Sequence[Sequence[str]], max_separator: Array) -> Self:
        """`terms` are distinct lists of word keys; an empty key is a gap of one word."""
        words, word = number_strings([GAP, *(key for keys in terms for key in keys)])
        lengths = np.array(list(map(len, terms)), np.int64)
        first_word = bounds_of(lengths)[:-1] + 1
        node, levels, size = np.zeros(len(terms), np.int64), [np.zeros(0, np.int64)], 1
        for depth in range(lengths.max(initial=0)):
            longer = np.flatnonzero(lengths > depth)
            edge = node[longer] * (len(words) + 1) + word[first_word[longer] + depth]
            level, child = np.unique(edge, return_inverse=True)
            node[longer] = size + child
            levels.append(level)
            size += len(level)
        edges = np.concatenate(levels)
        term = np.full(size, NO_TERM, np.int32)
        term[node] = np.arange(len(terms))
        parent, edge_word = np.divmod(edges, len(words) + 1)
        has_gap = np.zeros(size, bool)
        has_gap[parent[edge_word == ANY_WORD]] = True
        return cls(Strings.of(words), edges, term, has_gap, max_separator)

    def match(self, tokens: Tokens) -> tuple[Array, Array]:
        """Return the term and first token of each occurrence, nested and overlapping ones too."""
        unknown = len(self.words)
        own_word = self._own_ids(tokens.words)
        # A separator that no term spans stands between passages, and after the last.
        separator = np.append(tokens.separator, np.uint8(0))
        separator[tokens.bounds] = Separator.BREAK + 1
        limit = self.max_separator.max(initial=0)
        # Most steps lead nowhere, and the edges' remainders spare them a binary search.
        may_be_edge = np.zeros(FILTER_SIZE, bool)
        may_be_edge[self.edges % FILTER_SIZE] = True

        child, is_first = locate(self.edges, own_word)
        start = np.flatnonzero(is_first[tokens.word])
        node, widest = child[tokens.word[start]] + 1, np.zeros(len(start), np.uint8)
        terms, starts, depth = [np.zeros(0, np.int32)], [start[:0]], 1
        while len(start):
            widest = np.maximum(widest, separator[start + depth])
            walking = np.flatnonzero(widest <= limit)
            over_gap = walking[self.has_gap[node[walking]]]
            step = np.concatenate(
                [own_word[tokens.word[start[walking] + depth]], np.full(len(over_gap), ANY_WORD)]
            )
            walking = np.concatenate([walking, over_gap])
            edge = node.take(walking) * (unknown + 1) + step
            likely = np.flatnonzero(may_be_edge.take(edge % FILTER_SIZE))
            child, exists = locate(self.edges, edge.take(likely))
            walking = walking.take(likely)
            walking, node = walking[exists], child[exists] + 1
            start, widest, depth = start[walking], widest[walking], depth + 1
            ended = np.flatnonzero(self.term[node] != NO_TERM)
            ended = ended[widest[ended] <= self.max_separator[self.term[node[ended]]]]
            terms.append(self.term[node[ended]])
            starts.append(start[ended])
        return np.concatenate(terms), np.concatenate(starts)

    def _own_ids(self, words: Strings) -> Array:
        """Return, by word of a text, its index in `self.words`, or one past the last."""
        unknown = len(self.words)
        if unknown * SEARCH_COST > len(words):
            id_of = {word: index for index, word in enumerate(self.words)}
            return np.array([id_of.get(word, unknown) for word in words], np.int64)
        ids = np.full(len(words), unknown)
        for index, word in enumerate(self.words):
            if (found := words.find(word)) is not None:
                ids[found] = index
        return ids


class _Node(dict[str, "_Node"]):
    """A node's children, by key."""

    __slots__ = ("term",)

    def __init__(self) -> None:
        self.term = NO_TERM  # the one that ends here


class PlainMatcher:
    def __init__(self, terms: Iterable[Sequence[str]], max_separator: Iterable[int]) -> None:
        """`terms` are distinct lists of two or more word keys."""
        self.max_separator = list(max_separator)  # by term: the widest that may stand inside it
        self._root = _Node()
        for term, keys in enumerate(terms):
            node = self._root
            for key in map(intern, keys):  # so that most keys are compared by identity
                if key not in node:
                    node[key] = _Node()
                node = node[key]
            node.term = term

    def match(
        self, keys: Sequence[str], separators: Sequence[int]
    ) -> Iterator[tuple[int, int, int]]:
        """Yield each occurrence's term, first word and last word, by first word.

        `separators` has the one before each word. Nested and overlapping occurrences are included.
        """
        for term, first, last in self.match_keys(keys):
            if max(separators[first + 1 : last + 1]) <= self.max_separator[term]:
                yield term, first, last

    def match_keys(self, keys: Sequence[str]) -> list[tuple[int, int, int]]:
        """Like `match`, whatever stands between the words."""
        found: list[tuple[int, int, int]] = []
        for first, node, second in zip(count(), map(self._root.get, keys), keys[1:]):
            if node and (second in node or GAP in node):
                _walk(node, keys, first, first + 1, found)
        return found


def _walk(
    node: _Node, keys: Sequence[str], first: int, start: int, found: list[tuple[int, int, int]]
) -> None:
    """Add the terms below `node`, which the words from `first` to before `start` lead to."""
    for last in range(start, len(keys)):
        if GAP in node:
            _walk(node[GAP], keys, first, last + 1, found)
        if keys[last] not in node:
            return
        node = node[keys[last]]
        if node.term != NO_TERM:
            found.append((node.term, first, last))
