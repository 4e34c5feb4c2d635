"""Scores hits, so that a concept beats its scattered words and an act those that cite it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import numpy as np

from lexema.classifier.terms import join_token
from lexema.corpus.arrays import Array
from lexema.corpus.normaliser import spelling
from lexema.corpus.tokens import Join
from lexema.extractor.shapes import WINDOW
from lexema.indexer.schema import FORM, TERMS, TEXT
from lexema.indexer.words import ZONE_WEIGHT
from lexema.search.feedback import feedback_scores
from lexema.search.matcher import Matcher
from lexema.search.nodes import Citation, Near, Node, Phrase, Slot, wanted
from lexema.search.scoring import top
from lexema.search.state import Searchable
from lexema.search.typed import Typed, phrase_of

# By whether matches are partial. Among passages that have all the words, the concept decides.
TERM_WEIGHT = {False: 0.5, True: 0.2}
PAIR_WEIGHT = {False: 1.5, True: 0.3}  # two of the query's words together, in its order
NEARBY_WEIGHT, NEARBY = 0.1, 8  # or at most so many words apart
WHOLE_WEIGHT = 0.8  # a short query as a phrase, in partial matches, where pairs count for little
OTHER_FORM_WEIGHT = 0.9  # an inflection or spelling other than the one typed
RELATIVE_WEIGHT = 0.5  # another word with the same stem, in partial matches
REPEAT_POWER = 0.5  # of how often a long query repeats a word
RESCORED = 200  # how many of the best hits have their proximity looked at
MOST_PAIRS = 100
NEGATIONS = ("nao", "sem", "non", "senza", "sans", "sin", "not", "without")


@dataclass(frozen=True)
class Ranker:
    state: Searchable
    matcher: Matcher
    hits: Array
    is_partial: bool

    def scores(self, node: Node, runs: Sequence[Sequence[Typed]]) -> Array:
        """By hit. `runs` are the query's words as they were typed side by side."""
        state, parts = self.state, list(dict.fromkeys(wanted(node)))
        scores = np.zeros(len(self.hits))
        if not len(self.hits):
            return scores
        repeats = Counter(each.slot for run in runs for each in run)
        for part in parts:
            uses = repeats[part.slots[0]] if isinstance(part, Phrase) else 1
            scores += max(uses, 1) ** REPEAT_POWER * self._part_scores(part, len(parts) == 1)
        for token in dict.fromkeys(self._terms_in(runs)):
            scores += TERM_WEIGHT[self.is_partial] * state.bm25.scores(
                state.terms.weights(TERMS, [token]), self.hits
            )
        if len(parts) > 1 or any(len(run) > 1 for run in runs):
            scores += self._concept_scores(scores, runs)
        if self.is_partial and len(parts) > 1:
            scores += feedback_scores(state, self.matcher, self.hits, scores)
        return self._cited_first(scores, node)

    def best(self, scores: Array, count: int) -> Array:
        """The indices of the best hits, in passage order."""
        return np.sort(top(scores, self.state.library.rank[self.hits], count))

    def _concept_scores(self, scores: Array, runs: Sequence[Sequence[Typed]]) -> Array:
        """What the words earn by standing together. Only the best hits are looked into."""
        is_concept = len(runs) == 1 and 1 < len(runs[0]) <= WINDOW
        whole = np.zeros(len(self.state.library.rank))
        if is_concept and (self.is_partial or len(self.hits) > RESCORED):
            whole = self.matcher.weights(phrase_of(runs[0]))
        # Hits with the whole query as a phrase are among them, however many outscore them.
        best = self.best(scores + scores.max() * (whole[self.hits] > 0), RESCORED)
        earned = np.zeros(len(scores))
        earned[best] = self._proximity_scores(self.hits[best], runs)
        if self.is_partial:
            earned += WHOLE_WEIGHT * self.state.bm25.scores(whole, self.hits)
        return earned

    def _part_scores(self, part: Phrase | Near | Citation, is_alone: bool) -> Array:
        bm25, hits = self.state.bm25, self.hits
        if isinstance(part, Citation):
            return reduce(np.add, (self._part_scores(each, False) for each in wanted(part.mention)))
        weights = self.matcher.weights(part)
        slot = part.slots[0] if isinstance(part, Phrase) and len(part.slots) == 1 else Slot()
        if not slot.keys or slot.is_exact:
            return bm25.scores(weights, hits)
        if self.is_partial:
            relatives = self.state.vocabulary.relatives(slot.keys[0])
            weights = weights + RELATIVE_WEIGHT * self.state.words.weights(TEXT, relatives)
        scores = bm25.scores(weights, hits)
        is_as_typed = self.state.words.weights(FORM, [spelling(slot.form)])[hits] > 0
        if len(slot.keys) > 1:
            is_as_typed &= self.state.words.weights(TEXT, slot.keys[:1])[hits] > 0
        scores[~is_as_typed] *= OTHER_FORM_WEIGHT
        if is_alone and is_as_typed.any() and scores[~is_as_typed].any():
            scores[~is_as_typed] *= min(
                1, 0.99 * scores[is_as_typed].min() / scores[~is_as_typed].max()
            )
        return scores

    def _terms_in(self, runs: Sequence[Sequence[Typed]]) -> Iterator[str]:
        """The validated terms that the query spells out."""
        glossary = self.state.glossary
        for keys in ([each.word.key for each in run] for run in runs):
            for start in range(len(keys) - 1):
                if glossary.token.starting(join_token(keys[start : start + 2])):
                    tokens = (
                        join_token(keys[start : start + size]) for size in range(2, WINDOW + 1)
                    )
                    yield from (token for token in tokens if glossary.token.find(token) is not None)

    def _pairs(self, runs: Sequence[Sequence[Typed]]) -> Iterator[tuple[Slot, Slot, int]]:
        """Each content word with the next, and how far on that is. `sem` and `não` count too."""
        language = self.state.library.language
        for run in runs:
            places = [
                place
                for place, each in enumerate(run)
                if not language.is_function_word(each.word.key) or each.word.key in NEGATIONS
            ]
            yield from ((run[a].slot, run[b].slot, b - a) for a, b in pairwise(places))

    def _proximity_scores(self, passages: Array, runs: Sequence[Sequence[Typed]]) -> Array:
        bm25, excerpt = self.state.bm25, self.matcher.excerpt(passages)
        sentence = np.cumsum(excerpt.join >= int(Join.BREAK))
        scores = np.zeros(len(passages))
        pairs = list(dict.fromkeys(self._pairs(runs)))[:MOST_PAIRS]
        places = {s: np.flatnonzero(excerpt.fills(s)) for s in {s for p in pairs for s in p[:2]}}
        for left, right, apart in pairs:
            at, others = places[left], places[right]
            if not len(at) or not len(others):
                continue
            after = others.take(others.searchsorted(at, "right"), mode="clip")
            before = others.take(others.searchsorted(at) - 1, mode="clip")
            gaps = [
                np.where((sentence[each] == sentence[at]) & (gap > 0), gap, np.inf)
                for each, gap in ((after, after - at), (before, at - before))
            ]
            # As typed is best; one more or less link word is nearly as good.
            together = (gaps[0] == apart) + 0.5 * ((gaps[0] != apart) & (gaps[0] <= apart + 1))
            rarity = np.mean(
                [bm25.rarity(self.matcher.slot_weights(slot)) for slot in (left, right)]
            )
            for weight, found in (
                (PAIR_WEIGHT[self.is_partial], together),
                (NEARBY_WEIGHT, np.minimum(*gaps) <= NEARBY),
            ):
                counts = np.bincount(
                    excerpt.owner(at), found * ZONE_WEIGHT[excerpt.zone[at]], len(passages)
                )
                scores += weight * rarity * bm25.saturated(counts, passages)
        return scores

    def _cited_first(self, scores: Array, node: Node) -> Array:
        citations = [
            part.cited for part in wanted(node) if isinstance(part, Citation) and part.cited
        ]
        if not citations:
            return scores
        is_cited = np.array([self.matcher.matches(each)[self.hits] for each in citations])
        step = scores.max() + 1
        # What a query only cites comes in its own order: the main text before its annexes.
        if all(isinstance(part, Citation) for part in wanted(node)):
            scores[is_cited.all(axis=0)] = step
        cited_first: Array = scores + step * is_cited.sum(axis=0)
        return cited_first
