"""Runs one search: reads it, finds and ranks the hits, and lays out the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from math import ceil

import numpy as np

from lexema.corpus.errors import UsageError, check_paging
from lexema.corpus.messages import _, ngettext
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.dates import UNDATED
from lexema.search.present.export import csv_parts, json_parts
from lexema.search.present.hits import describe_hits, field_names
from lexema.search.query.filters import Fields
from lexema.search.query.nodes import Dated, Phrase, conditions
from lexema.search.ranking.ranker import Ranker
from lexema.search.results import FacetValue, Hit, Note, Page, Scored, Suggestion
from lexema.search.selection import Selection
from lexema.search.state.bm25 import top
from lexema.search.state.searchable import Searchable
from lexema.search.suggestions.offers import Offers

SORTS = ("relevance", "newest", "oldest")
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
            raise UsageError(
                _(
                    "Hits are sorted by %(sorts)s; not by %(sort)r.",
                    sorts=", ".join(SORTS),
                    sort=self.sort,
                )
            )


class Search:
    def __init__(self, state: Searchable, request: Request) -> None:
        self._state, self._request = state, request
        self._selection = Selection(
            state, request.query, request.any_word, request.refine, request.filters
        )

    def top(self) -> list[Scored]:
        """The page's hits, with nothing but their ids and scores."""
        shown, scores = self._ranked()
        places = map(self._state.corpus.find, shown.tolist())
        ids = [segment.passage_id[own] for segment, own in places]
        return list(map(Scored, ids, scores.tolist()))

    def suggestions(self) -> list[Suggestion]:
        return Offers(self._selection, self._request.suggestions).suggestions()

    def page(self) -> Page:
        request, selection = self._request, self._selection
        rewriter, node, hits = selection.rewriter, selection.reading.node, selection.hits
        shown, scores = self._ranked()
        offers = Offers(selection, request.suggestions)
        narrower, broader = offers.hierarchy()
        revoked_hits = selection.revoked_hits
        return Page(
            read_as=str(node),
            notes=[*rewriter.notes, *self._date_notes(), *_counted("revoked", revoked_hits)],
            did_you_mean=rewriter.correction(request.query, node),
            total=len(hits),
            revoked_hits=revoked_hits,
            page=request.page,
            pages=ceil(len(hits) / (request.limit or len(hits) or 1)),
            hits=list(self._described(shown, scores)),
            refine=[term.text for term in selection.refinements],
            suggestions=offers.suggestions(),
            related=offers.related(),
            narrower=narrower,
            broader=broader,
            acronyms=rewriter.acronyms,
            facets=self._facets(),
        )

    def export(self, suffix: str) -> Iterator[bytes]:
        """The page's hits as a file. Each is described only when its part of the file is read."""
        shown, scores = self._ranked()
        if suffix == ".json":
            return json_parts(self._described(shown, scores))
        return csv_parts(self._described(shown, scores), field_names(self._state.corpus, shown))

    def _facets(self) -> dict[str, list[FacetValue]]:
        """A field is counted once, however often and by whatever names it is asked for."""
        fields, hits = (
            Fields(self._state.corpus, self._selection.matcher.budget),
            self._selection.hits,
        )
        names = {typed: fields.known(typed) for typed in dict.fromkeys(self._request.facets)}
        values = {name: fields.facet(name, hits, FACET_VALUES) for name in set(names.values())}
        return {typed: values[name] for typed, name in names.items()}

    def _described(self, shown: Array, scores: Array) -> Iterator[Hit]:
        selection = self._selection
        marked = [selection.reading.node, *map(Phrase.of_term, selection.refinements)]
        return describe_hits(selection.matcher, shown, scores, marked)

    def _ranked(self) -> tuple[Array, Array]:
        """The passages on the page, and their scores."""
        state, request, selection = self._state, self._request, self._selection
        reading, refinements = selection.reading, selection.refinements.values()
        ranker = Ranker(state, selection.matcher, selection.parts, selection.rewriter.is_partial)
        hits, scores = ranker.ranked(reading.node, reading.runs, refinements)
        size = min(request.limit or len(hits), len(hits)) or 1
        first, end = (request.page - 1) * size, request.page * size
        if request.sort == "relevance":
            order = top(scores, state.corpus.rank, hits, end)
        else:
            date = state.corpus.date[hits]
            key = -date if request.sort == "newest" else date
            order = np.lexsort((state.corpus.rank[hits], key, date == UNDATED))
        return hits[order[first:end]], scores[order[first:end]]

    def _date_notes(self) -> list[Note]:
        """On the hits that a date condition left out, though they may be of that date."""
        selection, corpus = self._selection, self._state.corpus
        required = [*conditions(selection.reading.node), *selection.filters]
        if not (dated := [node for node in required if isinstance(node, Dated)]):
            return []
        others = selection.meeting([node for node in required if not isinstance(node, Dated)])
        others = others[self._state.is_counted.take(others)]
        undated = int(np.count_nonzero(corpus.date[others] == UNDATED))
        vague = others[corpus.date[others] != corpus.last_date[others]]
        first, last = corpus.date[vague], corpus.last_date[vague]
        may_fit = ~np.isin(vague, selection.hits)
        for node in dated:
            may_fit &= reduce(np.logical_or, ((first <= b) & (last >= a) for a, b in node.periods))
        unsure = int(np.count_nonzero(may_fit))
        return [*_counted("undated", undated), *_counted("vague_date", unsure)]


def _counted(kind: str, count: int) -> list[Note]:
    texts = {
        "undated": ngettext(
            "%(num)s undated hit was left out.", "%(num)s undated hits were left out.", count
        ),
        "vague_date": ngettext(
            "%(num)s hit was left out for having only a year or month.",
            "%(num)s hits were left out for having only a year or month.",
            count,
        ),
        "revoked": ngettext(
            "Revoked text has %(num)s further hit.", "Revoked text has %(num)s further hits.", count
        ),
    }
    return [Note(kind, texts[kind], count)] if count else []
