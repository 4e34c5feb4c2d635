from pathlib import Path

import pytest
from whoosh.fields import TEXT

import lexema
from lexema.indexer import TermFilter

FILES = sorted((Path(__file__).parents[3] / "sample_corpus" / "leis").glob("codigo*.txt"))
TEXTS = [file.read_text("utf-8") for file in FILES]


@pytest.fixture(scope="module")
def terms():
    return lexema.learn_terms(TEXTS)


def test_the_validated_terms_are_learnt_in_their_natural_form(terms):
    candidates = lexema.extract(TEXTS)
    assert terms == [each for each in candidates if each.status == "predicted"]
    assert "prisão preventiva" in [each.term for each in terms]
    assert TermFilter(candidates) == TermFilter(terms) != TermFilter(terms[1:])


def test_an_index_gives_the_terms_of_its_live_documents(make_index, terms):
    index = make_index(TEXT(stored=True), TEXTS[:2], [None, "o dano moral; " * 9, *TEXTS[2:]])
    index.delete_by_term("id", "3")
    assert lexema.learn_terms(index, "text") == terms


def test_texts_in_another_language_give_a_warning():
    text = "The court shall hear the parties, and it may order that they pay for all of the costs. "
    with pytest.warns(UserWarning, match="lang=en"):
        lexema.learn_terms([text * 30] * 3)


@pytest.mark.parametrize(
    ("names", "message"),
    [((), "an index and its fields"), (["body"], "only id, text"), (["text"], "not stored")],
)
def test_mistakes_are_named(make_index, names, message):
    with pytest.raises(lexema.UsageError, match=message):
        lexema.learn_terms(make_index(TEXT()), *names)
