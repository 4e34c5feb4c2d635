"""Scores the passages that have a word or its near words, whatever the rest of the query is."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from lexema.corpus.support.arrays import Array
from lexema.indexer.bulk.index_reader import IndexReader
from lexema.indexer.postings import PostingList, mask_of
from lexema.indexer.schema import TEXT
from lexema.search.state.bm25 import BM25
from lexema.search.state.near_words import WeightedKeys
from lexema.search.state.searchable import Searchable

CACHED_WORDS = 256
SAME_WORD = 0.85  # near words of this weight or more count towards how common the word is
NEAR_POWER = 0.6  # of a near word's weight
FURTHER_SHARE = 0.3  # of its score that a word adds, beside a better one for the same query word


class WordScores(NamedTuple):
    """The arrays are by passage of `passages`."""

    idf: float
    passages: Array  # sorted
    typed: Array  # BM25 of the word itself
    gain: Array  # what its near words add


def word_scorer(state: Searchable) -> Callable[[tuple[str, ...], WeightedKeys], WordScores]:
    """Return what scores a word by its keys and its near words, and remembers the latest ones."""
    return lru_cache(CACHED_WORDS)(partial(_score_word, state.word_index, state.of_text(BM25)))


def scores_of(bm25: BM25, postings: PostingList) -> WordScores:
    """Score what has no near words."""
    typed = bm25.own_scores(postings).astype(np.float32)
    return WordScores(bm25.idf(postings), postings.passages, typed, np.zeros_like(typed))


def _score_word(
    index: IndexReader, bm25: BM25, keys: tuple[str, ...], near: WeightedKeys
) -> WordScores:
    """`near` is best first. A near word counts as no rarer than the word typed.

    A rare inflection of a common verb says little, so all its inflections give a word's idf.
    """
    own = index.read(TEXT, keys)
    if not near:
        return scores_of(bm25, own)
    tiers = [
        (weight, index.read(TEXT, [key for key, _weight in tier]))
        for weight, tier in groupby(((k, round(w, 1)) for k, w in near), itemgetter(1))
    ]
    idf = bm25.idf_of_any([own, *(postings for weight, postings in tiers if weight >= SAME_WORD)])
    own_scores = (idf * bm25.saturated(own.weight, own.passages)).astype(np.float32)
    best = np.zeros(bm25.size, np.float32)
    best[own.passages] = own_scores
    for weight, postings in tiers:
        scores = bm25.saturated(postings.weight, postings.passages)
        scores *= weight**NEAR_POWER * min(idf, bm25.idf(postings))
        was = best.take(postings.passages)
        best[postings.passages] = np.maximum(was, scores) + FURTHER_SHARE * np.minimum(was, scores)
    lists = own.passages, *(postings.passages for _weight, postings in tiers)
    passages = mask_of(lists, bm25.size).nonzero()[0]
    widened = best.take(passages)
    best[passages] = 0  # which is quicker than clearing another array by passage
    best[own.passages] = own_scores
    typed = best.take(passages)
    return WordScores(idf, passages, typed, widened - typed)
