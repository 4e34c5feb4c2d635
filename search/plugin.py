"""The plug-in: suggests terms for a query on another application's Whoosh index, and refines it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from whoosh import matching
from whoosh.query import And, AndNot, Not, Phrase, Query, Term

from lexema.classifier.terms.term import read_term
from lexema.corpus.errors import UsageError, check_limit
from lexema.corpus.text.language import load_language
from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.tokens import read_each, read_words
from lexema.indexer.term_filter import TERM_WEIGHT
from lexema.indexer.term_list import TOKEN_PREFIX, TermList
from lexema.indexer.term_postings import TermPostings
from lexema.search.results import Suggestion
from lexema.search.suggestions.term_choice import HEAD_BONUS, Keys, Variety, merit_of, terms_holding

INITIAL = 2  # letters that a word has in common with what any analyser makes of it


@dataclass(frozen=True)
class Refinement(Suggestion):
    query: Any  # the Whoosh query that has `count` hits


class _Unpruned(matching.WrappingMatcher):  # type: ignore[misc]
    """Visits every match. Skipping by quality, Whoosh's `And` loses hits and gains false ones."""

    def supports_block_quality(self) -> bool:
        return False

    def replace(self, minquality: float = 0) -> "_Unpruned":
        return self


class Refined(And):  # type: ignore[misc]
    def matcher(self, searcher: Any, context: Any = None) -> Any:
        return _Unpruned(super().matcher(searcher, context))


class _StoredTerm(Term):  # type: ignore[misc]
    """A term that is also found in the documents that were indexed without it."""

    def __init__(self, postings: TermPostings, token: str) -> None:
        super().__init__(postings.name, token, boost=TERM_WEIGHT)
        self._postings = postings

    def matcher(self, searcher: Any, context: Any = None) -> Any:
        documents = _holders(searcher.reader(), self._postings, self.text)
        if not documents:
            return matching.NullMatcher()
        return matching.ListMatcher(documents, all_weights=TERM_WEIGHT)


def refine(searcher: Any, query: Any, term: str, *, field: str | None = None) -> Refined:
    """Return `query`, narrowed to the documents that have `term` in any of its forms.

    `field` is needed only where several have terms.
    """
    _check_search(searcher, query)
    if not isinstance(term, str):
        raise UsageError(
            f"The term is a string, such as a suggestion's `term`, not a {type(term).__name__}."
        )
    if not searcher.doc_count_all():  # an empty index's reader does not lead to its saved terms
        return Refined([query])
    postings = TermPostings.of(searcher.reader(), field)
    field, terms = postings.name, postings.terms
    number = terms.glossary.token.find(read_term(term, load_language(terms.lang)).token)
    if number is None:
        raise UsageError(f"{term[:80]!r} is not one of the terms of the field {field!r}.")
    return _narrowed(query, postings, terms.tokens[number])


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
    """Return the terms to refine a Whoosh query by: those with its words, or any if it has none.

    `filter` and `mask` are those of `searcher.search`. `field` is needed only where several have
    terms. `typed` is the query as it was typed, for the words that a stemmer leaves unrecognisable.
    A `limit` of 0 means all, and so does None, as in Whoosh.
    """
    limit = limit or 0
    check_limit(limit)
    _check_search(searcher, query)
    if not searcher.doc_count_all():
        return []
    postings = TermPostings.of(searcher.reader(), field)
    terms = postings.terms
    asked = QueryWords(searcher.reader(), query, postings.name, terms)
    words = asked.keys(typed)
    is_hit = np.zeros(searcher.doc_count_all(), bool)
    hits = searcher.search(query, limit=None, scored=False, filter=filter, mask=mask).docs()
    is_hit[list(hits)] = True

    held = terms_holding(terms.glossary, words)  # by term: how many of the query's words
    counts = np.zeros(len(held), np.int64)  # by term: how many hits
    for term in np.flatnonzero(held >= bool(words)).tolist() if hits else ():
        if terms.tokens[term] not in asked.term_tokens:
            counts[term] = is_hit[_holders(searcher.reader(), postings, terms.tokens[term])].sum()
    texts, tokens, offered = terms.glossary.text, terms.tokens, np.flatnonzero(counts)
    merit = merit_of(terms.glossary, offered, counts[offered])
    if len(words) == 1 and load_language(terms.lang).head_is_first:
        heads = tuple(f"{key}_" for key in words[0])
        merit[[terms.glossary.token[t].startswith(heads) for t in offered.tolist()]] *= HEAD_BONUS
    keys = [key for each in words for key in each]
    best = _variety(terms).choose(offered, merit, held[offered], counts[offered], keys, limit)
    return [Refinement(texts[t], count, _narrowed(query, postings, tokens[t])) for t, count in best]


