"""The definitions of a whole corpus, by the token of the term that each one defines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lexema.classifier.terms.term import ParsedTerm
from lexema.corpus.definitions.segment_definitions import Places, SegmentDefinitions
from lexema.corpus.links.segment_links import table_of
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, bounds_of
from lexema.corpus.support.tables import Strings, number_strings
from lexema.corpus.text.tokens import Separator


@dataclass(frozen=True)
class DefinedTerms:
    """One segment's definitions, with the term of each."""

    definitions: SegmentDefinitions
    token: Strings
    max_separator: Array  # see ParsedTerm


@dataclass(frozen=True)
class DefinitionTable:
    """A row for each definition in live text, sorted by token and then in the collection's order.

    A single word's token is its key. Passages are numbered in the corpus.
    """

    tokens: Strings  # sorted and distinct
    bounds: Array  # by token: its first row
    places: Places
    term: Strings
    scope_words: Strings
    max_separator: Array  # see ParsedTerm
    is_current: Array  # see Corpus

    @classmethod
    def of(cls, corpus: Corpus, shares: Sequence[DefinedTerms]) -> Self:
        found = [share.definitions for share in shares]
        numbered = [
            replace(each.places, passage=each.places.passage + first)
            for each, first in zip(found, corpus.bounds.tolist(), strict=False)
        ]
        places = tables.concatenate([table_of(Places, []), *numbered])
        terms = [term for each in found for term in each.term]
        scopes = [words for each in found for words in each.scope_words]
        live = np.flatnonzero(corpus.is_live[places.passage])
        written = [token for share in shares for token in share.token]
        tokens, token = number_strings([written[row] for row in live.tolist()])
        separators = [np.zeros(0, np.uint8), *(share.max_separator for share in shares)]
        order = np.lexsort([places.term_start[live], corpus.rank[places.passage[live]], token])
        rows = live[order]
        return cls(
            Strings.of(tokens),
            bounds_of(np.bincount(token, minlength=len(tokens))),
            tables.take(places, rows),
            Strings.of(terms).take(rows),
            Strings.of(scopes).take(rows),
            np.concatenate(separators)[rows],
            corpus.is_current[places.passage[rows]],
        )

    def rows_of(self, token: str) -> Array:
        index = self.tokens.find(token)
        return np.arange(0) if index is None else np.arange(*self.bounds[index : index + 2])

    def token_of(self, row: int) -> str:
        return self.tokens[int(self.bounds.searchsorted(row, "right")) - 1]

    def current_terms(self, *, written_only: bool = False) -> dict[str, ParsedTerm]:
        """Return by token each term that text in force defines, as it is first written there.

        With `written_only`, leave out those that are put together from words that stand apart.
        """
        rows = np.flatnonzero(self.is_current)
        if written_only:
            lengths = np.fromiter(map(len, self.term.take(rows)), np.int64)
            rows = rows[lengths == (self.places.term_end - self.places.term_start)[rows]]
        indices, first = np.unique(self.bounds.searchsorted(rows, "right") - 1, return_index=True)
        rows = rows[first]
        separators = map(Separator, self.max_separator[rows].tolist())
        terms = map(ParsedTerm, self.term.take(rows), self.tokens.take(indices), separators)
        return {each.token: each for each in terms}
