"""Which wording of an article is in force, and what became of the others."""

import re

import pytest

from lexema.corpus.documents import Document, Span
from lexema.corpus.legal.chunks import LONGEST_PASSAGE
from lexema.corpus.legal.passages import split_passages
from lexema.corpus.legal.struck import in_place

from .struck_documents import DECREE, ENACTED, document

REWORDED = "(Redação dada pela Lei nº 9, de 2009)"
REVOKED = "(Revogado pela Lei nº 8, de 2008)"
CLOSING = "Brasília, 5 de maio de 1998."


def act(*lines):
    """Return by anchor the passages of some lines, which stand between two plain articles."""
    passages = split_passages(document("Art. 4º Antes.", *lines, "Art. 6º Depois."))
    by_anchor = {each.id.removeprefix("d#"): each for each in passages}
    assert not by_anchor.pop("art-4").revoked and not by_anchor.pop("art-6").revoked
    return by_anchor


def summary(*lines):
    return {anchor: (each.status, each.text) for anchor, each in act(*lines).items()}


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("Art. 5º (Revogado pela Lei nº 8, de 2008)", "revoked"),
        ("Art. 5º - Revogado pela Lei nº 8, de 2008", "revoked"),
        ("Art. 5º (Revogado). (Redação dada pela Lei nº 9, de 2009) Vigência", "revoked"),
        ("Art. 5º Suprimido.", "revoked"),
        ("Art. 5º", "revoked"),
        ("Art. 5º .\n§ 1º\n§ 2º", "revoked"),
        ("Art. 5º (VETADO)", "vetoed"),
        ("Art. 5º VETADO).", "vetoed"),
        ("Art. 5º ... VETADO ...\nParágrafo único. Vetado.", "vetoed"),
        ("Art. 5º (VETADO) (Incluído pela Lei nº 9, de 2009)", "vetoed"),
        ("Artigo 5.º\nPrazo\n[Revogado.]", "revoked"),
        ("Artigo 5.º\n1 - (Revogado.)\n2 - (Revogado.)", "revoked"),
        ("Art. 5.\n((ARTICOLO ABROGATO DALLA L. 8 MARZO 1975, N. 39))", "revoked"),
        ("Art. 5. ARTICOLO ABROGATO", "revoked"),
        ("Artículo 5. (Derogado)", "revoked"),
        ("Article 5 (Abrogé)", "revoked"),
        ("Article 5 (abrogé)\nLe délai est de dix jours.", "revoked"),
        ("Article 5 [Repealed]", "revoked"),
        (f"Art. 5º Compete ao fiscal: {REVOKED}\nI - lavrar o auto.", "revoked"),
        ("Art. 5º É livre. (Execução suspensa pela Resolução nº 10, de 2005)", "revoked"),
        ("Art. 5º É livre. (Incluído pela Medida Provisória nº 3) (Vigência encerrada)", "revoked"),
        ("{Art. 5º É livre a pesca.} Vigência encerrada", "revoked"),
        ("Art. 5º {É livre a pesca}. (Revogado pela Lei nº 8) Produção de efeitos", "revoked"),
        ("Art. 5º É livre. Revogado pela Lei nº 8, de 5 de março de 2008", "revoked"),
        ("Art. 5º É livre (Lei nº 7). REVOGADO PELO DEC. Nº 8, DE 5.3.2008)", "revoked"),
        ("Art. 5º É livre. (Sem efeito)", "revoked"),
        ("Art. 5º (Tornado sem efeito pelo Decreto nº 8, de 2008)", "revoked"),
        ("Art. 5º É livre. (Anulado pelo Decreto nº 8, de 2008)", "revoked"),
        ("Art. 5º É livre. (Suspensa execução pela RSF nº 7, de 1995)", "revoked"),
        ("Art. 5º É livre. (Revovado pela Lei nº 8, de 2008)", "revoked"),
        ("Art. 5º (Revoga do pela Lei nº 8, de 2008)", "revoked"),
        ("Art. 5º Revogado pleo Decreto nº 8, de 2008", "revoked"),
        ("Art. 5º Produção de efeito", "revoked"),
        ("Art. 5º (VETATO)", "vetoed"),
        (f'Art. 5º O art. 2º passa a ter esta redação: {REVOKED}\n"Art. 2º É livre."', "revoked"),
        ("Art. 5º Fica revogado o art. 2º da Lei nº 8, de 2008.", "in-force"),
        ("Art. 5º O ato cessa. Revogado o ato, devolve-se a taxa da Lei nº 8.", "in-force"),
        ("Art. 5º O ato cessa. Revogado pela Lei nº 8, não se restaura.", "in-force"),
        ("Art. 5º O ato cessa. Revogado pelo juiz em 10 dias.", "in-force"),
        ("Art. 5º Volta a vigorar o art. 2º, Revogado pela Lei nº 8, de 2008.", "in-force"),
        ("Art. 5º É livre. Revogado pela Lei nº 8, exceto o § 1º", "in-force"),
        ("Art. 5º São isentos: I - o Estado; II - a União. Revogado pela Lei nº 8", "in-force"),
        ("Art. 5º Cabe recurso. (Sem efeito suspensivo)", "in-force"),
        ("Art. 5º Sem efeito a venda, devolve-se o preço.", "in-force"),
        (f"Art. 5º É livre. {REVOKED} (Sem efeito)", "in-force"),
        ("Art. 5º É livre. (Renovado pelo Decreto nº 8, de 2008)", "in-force"),
        ("Art. 5º Revogado o livramento, não pode ser novamente concedido.", "in-force"),
        ("Art. 5º Revogadas as disposições em contrário.", "in-force"),
        ("Art. 5º Revogada pelo juiz, a medida cessa.", "in-force"),
        ("Art. 5º O prazo é de dez dias (VETADO).", "in-force"),
        ("Art. 5º (VETADO)\n§ 1º O prazo é de dez dias.", "in-force"),
        (f"Art. 5º {REVOKED}\n§ 2º O prazo é de dez dias.", "in-force"),
        ("Art. 5º É livre. (Vetado e mantido pelo Congresso Nacional)", "in-force"),
        ("Art. 5º É livre. (Revogado parcialmente pela Lei nº 8)", "in-force"),
        ("Art. 5º É livre. (Revogado pela Medida Provisória nº 3) Vigência encerrada", "in-force"),
        ("Art. 5º É livre. (Vide Medida Provisória nº 3) (Vigência encerrada)", "in-force"),
        (f"Art. 5º É livre. {REVOKED} (Revigorado pela Lei nº 9, de 2009)", "in-force"),
        (f"Art. 5º São isentos: I - o Estado; II - {REVOKED}", "in-force"),
        (f"Art. 5º É livre a pesca.\n{REVOKED}", "in-force"),
        ("Artigo 5.º\nPrazo\n1 - (Revogado.)\n2 - O prazo é de dez dias.", "in-force"),
        (
            "Art. 5.\nTermine\n1. COMMA ABROGATO DAL D.LGS. N. 8\n1-bis. Esso corre.",
            "in-force",
        ),
    ],
)
def test_an_articles_own_words_and_notes_give_its_status(line, status):
    assert summary(line) == {"art-5": (status, re.sub("[{}]", "", line))}


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("[Revogado.]", "revoked"),
        ("Taxas.\nREVOGADO", "revoked"),
        ("(VETADO)", "vetoed"),
        ("ARTICOLO ABROGATO DALLA L. 8 MARZO 1975, N. 39", "revoked"),
        ("Art. 5. .\n§ 1º", "revoked"),
        ("1 - (Revogado.)\n2 - (Revogado.)", "revoked"),
        ("1 - (Revogado.)\n2 - O prazo é de dez dias.", "in-force"),
    ],
)
def test_a_record_of_one_article_has_a_status_too(text, status):
    [passage] = split_passages(Document("d", text, "Código Civil, Artigo 5.º"))
    assert (passage.id, passage.status) == ("d", status)


