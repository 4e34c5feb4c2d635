"""The ways on from a search: its acronyms' names, the glossary's terms and a thesaurus's links."""

import numpy as np

from lexema.classifier.terms.term import check_term
from lexema.search.query.nodes import Node, Phrase, all_of, phrases
from lexema.search.query.query_words import phrase_of, read_query_words
from lexema.search.results import Suggestion
from lexema.search.rewrite.synonyms import linked_first, linked_terms
from lexema.search.selection import Selection
from lexema.search.suggestions.suggester import Keys, Suggester


class Offers:
    def __init__(self, selection: Selection, limit: int) -> None:
        self._selection, self._limit = selection, limit
        self._state, self._language = selection.state, selection.state.corpus.language
        refinements = list(selection.refinements)
        chosen = {term.token for term in refinements}
        names = (check_term(each.name, self._language) for each in selection.rewriter.acronyms)
        self._acronym_names = [name for name in names if name.token not in chosen]

        words = self._content_words(selection.rewriter.as_typed)
        concept = words if len(selection.reading.runs) == 1 else []
        if refinements:
            concept = self._content_words(Phrase.of_term(refinements[-1]))
        taken = (
            self._state.glossary.token.find(t.token) for t in refinements + self._acronym_names
        )
        self._suggester = Suggester(
            self._state, selection.hits, words, concept, [t for t in taken if t is not None], limit
        )

    def suggestions(self) -> list[Suggestion]:
        """What the query's acronyms stand for, then the terms with its words."""
        names = (Suggestion(name.text, self._selection.count(name)) for name in self._acronym_names)
        offered = [*(each for each in names if each.count), *self._suggester.holding_words()]
        return offered[: self._limit or None]

    def related(self) -> list[Suggestion]:
        return self._suggester.related()

    def hierarchy(self) -> tuple[list[Suggestion], list[Suggestion]]:
        """The narrower and the broader terms."""
        state, selection, suggester = self._state, self._selection, self._suggester
        below, above = linked_terms(state, selection.reading, list(selection.refinements))
        narrower = [Suggestion(term.text, selection.count(term)) for term in below]
        broader = self._counted([term.text for term in above])
        return (
            linked_first(narrower, suggester.narrower(), state, self._limit),
            linked_first(broader, self._counted(suggester.broader()), state, self._limit),
        )

    def _counted(self, texts: list[str]) -> list[Suggestion]:
        """Those that have hits when searched for instead, in quotes and with the same filters."""
        matcher, filters = self._selection.matcher, self._selection.filters
        nodes = (
            all_of([phrase_of(read_query_words(text, self._language)), *filters]) for text in texts
        )
        counts = (int(np.count_nonzero(matcher.matches(n) & self._state.is_counted)) for n in nodes)
        return [Suggestion(text, count) for text, count in zip(texts, counts, strict=True) if count]

    def _content_words(self, node: Node) -> list[Keys]:
        """If the node has only function words, those."""
        spellings, key = self._selection.matcher.resolver.spellings, self._language.normaliser.key
        slots = (s for phrase in phrases(node) for s in phrase.slots if s.keys or s.pattern)
        words = list(
            dict.fromkeys(s.keys or tuple(sorted(set(map(key, spellings(s))))) for s in slots)
        )
        is_minor = self._language.is_function_word
        return [keys for keys in words if not keys or not is_minor(keys[0])] or words
