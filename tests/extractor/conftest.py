import random

import numpy as np
import pytest

from lexema.corpus.documents import Document
from lexema.corpus.segments.corpus import DEAD, Corpus, rank_passages
from lexema.corpus.segments.segment import build_segment

STOCK = [
    *("crime militar", "crimes militares", "Crime Militar", "CRIME MILITAR", "pena", "penas"),
    *("Conselho Nacional", "Conselho Nacional de Trânsito", "ações penais", "ação penal", "ONU"),
    *("de", "de", "o", "sem", "e", "que", "não", "IV", "12", "13.º salário", "bens"),
    *("contra-ordenação", "auxílio-doença", "auxílio doença", "aplica-se", "pune-o"),
]
SEPARATORS = [" "] * 6 + [", ", ". ", ";\n"]


@pytest.fixture(scope="package", params=range(3))
def tangled_corpus(request, pt):
    """Passages out of their segments' order, some deleted, revoked or empty, of acts that mix."""
    rng = random.Random(request.param)

    def prose(most):
        chosen = rng.choices(STOCK, k=rng.randint(0, most))
        return "".join(each + rng.choice(SEPARATORS) for each in chosen)

    def document(number):
        text = prose(30) if number % 4 else f"Art. 1º {prose(30)}\nArt. 2º {prose(30)}"
        fields = {"act_id": rng.choice("abc"), "revoked": number % 9 == 2}
        return Document(str(number), "..." if number == 5 else text, prose(2), fields=fields)

    documents = list(map(document, range(40)))
    parts = documents[:15], documents[15:16], documents[16:]
    segments = [build_segment(part, pt) for part in parts]
    place = np.array([*rng.sample(range(30), 30), *range(30, 40)])
    place[[3, 15, 33]] = DEAD
    return Corpus(pt, segments, rank_passages(segments, place))
