import random
import re
from collections import Counter

import numpy as np

from lexema.classifier.forms import written_forms
from lexema.classifier.terms import read_terms
from lexema.corpus.documents import Document
from lexema.corpus.library import DEAD, Library, rank_passages
from lexema.corpus.segment import build_segment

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
    library = Library(pt, segments, rank_passages(segments, np.array([0, DEAD, 1, 2, DEAD, 3])))
    live = "\n".join(documents[number].text for number in (0, 2, 3, 5))
    expected = [Counter(re.findall(pattern, live)) for pattern in PATTERNS.values()]
    assert len(expected[0]) > 4
    assert written_forms(library, read_terms(PATTERNS, pt)) == expected
