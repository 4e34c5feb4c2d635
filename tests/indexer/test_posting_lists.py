import random
from collections import Counter

import numpy as np
import pytest

from lexema.indexer.postings import PostingList, in_all

SIZE = 2000


def drawn(chance, count):
    """Weights, and the same as a plain dictionary."""
    pairs = [(chance.randrange(SIZE), chance.choice([0.25, 1, 2])) for _ in range(count)]
    plain = Counter()
    for passage, weight in pairs:
        plain[passage] += weight
    passages, weight = np.array(pairs).reshape(-1, 2).T
    return PostingList.summed(passages.astype(int), weight.astype(np.float32), SIZE), plain


@pytest.mark.parametrize("count", [0, 1, 30, 3000])
def test_weights_equal_a_plain_dictionary(count):
    chance = random.Random(count)
    (weights, plain), (others, plain_others) = drawn(chance, count), drawn(chance, 900)
    everywhere = range(SIZE)
    assert len(weights) == len(plain)
    assert weights.mask().tolist() == [passage in plain for passage in everywhere]
    for passages in everywhere, [0, *sorted(plain)[:2], SIZE - 1]:
        assert weights.at(np.array(passages)).tolist() == [plain[each] for each in passages]
    both = weights.plus(others, 0.5).by_passage().tolist()
    assert both == [plain[each] + plain_others[each] / 2 for each in everywhere]
    assert in_all([others, weights]).tolist() == sorted(plain.keys() & plain_others.keys())
