"""Phrases that differ only in their articles are one concept: pena privativa de/da liberdade."""

import numpy as np

from lexema.corpus.arrays import Array, best_in_runs, group_ids, group_rows
from lexema.corpus.language import Kind
from lexema.extractor.candidates import Candidates

_OF = 1  # any id would do: a content word is told from it by the offset below


def main_variants(candidates: Candidates, rows: Array, logits: Array) -> Array:
    """For each of `rows`, the index in `rows` of its variant that is used most."""
    word, role = candidates.word[rows], candidates.role[rows]
    is_dropped = (role == Kind.ARTICLE) | (role < 0)
    skeleton = np.where(is_dropped, 0, np.where(role == Kind.OF, _OF, word + _OF))
    skeleton = np.take_along_axis(skeleton, np.argsort(is_dropped, axis=1, kind="stable"), axis=1)
    order, bounds = group_rows(skeleton.T)
    merit = 2 * np.log(candidates.frequency[rows]) + logits
    main: Array = order[best_in_runs(merit[order], bounds)][group_ids(order, bounds)]
    return main
