import numpy as np
import pytest

from lexema.corpus.documents import Document
from lexema.corpus.segments.corpus import Corpus, rank_passages
from lexema.corpus.segments.segment import build_segment
from lexema.corpus.text.language import load_language

LAW = "LEI Nº 5, DE 3 DE MAIO DE 1990\nCAPÍTULO I\nDO PRAZO\nArt. 1º Um.\nARTICOLO 2 Dois."
BATCHES = [
    [Document("a", LAW, source="leis")],
    [
        Document("b", "TÍTULO I\nDA PENA\nArt. 1º Três.", "Art. 1º", {"act": "CP"}),
        Document("c", "Art. 2º Quatro.", "Art. 2º", {"act": "CP"}, revocations=(("", "Lei 9"),)),
    ],
]


@pytest.fixture(scope="module")
def corpus():
    segments = [build_segment(documents, load_language()) for documents in BATCHES]
    return Corpus(load_language(), segments, rank_passages(segments, np.arange(3)))


def test_an_article_of_a_whole_act(corpus):
    view = corpus.passage(2)
    assert (view.id, view.document_id, view.document_size) == ("a#art-2", "a", 3)
    assert (view.source, view.date, view.revoked, view.note) == ("leis", "1990-05-03", False, None)
    assert view.citation == "Lei nº 5, de 3 de maio de 1990, articolo 2"
    assert view.path == ("CAPÍTULO I - DO PRAZO",)


def test_a_record_in_a_later_segment(corpus):
    view = corpus.passage(4)
    assert (view.id, view.act_id, view.fields, view.date) == ("c", "CP", {"act": "CP"}, None)
    assert (view.revoked, view.note, view.path) == (True, "Lei 9", ("TÍTULO I - DA PENA",))
    assert view.titled_text[view.segment.tokens.start[view.token_span][-1] :] == "Quatro."
