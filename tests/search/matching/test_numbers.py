"""A number written in digits and in words is found by each."""

import pytest

TEXTS = {
    "A": "prazo de 15 (quinze) dias",
    "B": "em 24 (vinte e quatro) horas",
    "C": "multa de 10% (dez por cento)",
    "D": "até cento e vinte dias",
    "E": "prazo de 15 dias ou 3 (três) meses",
}


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        *(
            (q, {"A": "15 (quinze)"})
            for q in ["=quinze", "quinz*", "*inze", "qu?nze", '="15 (quinze)"']
        ),
        *((q, {"A": "15 (quinze) dias"}) for q in ['="quinze dias"', '"quinz* dias"']),
        ("=15", {"A": "15 (quinze)", "E": "15"}),
        *(
            (q, {"B": "24 (vinte e quatro)"})
            for q in ['="vinte e quatro"', "=24", "quatro", "quatr*"]
        ),
        ('"vinte e quatro horas"', {"B": "24 (vinte e quatro) horas"}),
        *((q, {"B": "24 (vinte e quatro)", "D": "cento e vinte"}) for q in ["vinte", "=vinte"]),
        ("text:cento", {"C": "cento", "D": "cento e vinte"}),
        ('"dez por cento"', {"C": "dez por cento"}),
        ("=três", {"E": "3 (três)"}),
        # Beside other words, a number counts only as a whole.
        *((q, {}) for q in ['"vinte dias"', "quatro ADJ horas", "20", "=tres"]),
    ],
)
def test_each_way_of_writing_is_found_and_marked(holding, query, marked):
    hits = holding(*TEXTS.values()).search(query).hits
    assert {hit.id: hit.snippet[slice(*hit.marks[0])] for hit in hits} == marked
