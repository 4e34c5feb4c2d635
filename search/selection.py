"""The passages that a query, its refinements and its filters select."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from lexema.classifier.terms.term import ParsedTerm
from lexema.corpus.support.arrays import Array
from lexema.indexer.postings import PostingList
from lexema.indexer.schema import TERMS
from lexema.search.budget import Cost
from lexema.search.matching.matcher import Matcher
from lexema.search.query.filters import Fields
from lexema.search.query.nodes import Node, Phrase
from lexema.search.rewrite.rewriter import Rewriter
from lexema.search.rewrite.synonyms import read_refinement
from lexema.search.state.searchable import Searchable


class Selection:
    def __init__(
        self,
        state: Searchable,
        query: str,
        any_word: bool,
        refine: Sequence[str],
        filters: Sequence[tuple[str, str]],
    ) -> None:
        self.state, self.matcher = state, Matcher(state)
        self.rewriter = Rewriter(state, self.matcher)
        self.reading = self.rewriter.interpret(query, any_word)
        self.matcher.budget.spend(Cost.CLAUSE, len(refine))
        terms = {term.token: term for term in (read_refinement(text, state) for text in refine)}
        self.refinements = {term: self._term_weights(term) for term in terms.values()}
        self.filters = Fields(state.corpus, self.matcher.budget).filters(filters)
        # A match that is revoked is a hit only if revoked text is searched.
        self._matching = self.meeting([self.reading.node, *self.filters])
        self.parts: Array = self._matching[state.is_searched.take(self._matching)]

    @cached_property
    def hits(self) -> Array:
        """A long passage is one hit, and stands here as its first part. `parts` has them all."""
        hits: Array = self.parts[self.state.is_counted.take(self.parts)]
        return hits

    @property
    def revoked_hits(self) -> int:
        is_first = self.state.corpus.parts.is_first
        return int(np.count_nonzero(is_first.take(self._matching))) - len(self.hits)

    def meeting(self, nodes: Sequence[Node]) -> Array:
        """The live passages that have all the nodes and the refinements."""
        is_live = self.state.corpus.is_live
        passages = self.matcher.passages(nodes[0]) if nodes else is_live.nonzero()[0]
        refined = map(self._mask, self.refinements.values())
        for mask in chain(map(self.matcher.matches, nodes[1:]), refined):
            passages = passages[mask.take(passages)]
        return passages

    def count(self, refinement: ParsedTerm) -> int:
        """How many hits one more refinement would leave."""
        return int(np.count_nonzero(self._mask(self._term_weights(refinement)).take(self.hits)))

    def _mask(self, weights: PostingList) -> Array:
        return weights.completed(self.state.corpus.parts).mask()

    def _term_weights(self, term: ParsedTerm) -> PostingList:
        """A validated term is one token of the index. Any other is matched as a phrase."""
        if self.state.glossary.token.find(term.token) is None:
            return self.matcher.weights(Phrase.of_term(term))
        return self.matcher.read(TERMS, [term.token])
