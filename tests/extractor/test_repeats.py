from collections import Counter
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexema.extractor.senta import counting


def clause_counts(ids, weights):
    starts = [0, *(n for n, each in enumerate(ids) if n and not each), len(ids)]
    counts = Counter()
    for start, end in pairwise(starts):
        counts[tuple(ids[start:end])] += weights[start]
    return counts


@given(st.lists(st.integers(0, 2), min_size=1, max_size=80))
def test_weighted_clauses_stand_for_the_whole_block(ids):
    clauses, own = (
        counting.distinct_clauses(np.array(ids)),
        slice(counting.MARGIN, -counting.MARGIN),
    )
    whole = clause_counts(ids, [1] * len(ids))
    assert clause_counts(clauses.ids[own].tolist(), clauses.weight[own].tolist()) == whole
    assert len(clauses.ids[own]) == sum(map(len, whole))
    assert clauses.ids[clauses.position].tolist() == ids
    positions = clauses.position.tolist()
    assert clauses.block_position[positions].tolist() == list(map(positions.index, positions))
