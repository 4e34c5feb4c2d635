"""Counted suggestions from another application's Whoosh searcher."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.errors import check_limit
from lexema.corpus.language import load_language
from lexema.indexer.term_field import terms_of
from lexema.indexer.term_list import TermList
from lexema.search.query_words import QueryWords
from lexema.search.refining import check_search, with_token
from lexema.search.results import Suggestion
from lexema.search.suggestions import HEAD_BONUS, Keys, merit_of, terms_holding
from lexema.search.variety import Variety


@dataclass(frozen=True)
class Refinement(Suggestion):
    query: Any  # the Whoosh query that has `count` hits


def suggest(
    searcher: Any,
    query: Any,
    *,
    field: str | None = None,
    limit: int | None = 10,
    filter: Any = None,
    mask: Any = None,
    typed: str = "",
) -> list[Refinement]:
    """The terms to refine a Whoosh query by: those with its words, or any if it has no words.

    `filter` and `mask` are those of `searcher.search`. `field` is needed only where several have
    terms. `typed` is the query as it was typed, for the words that a stemmer leaves unrecognisable.
    A `limit` of 0 means all, and so does None, as in Whoosh.
    """
    limit = limit or 0
    check_limit(limit)
    check_search(searcher, query)
    field, terms = terms_of(searcher.schema, field)
    asked = QueryWords(searcher.reader(), query, field, terms)
    words = asked.keys(typed)
    is_hit = np.zeros(searcher.doc_count_all(), bool)
    hits = searcher.search(query, limit=None, scored=False, filter=filter, mask=mask).docs()
    is_hit[list(hits)] = True

    held = terms_holding(terms.glossary, words)
    counts = np.zeros(len(held), np.int64)
    for term in np.flatnonzero(held >= bool(words)).tolist() if hits else ():
        if terms.tokens[term] not in asked.term_tokens:
            counts[term] = _count(searcher.reader(), field, terms.tokens[term], is_hit)
    return [
        Refinement(
            terms.glossary.text[t], counts.item(t), with_token(query, field, terms.tokens[t])
        )
        for t in _choose(terms, words, held, counts, limit)
    ]


def _count(reader: Any, field: str, token: str, is_hit: Array) -> int:
    count = 0
    for segment, first in reader.leaf_readers():
        if (field, token) in segment:
            documents = np.fromiter(segment.postings(field, token).all_ids(), np.int64)
            count += int(np.count_nonzero(is_hit[first + documents]))
    return count


def _choose(
    terms: TermList, words: Sequence[Keys], held: Array, counts: Array, limit: int
) -> list[int]:
    """In a collection's order. `held` and `counts` are by term: its query words, and its hits."""
    offered = np.flatnonzero(counts)
    merit = merit_of(terms.glossary, offered, counts[offered])
    if len(words) == 1 and load_language(terms.lang).head_is_first:
        heads = tuple(f"{key}_" for key in words[0])
        merit[[terms.glossary.token[t].startswith(heads) for t in offered.tolist()]] *= HEAD_BONUS
    keys = [key for each in words for key in each]
    return _variety(terms).choose(offered, merit, held[offered], counts, keys, limit)


@lru_cache(maxsize=16)
def _variety(terms: TermList) -> Variety:
    return Variety(terms.glossary, load_language(terms.lang))
