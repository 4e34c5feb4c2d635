"""Phrases that differ only in their articles are one concept: pena privativa de/da liberdade."""

import numpy as np

from lexema.corpus.arrays import Array, best_in_runs, group_ids, group_rows
from lexema.corpus.language import Kind
from lexema.extractor.candidates import Candidates

_NOTHING, _OF = 0, 1


def main_variants(candidates: Candidates, rows: Array, logits: Array) -> Array:
    """For each of `rows`, the index in `rows` of its variant that is used most."""
    order, bounds = group_rows(_skeletons(candidates.word[rows], candidates.role[rows]).T)
    merit = 2 * np.log(candidates.frequency[rows]) + logits
    best = order[best_in_runs(merit[order], bounds)]  # by skeleton
    main: Array = best[group_ids(order, bounds)]
    return main


def _skeletons(word: Array, role: Array) -> Array:
    """By [phrase, slot]: its words without articles, and with one id for every word for "of"."""
    is_dropped = (role == Kind.ARTICLE) | (role < 0)  # or past the phrase's end
    ids = np.select([is_dropped, role == Kind.OF], [_NOTHING, _OF], word + _OF)
    kept_first = np.argsort(is_dropped, axis=1, kind="stable")
    return np.take_along_axis(ids, kept_first, axis=1)
