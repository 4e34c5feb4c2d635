"""Finds the passages that match each part of a query, and how often."""

from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np

from lexema.classifier.terms.term import ParsedTerm
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.arrays import Array, run_bounds
from lexema.indexer.bulk.index_reader import IndexReader
from lexema.indexer.postings import PostingList, in_all
from lexema.indexer.schema import FILTER, FORM, TERMS, TEXT
from lexema.search.budget import Budget, Cost
from lexema.search.matching.positions import Checker, Found
from lexema.search.matching.slots import SlotResolver
from lexema.search.query.nodes import (
    ANYWHERE,
    And,
    Citation,
    Dated,
    Near,
    Node,
    Not,
    Or,
    Phrase,
    Slot,
    SlotIdentity,
    Tagged,
    conditions,
    may_cross_parts,
)
from lexema.search.state.bm25 import top
from lexema.search.state.searchable import Searchable

FEW_CANDIDATES = 500  # checking so many costs less than reading where the function words are
TRIED_FIRST = 2  # passages for each one wanted, before all are checked


class Matcher:
    """Serves one query, within one budget, and remembers what it has worked out."""

    def __init__(self, state: Searchable) -> None:
        self.corpus, self.tokens, self.state = state.corpus, state.tokens, state
        self.budget = Budget(self.corpus)
        self.resolver = SlotResolver(self.corpus, self.tokens, self.budget)
        self.finder = Checker(self.corpus, self.tokens, self.resolver)
        self._matches: dict[Node, Array] = {}
        self._passages: dict[Node, Array] = {}
        self._candidates: dict[Node, Array] = {}
        self._postings: dict[Node | SlotIdentity, PostingList] = {}
        self._found: dict[tuple[Slot, ...] | Node, Found] = {}

    def matches(self, node: Node) -> Array:
        """By passage; all parts of a long one match alike. Not to be changed."""
        self.budget.spend(Cost.SCAN, len(self.corpus.rank) // 4)
        if isinstance(node, Phrase | Near | Tagged):
            return self.mask(self.postings(node))
        if (matches := self._matches.get(node)) is None:
            self.budget.spend(Cost.POSTING, len(self.corpus.rank))
            matches = self._matches[node] = self._work_out_matches(node)
        return matches

    def passages(self, node: Node) -> Array:
        """Those that match, in order."""
        if (passages := self._passages.get(node)) is None:
            passages = self._passages[node] = self._work_out_passages(node)
        return passages

    def count(self, node: Node) -> int:
        """Return the total of a search for the node."""
        return int(np.count_nonzero(self.matches(node) & self.state.is_counted))

    def mask(self, postings: PostingList) -> Array:
        """By passage: whether it, or another part of the same long one, has a posting."""
        return self._completed(postings).mask()

    def postings(self, node: Phrase | Near | Tagged) -> PostingList:
        """The weighted number of occurrences in each passage."""
        if isinstance(node, Phrase) and _is_in_index(node):
            return self.slot_postings(node.slots[0])
        if (postings := self._postings.get(node)) is None:
            postings = self._postings[node] = (
                self.read(FILTER, node.tokens)
                if isinstance(node, Tagged)
                else self.finder.weigh(self._find(node))
            )
        return postings

    def slot_postings(self, slot: Slot) -> PostingList:
        if (postings := self._postings.get(slot.identity)) is None:
            if slot.pattern or slot.is_exact:
                postings = self.read(FORM, self.resolver.spellings(slot))
            elif slot.in_numbers:  # a language has few such words, and each is slow to read
                index, spellings = self.state.word_index, tuple(self.resolver.spellings(slot))
                postings = self.state.of_text(_with_numbers, index, slot.keys, spellings)
                self.budget.spend(Cost.STEP + Cost.POSTING * len(postings))
            else:
                postings = self.read(TEXT, slot.keys)
            self._postings[slot.identity] = postings
        return postings

    def term_postings(self, term: ParsedTerm) -> PostingList:
        """A validated term is one token of the index. Any other is matched as a phrase."""
        if self.state.glossary.token.find(term.token) is None:
            return self.postings(Phrase.of_term(term))
        return self.read(TERMS, [term.token])

    def read(self, field: str, tokens: Sequence[str]) -> PostingList:
        """The postings of any of these tokens, from whichever index has the field."""
        self.budget.spend(Cost.STEP + Cost.LOOKUP * len(tokens) * len(self.corpus.segments))
        index = self.state.term_index if field == TERMS else self.state.word_index
        postings = index.read(field, tokens)
        self.budget.spend(Cost.POSTING, len(postings))
        return postings

    def candidates(self, node: Phrase | Near) -> Array:
        """The passages that may have a phrase or a proximity, going by the words that they have."""
        if (passages := self._candidates.get(node)) is None:
            passages = self._candidates[node] = self._having_words(node, may_cross_parts(node))
        return passages

    def find_in_best(self, phrase: Phrase, passages: Array, scores: Array, count: int) -> Found:
        """Occurrences that include those in the best `count` of the passages that have any."""
        tried = TRIED_FIRST * count
        if len(passages) > 2 * tried and _identity(phrase) not in self._found:
            best = passages[np.sort(top(scores, self.corpus.rank, passages, tried))]
            found = self.finder.find(phrase, best)
            if len(run_bounds(found.passage)) > count:
                return found
        return self._find(phrase)

    def _work_out_passages(self, node: Node) -> Array:
        parts = list(conditions(node))
        counted = [
            self.postings(part) for part in parts if isinstance(part, Phrase | Near | Tagged)
        ]
        if not counted:
            return self.matches(node).nonzero()[0]
        passages = in_all(map(self._completed, counted))
        for part in parts:
            if not isinstance(part, Phrase | Near | Tagged):
                passages = passages[self.matches(part).take(passages)]
        return passages

    def _work_out_matches(self, node: And | Or | Not | Dated | Citation) -> Array:
        if isinstance(node, And | Or):
            combine = np.logical_and if isinstance(node, And) else np.logical_or
            return reduce(combine, map(self.matches, node.parts))
        if isinstance(node, Not):
            return self.corpus.is_live & ~self.matches(node.part)
        if isinstance(node, Dated):
            date, last_date = self.corpus.date, self.corpus.last_date
            self.budget.spend(Cost.SCAN, len(date) * len(node.periods))
            within = ((date >= first) & (last_date <= last) for first, last in node.periods)
            return reduce(np.logical_or, within) & self.corpus.is_live
        return self.matches(Or((node.mention, node.cited)) if node.cited else node.mention)

    def _completed(self, postings: PostingList) -> PostingList:
        return postings.completed(self.corpus.parts)

    def _having_words(self, node: Node, in_any_part: bool) -> Array:
        needs = list(dict.fromkeys(_needs(node)))
        self.budget.spend(Cost.SCAN, len(needs) * len(self.corpus.rank))
        is_minor = self.corpus.language.is_function_word
        minor = [n for n in needs if isinstance(n, Slot) and n.keys and is_minor(n.keys[0])]
        chief = [self._need_postings(need, in_any_part) for need in set(needs).difference(minor)]
        if chief and (len(passages := in_all(chief)) <= FEW_CANDIDATES or not minor):
            return passages
        return in_all([*chief, *(self._need_postings(need, in_any_part) for need in minor)])

    def _need_postings(self, need: Slot | Or, in_any_part: bool) -> PostingList:
        if isinstance(need, Slot):
            postings = self.slot_postings(need)
            return self._completed(postings) if in_any_part else postings
        either = np.concatenate([self._having_words(part, in_any_part) for part in need.parts])
        self.budget.spend(Cost.SPAN, len(either))
        return PostingList.summed(either, np.ones(len(either), np.float32), len(self.corpus.rank))

    def _find(self, node: Phrase | Near) -> Found:
        if (found := self._found.get(identity := _identity(node))) is None:
            found = self._found[identity] = self.finder.find(node, self.candidates(node))
        return found


def _with_numbers(
    _: Corpus, index: IndexReader, keys: Sequence[str], spellings: Sequence[str]
) -> PostingList:
    """Return a number word's postings, with those of the longer numbers that it is written in."""
    return index.read(TEXT, keys).plus(index.read(FORM, spellings), 1)


def _needs(node: Node) -> Iterator[Slot | Or]:
    """The words and the alternatives that a passage must all have."""
    if isinstance(node, Phrase):
        yield from (slot for slot in node.slots if slot.keys or slot.pattern)
    elif isinstance(node, Near):
        yield from (*_needs(node.left), *_needs(node.right))
    else:
        assert isinstance(node, Or), "the parser lets nothing else into a proximity"
        yield node


def _identity(node: Phrase | Near) -> tuple[Slot, ...] | Node:
    """A phrase is the same however it was written."""
    return node.slots if isinstance(node, Phrase) and node.zones == ANYWHERE else node


def _is_in_index(phrase: Phrase) -> bool:
    return len(phrase.slots) == 1 and phrase.zones == ANYWHERE and not phrase.slots[0].is_exact
