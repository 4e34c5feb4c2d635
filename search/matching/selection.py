"""Selects the passages that match a query, its refinements and its filters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from lexema.classifier.terms.term import ParsedTerm
from lexema.corpus.support.arrays import Array
from lexema.indexer.postings import PostingList
from lexema.search.matching.matcher import Matcher
from lexema.search.query.nodes import Node
from lexema.search.state.searchable import Searchable


@dataclass(frozen=True)
class Selection:
    """What the match step gives. Its arrays are sorted passage numbers."""

    state: Searchable
    node: Node
    refinements: dict[ParsedTerm, PostingList]
    filters: list[Node]
    matching: Array  # revoked passages too, and every part of a long one

    @cached_property
    def hits(self) -> Array:
        """The matching passages that are searched. A long one is one hit: its first part."""
        return self.matching.compress(self.state.is_counted.take(self.matching))

    @cached_property
    def revoked_hits(self) -> int:
        """How many more hits searching revoked text would give."""
        is_first = self.state.corpus.parts.is_first
        return int(np.count_nonzero(is_first.take(self.matching))) - len(self.hits)


def select(matcher: Matcher, node: Node, terms: list[ParsedTerm], filters: list[Node]) -> Selection:
    refinements = {term: matcher.term_postings(term) for term in terms}
    matching = match_all(matcher, [node, *filters], refinements.values())
    return Selection(matcher.state, node, refinements, filters, matching)


def match_all(matcher: Matcher, nodes: Sequence[Node], refinements: Iterable[PostingList]) -> Array:
    """Return the live passages that match all the nodes and have all the refinements."""
    passages = matcher.passages(nodes[0]) if nodes else matcher.corpus.is_live.nonzero()[0]
    for mask in chain(map(matcher.matches, nodes[1:]), map(matcher.mask, refinements)):
        passages = passages.compress(mask.take(passages))
    return passages
