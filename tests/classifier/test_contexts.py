import random
from collections import Counter, defaultdict

import numpy as np
import pytest

from lexema.classifier.features.contexts import Observations, pool_contexts


def test_pooled_contexts_equal_plain_shares():
    rng, lemmas = random.Random(0), ["aplicar", "julgar", "lei", "unused", "valor"]
    rows = [
        (rng.choice([1, 2, 4]), rng.randrange(4), rng.choice([0, 1, 2, 4]), rng.randint(1, 9))
        for _ in range(60)
    ]
    sums = defaultdict(Counter)
    for word, relation, lemma, plausibility in rows:
        sums[word][relation, lemmas[lemma]] += plausibility
    contexts = pool_contexts(Observations(*np.array(rows).T), lemmas, words=6)
    assert "unused" not in contexts.lemmas
    for word in range(6):
        found = {
            (relation, lemma): share for relation, lemma, share in contexts.commonest(word, 99)
        }
        assert found == pytest.approx({k: n / sums[word].total() for k, n in sums[word].items()})