def test_revoked_paragraphs_and_struck_words_keep_their_places():
    passages = act("Art. 5º São {dez} vinte.", f"{{§ 1º Velho.}} {REVOKED}", "§ 2º Novo.")
    own, taken_out = passages.values()
    assert own.text == "Art. 5º São vinte.\n§ 2º Novo."
    assert own.wording.struck == ((12, "dez "), (19, f"§ 1º Velho. {REVOKED}\n"))
    assert (taken_out.status, taken_out.wording.of) == ("revoked", own.id)
    assert taken_out.note == REVOKED.strip("()")


def test_former_wordings_are_whole_and_name_their_acts():
    second = "Art. 5º Dois. (Redação dada pela Lei nº 7, de 2.3.2007)"
    passages = act("{Art. 5º Um.\n§ 1º Velho.}", f"{{{second}}}", f"Art. 5º Três. {REWORDED}")
    assert [(each.status, each.text, *each.wording[:3]) for each in passages.values()] == [
        ("in-force", f"Art. 5º Três. {REWORDED}", "", "Lei nº 9, de 2009", ""),
        ("former", "Art. 5º Um.\n§ 1º Velho.", "d#art-5", "", "Lei nº 7, de 2.3.2007"),
        ("former", second, "d#art-5", "Lei nº 7, de 2.3.2007", "Lei nº 9, de 2009"),
    ]


