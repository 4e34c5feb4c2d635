"""`set_terms`: gives a field of another application's Whoosh index new terms.

Whoosh cannot change a document, and adding it again would lose the fields that are not stored. So
the segments are merged, as in `optimize`, through readers that show the new terms for the old.
"""

from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

from whoosh import matching, writing

from lexema.corpus.errors import UsageError
from lexema.corpus.text.language import DEFAULT_LANGUAGE
from lexema.indexer.term_filter import TermAnalyzer, TermFilter
from lexema.indexer.term_list import Terms, is_term_token

Posting = tuple[str, bytes, int, float, bytes]  # field, token, document, weight, value
TextOf = Callable[[dict[str, Any]], str | None]
"""Gives a document's text from its stored fields."""


def stored_texts(index: Any, field: str) -> Iterator[str]:
    """Yield a stored field of every document that is not deleted."""
    with index.reader() as reader:
        _check_field(reader.schema, field)
        if not reader.schema[field].stored:
            raise UsageError(f"The field {field!r} is not stored. Give the texts themselves.")
        for _, stored in reader.iter_docs():
            if isinstance(text := stored.get(field), str):
                yield text


def set_terms(
    index: Any, field: str, terms: Terms, lang: str | None = None, *, text_of: TextOf | None = None
) -> None:
    """Add terms to a text field and its documents, or replace those it has, in one commit.

    `lang` is by default that of the field's terms so far, else Portuguese. For a field that is not
    stored, `text_of` gives a document's text from its stored fields.
    """
    _check_field(index.schema, field)
    old = index.schema[field]
    if field not in index.schema.names() or not old.scorable or old.analyzer is None:
        raise UsageError(
            f"Terms go in a TEXT field with a name of its own, which {field!r} is not."
        )
    if not (text_of or old.stored):
        raise UsageError(
            f"The field {field!r} is not stored. Pass `text_of`, a function from a document's"
            " stored fields to its text."
        )
    had_terms = isinstance(old.analyzer, TermAnalyzer)
    lang = lang or (old.analyzer.terms.lang if had_terms else DEFAULT_LANGUAGE)
    new = copy(old)
    new.analyzer = TermFilter(terms, lang).after(old.analyzer)

    writer = index.writer()
    try:
        _replace_field(writer.schema, field, new)
        with writer.reader() as reader:
            for segment, _ in reader.leaf_readers():
                if segment.doc_count():
                    writer.add_reader(_WithNewTerms(segment, field, text_of))
    except BaseException:
        _replace_field(writer.schema, field, old)  # the index object may share this schema
        writer.cancel()
        raise
    writer.commit(mergetype=writing.CLEAR)


def _check_field(schema: Any, field: str) -> None:
    if field not in schema:
        raise UsageError(f"The index has no field {field!r}, only {', '.join(schema.names())}.")


def _replace_field(schema: Any, name: str, field: Any) -> None:
    schema.remove(name)
    schema.add(name, field)


class _WithNewTerms:
    """A segment's reader, as if its documents had been added under the new schema."""

    def __init__(self, reader: Any, name: str, text_of: TextOf | None) -> None:
        self._reader, self._name, self._field = reader, name, reader.schema[name]
        self._text_of: TextOf = text_of or (lambda stored: stored.get(name))
        self._lengths: dict[int, int] = {}  # by document
        self._postings: list[Posting] = []
        self._stored_names: set[str] = set()
        for document, stored in reader.iter_docs():
            self._stored_names.update(stored)
            if text := self._text_of(stored):
                self._add_terms(document, text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reader, name)

    def indexed_field_names(self) -> set[str]:
        # A merge copies only these and the schema's names, which leave out stored glob fields.
        return {*self._reader.indexed_field_names(), *self._stored_names}

    def doc_field_length(self, document: int, name: str) -> Any:
        if name == self._name and document in self._lengths:
            return self._lengths[document]
        return self._reader.doc_field_length(document, name)

    def iter_postings(self) -> Iterator[Posting]:
        """Swap the terms' postings. Words keep theirs, and so any boosts they were added with."""
        for posting in self._reader.iter_postings():
            if posting[0] != self._name or not is_term_token(posting[1]):
                yield posting
        yield from self._postings

    def vector(self, document: int, name: str, format: Any) -> Any:
        if name != self._name or document not in self._lengths:
            return self._reader.vector(document, name, format)
        text = self._text_of(self._reader.stored_fields(document))
        rows = sorted(format.word_values(text, self._field.analyzer, mode="index"))
        tokens, _, weights, values = ([row[column] for row in rows] for column in range(4))
        return matching.ListMatcher(tokens, weights, values)

    def _add_terms(self, document: int, text: str) -> None:
        self._lengths[document] = 0
        for token, frequency, weight, value in self._field.index(text):
            self._lengths[document] += frequency
            if is_term_token(token):
                self._postings.append((self._name, token, document, weight, value))
