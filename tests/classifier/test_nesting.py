import random

import numpy as np

from lexema.classifier.scoring.base_ranking import extends_any
from lexema.extractor.from_texts import analyse_texts


def test_extensions_are_those_of_a_plain_search(pt):
    rng = random.Random(0)
    text = " ".join(rng.choices(["crime", "militar", "pena", "de", "guerra", "."], k=400))
    _, candidates = analyse_texts(text, pt)
    rows = np.arange(candidates.phrases)
    keys = list(map(tuple, candidates.keys(rows)))
    terms = np.array(rng.sample(rows.tolist(), 25))
    chosen = {keys[term] for term in terms}
    expected = [
        any(each[:n] in chosen or each[-n:] in chosen for n in range(1, len(each))) for each in keys
    ]
    assert 0 < sum(expected) < len(expected)
    assert extends_any(candidates, rows, terms).tolist() == expected
