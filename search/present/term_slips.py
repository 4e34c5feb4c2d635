"""Finds a real word that was typed by mistake in a term: `habeas corpos`."""

from collections.abc import Iterator, Sequence

from lexema.classifier.terms.term import join_token, read_term, split_token
from lexema.corpus.text.normaliser import spelling
from lexema.corpus.text.tokens import read_words
from lexema.search.matching.matcher import Matcher
from lexema.search.query.query_words import QueryWord, phrase_of
from lexema.search.state.near_words import near_words

MOST_WORDS = 12  # a longer run is pasted, not typed
SHORTEST_SLIPPED = 5  # letters
TIMES_COMMONER = 10  # the texts may have the slip too, but seldom


def term_slips(matcher: Matcher, run: Sequence[QueryWord]) -> Iterator[tuple[str, str]]:
    """Yield each word that alone keeps part of a run from being a term, and the term's word."""
    glossary, language = matcher.state.glossary, matcher.corpus.language
    keys = [each.word.key for each in run]
    if not 2 <= len(run) <= MOST_WORDS or any(each.slot.pattern for each in run):
        return
    for place, typed in enumerate(run):
        if typed.slot.is_exact or len(typed.text) < SHORTEST_SLIPPED or not typed.text.isalpha():
            continue
        for start, stop, number in _terms_but_for(matcher, keys, place):
            words = read_words(text := glossary.text[number], language)
            if len(words) != stop - start or not _is_slip(typed.text, words[place - start].form):
                continue
            if words[place - start].key in dict(near_words(matcher.state, keys[place])):
                continue  # another form of the word: servidoras, servidores
            as_typed = len(matcher.postings(phrase_of(run[start:stop])))
            if len(matcher.term_postings(read_term(text, language))) > TIMES_COMMONER * as_typed:
                yield typed.text, words[place - start].form
                break


def _terms_but_for(matcher: Matcher, keys: list[str], place: int) -> Iterator[tuple[int, int, int]]:
    """Yield the start, stop and number of each term that the keys have, but for one key.

    That key's first letter must be right, since opposites differ there: móvel, imóvel.
    """
    glossary, is_function_word = matcher.state.glossary, matcher.corpus.language.is_function_word
    for start in range(place + 1):
        found = glossary.token.starting(join_token([*keys[start:place], keys[place][0]]))
        numbers: Sequence[int] = found
        if start == place:  # many terms start with one letter, so the next word chooses
            following = (key for key in keys[place + 1 :] if not is_function_word(key))
            holding = glossary.holding(next(following, keys[place]))
            numbers = holding[slice(*holding.searchsorted([found.start, found.stop]))].tolist()
        for number in numbers:
            meant = split_token(glossary.token[number])
            stop, slipped = start + len(meant), place - start
            if meant[slipped] != keys[place] and meant[slipped + 1 :] == keys[place + 1 : stop]:
                yield start, stop, number


def _is_slip(typed: str, meant: str) -> bool:
    """Return whether two words are one edit apart, and not in their ending: juiz, juíza."""
    from rapidfuzz.distance import OSA

    typed, meant = spelling(typed), spelling(meant)
    stem = max(len(typed), len(meant)) - 1
    return typed[:stem] != meant[:stem] and OSA.distance(typed, meant) == 1