@pytest.mark.parametrize(
    "old",
    [
        "A{rt. 5º Importar mercadoria.}",
        "{Art. 5º Importar mercadoria:}\nI - {proibida;}\nII {- furtada.}",
        "Art. 5º {Importar mercadori}a",
        "{Art. 5º Importar mercadoria.} (Nota do editor)",
    ],
)
def test_stray_unstruck_characters_are_no_article(old):
    assert summary(old, "Art. 5º Iludir o imposto.") == {
        "art-5": ("in-force", "Art. 5º Iludir o imposto."),
        "art-5-revoked": ("former", re.sub("[{}]", "", old)),
    }


OLD, NEW = "Art. 5º A taxa é de 2%.", f"Art. 5º A taxa é de 3%. {REWORDED}"


@pytest.mark.parametrize(
    ("lines", "current", "other", "status"),
    [
        ([OLD, "§ 1º Velho.", NEW], NEW, f"{OLD}\n§ 1º Velho.", "former"),
        ([NEW, f"{OLD} (Redação anterior)"], NEW, f"{OLD} (Redação anterior)", "former"),
        ([OLD, f"Art. 5º (VETADO) {REWORDED}"], OLD, f"Art. 5º (VETADO) {REWORDED}", "vetoed"),
        (["Art. 5º (VETADO)", OLD], OLD, "Art. 5º (VETADO)", "former"),
        (["Art. 5º", OLD], OLD, "Art. 5º", "revoked"),
    ],
)
def test_unstruck_repeats_of_an_article(lines, current, other, status):
    assert summary(*lines) == {"art-5": ("in-force", current), "art-5-revoked": (status, other)}


def test_a_number_that_is_only_reused_replaces_nothing():
    assert not any(each.revoked for each in act(OLD, "Art. 5º O prazo é de dez dias.").values())


def test_a_later_note_revokes_an_unstruck_article():
    assert summary(OLD, f"Art. 5º {REVOKED}") == {"art-5": ("revoked", f"{OLD}\nArt. 5º {REVOKED}")}


