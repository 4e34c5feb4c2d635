"""Completes what is being typed, with single words and validated terms."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from lexema.corpus.errors import check_limit
from lexema.corpus.text.cleaning import clean
from lexema.corpus.text.normaliser import spelling
from lexema.corpus.text.tokens import Word, read_words
from lexema.search.matching.matcher import Matcher
from lexema.search.query.lexer import OPERATORS
from lexema.search.results import Suggestion
from lexema.search.rewrite.rewriter import read_query
from lexema.search.state.prefixes import TermSpellings, WordSpellings
from lexema.search.state.searchable import Searchable
from lexema.search.suggestions.suggester import merit_of, terms_holding, variety_of

LONGEST_PREFIX = 200
WORDS_SHARE = 0.3  # of the list, when only one word is begun and terms could fill it


def complete(state: Searchable, text: str, limit: int) -> list[Suggestion]:
    """Return words, then terms. A count is the total of searching for it, or refining by it."""
    check_limit(limit)
    if len(text) > LONGEST_PREFIX or not (typed := read_words(clean(text), state.corpus.language)):
        return []
    finished, begun = (typed, None) if text[-1].isspace() else (typed[:-1], typed[-1])
    terms = _terms(state, finished, begun, limit)
    if finished or not begun:
        return terms
    room = max(int(limit * WORDS_SHARE), limit - len(terms)) if limit else None
    return [*islice(_words(state, spelling(begun.form)), room), *terms][: limit or None]


def _terms(
    state: Searchable, finished: Sequence[Word], begun: Word | None, limit: int
) -> list[Suggestion]:
    """Return the terms that start as typed, then those that have the words anywhere."""
    language, glossary, vectors = state.corpus.language, state.glossary, state.vectors
    content = [word for word in finished if not language.is_function_word(word.key)]
    words = [language.normaliser.readings(word.form, word.key) for word in content]
    fits = (vectors.passages > 0) & (terms_holding(glossary, words) == len(words))
    prefix, spellings = spelling(begun.form) if begun else "", state.of_terms(TermSpellings)
    if begun:
        # It may be a whole word already, in another inflection than the term shows.
        has_word = terms_holding(glossary, [(begun.key,)]) > 0
        has_word[spellings.with_word(prefix)] = True
        fits &= has_word
    opens = np.zeros(len(glossary), int)
    for before in [spelling(word.form) for word in finished], [word.key for word in finished]:
        opens[spellings.opening(" ".join([*before, prefix]))] = 1
    if not words and (finished or language.is_function_word(prefix)):
        fits &= opens > 0  # nearly every term has "de" somewhere
    terms = np.flatnonzero(fits)
    merit = merit_of(glossary, terms, vectors.frequency[terms] + 1)
    asked = [word.key for word in content]
    variety = state.of_terms(variety_of)
    best = variety.choose(terms, merit, opens[terms], vectors.passages, asked, limit)
    return [Suggestion(glossary.text[term], vectors.passages.item(term)) for term in best]


def _words(state: Searchable, prefix: str) -> Iterator[Suggestion]:
    matcher = Matcher(state)
    for word in state.of_text(WordSpellings).starting(prefix):
        # A word may be an acronym or an act's alias, and so find more than itself.
        if word not in OPERATORS and (count := matcher.count(read_query(word, matcher).node)):
            yield Suggestion(word, count)
