import random
import re
from collections import Counter

import numpy as np

from lexema.classifier.terms.term import read_terms
from lexema.classifier.terms.written_forms import written_forms
from lexema.corpus.documents import Document
from lexema.corpus.segments.corpus import DEAD, Corpus, rank_passages
from lexema.corpus.segments.segment import build_segment

PATTERNS = {
    "crime militar": r"[Cc]rimes?[ -]militar(?:es)?",
    "pena de morte": r"penas?[ -]de[ -]morte",
    "pena capital": "never",
}


def test_written_forms_are_those_of_a_plain_search(pt):
    rng = random.Random(0)
    stock = ["crime", "Crimes", "militar", "militares", "pena de", "penas-de", "morte"]

    def prose():
        return "".join(each + rng.choice("   -") for each in rng.choices(stock, k=90))

    documents = [Document(str(number), prose()) for number in range(6)]
    segments = [build_segment(documents[start : start + 2], pt) for start in (0, 2, 4)]
    corpus = Corpus(pt, segments, rank_passages(segments, np.array([0, DEAD, 1, 2, DEAD, 3])))
    live = "\n".join(documents[number].text for number in (0, 2, 3, 5))
    expected = [Counter(re.findall(pattern, live)) for pattern in PATTERNS.values()]
    assert len(expected[0]) > 4
    assert written_forms(corpus, read_terms(PATTERNS, pt)) == expected
