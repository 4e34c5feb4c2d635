"""Scores every passage by a query's words and their near words, where some words are enough."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexema.corpus.support.arrays import Array
from lexema.indexer.schema import TERMS
from lexema.search.budget import Cost
from lexema.search.matching.matcher import Matcher
from lexema.search.query.nodes import Near, Phrase
from lexema.search.ranking.query_reading import asking_keys, scored_clauses, terms_in
from lexema.search.ranking.weights import LONG_PARTS, LOOSE_PARTS
from lexema.search.ranking.word_scores import WordScores, scores_of, word_scorer
from lexema.search.rewrite.rewriter import RewrittenQuery
from lexema.search.state.bm25 import BM25
from lexema.search.state.near_words import WeightedKeys, near_phrases, near_words
from lexema.search.state.spelling import Speller

ASKING_WEIGHT = 0.2  # of a word that only frames the question
NAME_WEIGHT = 0.5  # of a word that a long text writes only with a capital: mostly a party's name
REPEAT_POWER = 0.8  # of how often a query repeats a word
RELATIVE_WEIGHT = 0.5  # of another word with the same stem, for a word that has no near words
MOST_WIDENED = 48  # of a query's words, the rarest get near words
MOST_NEAR = 16  # for one word

Clause = Phrase | Near


class LooseWord(NamedTuple):
    """A word or phrase of the query."""

    keys: tuple[str, ...]  # its readings, if it is one plain word
    near: WeightedKeys
    importance: float  # what its scores are multiplied by
    scores: WordScores

    @property
    def weight(self) -> float:
        return self.importance * self.scores.idf

    @property
    def weighted_keys(self) -> WeightedKeys:
        shares = *((key, 1.0) for key in self.keys), *self.near
        return tuple((key, share * self.weight) for key, share in shares)


class LooseWords:
    """A query's words, the most telling first, and in `parts` what they give each passage."""

    def __init__(self, matcher: Matcher, query: RewrittenQuery) -> None:
        self._matcher, self._state, self._query = matcher, matcher.state, query
        self.weights = LONG_PARTS if query.parsed.is_long else LOOSE_PARTS
        self._asking = asking_keys(matcher.corpus.language)
        found = (each for each in self._read_words() if len(each.scores.passages))
        self.words = sorted(found, key=lambda each: -each.weight)
        names = "words", "near_words", "terms", "heading_words"
        self.parts = {name: np.zeros(len(matcher.corpus.rank), np.float32) for name in names}
        headed, with_term = [], []
        for word in self.words:
            _idf, passages, typed, gain = word.scores
            np.add.at(self.parts["words"], passages, word.importance * typed)
            if word.near:
                np.add.at(self.parts["near_words"], passages, word.importance * gain)
            for key in word.keys[:1]:
                passages, strength = self._state.standing.headings.of(key)
                np.add.at(self.parts["heading_words"], passages, word.weight * np.sqrt(strength))
                headed.append(passages)
        for token in dict.fromkeys(terms_in(query.runs, self._state.glossary)):
            term = scores_of(self._state.of_text(BM25), matcher.read(TERMS, [token]))
            np.add.at(self.parts["terms"], term.passages, term.typed)
            with_term.append(term.passages)
        self.total: Array = self.weights["words"] * self.parts["words"]
        self.total += self.weights["near_words"] * self.parts["near_words"]
        for name, lists in ("terms", with_term), ("heading_words", headed):  # few have these
            if lists:
                passages = np.concatenate(lists, dtype=np.intp)
                self.total[passages] += self.weights[name] * self.parts[name].take(passages)

    def add_meaning(self, closeness: Array, is_on_topic: bool) -> None:
        """Add what embeddings say of each passage, on the scale of the best score of the words.

        Some passage is always the closest. So if no word is found, the query must be on topic.
        """
        best = self.total.max(initial=0, where=self._state.corpus.is_current)
        self.parts["meaning"] = closeness * (best or is_on_topic)
        self.total = self.total + self.weights["meaning"] * self.parts["meaning"]

    def _read_words(self) -> Iterator[LooseWord]:
        matcher, state = self._matcher, self._state
        clauses = {_plain_keys(each) or each: each for each in scored_clauses(self._query.node)}
        importance, near_of = self._importance(), self._near_words(list(clauses.values()))
        for clause in clauses.values():
            keys = _plain_keys(clause)
            if near := near_of.get(keys, ()):
                matcher.budget.spend(Cost.STEP * len(near) + 4 * len(matcher.corpus.rank))
                scores = state.of_text(word_scorer)(keys, near)
            else:
                scores = scores_of(state.of_text(BM25), matcher.postings(clause))
            matcher.budget.spend(Cost.STEP + 3 * Cost.POSTING * len(scores.passages))
            yield LooseWord(keys, near, importance.get(keys[0], 1) if keys else 1, scores)

    def _importance(self) -> dict[str, float]:
        """Return by key how likely a word is to be about the subject, however rare it is."""
        typed = [each for run in self._query.runs for each in run]
        repeats = Counter(each.word.key for each in typed)
        importance = {key: count**REPEAT_POWER for key, count in repeats.items()}
        if self._query.parsed.is_long:
            for key in repeats.keys() - {e.word.key for e in typed if not e.text.istitle()}:
                importance[key] = NAME_WEIGHT
        return importance | dict.fromkeys(self._asking & repeats.keys(), ASKING_WEIGHT)

    def _near_words(self, clauses: list[Clause]) -> dict[tuple[str, ...], WeightedKeys]:
        """Return the near words of the rarest words. Those of an expression go to its rarest."""
        plain = [each for each in clauses if _plain_keys(each)]
        plain.sort(key=lambda each: len(self._matcher.postings(each)))
        words = [keys for keys in map(_plain_keys, plain) if keys[0] not in self._asking]
        offered = {keys: list(self._near_one(keys[0])) for keys in words[:MOST_WIDENED]}
        for run in self._query.runs:
            typed = [each.word.key for each in run]
            for start, stop, near in near_phrases(self._state, typed):
                if keys := next((each for each in offered if each[0] in typed[start:stop]), None):
                    offered[keys] += near
        taken = {key for keys in words for key in keys}
        return {keys: _best_first(near, taken) for keys, near in offered.items()}

    def _near_one(self, key: str) -> WeightedKeys:
        if near := near_words(self._state, key):
            return near
        relatives = self._state.of_text(Speller).relatives(key)
        return tuple((each, RELATIVE_WEIGHT) for each in relatives)


def words_by_key(words: list[WeightedKeys]) -> dict[str, tuple[int, float]]:
    """Return by key the index of the word that it best stands for, and what it weighs as that."""
    offered = sorted((weight, key, n) for n, keys in enumerate(words) for key, weight in keys)
    return {key: (n, weight) for weight, key, n in offered}


def _plain_keys(clause: Clause) -> tuple[str, ...]:
    is_plain = isinstance(clause, Phrase) and clause.is_bare and clause.is_in_index
    return clause.slots[0].keys if isinstance(clause, Phrase) and is_plain else ()


def _best_first(near: list[tuple[str, float]], taken: set[str]) -> WeightedKeys:
    best: dict[str, float] = {}
    for key, weight in sorted(near, key=lambda each: -each[1]):
        if key not in taken:
            best.setdefault(key, weight)
    return tuple(best.items())[:MOST_NEAR]
