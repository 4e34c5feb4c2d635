"""Ranks terms to suggest, for a collection and for the plug-in, and keeps the list varied.

A varied list has few variations of one concept, and no twins: terms that differ only in gender,
articles, hyphens or a neutral preposition.
"""

import re
from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from lexema.classifier.terms.glossary import Glossary
from lexema.classifier.terms.term import split_token
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.language import Kind, Language

Keys = tuple[str, ...]  # the keys that one word of a query may stand for

HIGHEST_SCORE = 0.99  # what an accepted term counts as
HEAD_BONUS = 2.0  # crime militar, over prática de crime
PROMINENCE_BONUS = 1.0  # for the most used term; the others get their share of it
COMPARED = 40  # the best terms are compared with each other; the rest only lose their twins
SORTED_FIRST = 32
VARIATION_PENALTY = 0.6  # for each better term that shares two words
# For each better term that opens with the same written word. Singular and plural often have
# different senses: "recurso especial" is an appeal, and "recursos naturais" are resources.
OPENING_PENALTY = 0.9
NAME_PENALTY = 0.5  # for a capital letter, which marks an agency or a programme
SAME_USE = 0.8  # of its hits that a term shares with a longer one, to be only a piece of it
_NEUTRAL_KINDS = Kind.ARTICLE, Kind.OF


def merit_of(glossary: Glossary, terms: Array, uses: Array) -> Array:
    """Return how much each term deserves to be offered, by its odds and, less, by its uses."""
    score = np.minimum(glossary.score.take(terms), HIGHEST_SCORE)
    prominence = 1 + PROMINENCE_BONUS * uses / uses.max(initial=1)
    merit: Array = score / (1 - score) * np.sqrt(np.log1p(uses)) * prominence
    return merit


def terms_holding(glossary: Glossary, words: Sequence[Keys]) -> Array:
    """Return, by term, how many of these words it has."""
    held = np.zeros(len(glossary), np.int16)
    for keys in filter(None, words):
        held[np.concatenate([glossary.holding(key) for key in keys])] += 1
    return held


class Shape(NamedTuple):
    """A term reduced to what tells it from its twins."""

    words: frozenset[str]
    spelling: str  # the same for twins, with or without a hyphen
    content: tuple[str, ...]  # the keys of its content words, as they are
    opening: str  # its first word, as it is written


class _Word(NamedTuple):
    is_content: bool
    is_woman: bool  # a word for a woman
    is_neutral: bool  # it tells no term from another


_Ranked = tuple[int, float, int, int]  # a term's negated tier and merit, its number, and its count


class Variety:
    def __init__(self, glossary: Glossary, language: Language) -> None:
        self._glossary, self._language = glossary, language
        twins = language.data.get("twins", {})
        self._neutral = set(map(language.normaliser.key, twins.get("neutral", "").split()))
        self._masculine: dict[str, str] = twins.get("masculine", {})
        self._feminine = re.compile("|".join(f"{end}$" for end in self._masculine) or "(?!)")
        self._women = re.compile(twins.get("women", "(?!)"))
        self._shapes: dict[int, Shape] = {}
        self._words: dict[str, _Word] = {}

    def shape(self, term: int) -> Shape:
        if (shape := self._shapes.get(term)) is None:
            shape = self._shapes[term] = self._read_shape(term)
        return shape

    def choose(
        self, terms: Array, merit: Array, tier: Array, counts: Array, asked: list[str], limit: int
    ) -> list[tuple[int, int]]:
        """Return the best terms with their counts, highest tier first.

        A smaller limit gives a prefix. The arrays go with `terms`, and no merit is negative.
        The `asked` keys are those of the query, which terms may share freely.
        """
        distinct = self._without_twins(_best_first(terms, merit, tier, counts))
        free = {*asked, *map(self._in_masculine, asked)}
        kept: list[tuple[frozenset[str], int]] = []
        used: set[str] = set()  # the words of those that are kept
        openings: dict[str, int] = {}
        best: list[tuple[int, float, int, int, int]] = []  # sorted
        for lowness, demerit, term, count in islice(distinct, COMPARED):
            if 0 < limit <= len(best) and best[limit - 1][:2] <= (lowness, demerit):
                break  # penalties only lower a term, so no later one can pass these
            words, _, _, opening = self._shapes[term]
            similar = []
            if shared := (words & used) - free:
                similar = [(w, n) for w, n in kept if shared & w and len(words & w) > 1]
            is_accepted = self._glossary.is_accepted.item(term)
            if similar and not is_accepted and any(_is_same_use(words, count, *s) for s in similar):
                continue
            earlier = openings.get(opening, 0)
            penalty = VARIATION_PENALTY ** len(similar) * OPENING_PENALTY**earlier
            if opening[:1].isupper() and not is_accepted:
                penalty *= NAME_PENALTY
            insort(best, (lowness, demerit * penalty, len(kept), term, count))
            kept.append((words, count))
            used |= words
            openings[opening] = earlier + 1
        chosen = chain((each[-2:] for each in best), (each[-2:] for each in distinct))
        return list(islice(chosen, limit or None))

    def _without_twins(self, ranked: Iterable[_Ranked]) -> Iterator[_Ranked]:
        seen = set()
        for each in ranked:
            if (spelling := self.shape(each[2]).spelling) not in seen:
                seen.add(spelling)
                yield each

    def _read_shape(self, term: int) -> Shape:
        """Each word for a woman is put in the masculine, with the words that follow and agree."""
        words, content, agrees = [], [], False
        for key in filter(None, split_token(self._glossary.token[term])):
            word = self._word(key)
            if word.is_content:
                content.append(key)
            if agrees := word.is_content and (agrees or word.is_woman):
                word = self._word(key := self._in_masculine(key))
            if not word.is_neutral:
                words.append(key)
        opening = self._glossary.text[term].replace("-", " ").partition(" ")[0]
        return Shape(frozenset(words), "".join(words), tuple(content), opening)

    def _word(self, key: str) -> _Word:
        if (word := self._words.get(key)) is None:
            is_neutral = key in self._neutral or self._language.kind(key) in _NEUTRAL_KINDS
            is_content = not self._language.is_function_word(key)
            is_woman = bool(self._women.fullmatch(key))
            word = self._words[key] = _Word(is_content, is_woman, is_neutral)
        return word

    def _in_masculine(self, key: str) -> str:
        return self._feminine.sub(lambda ending: self._masculine[ending[0]], key)


def _best_first(terms: Array, merit: Array, tier: Array, counts: Array) -> Iterator[_Ranked]:
    """Yield terms by tier, then merit, sorting only the first few until more are needed."""

    def in_order(chosen: Array | slice) -> Iterator[_Ranked]:
        columns = -tier[chosen], -merit[chosen], terms[chosen], counts[chosen]
        order = np.lexsort(columns[1::-1])
        return zip(*[each.take(order).tolist() for each in columns], strict=True)

    if len(terms) <= 2 * SORTED_FIRST:
        yield from in_order(slice(None))
        return
    key = tier * (2 * merit.max() + 1) + merit
    is_first = key >= np.partition(key, -SORTED_FIRST)[-SORTED_FIRST]
    yield from in_order(is_first.nonzero()[0])
    yield from in_order(~is_first)


def _is_same_use(words: frozenset[str], hits: int, others: frozenset[str], theirs: int) -> bool:
    """Whether one term is inside the other, and choosing either gives nearly the same."""
    fewer, more = sorted([hits, theirs])
    return (words < others or words > others) and fewer >= SAME_USE * more
