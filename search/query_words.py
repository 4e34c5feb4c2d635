"""Reads another application's Whoosh query as the words of its field's terms."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from whoosh.query import AndNot, Not, Phrase

from lexema.corpus.language import load_language
from lexema.corpus.normaliser import fold
from lexema.corpus.phrase import read_each, read_words
from lexema.indexer.term_list import TOKEN_PREFIX, TermList
from lexema.search.suggestions import Keys

INITIAL = 2  # letters that a word has in common with what any analyser makes of it


class QueryWords:
    """A query holds what its analyser made of the words, such as `milit`, and terms hold keys."""

    def __init__(self, reader: Any, query: Any, field: str, terms: TermList) -> None:
        self._reader, self._field, self._terms = reader, field, terms
        self._language = load_language(terms.lang)
        slots = list(dict.fromkeys(self._slots(query)))
        self.term_tokens = {t for slot in slots for t in slot if t.startswith(TOKEN_PREFIX)}
        self._words = [slot for slot in slots if self.term_tokens.isdisjoint(slot)]

    def keys(self, typed: str) -> list[Keys]:
        """By content word of the query: the keys that it may stand for."""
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
        """For each word that is asked for in the field: its token, or all that it expands to."""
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
    """The words of the terms, as written and as keys."""
    read = read_each(list(terms.glossary.text), load_language(terms.lang))
    forms = defaultdict(list)
    for form, key in sorted({(word.form, word.key) for words in read for word in words}):
        forms[fold(form)[:INITIAL]].append((form, key))
    return forms