@pytest.mark.parametrize("strike", ["{%s}", "%s"])
def test_reworded_paragraphs_and_items_are_a_former_wording(strike):
    old = ["I - o Estado;", "Parágrafo único. Salvo:", "a) em guerra."]
    new = [f"I - a União; {REWORDED}", "II - o Município.", f"§ 1º Sem exceção. {REWORDED}"]
    lines = ["Art. 5º São isentos:", strike % old[0], *new[:2], strike % "\n".join(old[1:]), new[2]]
    assert summary(*lines) == {
        "art-5": ("in-force", "\n".join([lines[0], *new])),
        "art-5-revoked": ("former", "\n".join(old)),
    }


@pytest.mark.parametrize(
    "lines",
    [
        ["I - o Estado.", "§ 1º Pagam metade:", f"I - o Estado. {REWORDED}"],
        ["§ 1º Pagam metade:", "a) os navios:", f"1. de pesca. {REWORDED}"],
        ["“Art. 8º …", "§ 1º Um prazo.”", "“Art. 9º …", f"§ 1º Um prazo. {REWORDED}” (NR)"],
    ],
)
def test_a_label_in_another_list_replaces_nothing(lines):
    assert list(act("Art. 5º Passa a vigorar assim:", *lines)) == ["art-5"]


def test_a_whole_part_that_was_rewritten_gives_each_article_its_former_wording():
    lines = "{Art. 1º Velho.", "Art. 2º Antigo.}", "Art. 1º Novo.", "Art. 2º Recente."
    assert [(each.id, each.text) for each in split_passages(document(*lines))] == [
        ("d#art-1", "Art. 1º Novo."),
        ("d#art-1-revoked", "Art. 1º Velho."),
        ("d#art-2", "Art. 2º Recente."),
        ("d#art-2-revoked", "Art. 2º Antigo."),
    ]


@pytest.mark.parametrize("quote", ["", "“"])
def test_a_veto_that_was_overridden_leaves_the_promulgated_text_in_force(quote):
    promulgation = "Faço saber que promulgo as seguintes partes vetadas da Lei nº 4:"
    lines = "Art. 1º Um.", "Art. 2º (VETADO)", "Art. 3º Três.", CLOSING, promulgation
    passages = split_passages(document(*lines, f"{quote}Art. 2º É livre a pesca."))
    [own] = [each for each in passages if each.id == "d#art-2"]
    assert own.status == "in-force" and "É livre a pesca." in own.text


@pytest.mark.parametrize("old", ["{ANEXO I\nValor antigo}", "ANEXO I\nValor antigo"])
def test_an_annex_has_former_wordings(old):
    lines = "Art. 1º Um.", "Art. 2º Dois.", old, "ANEXO I", REWORDED, "Valor novo"
    own, former = split_passages(document(*lines))[2:]
    assert (own.id, own.status, own.text[-10:]) == ("d#annex-i", "in-force", "Valor novo")
    assert (former.status, former.text) == ("former", "ANEXO I\nValor antigo")


def test_a_revoked_article_takes_neither_its_chapter_nor_the_closing_with_it():
    lines = "Art. 1º Um.", "CAPÍTULO II", "Art. 2º (VETADO)", "Art. 3º Três.", "Art. 4º", CLOSING
    in_force = [each.text for each in split_passages(document(*lines)) if not each.revoked]
    assert in_force == ["Art. 1º Um.", "CAPÍTULO II\nArt. 3º Três.", CLOSING]


def test_a_row_keeps_its_columns_when_cells_are_struck():
    own = act("Art. 5º Taxas:", "| Grande | {300 | 40} | 60 |")["art-5"]
    assert own.text.endswith("| Grande | | | 60 |")


