"""Scores passages by how closely the query's words stand together in them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.language import Language
from lexema.indexer.words import ZONE_WEIGHT
from lexema.search.matcher import Matcher
from lexema.search.nodes import Slot
from lexema.search.scoring import BM25
from lexema.search.typed import Typed

NEARBY_WEIGHT, NEARBY = 0.1, 8  # for two words at most so many words apart, in any order
MOST_PAIRS = 100
NEGATIONS = ("nao", "sem", "non", "senza", "sans", "sin", "not", "without")
FAR = 1 << 20  # further than any two words of a query are apart
_BEFORE_ALL, _AFTER_ALL = np.array([-FAR]), np.array([1 << 62])


class Pair(NamedTuple):
    left: Slot
    right: Slot
    apart: int  # how many words on the right one was typed


def word_pairs(runs: Sequence[Sequence[Typed]], language: Language) -> list[Pair]:
    """Each content word with the next. `sem` and `não` count too."""

    def pairs(run: Sequence[Typed]) -> Iterator[Pair]:
        places = [
            place
            for place, each in enumerate(run)
            if not language.is_function_word(each.word.key) or each.word.key in NEGATIONS
        ]
        return (Pair(run[a].slot, run[b].slot, b - a) for a, b in pairwise(places))

    return list(dict.fromkeys(pair for run in runs for pair in pairs(run)))[:MOST_PAIRS]


def proximity_scores(
    matcher: Matcher, bm25: BM25, passages: Array, pairs: list[Pair], pair_weight: float
) -> Array:
    """For each of the sorted passages. `pair_weight` is for a pair that stands as it was typed."""
    excerpt, scores = matcher.excerpt(passages), np.zeros(len(passages))
    sentence_starts = excerpt.sentence_starts()
    slots = {slot for pair in pairs for slot in pair[:2]}
    places = {slot: excerpt.fills(slot).nonzero()[0] for slot in slots}
    # Places with the sentences moved far apart, so that no short gap crosses a sentence break.
    spread = {
        slot: own + FAR * sentence_starts.searchsorted(own, "right") for slot, own in places.items()
    }
    for left, right, apart in pairs:
        ahead, behind = _gaps(spread[left], spread[right])
        is_nearby = np.minimum(ahead, behind) <= NEARBY
        # As typed is best; one more or less link word is nearly as good.
        together = 0.5 * (ahead <= apart + 1) + 0.5 * (ahead == apart)
        token, owner = excerpt.locate(places[left])
        weight = ZONE_WEIGHT.take(matcher.tokens.take(matcher.tokens.zone, token))
        rarity = sum(bm25.rarity(matcher.slot_weights(slot)) for slot in (left, right)) / 2
        for factor, found in (pair_weight, together), (NEARBY_WEIGHT, is_nearby):
            counts = np.bincount(owner, found * weight, len(passages))
            scores += factor * rarity * bm25.saturated(counts, passages)
    return scores


def _gaps(places: Array, others: Array) -> tuple[Array, Array]:
    """By place: how far on the next of the others is, and how far back the last one."""
    others = np.concatenate([_BEFORE_ALL, others, _AFTER_ALL])
    after = others.take(others.searchsorted(places, "right"))
    before = others.take(others.searchsorted(places) - 1)
    return after - places, places - before
