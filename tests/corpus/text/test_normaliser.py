import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

CASE_AND_ACCENTS = "AÇÃO/acao alguém/alguem sôbre/sobre idéia/ideia seqüestro/sequestro PAÍS/país"
PLURALS = """
lei/leis ação/ações penal/penais bem/bens juiz/juízes mês/meses cidadão/cidadãos réu/réus
civil/civis imóvel/imóveis útil/úteis papel/papéis júri/júris tabelião/tabeliães item/itens
poder/poderes interesse/interesses hífen/hifens país/países hipótese/hipóteses árvore/árvores
pai/pais mãe/mães cônsul/cônsules militar/militares"""
SPELLINGS = """
acção/ação acções/ação directa/direta facto/fato excepção/exceção adopção/adoção secção/seção
assumpção/assunção registo/registro quota/cota commercio/comércio pharmacia/farmácia
indemnização/indenização amnistia/anistia damno/dano"""
DIFFERENT = """
pacto/pato apto/ato militar/militante país/pais Pará/para mandado/mandato mandado/mandar
seção/sessão mais/mal férias/feria custas/custa caro/carro é/e secretária/secretaria"""


@pytest.mark.parametrize("pair", f"{CASE_AND_ACCENTS} {PLURALS} {SPELLINGS}".split())
def test_forms_of_one_word_share_a_key(pt, pair):
    one, other = map(pt.normaliser.key, pair.split("/"))
    assert one == other


@pytest.mark.parametrize("pair", DIFFERENT.split())
def test_different_words_stay_apart(pt, pair):
    one, other = map(pt.normaliser.key, pair.split("/"))
    assert one != other


@given(st.text("aáãcçeéiíoõpstmnl", min_size=1, max_size=10) | st.sampled_from(["país", "é"]))
def test_case_composition_and_soft_hyphens_never_matter(pt, word):
    forms = word, word.upper(), unicodedata.normalize("NFD", word), "\u00ad".join(word)
    assert len(set(map(pt.normaliser.key, forms))) == 1
