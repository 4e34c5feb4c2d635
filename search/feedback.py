"""Lifts partial matches that share the words and terms of the best ones."""

from collections import Counter

import numpy as np

from lexema.corpus.arrays import Array, members
from lexema.corpus.segment import Zone
from lexema.indexer.schema import TERMS, TEXT
from lexema.search.scoring import top
from lexema.search.state import Searchable

BEST_HITS = 10
WORDS = 20
WEIGHT = 0.2  # of the best score that the query itself gives


def feedback_scores(state: Searchable, hits: Array, scores: Array) -> Array:
    """By hit: its BM25 score for what is commonest and rarest in the best hits."""
    library = state.library
    best = top(scores, library.rank, hits, BEST_HITS)
    trust = (scores[best] / max(scores.max(), 1e-9)) ** 4
    uses: Counter[tuple[str, str]] = Counter()
    for passage, weight in zip(hits[best].tolist(), trust.tolist(), strict=True):
        segment, own = library.find(passage)
        tokens = slice(*segment.tokens.bounds[own : own + 2])
        words = np.unique(segment.tokens.word[tokens][segment.zone[tokens] != Zone.BORROWED])
        keys = (segment.tokens.words[word] for word in words.tolist())
        terms = state.vectors.term[members(state.vectors.bounds, np.array([passage]))[0]]
        held = [(TEXT, key) for key in keys if not library.language.is_function_word(key)]
        held += [(TERMS, state.glossary.token[term]) for term in terms.tolist()]
        uses.update(dict.fromkeys(held, weight / np.sqrt(len(held) + 1)))

    shared = sorted(uses, key=lambda each: (-uses[each], each))[: 3 * WORDS]
    index = {TEXT: state.words, TERMS: state.terms}
    weights = {each: index[each[0]].read(each[0], [each[1]]) for each in shared}
    merit = {each: uses[each] * state.bm25.rarity(weights[each]) for each in shared}
    lift = np.zeros(len(hits))
    for each in sorted(shared, key=lambda each: -merit[each])[:WORDS]:
        lift += uses[each] * state.bm25.scores(weights[each], hits)
    scaled: Array = lift * WEIGHT * scores.max() / max(lift.max(), 1e-9)
    return scaled
