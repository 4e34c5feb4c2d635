"""Chooses the validated terms to offer with a result."""

from typing import NamedTuple

import numpy as np

from lexema.corpus.support.arrays import Array, ranges
from lexema.corpus.support.attributes import lazy
from lexema.corpus.text.tokens import read_words
from lexema.search.results import Suggestion
from lexema.search.state.searchable import Searchable
from lexema.search.suggestions.focus import Focus
from lexema.search.suggestions.term_choice import HEAD_BONUS, Keys, Variety, merit_of, terms_holding

LEAST_LIFT = 2  # how many times commoner a related term is among the hits than elsewhere
LEAST_KINDS = 3  # terms that a word must head, to be a broader concept: crime, but not habeas
STANDING_POWER = (
    3  # how much the standing of a term's passages counts: a code's, over a pay table's
)
FILLED = 10  # suggestions, up to which related terms fill the list of an indirect query


def variety_of(state: Searchable) -> Variety:
    return Variety(state.glossary, state.corpus.language)


def standing_of_terms(state: Searchable) -> Array:
    """Return, by term, the mean standing of the current passages that use it in their own text."""
    vectors, terms = state.vectors, len(state.glossary)
    factor = state.standing.factor**STANDING_POWER * state.corpus.is_current
    standing = np.repeat(factor, np.diff(vectors.bounds)) * (vectors.uses > 0)
    term = vectors.term.astype(np.intp)
    passages = np.bincount(term, standing > 0, terms)
    # One passage of no special standing is added, so that a rare term does not win by chance.
    mean: Array = (np.bincount(term, standing, terms) + 1) / (passages + 1)
    return mean


def _searched_passages(state: Searchable) -> int:
    return int(np.count_nonzero(state.is_counted & state.corpus.is_leading))


class TermCounts(NamedTuple):
    """By term, how many hits have it."""

    own: Array  # in their own text
    borrowed: Array  # only in their act's title

    def of(self, terms: Array) -> Array:
        counts: Array = self.own.take(terms) + self.borrowed.take(terms)
        return counts


class TermCounter:
    """Counts every term among a search's hits at once, from the term vectors."""

    def __init__(self, state: Searchable) -> None:
        vectors, chunks = state.vectors, state.corpus.chunks
        self._terms = len(vectors.passages)
        # By passage: where the postings of all its chunks start, and how many there are.
        start = vectors.bounds.take(chunks.first)
        self._extent = np.stack([start, vectors.bounds.take(chunks.end) - start], axis=1)
        # By posting: its bin. Each term has one for uses in the passage's own text, and one for
        # those only in its act's title. The last takes terms that an earlier chunk has too.
        kind = np.min_scalar_type(2 * self._terms)
        self._bin = vectors.term.astype(kind) + kind.type(self._terms) * (vectors.uses == 0)
        self._bin[vectors.is_repeat] = 2 * self._terms

    def count(self, hits: Array) -> TermCounts:
        bins = self._bin.take(ranges(*self._extent.take(hits, axis=0).T))
        counts = np.bincount(bins, minlength=2 * self._terms)
        return TermCounts(counts[: self._terms], counts[self._terms : 2 * self._terms])