def test_each_chunk_has_what_was_struck_out_of_it():
    filler = [f"Texto comprido número {n}." for n in range(LONGEST_PASSAGE // 20)]
    first, second, _ = act("Art. 5º São {dez} vinte.", *filler, "Fim {velho} novo.").values()
    assert first.wording.struck == ((12, "dez "),)
    assert second.wording.struck == ((len(second.text) - len("novo."), "velho "),)


def test_only_the_passages_with_scanned_text_are_marked():
    scanned = document("Art. 1º Um.", "Art. 2º Dois.", "Art. 3º", markup=(Span(12, 25, "ocr"),))
    assert [each.ocr for each in split_passages(scanned)] == [False, True, False]


def statuses(*lines, title=""):
    return [each.status for each in split_passages(document(*lines, title=title))]


@pytest.mark.parametrize(
    "lines",
    [
        ("Artículo 5. Tasas del puerto.", "(Derogado)"),
        ("Artigo 5.º - Taxas", "(Revogado.)"),
        ("Art. 5º Adultério", "Revogado pela Lei nº 8, de 2008"),
        ("Artigo 5.º", "Taxas", "REVOGADO"),
        ("Artigo 5.º", "Taxas", "ELIMINADO"),
        ("Artigo 5.º", "Taxas, multas, etc.", "REVOGADO"),
        ("Artigo 5.º", "Taxas.", "(Revogado.)"),
        ("Artigo 5.º - Taxas.", "", "REVOGADO"),
        ("Artigo 5.º", "Taxas.", "REVOGADO", "Alterações", "Alterado pelo/a Lei n.º 8/2017"),
        ("Artigo 5.º", "(Taxas)", "Suprimido"),
        ("Artigo 5.º", "Taxas do porto e", "do mercado", "REVOGADO"),
        ("Artigo 5.º", "Taxas do porto", "e do mercado", "(Revogado pela Lei n.º 8/2017)"),
        ("Artigo 5.º", "Taxas", "Regime geral", "ELIMINADO"),
    ],
)
def test_an_article_with_only_a_title_and_a_note_is_revoked(lines):
    assert summary(*lines) == {"art-5": ("revoked", "\n".join(lines))}


@pytest.mark.parametrize(
    "lines",
    [
        ("Art. 5º A taxa é anual.", "Revogado pela Lei nº 8, de 2008"),
        ("Artigo 5.º", "A taxa é anual.", "Revogado pela Lei nº 8, de 2008"),
        ("Art. 5º A taxa é anual.", "(Suprimido)"),
        ("Artigo 5.º", "A taxa é anual.", "REVOGADO", "Paga-se em maio."),
        ("Artigo 5.º", "1 - A taxa é anual.", "REVOGADO"),
        ("Artigo 5.º", "Taxas", "A taxa é anual.", "Revogado pela Lei nº 8, de 2008"),
        ("Artigo 5.º", "Taxas", "1 - A taxa é anual", "REVOGADO"),
        ("Artigo 5.º", "Taxas do porto e", "do mercado", "(Revogado.)", "2 - A taxa é anual."),
        ("Artículo 5. Tasas.", "(Derogado)", "2. La tasa es anual."),
    ],
)
def test_a_note_below_an_articles_text_leaves_it_in_force(lines):
    assert act(*lines)["art-5"].status == "in-force"


@pytest.mark.parametrize("label", ["{} ", "{}. ", "Section {}. "])
def test_a_repealed_section_does_not_repeal_its_act(label):
    one, two, three = map(label.format, "123")
    lines = f"{one}Short title", "It is so.", f"{two}Dues", "[Repealed]", f"{three}Extent", "All."
    found = statuses("Harbours Act 1964", "An Act to regulate harbours.", *lines)
    assert found == ["in-force", "in-force", "revoked", "in-force"]


def test_a_suppressed_sentence_leaves_the_rest_of_its_paragraph_in_force():
    text = "1. Le regole sono fissate. ((PERIODO SOPPRESSO DAL D.L. 16 LUGLIO 2020, N. 76))."
    assert summary("Art. 5.", "Regole", text) == {"art-5": ("in-force", f"Art. 5.\nRegole\n{text}")}


@pytest.mark.parametrize(
    ("names", "name"),
    [
        (("{DOS SERVIDORES CIVIS}", "DOS SERVIDORES"), "DOS SERVIDORES"),
        (("{Dos civis}", f"Dos servidores {REWORDED}"), "Dos servidores"),
        (("{Dos civis}",), "Dos civis"),
    ],
)
def test_a_division_is_known_by_its_current_name(names, name):
    assert act("Seção II", *names, "Art. 5º Um.")["art-5"].path == (f"Seção II - {name}",)


def test_an_item_ends_with_a_note_that_has_no_brackets():
    item = "I - o Estado; Revogado pleo Decreto nº 8, de 2008"
    found = act("Art. 5º São isentos:", item, "II - a União.")
    assert found["art-5"].text == "Art. 5º São isentos:\nII - a União."
    assert found["art-5-revoked"].note == "Revogado pleo Decreto nº 8, de 2008"
    full, [(start, end)] = in_place(found["art-5"].text, found["art-5"].wording.struck)
    assert full[start:end] == "I - o Estado;"


def test_a_note_may_call_the_revocation_given():
    assert act("Art. 5º Um. (Revogação dada pela Lei nº 8, de 2008)")["art-5"].status == "revoked"


def test_a_reworded_summary_has_a_former_wording():
    lines = DECREE, "{Dispõe sobre portos.}", f"Dispõe sobre portos e cais. {REWORDED}", *ENACTED
    current, former = split_passages(document(*lines))[:2]
    assert not current.wording.struck
    assert (former.status, former.text) == ("former", "Dispõe sobre portos.")
    assert former.wording.ended_by == "Lei nº 9, de 2009"


def test_an_item_with_l_for_i_is_the_one_that_is_reworded():
    found = summary("Art. 5º São:", "I - um;", "Il - dois;", f"II - três. {REWORDED}")
    assert found["art-5-revoked"] == ("former", "Il - dois;")


def test_a_note_below_an_article_does_not_head_the_next():
    note = "Alterado pelo/a Artigo 2.º do/a Lei n.º 8/2017, em vigor a partir de 2017-05-01"
    assert act("Art. 5º Um.", "Alterações", note)["art-5"].text.endswith(note)


def test_a_division_in_mixed_case_is_written_in_capitals():
    assert act("TíTULO II", "Das penas", "Art. 5º Um.")["art-5"].path == ("TÍTULO II - Das penas",)


def test_an_inserted_item_does_not_replace_the_one_above():
    assert list(act("Art. 5º São:", "I - o Tribunal;", f"I-A o Conselho. {REWORDED}")) == ["art-5"]


@pytest.mark.parametrize("quote", ["", "“"])
@pytest.mark.parametrize(
    ("article", "status"),
    [
        (f"Art. 2º {REVOKED}", "former"),
        (f"Art. 2º Há pesca.\n§ 1º {REVOKED}", "former"),
        (f"Art. 2º Há pesca.\n§ 1º A pesca é taxada. {REWORDED}", "former"),
        (f"Art. 2º Há peixe. {REWORDED}\n§ 1º É livre a pesca.", "in-force"),
        (f"Art. 2º Há peixe. {REWORDED}\n§ 1º (VETADO)", "in-force"),
        ("Art. 2º Há pesca.", "in-force"),
    ],
)
def test_a_promulgation_is_a_former_wording_once_the_act_has_lost_it(article, status, quote):
    promulgation = "Faço saber que promulgo as seguintes partes vetadas da Lei nº 4:"
    signed = CLOSING, "ANA SILVA", "Rui Costa", "Presidência da República", "Casa Civil"
    below = promulgation, f"{quote}Art. 2º ....", f"§ 1º É livre a pesca.{quote and '”'}", CLOSING
    passages = split_passages(document("Art. 1º Um.", article, "Art. 3º Três.", *signed, *below))
    assert "É livre a pesca." in passages[-1].text
    assert (passages[-1].part.label, passages[-1].status) == ("Partes promulgadas", status)