class QueryWords:
    """Maps a Whoosh query's analysed tokens, such as `milit`, back to the keys in terms."""

    def __init__(self, reader: Any, query: Any, field: str, terms: TermList) -> None:
        self._reader, self._field, self._terms = reader, field, terms
        self._language = load_language(terms.lang)
        slots = list(dict.fromkeys(self._slots(query)))
        self.term_tokens = {t for slot in slots for t in slot if t.startswith(TOKEN_PREFIX)}
        self._words = [slot for slot in slots if self.term_tokens.isdisjoint(slot)]

    def keys(self, typed: str) -> list[Keys]:
        """Return, by content word of the query, the keys that it may stand for."""
        initials = {token[:INITIAL] for slot in self._words for token in map(fold, slot)}
        known = _forms_by_initial(self._terms)
        forms = [form for initial in sorted(initials) for form in known.get(initial, ())]
        forms += [(word.form, word.key) for word in read_words(typed, self._language)]
        analyse, keys_of = self._reader.schema[self._field].process_text, defaultdict(list)
        for form, key in forms:
            for token in analyse(form, mode="query"):
                keys_of[token].append(key)

        normaliser, words = self._language.normaliser, []
        for slot in self._words:
            keys = [key for token in slot for key in keys_of[token]]
            keys += [key for t in slot for key in normaliser.readings(t, normaliser.key(t))]
            if content := [key for key in keys if not self._language.is_function_word(key)]:
                words.append(tuple(dict.fromkeys(content)))
        return words

    def _slots(self, query: Any) -> Iterator[tuple[str, ...]]:
        """Yield for each word wanted in the field its token, or all those that it expands to."""
        if isinstance(query, AndNot):
            yield from self._slots(query.a)
        elif not query.is_leaf():
            for child in () if isinstance(query, Not) else query.children():
                yield from self._slots(child)
        elif query.field() == self._field:
            field = self._reader.schema[self._field]
            expanded = query.expanded_terms(self._reader, phrases=True)
            tokens = tuple(field.from_bytes(field.to_bytes(token)) for _, token in expanded)
            yield from zip(tokens) if isinstance(query, Phrase) else [tokens]


@lru_cache(maxsize=16)
def _forms_by_initial(terms: TermList) -> dict[str, list[tuple[str, str]]]:
    """Return the terms' words, as form and key, by their first letters."""
    read = read_each(list(terms.glossary.text), load_language(terms.lang))
    forms = defaultdict(list)
    for form, key in sorted({(word.form, word.key) for words in read for word in words}):
        forms[fold(form)[:INITIAL]].append((form, key))
    return forms


def _check_search(searcher: Any, query: Any) -> None:
    if not hasattr(searcher, "search"):
        raise UsageError("The searcher is a Whoosh searcher, such as `ix.searcher()`.")
    if not isinstance(query, Query):
        raise UsageError("The query is a Whoosh query, such as `QueryParser(...).parse(text)`.")


def _narrowed(query: Any, postings: TermPostings, token: str) -> Refined:
    """Return the query with a token required, whose tiny boost leaves the scores as they are.

    A boost of 0 would make Whoosh divide by zero.
    """
    if postings.trusted is None:
        return Refined([query, Term(postings.name, token, boost=TERM_WEIGHT)])
    return Refined([query, _StoredTerm(postings, token)])


def _holders(reader: Any, postings: TermPostings, token: str) -> list[int]:
    segments = reader.leaf_readers()
    return [first + each for own, first in segments for each in postings.documents(own, token)]


@lru_cache(maxsize=16)
def _variety(terms: TermList) -> Variety:
    return Variety(terms.glossary, load_language(terms.lang))
