"""The term lists shown with a result, from its acronyms, the glossary and the thesaurus."""

import numpy as np

from lexema.classifier.terms.term import ParsedTerm, read_term, read_terms
from lexema.search.matching.matcher import Matcher
from lexema.search.matching.selection import Selection
from lexema.search.query.nodes import Node, Phrase, Slot, all_of, phrases
from lexema.search.query.query_words import phrase_of, read_query_words, term_token
from lexema.search.results import Suggestion
from lexema.search.rewrite.acronyms import find_acronym
from lexema.search.rewrite.rewriter import RewrittenQuery
from lexema.search.rewrite.synonyms import MOST_LINKED
from lexema.search.suggestions.focus import find_focus
from lexema.search.suggestions.suggester import Suggester
from lexema.search.suggestions.term_choice import Keys


class Offers:
    def __init__(
        self, matcher: Matcher, query: RewrittenQuery, selection: Selection, limit: int
    ) -> None:
        self._matcher, self._selection, self._limit = matcher, selection, limit
        self._state, self._language = matcher.state, matcher.corpus.language
        own_acronym = query.name and find_acronym(matcher, query.name)
        self.acronyms = [own_acronym] if own_acronym else query.acronyms
        refinements = list(selection.refinements)
        self._chosen = {term.token for term in refinements}
        names = [read_term(each.name, self._language) for each in self.acronyms]
        # A name may read as one token, which is no term: the number in "Vinte e Sete (VS)".
        self._names = [n for n in names if n.has_valid_length and n.token not in self._chosen]

        # The concept is the last refinement, or else a query that is one run of words.
        words = self._content_words(query.parsed.node)
        is_one_run = len(query.runs) == 1
        concept = list(words) if is_one_run else []
        self._concept = term_token(query.runs[0]) if is_one_run else ""
        if refinements:
            concept = list(self._content_words(Phrase.of_term(refinements[-1])))
            self._concept = refinements[-1].token
        numbers = map(self._state.glossary.token.find, self._chosen | {n.token for n in names})
        focus = find_focus(matcher, query, words, selection.hits)
        self.suggester = Suggester(self._state, selection.hits, focus, concept, limit)
        if taken := [number for number in numbers if number is not None]:
            self.suggester.exclude(taken)

    def suggestions(self) -> list[Suggestion]:
        """Return what the query's acronyms stand for, then the terms of its words and hits."""
        offered = [*self._as_refinements(self._names), *self.suggester.suggestions()]
        return offered[: self._limit or None]

    def hierarchy(self) -> tuple[list[Suggestion], list[Suggestion]]:
        """Return the terms that are narrower than the concept, and those that are broader."""
        thesaurus, suggester = self._state.thesaurus, self.suggester
        narrower = self._as_refinements(self._offerable(thesaurus.narrower(self._concept)))
        broader = [term.text for term in self._offerable(thesaurus.broader(self._concept))]
        return (
            self._merged(narrower, suggester.narrower()),
            self._merged(self._as_queries(broader), self._as_queries(suggester.broader())),
        )

    def _offerable(self, linked: list[ParsedTerm]) -> list[ParsedTerm]:
        """Keep single words and validated terms: a rejection holds against a thesaurus too."""
        same = self._chosen | {term.token for term in self._state.thesaurus.synonyms(self._concept)}
        others, find = (t for t in linked if t.token not in same), self._state.glossary.token.find
        return [t for t in others if "_" not in t.token or find(t.token) is not None][:MOST_LINKED]

    def _merged(self, linked: list[Suggestion], others: list[Suggestion]) -> list[Suggestion]:
        """Put the thesaurus's terms first, by their counts, and drop repeats."""
        if not linked:
            return others
        offered = [*sorted(linked, key=lambda each: -each.count), *others]
        terms = read_terms((each.term for each in offered), self._language)
        first: dict[str, Suggestion] = {}
        for term, each in zip(terms, offered, strict=True):
            first.setdefault(term.token, each)
        return list(first.values())[: self._limit or None]

    def _as_refinements(self, terms: list[ParsedTerm]) -> list[Suggestion]:
        """Return those that leave hits when they refine the search, with their counts."""
        lists = map(self._matcher.completed, map(self._matcher.term_postings, terms))
        counts = (int(np.count_nonzero(each.has(self._selection.hits))) for each in lists)
        return [Suggestion(t.text, count) for t, count in zip(terms, counts, strict=True) if count]

    def _as_queries(self, texts: list[str]) -> list[Suggestion]:
        """Return those that have hits when searched for instead, quoted, with the same filters."""
        quoted = (phrase_of(read_query_words(text, self._language)) for text in texts)
        counts = (self._matcher.count(all_of([each, *self._selection.filters])) for each in quoted)
        return [Suggestion(text, count) for text, count in zip(texts, counts, strict=True) if count]

    def _content_words(self, node: Node) -> dict[Keys, Slot]:
        """Return a node's content words; or its function words, if it has no others."""
        spellings, key = self._matcher.resolver.spellings, self._language.normaliser.key
        slots = (s for phrase in phrases(node) for s in phrase.slots if s.keys or s.pattern)
        words = {s.keys or tuple(sorted(set(map(key, spellings(s))))): s for s in slots}
        is_function_word = self._language.is_function_word
        return {
            k: slot for k, slot in words.items() if not k or not is_function_word(k[0])
        } or words
