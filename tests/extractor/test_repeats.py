from collections import Counter
from itertools import pairwise
from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexema.extractor import repeats


def clause_counts(ids, weights):
    starts = [0, *(n for n, each in enumerate(ids) if n and not each), len(ids)]
    counts = Counter()
    for start, end in pairwise(starts):
        counts[tuple(ids[start:end])] += weights[start]
    return counts


@given(st.lists(st.integers(0, 2), min_size=1, max_size=80), st.integers(1, 99), st.booleans())
def test_weighted_clauses_stand_for_the_whole_stream(ids, stretch, forgets):
    with patch.multiple(repeats, STRETCH=stretch, MOST_REMEMBERED=2 if forgets else 99):
        clauses = repeats.distinct_clauses(np.array(ids, np.int32))
    whole = clause_counts(ids, [1] * len(ids))
    assert clause_counts(clauses.ids.tolist(), clauses.weights().tolist()) == whole
    assert forgets or len(clauses.repeats) == len(whole)
    moved = clauses.to_distinct(np.arange(len(ids)))
    assert clauses.ids[moved].tolist() == ids
    assert np.array_equal(clauses.to_distinct(clauses.to_whole(moved)), moved)
