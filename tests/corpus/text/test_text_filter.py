import pytest

from lexema.corpus.text.language import load_language
from lexema.corpus.text.text_filter import text_filter


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("codigo penal", "CÓDIGO PENAL"),
        ("  Código   penal ", "leis/codigo_penal.txt"),
        ("codigo penal", "Código de Processo Penal"),
        ("acções penais", "ação penal"),
        ("acao penal", "Acções penais"),
        ("crimes milit", "crime militar"),
        ("boa fé", "boa-fé"),
        ("boa-fé", "boa fé"),
        ("lei 8078", "Lei nº 8.078, de 1990"),
        ("078.ht", "l8078.htm"),
        ("§", "§ 2º"),
        ("", "anything"),
    ],
)
def test_a_filter_finds_what_a_search_would_and_any_fragment(typed, text):
    assert text_filter(typed, load_language("pt"))(text)


@pytest.mark.parametrize(
    ("typed", "text"),
    [("codigo penal", "Código Civil"), ("lei 1", "Lei 21"), ("%", "lei"), ("penal", "")],
)
def test_a_filter_needs_every_word(typed, text):
    assert not text_filter(typed, load_language("pt"))(text)
