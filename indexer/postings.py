"""Inverts a field in bulk: occurrences in passage order → postings in token order."""

from dataclasses import dataclass

import numpy as np

from lexema.corpus.arrays import Array, pair_keys, reduce_runs, run_bounds, stable_sort
from lexema.corpus.tables import Strings


@dataclass(frozen=True)
class Postings:
    tokens: Strings  # sorted; each has at least one posting
    bounds: Array  # by token: its first posting
    passage: Array  # by posting
    weight: Array  # by posting
    position_bounds: Array  # by posting: its first position
    position: Array | None


def invert(
    names: Strings,
    token: Array,
    passage: Array,
    weight: Array | None = None,
    position: Array | None = None,
) -> Postings:
    """Each occurrence has a `token`, which indexes the sorted `names`, and a `passage`.

    A posting's weight is the sum of its occurrences' weights, or 1 if they have none.
    """
    token, order = stable_sort(token)
    passage = passage[order]
    occurrences = run_bounds(pair_keys(token, passage))
    firsts = occurrences[:-1]
    token = token[firsts]
    bounds = run_bounds(token)
    return Postings(
        names.take(token[bounds[:-1]]),
        bounds,
        passage[firsts],
        np.ones(len(firsts), np.float32)
        if weight is None
        else reduce_runs(np.add, weight[order], occurrences, np.float32),
        occurrences,
        None if position is None else position[order],
    )
