"""Runs one search: reads it, finds and ranks the hits, and offers ways on."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from lexema.classifier.terms import TypedTerm, check_term
from lexema.corpus.arrays import Array
from lexema.corpus.dates import UNDATED
from lexema.corpus.errors import UsageError, check_paging
from lexema.indexer.schema import TERMS
from lexema.search.fields import Fields
from lexema.search.hits import describe_hits
from lexema.search.interpretation import Interpreter
from lexema.search.matcher import Matcher
from lexema.search.nodes import Dated, Node, Phrase, all_of, conditions, phrases
from lexema.search.ranking import Ranker
from lexema.search.results import Note, Page, Suggestion
from lexema.search.scoring import top
from lexema.search.state import Searchable
from lexema.search.suggestions import Keys, Suggester
from lexema.search.thesaurus import linked_first, linked_terms, read_refinement
from lexema.search.typed import phrase_of, read_typed

SORTS = ("relevance", "newest", "oldest")
MAX_REFINEMENTS = 20
FACET_VALUES = 20


@dataclass(frozen=True)
class Request:
    query: str
    refine: Sequence[str] = ()
    filters: Sequence[tuple[str, str]] = ()
    any_word: bool = False
    sort: str = SORTS[0]
    facets: Sequence[str] = ()
    limit: int = 10
    page: int = 1
    suggestions: int = 10

    def __post_init__(self) -> None:
        check_paging(min(self.limit, self.suggestions), self.page)
        if self.sort not in SORTS:
            raise UsageError(f"Hits are sorted by {', '.join(SORTS)}; not by {self.sort!r}.")
        if len(self.refine) > MAX_REFINEMENTS:
            raise UsageError(f"A search takes at most {MAX_REFINEMENTS} refinements.")


class Search:
    def __init__(self, state: Searchable, request: Request) -> None:
        self._state, self._request = state, request
        self._language, self._fields = state.library.language, Fields(state.library)
        self._matcher = Matcher(state.library, state.words)
        self._interpreter = Interpreter(state, self._matcher)
        self._reading = self._interpreter.interpret(request.query, request.any_word)
        typed = (read_refinement(text, state) for text in request.refine)
        self._refinements = {
            term: self._term_weights(term) for term in {t.token: t for t in typed}.values()
        }
        self._filters = self._fields.filters(request.filters)
        is_match = self._meeting([self._reading.node, *self._filters])
        self._is_hit = is_match & state.is_searched
        self._hits = np.flatnonzero(self._is_hit)
        self._revoked_hits = int(np.count_nonzero(is_match)) - len(self._hits)

    def page(self) -> Page:
        request, reading, hits = self._request, self._reading, self._hits
        shown, scores = self._ranked()
        marked = [reading.node, *map(Phrase.of_term, self._refinements)]
        suggester = self._suggester()
        narrower, broader = self._hierarchy(suggester)
        return Page(
            read_as=str(reading.node),
            notes=[*self._interpreter.notes, *self._undated_notes(), *self._revoked_notes()],
            did_you_mean=self._interpreter.correction(request.query, reading.node),
            total=len(hits),
            revoked_hits=self._revoked_hits,
            page=request.page,
            pages=ceil(len(hits) / (request.limit or len(hits) or 1)),
            hits=describe_hits(self._matcher, shown, scores, marked),
            refine=[term.text for term in self._refinements],
            suggestions=self.suggestions(suggester),
            related=suggester.related(),
            narrower=narrower,
            broader=broader,
            acronyms=self._interpreter.acronyms,
            facets={
                f: self._fields.facet(self._fields.known(f), hits, FACET_VALUES)
                for f in request.facets
            },
        )

    def suggestions(self, suggester: Suggester | None = None) -> list[Suggestion]:
        """What the query's acronyms stand for, then the terms with its words."""
        names = self._acronym_names()
        counts = list(map(self._count, names))
        offered = [
            Suggestion(name.text, count) for name, count in zip(names, counts, strict=True) if count
        ]
        offered += (suggester or self._suggester()).holding_words()
        return offered[: self._request.suggestions or None]

    def _acronym_names(self) -> list[TypedTerm]:
        chosen = {term.token for term in self._refinements}
        names = (check_term(each.name, self._language) for each in self._interpreter.acronyms)
        return [name for name in names if name.token not in chosen]

    def _term_weights(self, term: TypedTerm) -> Array:
        """A validated term is one token of the index. Any other is matched as a phrase."""
        if self._state.glossary.token.find(term.token) is None:
            return self._matcher.weights(Phrase.of_term(term))
        return self._state.terms.weights(TERMS, [term.token])

    def _meeting(self, nodes: Sequence[Node]) -> Array:
        meets: Array = self._state.library.is_live.copy()
        for node in nodes:
            meets &= self._matcher.matches(node)
        for weights in self._refinements.values():
            meets &= weights > 0
        return meets

    def _ranked(self) -> tuple[Array, Array]:
        """The passages on the page, and their scores."""
        state, request, hits = self._state, self._request, self._hits
        ranker = Ranker(state, self._matcher, hits, self._interpreter.is_partial)
        scores = ranker.scores(self._reading.node, self._reading.runs)
        for weights in self._refinements.values():
            scores += state.bm25.scores(weights, hits)
        size = min(request.limit or len(hits), len(hits)) or 1
        first, end = (request.page - 1) * size, request.page * size
        if request.sort == "relevance":
            order = top(scores, state.library.rank[hits], end)
        else:
            date = state.library.date[hits]
            key = -date if request.sort == "newest" else date
            order = np.lexsort((state.library.rank[hits], key, date == UNDATED))
        return hits[order[first:end]], scores[order[first:end]]

    def _suggester(self) -> Suggester:
        glossary = self._state.glossary
        words = self._content_words(self._interpreter.as_typed)
        concept = [self._content_words(Phrase.of_term(term)) for term in self._refinements]
        taken = (glossary.token.find(t.token) for t in (*self._refinements, *self._acronym_names()))
        return Suggester(
            self._state,
            self._hits,
            words,
            concept[-1] if concept else words if len(self._reading.runs) == 1 else [],
            [term for term in taken if term is not None],
            self._request.suggestions,
        )

    def _content_words(self, node: Node) -> list[Keys]:
        spellings, key = self._matcher.resolver.spellings, self._language.normaliser.key
        slots = [
            slot for phrase in phrases(node) for slot in phrase.slots if slot.keys or slot.pattern
        ]
        words = list(
            dict.fromkeys(s.keys or tuple(sorted(set(map(key, spellings(s))))) for s in slots)
        )
        return [
            keys for keys in words if not keys or not self._language.is_function_word(keys[0])
        ] or words

    def _hierarchy(self, suggester: Suggester) -> tuple[list[Suggestion], list[Suggestion]]:
        """The narrower and the broader terms."""
        state, limit = self._state, self._request.suggestions
        below, above = linked_terms(state, self._reading, list(self._refinements))
        narrower = [Suggestion(term.text, self._count(term)) for term in below]
        broader = self._broader([term.text for term in above])
        return (
            linked_first(narrower, suggester.narrower(), state, limit),
            linked_first(broader, self._broader(suggester.broader()), state, limit),
        )

    def _count(self, refinement: TypedTerm) -> int:
        return int(np.count_nonzero(self._is_hit & (self._term_weights(refinement) > 0)))

    def _broader(self, texts: list[str]) -> list[Suggestion]:
        nodes = ([phrase_of(read_typed(text, self._language)), *self._filters] for text in texts)
        matches = (self._matcher.matches(all_of(each)) for each in nodes)
        counts = (int(np.count_nonzero(each & self._state.is_searched)) for each in matches)
        return [Suggestion(text, count) for text, count in zip(texts, counts, strict=True) if count]

    def _revoked_notes(self) -> list[Note]:
        count = self._revoked_hits
        text = f"Revoked text has {count:,} further {'hit' if count == 1 else 'hits'}."
        return [Note("revoked", text, count)] if count else []

    def _undated_notes(self) -> list[Note]:
        required = [*conditions(self._reading.node), *self._filters]
        others = [node for node in required if not isinstance(node, Dated)]
        if len(others) == len(required):
            return []
        is_undated = self._state.is_searched & (self._state.library.date == UNDATED)
        undated = np.count_nonzero(self._meeting(others) & is_undated)
        text = f"{undated:,} undated {'hit was' if undated == 1 else 'hits were'} left out."
        return [Note("undated", text, int(undated))] if undated else []
