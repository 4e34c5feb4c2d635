"""Scores hits, so that a concept beats its scattered words and an act those that cite it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from lexema.classifier.terms.term import join_token
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.normaliser import spelling
from lexema.extractor.shapes import WINDOW
from lexema.indexer.postings import PostingList
from lexema.indexer.schema import FORM, TERMS, TEXT
from lexema.search.budget import Cost
from lexema.search.matching.matcher import Matcher
from lexema.search.query.nodes import Citation, Near, Node, Phrase, wanted
from lexema.search.query.query_words import QueryWord, phrase_of
from lexema.search.ranking.feedback import feedback_scores
from lexema.search.ranking.proximity import proximity_scores, word_pairs
from lexema.search.state.bm25 import top
from lexema.search.state.searchable import Searchable

# By whether matches are partial. Among passages that have all the words, the concept decides.
TERM_WEIGHT = {False: 0.5, True: 0.2}
PAIR_WEIGHT = {False: 1.5, True: 0.3}  # two of the query's words together, in its order
WHOLE_WEIGHT = 0.8  # a short query as a phrase, in partial matches, where pairs count for little
OTHER_FORM_WEIGHT = 0.9  # an inflection or spelling other than the one typed
RELATIVE_WEIGHT = 0.5  # another word with the same stem, in partial matches
REPEAT_POWER = 0.5  # of how often a long query repeats a word
RESCORED = 200  # how many of the best hits have their proximity looked at


@dataclass(frozen=True)
class Ranker:
    state: Searchable
    matcher: Matcher
    hits: Array  # with all their parts, which are scored one by one
    is_partial: bool

    def ranked(
        self, node: Node, runs: Sequence[Sequence[QueryWord]], refinements: Iterable[PostingList]
    ) -> tuple[Array, Array]:
        """Each hit, as its best part if it is cut, and its score.

        `runs` are the query's words as they were typed side by side.
        """
        scores = self._text_scores(node, runs)
        refined = sum(map(self._bm25, refinements), np.zeros(1))
        best = self.state.corpus.parts.best(self.hits, scores + refined)
        return self.hits.take(best), (self._cited_first(scores, node) + refined).take(best)

    def _text_scores(self, node: Node, runs: Sequence[Sequence[QueryWord]]) -> Array:
        state, parts = self.state, list(dict.fromkeys(wanted(node)))
        scores = np.zeros(len(self.hits))
        if not len(self.hits):
            return scores
        repeats = Counter(each.slot for run in runs for each in run)
        for part in parts:
            uses = repeats[part.slots[0]] if isinstance(part, Phrase) else 1
            scores += max(uses, 1) ** REPEAT_POWER * self._part_scores(part, len(parts) == 1)
        has_match = scores > 0  # a part that has none earns nothing, so it is not the one shown
        for token in dict.fromkeys(self._terms_in(runs)):
            scores += TERM_WEIGHT[self.is_partial] * self._bm25(self.matcher.read(TERMS, [token]))
        if any(len(run) > 1 for run in runs):
            scores += self._concept_scores(scores, runs)
        if self.is_partial and len(parts) > 1:
            scores += feedback_scores(state, self.hits, scores)
        scores *= has_match
        return scores

    def _bm25(self, weights: PostingList) -> Array:
        """By hit."""
        self.matcher.budget.spend(Cost.STEP + Cost.POSTING * len(self.hits))
        return self.state.bm25.scores(weights, self.hits)

    def _concept_scores(self, scores: Array, runs: Sequence[Sequence[QueryWord]]) -> Array:
        """What the words earn by standing together. Only the best hits are looked into."""
        state, hits, earned = self.state, self.hits, np.zeros(len(scores))
        is_concept = len(runs) == 1 and 1 < len(runs[0]) <= WINDOW
        whole = phrase_of(runs[0]) if is_concept else None
        if whole and self.is_partial:
            earned += WHOLE_WEIGHT * self._bm25(self.matcher.weights(whole))
        if scores.any() and (pairs := word_pairs(runs, state.corpus.language)):
            best, weight = self._rescored(scores, whole), PAIR_WEIGHT[self.is_partial]
            earned[best] += proximity_scores(self.matcher, state.bm25, hits[best], pairs, weight)
        return earned

    def _rescored(self, scores: Array, whole: Phrase | None) -> Array:
        """The indices of the best hits, in order. Those with the `whole` phrase come first."""
        if len(self.hits) <= RESCORED:
            return np.flatnonzero(scores)
        if whole:
            has_whole = np.zeros(len(self.state.corpus.rank), bool)
            has_whole[self.matcher.find_in_best(whole, self.hits, scores, RESCORED).passage] = True
            scores = scores + scores.max() * has_whole.take(self.hits)
        return np.sort(top(scores, self.state.corpus.rank, self.hits, RESCORED))

    def _part_scores(self, part: Phrase | Near | Citation, is_alone: bool) -> Array:
        read, hits = self.matcher.read, self.hits
        if isinstance(part, Citation):
            return reduce(np.add, (self._part_scores(each, False) for each in wanted(part.mention)))
        weights = self.matcher.weights(part)
        slot = part.slots[0] if isinstance(part, Phrase) and len(part.slots) == 1 else None
        if not slot or not slot.keys or slot.is_exact:
            return self._bm25(weights)
        if self.is_partial:
            relatives = self.state.vocabulary.relatives(slot.keys[0])
            weights = weights.plus(read(TEXT, relatives), RELATIVE_WEIGHT)
        is_as_typed = read(FORM, [spelling(slot.form)]).mask().take(hits)
        if len(slot.keys) > 1:
            is_as_typed &= read(TEXT, slot.keys[:1]).mask().take(hits)
        return _typed_form_first(self._bm25(weights), is_as_typed, is_alone)

    def _terms_in(self, runs: Sequence[Sequence[QueryWord]]) -> Iterator[str]:
        """The validated terms that the query spells out."""
        glossary = self.state.glossary
        for keys in ([each.word.key for each in run] for run in runs):
            for start in range(len(keys) - 1):
                if glossary.token.starting(join_token(keys[start : start + 2])):
                    ends = range(start + 2, min(start + WINDOW, len(keys)) + 1)
                    tokens = (join_token(keys[start:end]) for end in ends)
                    yield from (token for token in tokens if glossary.token.find(token) is not None)

    def _cited_first(self, scores: Array, node: Node) -> Array:
        citations = [
            part.cited for part in wanted(node) if isinstance(part, Citation) and part.cited
        ]
        if not citations or not len(scores):
            return scores
        self.matcher.budget.spend(Cost.PICK, len(citations) * len(self.hits))
        is_cited = np.array([self.matcher.matches(each)[self.hits] for each in citations])
        step = scores.max() + 1
        # What a query only cites comes in its own order: the main text before its annexes.
        if all(isinstance(part, Citation) for part in wanted(node)):
            scores[is_cited.all(axis=0)] = step
        cited_first: Array = scores + step * is_cited.sum(axis=0)
        return cited_first


def _typed_form_first(scores: Array, is_as_typed: Array, is_alone: bool) -> Array:
    """Lowers the scores of a word's other forms: below all the rest, if it is the whole query."""
    others = (~is_as_typed).nonzero()[0]
    lowered = scores.take(others) * OTHER_FORM_WEIGHT
    if is_alone and len(others) < len(scores) and lowered.any():
        scores[others] = np.inf
        lowered *= min(1, 0.99 * scores.min() / lowered.max())
    scores[others] = lowered
    return scores
