"""The passages that a query, its refinements and its filters select."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from lexema.classifier.terms import TypedTerm
from lexema.corpus.arrays import Array
from lexema.indexer.schema import TERMS
from lexema.indexer.weights import Weights
from lexema.search.fields import Fields
from lexema.search.interpretation import Interpreter
from lexema.search.matcher import Matcher
from lexema.search.nodes import Node, Phrase
from lexema.search.state import Searchable
from lexema.search.thesaurus import read_refinement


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
        self.interpreter = Interpreter(state, self.matcher)
        self.reading = self.interpreter.interpret(query, any_word)
        terms = {term.token: term for term in (read_refinement(text, state) for text in refine)}
        self.refinements = {term: self._term_weights(term) for term in terms.values()}
        self.filters = Fields(state.library).filters(filters)
        # By passage. A match that is revoked is a hit only if revoked text is searched.
        self.is_match = self.meeting([self.reading.node, *self.filters])
        self._is_hit = self.is_match & state.is_searched
        self.hits: Array = self._is_hit.nonzero()[0]

    def meeting(self, nodes: Sequence[Node]) -> Array:
        """By passage: whether it is live, and has all the nodes and the refinements."""
        masks = [*map(self.matcher.matches, nodes), *map(Weights.mask, self.refinements.values())]
        return reduce(np.logical_and, masks or [self.state.library.is_live])

    def count(self, refinement: TypedTerm) -> int:
        """How many hits one more refinement would leave."""
        return int(np.count_nonzero(self._is_hit[self._term_weights(refinement).passages]))

    def _term_weights(self, term: TypedTerm) -> Weights:
        """A validated term is one token of the index. Any other is matched as a phrase."""
        if self.state.glossary.token.find(term.token) is None:
            return self.matcher.weights(Phrase.of_term(term))
        return self.state.terms.read(TERMS, [term.token])
