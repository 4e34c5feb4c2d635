"""The notes and fields that end a whole act, and those that do not."""

import pytest

from lexema.corpus.documents import Document
from lexema.corpus.legal.passages import split_passages
from lexema.corpus.legal.revocation import act_revocation

from .struck_documents import DECREE, ENACTED, document


@pytest.mark.parametrize("note", ["{Revogado}", "{Revogada pela Lei nº 8}"])
def test_a_note_that_is_struck_out_revokes_no_act(note):
    assert act_revocation(document(note, "x" if "Lei" not in note else "Cria a taxa. " * 9)) is None


@pytest.mark.parametrize(
    ("fields", "is_revoked"),
    [
        ({"revogado por": "Lei 8/2008"}, True),
        ({"Revogada_pela": ["Lei 8", "Lei 9"]}, True),
        ({"Data de Revogação": "05/03/2008"}, True),
        ({"repealed_by": "Act 8"}, True),
        ({"revogado por": ""}, False),
        ({"revogado por": None}, False),
        ({"revogado por": "-"}, False),
        ({"revogado por": "Não consta"}, False),
        ({"revogado por": "Lei 8 (parcialmente)"}, False),
        ({"data de revogação": "31/12/9999"}, False),
        ({"revogado por": "Lei 8", "data de revogação": "2099-01-01"}, False),
        ({"revogado por": "Lei 8", "situação": "Em vigor"}, False),
    ],
)
def test_a_column_that_says_by_what_or_when_an_act_was_revoked(fields, is_revoked):
    assert (act_revocation(Document("d", "Texto.", fields=fields)) is not None) == is_revoked


MEASURE = "MEDIDA PROVISÓRIA Nº 7, DE 5 DE MAIO DE 1998"


@pytest.mark.parametrize(
    "note",
    [
        "Reeditada pela Mpv nº 8, de 1998",
        "Revogada e Reeditada pela MPv nº 8-2",
        "Convertida na Lei nº 9, de 1998",
        "(Convertida com alterações na Lei nº 9, de 1998)",
        "Vigência encerrada",
        "Rejeitada",
        "Sem eficácia",
    ],
)
def test_a_provisional_measure_ends_when_it_is_reissued_converted_or_lapses(note):
    passages = split_passages(document(MEASURE, note, *ENACTED, title=MEASURE))
    assert {(each.status, each.note) for each in passages} == {("revoked", note.strip("()"))}


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        (MEASURE, ("Reedição da Mpv nº 6, de 1998", *ENACTED)),
        (MEASURE, ("{Vigência encerrada}", *ENACTED)),
        (MEASURE, (*ENACTED, "Convertida a dívida, cessa a multa.")),
        ("LEI Nº 9, DE 1998", ("Conversão da Mpv nº 7", "Vigência encerrada", *ENACTED)),
    ],
)
def test_other_notes_on_provisional_measures_end_nothing(title, lines):
    assert act_revocation(document(title, *lines, title=title)) is None


REJECTED = "Rejeitado pelo Decreto Legislativo nº 31, de 1985"


@pytest.mark.parametrize(
    "note",
    [
        REJECTED,
        "Rejeitado pela Resolução/CN nº 3, de 1983",
        "Declarado insubsistente pelo Decreto de 19 de abril de 1991",
        "Tornado sem efeito pelo Decreto nº 8, de 1990",
        "Sem efeito",
        "Revogado, vide art. 3º da Lei nº 8, de 1990",
        "Revogado pleo Decreto nº 8, de 1990",
        "Regovado pela Lei nº 8, de 1990",
        "Sustado pelo Decreto Legislativo nº 3, de 2001",
        "(Execução suspensa pela RSF nº 49, de 1995)",
        "Suspensa a vigência pelo Decreto-Lei nº 8, de 1986",
        "Transformado em Mpv nº 1 e Reeditada pela Mpv nº 11, de 1988",
    ],
)
def test_an_act_ends_when_another_rejects_annuls_or_suspends_it(note):
    passages = split_passages(document(DECREE, note, *ENACTED, title=DECREE))
    assert {(each.status, each.note) for each in passages} == {("revoked", note.strip("()"))}


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        (DECREE, (REJECTED, "Restabelecido pela Lei nº 9, de 1990", *ENACTED)),
        (DECREE, (f"{{{REJECTED}}}", *ENACTED)),
        (DECREE, (*ENACTED, REJECTED)),
        (DECREE, ("Execução suspensa pela RSF nº 9, de 1995, quanto ao art. 2º", *ENACTED)),
        (DECREE, ("Vide Medida Provisória nº 8", "Rejeitada pelo Ato nº 1, de 2005", *ENACTED)),
        (DECREE, ("Torna insubsistente o Decreto nº 6, de 1983.", *ENACTED)),
        (DECREE, ("Vide Decreto nº 8", "Sem efeito", *ENACTED)),
        (DECREE, ("Revogado Outorga concessão.", "Revigorado pela Lei nº 9", *ENACTED)),
        ("Habeas corpus 12", ("Revogada a prisão preventiva.",)),
        ("Apelação 12", ("Sem efeito", "A venda foi anulada.")),
        ("Apelação 12", ("Rejeitado por 3 votos o recurso.",)),
    ],
)
def test_other_rejections_and_suspensions_end_nothing(title, lines):
    assert act_revocation(document(title, *lines, title=title)) is None


def test_a_bare_note_may_run_into_the_acts_summary():
    assert act_revocation(document("Revogado Cria a taxa.", *ENACTED, title=DECREE)) == "Revogado"


@pytest.mark.parametrize(
    "above",
    [
        ("DECRETO Nº 5,", "DE 3 DE MAIO DE 1990"),
        ("Decreto-Lei n.º 5/2010", "de 3 de maio"),
        ("Presidência da República", "Casa Civil", "DECRETO Nº 5, DE 3 DE MAIO DE 1990"),
    ],
)
def test_a_bare_note_may_follow_a_letterhead_or_a_heading_of_two_lines(above):
    assert act_revocation(document(*above, "Sem efeito", *ENACTED)) == "Sem efeito"
    assert act_revocation(document(*above, "Decreto nº 8", "Sem efeito", *ENACTED)) is None
