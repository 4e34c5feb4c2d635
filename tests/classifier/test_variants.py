import random
from math import log

import numpy as np

from lexema.classifier.scoring.base_ranking import main_variants
from lexema.corpus.text.language import Kind
from lexema.extractor.from_texts import analyse_texts


def test_main_variants_are_those_of_a_plain_grouping(pt):
    rng = random.Random(0)
    words = ["crime", "pena", "guerra", "de", "da", "o", "sem", "."]
    _, candidates = analyse_texts(" ".join(rng.choices(words, k=300)), pt)
    rows = np.arange(candidates.phrases)[::-1]
    logits = np.array([rng.random() for _ in rows])
    skeletons = [
        ["of" if pt.kind(key) == Kind.OF else key for key in keys if pt.kind(key) != Kind.ARTICLE]
        for keys in candidates.keys(rows)
    ]

    def merit(index):
        return 2 * log(candidates.frequency[rows[index]]) + logits[index]

    expected = [
        max((index for index, other in enumerate(skeletons) if other == own), key=merit)
        for own in skeletons
    ]
    assert len(set(expected)) < len(rows)
    assert main_variants(candidates, rows, logits).tolist() == expected
