"""Lifts partial matches that share the words and terms of the best ones."""

from collections import defaultdict
from heapq import nsmallest
from math import sqrt

import numpy as np

from lexema.corpus.segments.segment import Zone
from lexema.corpus.support.arrays import Array, run_bounds
from lexema.indexer.schema import TERMS, TEXT
from lexema.search.state.bm25 import top
from lexema.search.state.searchable import Searchable

BEST_HITS = 10
WORDS = 20
WEIGHT = 0.2  # of the best score that the query itself gives

Token = tuple[str, str]
"""A field, and a token of it."""


def feedback_scores(state: Searchable, hits: Array, scores: Array) -> Array:
    """By hit: its BM25 score for what is commonest and rarest in the best hits."""
    bm25, best = state.bm25, top(scores, state.corpus.rank, hits, BEST_HITS)
    trust = (scores[best] / max(scores.max(), 1e-9)) ** 4
    uses: defaultdict[Token, float] = defaultdict(float)
    for passage, weight in zip(hits[best].tolist(), trust.tolist(), strict=True):
        held = _held(state, passage)
        share = weight / sqrt(len(held) + 1)
        for each in held:
            uses[each] += share

    shared = [each for _, each in nsmallest(3 * WORDS, [(-n, each) for each, n in uses.items()])]
    index = {TEXT: state.word_index, TERMS: state.term_index}
    weights = {(field, token): index[field].read(field, [token]) for field, token in shared}
    shared.sort(key=lambda each: -uses[each] * bm25.idf(weights[each]))
    lift = np.zeros(len(state.corpus.rank))
    for each in shared[:WORDS]:
        lift[weights[each].passages] += uses[each] * bm25.own_scores(weights[each])
    lift = lift.take(hits)
    scaled: Array = lift * WEIGHT * scores.max() / max(lift.max(), 1e-9)
    return scaled


def _held(state: Searchable, passage: int) -> list[Token]:
    """Its terms, and its content words outside the borrowed title."""
    (segment, own), is_minor = state.corpus.find(passage), state.corpus.language.is_function_word
    tokens = slice(*segment.tokens.bounds[own : own + 2])
    words = np.sort(segment.tokens.word[tokens][segment.zone[tokens] != int(Zone.BORROWED)])
    keys = segment.tokens.words.take(words[run_bounds(words)[:-1]])
    terms = state.vectors.term[slice(*state.vectors.bounds[passage : passage + 2])]
    return [
        *((TEXT, key) for key in keys if not is_minor(key)),
        *((TERMS, token) for token in state.glossary.token.take(terms)),
    ]
