"""Chooses the validated terms to offer with a result."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexema.classifier.terms import split_token
from lexema.corpus.arrays import Array
from lexema.search.results import Suggestion
from lexema.search.state import Searchable

Keys = tuple[str, ...]
"""The words that one word of a query may be."""

QUALITY_POWER = 2.0
ACCEPTED_BONUS = 1.5
HEAD_BONUS = 1.3  # crime militar, over prática de crime
# What a term's merit is multiplied by for each better one that it extends or shortens.
VARIATION_PENALTY = 0.6
LEAST_LIFT = 2  # how many times commoner a related term is among the hits than elsewhere
CONSIDERED = 5  # terms looked at for each one that is offered


@dataclass(frozen=True)
class Suggester:
    state: Searchable
    hits: Array
    words: Sequence[Keys]  # the query's content words
    concept: Sequence[Keys]  # those of the last refinement, or else of the query
    chosen: Sequence[int]  # terms that already refine the search
    limit: int

    def holding_words(self) -> list[Suggestion]:
        """Terms with most of the query's words first; among those, the best and most used."""
        held = self._holding(self.words)
        terms = np.flatnonzero((held > 0) & self._is_offered)
        # Every hit has the concept's own term, and those that it contains.
        is_trivial = (self._counts[terms] == len(self.hits)) & (self._concept_held[terms] > 1)
        is_trivial[is_trivial] = [
            len(self._content(t)) <= self._concept_held[t] for t in terms[is_trivial].tolist()
        ]
        terms = terms[~is_trivial]
        tier = held[terms] + (self._concept_held[terms] == len(self.concept))
        return self._varied(terms, self._merit(terms), tier)

    def narrower(self) -> list[Suggestion]:
        if len(self.concept) < 2:
            return []
        terms = np.flatnonzero((self._concept_held == len(self.concept)) & self._is_offered)
        terms = terms[[len(self._content(term)) > len(self.concept) for term in terms.tolist()]]
        return self._varied(terms, self._merit(terms))

    def broader(self) -> list[int]:
        """The terms made of some of the concept's words, longest first."""
        terms = np.flatnonzero((self._concept_held >= 2) & (self._concept_held < len(self.concept)))
        inside = [
            term for term in terms.tolist() if len(self._content(term)) == self._concept_held[term]
        ]
        return sorted(inside, key=lambda term: -self._concept_held[term])[: self.limit or None]

    def related(self) -> list[Suggestion]:
        """Terms without the query's words, by how much commoner they are among the hits."""
        # An act's name is in the title of each of its articles, which relates it to nothing.
        in_text = self._both_counts[1]
        is_used = self._is_offered & (in_text >= min(2, len(self.hits)))
        terms = np.flatnonzero(is_used & (self._holding(self.words) == 0))
        counts, everywhere = in_text[terms], self.state.vectors.passages[terms]
        expected = everywhere * len(self.hits) / max(np.count_nonzero(self.state.is_searched), 1)
        # The log-likelihood ratio of the count, taken as Poisson.
        significance = counts * np.log(counts / expected) - (counts - expected)
        # Where the hits are most of the collection, no term can be much commoner in them.
        kept = counts >= np.minimum(LEAST_LIFT * expected, (expected + everywhere) / 2 + 1e-9)
        return self._varied(terms[kept], (significance * self.state.glossary.score[terms])[kept])

    @cached_property
    def _both_counts(self) -> tuple[Array, Array]:
        return self.state.vectors.count(self.hits)

    @property
    def _counts(self) -> Array:
        return self._both_counts[0]

    @cached_property
    def _is_offered(self) -> Array:
        is_offered: Array = self._counts > 0
        is_offered[list(self.chosen)] = False
        return is_offered

    @cached_property
    def _concept_held(self) -> Array:
        return self._holding(self.concept)

    def _holding(self, words: Sequence[Keys]) -> Array:
        """By term: how many of these words it has."""
        glossary = self.state.glossary
        held = np.zeros(len(glossary), np.int32)
        for keys in filter(None, words):
            held[np.concatenate([glossary.holding(key) for key in keys])] += 1
        return held

    def _content(self, term: int) -> list[str]:
        is_minor = self.state.library.language.is_function_word
        return [
            key for key in split_token(self.state.glossary.token[term]) if key and not is_minor(key)
        ]

    def _merit(self, terms: Array) -> Array:
        glossary = self.state.glossary
        merit: Array = glossary.score[terms] ** QUALITY_POWER * np.log1p(self._counts[terms])
        merit[glossary.is_accepted[terms]] *= ACCEPTED_BONUS
        if self.state.library.language.head_is_first and len(self.words) == 1:
            for key in self.words[0][:2]:
                headed = glossary.token.starting(f"{key}_")
                merit[(terms >= headed.start) & (terms < headed.stop)] *= HEAD_BONUS
        return merit

    def _varied(self, terms: Array, merit: Array, tier: Array | None = None) -> list[Suggestion]:
        """The best terms, tier by tier, holding back twins and variations of better ones."""
        tier = np.zeros(len(terms), int) if tier is None else tier
        order = np.lexsort((-merit, -tier))
        looked_at = order[: CONSIDERED * self.limit or 200].tolist()
        families: list[frozenset[str]] = []
        adjusted = {}
        for index in looked_at:
            content = frozenset(self._content(terms.item(index)))
            if content not in families or self.state.glossary.is_accepted[terms[index]]:
                # A term that only repeats the query is no reason to hold back its extensions.
                kin = sum(
                    len(f) > len(self.concept) and (f < content or f > content) for f in families
                )
                adjusted[index] = -tier[index], -merit[index] * VARIATION_PENALTY**kin
                families.append(content)
        best = [*sorted(adjusted, key=adjusted.__getitem__), *order[len(looked_at) :]]
        offered = terms[best[: self.limit or None]].tolist()
        return [Suggestion(self.state.glossary.text[t], self._counts.item(t)) for t in offered]