class Suggester:
    """Chooses among the terms that one search's hits have."""

    def __init__(
        self, state: Searchable, hits: Array, focus: Focus, concept: list[Keys], limit: int
    ) -> None:
        """`concept` has the words to narrow or broaden."""
        self.state, self.hits, self.limit = state, hits, limit
        self.words, self.concept, self._variety = focus.words, concept, state.of_terms(variety_of)
        self._focus, counter = focus, state.of_terms(TermCounter)
        self._counts = self._in_best = counter.count(hits)
        if len(focus.best_hits) < len(hits):
            self._in_best = counter.count(focus.best_hits)
        # These are by term.
        self._words_held = terms_holding(state.glossary, focus.words)
        self._telling_held, self._concept_held = self._held(focus.telling), self._held(concept)
        self._excluded: list[int] = []
        near = (self._concept_held >= 2).nonzero()[0].tolist() if len(concept) > 1 else []
        self._within_concept = list(filter(self._is_within_concept, near))

    def exclude(self, terms: list[int]) -> None:
        """Offer neither these terms nor their twins. Call it before asking for any."""
        shape = self._variety.shape
        spellings = {shape(term).spelling for term in terms}
        near = self._offerable(self._concept_held > 0, self._counts).tolist()
        self._excluded += *terms, *(t for t in near if shape(t).spelling in spellings)

    def suggestions(self) -> list[Suggestion]:
        """Return the best hits' terms that have the query's telling words, then maybe others."""
        offered = self._with_query_words
        if self._focus.is_indirect:
            offered = offered + self._without_query_words[: self._filling]
        return offered[: self.limit or None]

    def related(self) -> list[Suggestion]:
        """Return the terms without the query's words, less any that are among the suggestions."""
        return self._without_query_words[self._filling :]

    @property
    def _filling(self) -> int:
        """How many related terms fill the list of suggestions."""
        return max(FILLED - len(self._with_query_words), 0) if self._focus.is_indirect else 0

    @lazy
    def _with_query_words(self) -> list[Suggestion]:
        """The terms with most of the query's words; among those, the best and most used."""
        is_offered = self._telling_held > 0
        if self._within_concept:  # choosing it, or a part of it, may leave the hits as they are
            within = np.array(self._within_concept)
            is_offered[within[self._counts.of(within) == len(self.hits)]] = False
        if not len(terms := self._offerable(is_offered, self._in_best)):
            return []
        tier = self._words_held.take(terms) + (self._concept_held.take(terms) == len(self.concept))
        merit = self._merit(terms, self._in_best)
        if len(self.words) == 1:
            merit[self._is_headed(terms, self.words[0])] *= HEAD_BONUS
        return self._offer(terms, merit, tier, self.limit and max(self.limit, FILLED))

    def narrower(self) -> list[Suggestion]:
        """Return the terms that add words to the concept, first those with its head word."""
        if len(self.concept) < 2:
            return []
        having = self._offerable(self._concept_held == len(self.concept), self._counts).tolist()
        if not len(terms := np.array(list(filter(self._extends_concept, having)))):
            return []
        tier = self._is_headed(terms, self.concept[0]).astype(int)
        return self._offer(terms, self._merit(terms, self._counts), tier, self.limit)

    def broader(self) -> list[str]:
        """Return the terms that leave words out of the concept, longest first, then its head."""
        size = self._concept_held
        terms = sorted(self._within_concept, key=lambda term: -size[term])
        texts = [self.state.glossary.text[t] for t in terms if size[t] < len(self.concept)]
        if terms and size[terms[0]] == len(self.concept):
            texts += self._head_word(terms[0])
        return texts[: self.limit or None]

    @lazy
    def _without_query_words(self) -> list[Suggestion]:
        """Such terms, by how much commoner they are among the best hits than elsewhere."""
        hits = len(self._focus.best_hits)
        # An act's name is in the title of each of its articles, which relates it to nothing.
        is_used = self._in_best.own >= (2 if hits > 1 else 1)
        is_used &= self._words_held == 0
        if unwanted := self._within_concept + self._excluded:
            is_used[unwanted] = False
        if not len(terms := is_used.nonzero()[0]):
            return []
        counts = self._in_best.own.take(terms).astype(float)
        # Hits may be in a copy that does not lead.
        everywhere = np.maximum(self.state.vectors.passages.take(terms), counts)
        expected = everywhere * (hits / (self.state.of_terms(_searched_passages) or 1))
        # Where the hits are most of the collection, no term can be much commoner in them.
        least = np.minimum(LEAST_LIFT * expected, (expected + everywhere) / 2 + 1e-9)
        kept = (counts >= least).nonzero()[0]
        terms, counts, expected = terms.take(kept), counts.take(kept), expected.take(kept)
        # The log-likelihood ratio of the count, taken as Poisson.
        significance = counts * np.log(counts / expected) - (counts - expected)
        merit = significance * self.state.glossary.score.take(terms)
        limit = self.limit and self.limit + self._filling
        return self._offer(terms, merit, np.zeros(len(terms), int), limit)

    def _held(self, words: list[Keys]) -> Array:
        is_same = words == self.words
        return self._words_held if is_same else terms_holding(self.state.glossary, words)

    def _offerable(self, is_wanted: Array, counts: TermCounts) -> Array:
        """Return the wanted terms that some hit has, but for the excluded. The mask is changed."""
        if self._excluded:
            is_wanted[self._excluded] = False
        terms = is_wanted.nonzero()[0]
        return terms.compress(counts.of(terms) > 0)

    def _is_within_concept(self, term: int) -> bool:
        """Whether the term has only the concept's words, in its order."""
        remaining, content = iter(self.concept), self._variety.shape(term).content
        return all(any(key in keys for keys in remaining) for key in content)

    def _extends_concept(self, term: int) -> bool:
        content = self._variety.shape(term).content
        remaining = iter(content)
        is_in_order = all(any(key in keys for key in remaining) for keys in self.concept)
        return is_in_order and len(content) > len(self.concept)

    def _is_headed(self, terms: Array, keys: Keys) -> Array:
        """Return which sorted terms have the word as their head, where that comes first."""
        is_headed = np.zeros(len(terms), bool)
        if self.state.corpus.language.head_is_first:
            for key in keys[:2]:  # a truncated word may stand for thousands
                headed = self.state.glossary.token.starting(f"{key}_")
                is_headed[slice(*terms.searchsorted([headed.start, headed.stop]).tolist())] = True
        return is_headed

    def _head_word(self, term: int) -> list[str]:
        glossary, language = self.state.glossary, self.state.corpus.language
        head = read_words(glossary.text[term], language)[0 if language.head_is_first else -1]
        kinds = glossary.holding(head.key)
        if language.head_is_first:
            kinds = kinds[self._is_headed(kinds, (head.key,))]
        return [head.form] if len(kinds) >= LEAST_KINDS else []

    def _merit(self, terms: Array, counts: TermCounts) -> Array:
        # All the titles that repeat an act's name count as one use of it.
        uses = counts.own.take(terms) + (counts.borrowed.take(terms) > 0)
        standing = self.state.of_terms(standing_of_terms).take(terms)
        merit: Array = merit_of(self.state.glossary, terms, uses) * standing
        return merit

    def _offer(self, terms: Array, merit: Array, tier: Array, limit: int) -> list[Suggestion]:
        asked = list({key for keys in (*self.words, *self.concept) for key in keys[:2]})
        best = self._variety.choose(terms, merit, tier, self._counts.of(terms), asked, limit)
        text = self.state.glossary.text
        return [Suggestion(text[term], count) for term, count in best]
