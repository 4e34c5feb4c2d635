"""Completes what is being typed, with single words and validated terms.

The lookups by prefix need little preparing, so that the first keystroke is answered quickly.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from lexema.corpus.errors import UsageError, check_limit
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.cleaning import clean
from lexema.corpus.text.normaliser import fold, spelling
from lexema.corpus.text.tokens import Word, read_words
from lexema.corpus.text.wordings import wordings
from lexema.search.matching.matcher import Matcher
from lexema.search.query.lexer import OPERATORS, lex
from lexema.search.results import Suggestion
from lexema.search.rewrite.rewriter import read_query
from lexema.search.state.searchable import Searchable
from lexema.search.suggestions.suggester import variety_of
from lexema.search.suggestions.term_choice import merit_of, terms_holding

LONGEST_PREFIX = 200
WORDS_SHARE = 0.3  # of the list, when only one word is begun and terms could fill it
SHORTEST_COMPLETED = 3
MOST_QUERIES = 12  # that are counted, to complete a text with operators
NEGATIONS = wordings("queries")["negations"]
_LAST_WORD = re.compile(r"(?<![\w:])[^\W\d_]+$")
_LAST_CHARACTER = "\U0010ffff"
_SPACE, _LINE_END = ord(" "), ord("\n")


def complete(state: Searchable, text: str, limit: int) -> list[Suggestion]:
    """Return words, then terms. A count is the total of searching for it, or refining by it.

    A text with operators is completed to whole queries, since a term would lose them.
    """
    check_limit(limit)
    if len(text) > LONGEST_PREFIX or not (typed := read_words(clean(text), state.corpus.language)):
        return []
    finished, begun = (typed, None) if text[-1].isspace() else (typed[:-1], typed[-1])
    if has_operators(text):
        return list(islice(_queries(state, text), limit or None))
    terms = _terms(state, finished, begun, limit)
    if finished or not begun:
        return terms
    room = max(int(limit * WORDS_SHARE), limit - len(terms)) if limit else None
    return [*islice(_words(state, spelling(begun.form)), room), *terms][: limit or None]


def has_operators(text: str) -> bool:
    """Return whether a text is more than words and quotes: it has NÃO, a minus or a field."""
    tokens = lex(text, lambda _name: "field", lambda _text: ()).tokens
    return any(each.kind not in ("words", "phrase", "open", "close") for each in tokens)


def _queries(state: Searchable, text: str) -> Iterator[Suggestion]:
    """Yield the text with its last word completed, in each way that finds something."""
    if not (begun := _LAST_WORD.search(text)) or begun[0] in OPERATORS:
        return
    matcher, words = Matcher(state), state.of_text(WordSpellings).starting(spelling(begun[0]))
    with suppress(UsageError):  # half a query may be no query yet
        for word in islice(words, MOST_QUERIES):
            query = text[: begun.start()] + word
            if count := matcher.count(read_query(query, matcher).node):
                yield Suggestion(query, count)


def _terms(
    state: Searchable, finished: Sequence[Word], begun: Word | None, limit: int
) -> list[Suggestion]:
    """Return the terms that start as typed, then those that have the words anywhere."""
    language, glossary, vectors = state.corpus.language, state.glossary, state.vectors
    content = [w for w in finished if w.key in NEGATIONS or not language.is_function_word(w.key)]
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
    best = variety.choose(terms, merit, opens[terms], vectors.passages[terms], asked, limit)
    return [Suggestion(glossary.text[term], count) for term, count in best]


def _words(state: Searchable, prefix: str) -> Iterator[Suggestion]:
    matcher = Matcher(state)
    for word in state.of_text(WordSpellings).starting(prefix):
        # A word may be an acronym or an act's alias, and so find more than itself.
        if word not in OPERATORS and (count := matcher.count(read_query(word, matcher).node)):
            yield Suggestion(word, count)


class WordSpellings:
    """The texts' words by prefix. Those with one initial are sorted when it is first typed."""

    def __init__(self, state: Searchable) -> None:
        self._keys, self._forms = state.candidates.words, state.candidates.forms
        self._profiles, self._language = state.candidates.profiles, state.corpus.language
        self._initial = _initials(self._forms, self._profiles.form)  # by word
        self._sorted: dict[str, tuple[list[str], Array]] = {}

    def starting(self, prefix: str) -> Iterator[str]:
        """Yield the content words that start like this, commonest first."""
        spellings, words = self._with_initial(prefix[:1])
        first, end = (bisect_left(spellings, each) for each in (prefix, prefix + _LAST_CHARACTER))
        found = words[first:end]
        for word in found[np.argsort(-self._profiles.frequency[found], kind="stable")].tolist():
            key = self._keys[word]
            is_word = len(key) >= SHORTEST_COMPLETED and key.isalpha()
            if is_word and not self._language.is_function_word(key):
                yield self._forms[self._profiles.form.item(word)]

    def _with_initial(self, initial: str) -> tuple[list[str], Array]:
        """Return the sorted spellings with this initial, and the word of each."""
        if initial not in self._sorted:
            words = np.flatnonzero(self._initial == _code(initial))
            spelt = [spelling(self._forms[form]) for form in self._profiles.form[words].tolist()]
            order = sorted(range(len(spelt)), key=spelt.__getitem__)
            self._sorted[initial] = [spelt[each] for each in order], words[order]
        return self._sorted[initial]


class TermSpellings:
    """The terms by prefix, in one byte array with a line for each text, then for each token."""

    def __init__(self, state: Searchable) -> None:
        glossary, self._terms = state.glossary, len(state.glossary)
        text = re.sub(r"[-_'’]", " ", fold("\n".join(["", *glossary.text, *glossary.token, ""])))
        self._text = np.frombuffer(text.encode(), np.uint8)
        before = self._text[:-1]
        self._line_starts = np.flatnonzero(before == _LINE_END) + 1
        self._word_starts = np.flatnonzero((before == _LINE_END) | (before == _SPACE)) + 1

    def opening(self, prefix: str) -> Array:
        """Return the terms that start like this, perhaps with repeats."""
        return self._terms_at(self._line_starts, prefix)

    def with_word(self, prefix: str) -> Array:
        """Return the terms with a word that starts like this, perhaps with repeats."""
        return self._terms_at(self._word_starts, prefix)

    def _terms_at(self, starts: Array, prefix: str) -> Array:
        # No prefix has a line end, so the last one stops every comparison inside the text.
        for offset, byte in enumerate(prefix.encode()):
            starts = starts[self._text[starts + offset] == byte]
        lines: Array = self._line_starts.searchsorted(starts, "right") - 1
        return lines % self._terms


def _initials(forms: Strings, chosen: Array) -> Array:
    """Return, by chosen form, the code point that its spelling starts with."""
    starts = forms.bounds[chosen]
    # A character has up to four bytes, and few sets of four start a form.
    heads = np.append(forms.utf8, np.zeros(4, np.uint8))[starts[:, None] + np.arange(4)]
    heads[heads[:, 0] < 0x80, 1:] = 0
    distinct, head = np.unique(heads.view(np.uint32).reshape(-1), return_inverse=True)
    characters = (each.tobytes().decode(errors="ignore")[:1] for each in distinct)
    codes: Array = np.array([_code(spelling(each)) for each in characters], np.int32)[head]
    return codes


def _code(text: str) -> int:
    return ord(text[0]) if text else 0
