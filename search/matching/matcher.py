"""Finds the passages that match each part of a query, and how often."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce

import numpy as np

from lexema.classifier.terms.term import ParsedTerm
from lexema.corpus.support.arrays import Array, run_bounds
from lexema.indexer.postings import PassageSet, PostingList, in_all
from lexema.indexer.schema import FILTER, FORM, TERMS, TEXT
from lexema.search.budget import Budget, Cost
from lexema.search.matching.positions import Occurrences, PhraseFinder
from lexema.search.matching.slots import SlotResolver
from lexema.search.query import nodes
from lexema.search.query.nodes import ANYWHERE, Near, Node, Or, Phrase, Slot, may_cross_chunks
from lexema.search.state.bm25 import top
from lexema.search.state.searchable import Searchable
from lexema.search.state.token_columns import TokenList

Leaf = Phrase | Near | nodes.Tagged  # a node that has a posting list
FEW_CANDIDATES = 500  # checking so many costs less than reading where the function words are
TRIED_FIRST = 2  # times as many passages as are wanted, before all are checked


class Matcher:
    """Evaluates the nodes of one search, within one budget, and caches each result."""

    def __init__(self, state: Searchable) -> None:
        self.corpus, self.tokens, self.state = state.corpus, state.of_text(TokenList), state
        self.budget = Budget(self.corpus)
        self.resolver = SlotResolver(self.corpus, self.tokens, self.budget)
        self.finder = PhraseFinder(self.corpus, self.resolver)
        self._matches: dict[Node, Array] = {}
        self._passages: dict[Node, Array] = {}
        self._candidates: dict[Node, Array] = {}
        self._postings: dict[Node | nodes.SlotIdentity, PostingList] = {}
        self._found: dict[tuple[Slot, ...] | Node, Occurrences] = {}

    def matches(self, node: Node) -> Array:
        """Return a read-only mask by passage. All chunks of a long passage match alike."""
        self.budget.spend(Cost.SCAN, len(self.corpus.rank) // 4)
        if isinstance(node, Leaf):
            return self.mask(self.postings(node))
        if (matches := self._matches.get(node)) is None:
            self.budget.spend(Cost.POSTING, len(self.corpus.rank))
            matches = self._matches[node] = self._evaluate(node)
        return matches

    def passages(self, node: Node) -> Array:
        """Return the sorted numbers of the passages that match."""
        if (passages := self._passages.get(node)) is None:
            passages = self._passages[node] = self._intersect(node)
        return passages

    def count(self, node: Node) -> int:
        """Return the total of a search for the node."""
        is_hit = self.matches(node) & self.state.is_counted
        return int(np.count_nonzero(is_hit & self.in_searched_copy([node])))

    def in_searched_copy(self, required: Sequence[Node]) -> Array:
        """Return by passage whether it is in the copy of its act that a search for these reads.

        That is the best copy that meets their conditions on fields, such as `document:`. Words
        and terms choose no copy, or a wording that was replaced would be a hit.
        """
        copies = self.corpus.copies
        parts = (part for node in required for part in nodes.conditions(node))
        if not copies or not (fields := list(filter(nodes.is_field_condition, parts))):
            return self.corpus.is_leading
        is_allowed = reduce(np.logical_and, (self.matches(f).take(copies.passage) for f in fields))
        is_searched = self.corpus.is_live.copy()
        is_searched[copies.unsearched(is_allowed)] = False
        return is_searched

    def mask(self, postings: PostingList) -> Array:
        """Return by passage whether it, or another chunk of the same long one, is in the list."""
        return self.completed(postings).mask()

    def completed(self, postings: PostingList) -> PassageSet:
        """Return a list's passages, with all the chunks of the long ones."""
        return postings.completed(self.corpus.chunks)

    def meets(self, node: Node, passages: Array) -> Array:
        """Return whether each of these live passages matches the node."""
        if isinstance(node, Leaf):
            self.budget.spend(Cost.SCAN, len(self.corpus.rank) // 4)
            return self.completed(self.postings(node)).has(passages)
        return self.matches(node).take(passages)

    def postings(self, node: Leaf) -> PostingList:
        """Return the passages with the node, and its weighted frequency in each."""
        if isinstance(node, Phrase) and node.is_in_index:
            return self.slot_postings(node.slots[0])
        if (postings := self._postings.get(node)) is None:
            if isinstance(node, nodes.Tagged):
                postings = self._postings[node] = self.read(FILTER, node.tokens)
            else:
                postings = self._postings[node] = self.finder.postings(self._find(node))
        return postings

    def slot_postings(self, slot: Slot) -> PostingList:
        if (postings := self._postings.get(slot.identity)) is None:
            if slot.pattern or slot.is_exact:
                postings = self.read(FORM, self.resolver.spellings(slot))
            elif slot.in_numbers:  # a language has few such words, and each is slow to read
                spellings = tuple(self.resolver.spellings(slot))
                postings = self.state.of_text(_with_numbers, slot.keys, spellings)
                self.budget.spend(Cost.STEP + Cost.POSTING * len(postings))
            else:
                postings = self.read(TEXT, slot.keys)
            self._postings[slot.identity] = postings
        return postings

    def term_postings(self, term: ParsedTerm) -> PostingList:
        """Return a term's postings: from the term index if it is validated, else as a phrase."""
        if self.state.glossary.token.find(term.token) is None:
            return self.postings(Phrase.of_term(term))
        return self.read(TERMS, [term.token])

    def read(self, field: str, tokens: Sequence[str]) -> PostingList:
        """Return the postings of any of these tokens, from whichever index has the field."""
        self.budget.spend(Cost.STEP + Cost.LOOKUP * len(tokens) * len(self.corpus.segments))
        index = self.state.term_index if field == TERMS else self.state.word_index
        postings = index.read(field, tokens)
        self.budget.spend(Cost.POSTING, len(postings))
        return postings

    def candidates(self, node: Phrase | Near) -> Array:
        """Return the passages that have the words of a phrase or proximity, in any order."""
        if (passages := self._candidates.get(node)) is None:
            passages = self._candidates[node] = self._having_words(node, may_cross_chunks(node))
        return passages

    def find_in_best(self, phrase: Phrase, among: Array, scores: Array, count: int) -> Occurrences:
        """Find a phrase in at least the `count` best-scored passages that have it."""
        tried = TRIED_FIRST * count
        if len(among) > 2 * tried and _identity(phrase) not in self._found:
            best = among[np.sort(top(scores, self.corpus.rank, among, tried))]
            found = self.finder.find(phrase, best)
            if len(run_bounds(found.passage)) > count:
                return found
        return self._find(phrase)

    def _intersect(self, node: Node) -> Array:
        parts = list(nodes.conditions(node))
        if not (lists := [self.postings(part) for part in parts if isinstance(part, Leaf)]):
            return self.matches(node).nonzero()[0]
        passages = in_all(map(self.completed, lists))
        for part in parts:
            if not isinstance(part, Leaf):
                passages = passages[self.matches(part).take(passages)]
        return passages

    def _evaluate(
        self, node: nodes.And | Or | nodes.Not | nodes.Dated | nodes.Among | nodes.Citation
    ) -> Array:
        if isinstance(node, nodes.And | Or):
            combine = np.logical_and if isinstance(node, nodes.And) else np.logical_or
            return reduce(combine, map(self.matches, node.parts))
        if isinstance(node, nodes.Not):
            return self.corpus.is_live & ~self.matches(node.part)
        if isinstance(node, nodes.Dated):
            date, last_date = self.corpus.date, self.corpus.last_date
            self.budget.spend(Cost.SCAN, len(date) * len(node.periods))
            within = ((date >= first) & (last_date <= last) for first, last in node.periods)
            return reduce(np.logical_or, within) & self.corpus.is_live
        if isinstance(node, nodes.Among):
            is_among = np.zeros(len(self.corpus.rank), bool)
            is_among[self.corpus.chunks.completed(np.sort(node.passages))] = True
            return is_among
        if not node.targets:
            return self.matches(node.mention)
        *linked, same_numbered = node.targets
        return self.matches(Or((nodes.And((node.mention, nodes.Not(same_numbered))), *linked)))

    def _having_words(self, node: Node, in_any_chunk: bool) -> Array:
        needs = list(dict.fromkeys(_needs(node)))
        self.budget.spend(Cost.SCAN, len(needs) * len(self.corpus.rank))
        is_function = self.corpus.language.is_function_word
        function = [n for n in needs if isinstance(n, Slot) and n.keys and is_function(n.keys[0])]
        read = partial(self._need_postings, in_any_chunk=in_any_chunk)
        content = list(map(read, set(needs).difference(function)))
        if content and (len(passages := in_all(content)) <= FEW_CANDIDATES or not function):
            return passages
        return in_all([*content, *map(read, function)])

    def _need_postings(self, need: Slot | Or, in_any_chunk: bool) -> PassageSet:
        if isinstance(need, Slot):
            postings = self.slot_postings(need)
            return self.completed(postings) if in_any_chunk else postings
        either = np.concatenate([self._having_words(part, in_any_chunk) for part in need.parts])
        self.budget.spend(Cost.SPAN, len(either))
        either.sort()
        return PassageSet(either.take(run_bounds(either)[:-1]), len(self.corpus.rank))

    def _find(self, node: Phrase | Near) -> Occurrences:
        if (found := self._found.get(identity := _identity(node))) is None:
            found = self._found[identity] = self.finder.find(node, self.candidates(node))
        return found


def _with_numbers(state: Searchable, keys: Sequence[str], spellings: Sequence[str]) -> PostingList:
    """Return a number word's postings, with those of the longer numbers that it is written in."""
    return state.word_index.read(TEXT, keys).plus(state.word_index.read(FORM, spellings), 1)


def _needs(node: Node) -> Iterator[Slot | Or]:
    """Yield the words and the alternatives that a passage must all have."""
    if isinstance(node, Phrase):
        yield from (slot for slot in node.slots if slot.keys or slot.pattern)
    elif isinstance(node, Near):
        yield from (*_needs(node.left), *_needs(node.right))
    else:
        assert isinstance(node, Or), "the parser lets nothing else into a proximity"
        yield node


def _identity(node: Phrase | Near) -> tuple[Slot, ...] | Node:
    """Return a cache key that is the same however a phrase was typed."""
    return node.slots if isinstance(node, Phrase) and node.zones == ANYWHERE else node
