"""Completes what is being typed, with validated terms and then single words."""

import numpy as np

from lexema.corpus.errors import UsageError
from lexema.corpus.normaliser import spelling
from lexema.corpus.phrase import read_words
from lexema.corpus.readers import clean
from lexema.indexer.schema import TEXT
from lexema.search.results import Suggestion
from lexema.search.state import Searchable

LONGEST_PREFIX = 200
FIRST_WORD_BONUS = 2
WORDS_OFFERED = 3  # of ten, when only one word is begun


def complete(state: Searchable, text: str, limit: int) -> list[Suggestion]:
    """Each count is the total of searching the word, or of refining by the term."""
    if limit < 0:
        raise UsageError("A limit cannot be negative.")
    language, glossary = state.library.language, state.glossary
    typed = read_words(clean(text[:LONGEST_PREFIX]), language)
    if not typed:
        return []
    is_begun = not text[-1].isspace() and len(text) <= LONGEST_PREFIX
    whole, prefix = (typed[:-1], spelling(typed[-1].form)) if is_begun else (typed, "")
    fits = state.vectors.passages > 0
    for word in whole:
        if not language.is_function_word(word.key):
            readings = language.normaliser.readings(word.form, word.key)
            fits &= np.isin(
                np.arange(len(glossary)), np.concatenate(list(map(glossary.holding, readings)))
            )
    # A finished word may be typed in another inflection than the term shows.
    needles = {f" {prefix}", *([f" {typed[-1].key} "] if is_begun else [])}
    opening = " " + " ".join(spelling(word.form) for word in typed)
    merit = {}
    for term in np.flatnonzero(fits).tolist():
        if any(needle in (spelt := state.term_spellings[term]) for needle in needles):
            bonus = FIRST_WORD_BONUS if spelt.startswith(opening) else 1
            merit[term] = bonus * glossary.score[term] * np.log1p(state.vectors.passages[term])
    best = sorted(merit, key=lambda term: -merit[term])[: limit or None]
    terms = [Suggestion(glossary.text[term], state.vectors.passages.item(term)) for term in best]
    if whole:
        return terms
    room = max(limit * WORDS_OFFERED // 10, limit - len(terms)) if limit else 0
    words = state.vocabulary.starting(prefix, room) if room or not limit else []
    counted = [Suggestion(word, _passages_with(state, word)) for word in words]
    return [*counted, *terms][: limit or None]


def _passages_with(state: Searchable, word: str) -> int:
    normaliser = state.library.language.normaliser
    keys = normaliser.readings(word, normaliser.key(word))
    return int(np.count_nonzero((state.words.weights(TEXT, keys) > 0) & state.is_searched))
