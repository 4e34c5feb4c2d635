"""Narrows another application's Whoosh query to the documents that have a term."""

from typing import Any

from whoosh import matching
from whoosh.query import And, Query, Term

from lexema.classifier.terms.term import read_term
from lexema.corpus.errors import UsageError
from lexema.corpus.text.language import load_language
from lexema.indexer.term_field import terms_of
from lexema.indexer.term_filter import TERM_WEIGHT


class _Unpruned(matching.WrappingMatcher):  # type: ignore[misc]
    """Visits every match. Skipping by quality, Whoosh's `And` loses hits and gains false ones."""

    def supports_block_quality(self) -> bool:
        return False

    def replace(self, minquality: float = 0) -> "_Unpruned":
        return self


class Refined(And):  # type: ignore[misc]
    def matcher(self, searcher: Any, context: Any = None) -> Any:
        return _Unpruned(super().matcher(searcher, context))


def check_search(searcher: Any, query: Any) -> None:
    if not hasattr(searcher, "search"):
        raise UsageError("The searcher is a Whoosh searcher, such as `ix.searcher()`.")
    if not isinstance(query, Query):
        raise UsageError("The query is a Whoosh query, such as `QueryParser(...).parse(text)`.")


def with_token(query: Any, field: str, token: str) -> Refined:
    """Return the query with a token required, whose tiny boost leaves the scores as they are.

    A boost of 0 would make Whoosh divide by zero.
    """
    return Refined([query, Term(field, token, boost=TERM_WEIGHT)])


def refine(searcher: Any, query: Any, term: str, *, field: str | None = None) -> Refined:
    """Return `query`, narrowed to the documents that have `term` in any of its forms.

    `field` is needed only where several have terms.
    """
    check_search(searcher, query)
    if not isinstance(term, str):
        raise UsageError(
            f"The term is a string, such as a suggestion's `term`, not a {type(term).__name__}."
        )
    field, terms = terms_of(searcher.schema, field)
    number = terms.glossary.token.find(read_term(term, load_language(terms.lang)).token)
    if number is None:
        raise UsageError(f"{term[:80]!r} is not one of the terms of the field {field!r}.")
    return with_token(query, field, terms.tokens[number])
