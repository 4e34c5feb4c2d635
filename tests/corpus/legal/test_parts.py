"""An act's parts, and the articles that are its own."""

import json

import pytest

from lexema.corpus.documents import Document, Span
from lexema.corpus.ingest.scan import read_paths
from lexema.corpus.legal.passages import split_passages
from lexema.corpus.legal.patterns import article_numbers
from lexema.corpus.segments.corpus import build_corpus
from lexema.corpus.support.workers import Workers
from lexema.corpus.text.language import load_language

CLOSING = "Brasília, 1º de maio de 1943; 122º da Independência. / GETÚLIO VARGAS / Marcondes Filho"
DECREE = f"Art. 1º Fica aprovado o texto anexo. / Art. 2º Este decreto entra em vigor. / {CLOSING}"
BODY = "Art. 1º Rege o cais. / Art. 2º O cais é público. / Art. 3º A taxa é anual."


def split(text, title="", markup=()):
    return split_passages(Document("d", text.replace(" / ", "\n"), title, markup=markup))


def anchors(text, **options):
    return " ".join(each.id.removeprefix("d#") for each in split(text, **options))


def citations(laws, name):
    return [each.citation for each in laws.show(name).passages]


def as_records(act, *texts):
    rows = ({"id": f"r{n}", "act": act, "text": text} for n, text in enumerate(texts, 1))
    return "\n".join(json.dumps(row).replace(" / ", r"\n") for row in rows)


@pytest.mark.parametrize(
    ("title", "anchor", "label"),
    [
        ("REGULAMENTO DO PORTO", "regulamento", "Regulamento do Porto"),
        ("Convenção sobre Portos / Os Estados, / Acordam o seguinte:", "convencao", None),
        ("QUINTO PROTOCOLO ADICIONAL", "protocolo", "Quinto Protocolo Adicional"),
        ("ACORDO ENTRE " + "O GOVERNO DE UM PAÍS E " * 4 + "OUTRO", "acordo", "Acordo"),
        ("ANEXO AO DECRETO Nº 5, DE 1943", "annex-1", "Anexo"),
    ],
)
def test_a_text_that_follows_a_decree_is_a_part(title, anchor, label):
    text = f"{DECREE} / {title} / {BODY}"
    assert anchors(text) == f"art-1 art-2 {anchor} " + " ".join(f"{anchor}-art-{n}" for n in "123")
    assert split(text)[-1].part.label == (label or title.partition(" / ")[0])
    assert split(text)[1].text.endswith("Marcondes Filho")


def test_a_part_without_a_title_is_named_by_the_decree_or_numbered(make_collection):
    approving = DECREE.replace("o texto", "o Regimento")
    texts = {"a": f"{approving} / {BODY}", "b": f"{DECREE} / {BODY}"}
    laws = make_collection(**{name: text.replace(" / ", "\n") for name, text in texts.items()})
    assert citations(laws, "a.txt")[-1] == "a, Regimento, art. 3º"
    assert citations(laws, "b.txt")[-1] == "b, Parte 2, art. 3º"


def test_an_act_that_approves_a_code_is_cited_by_the_codes_articles(make_collection):
    heading = "DECRETO-LEI Nº 5, DE 1º DE MAIO DE 1943 / Aprova a Consolidação das Leis do Mar."
    text = f"{heading} / {DECREE} / CONSOLIDAÇÃO DAS LEIS DO MAR / TÍTULO I / {BODY}"
    laws = make_collection(a=text.replace(" / ", "\n"))
    decree = "Decreto-Lei nº 5, de 1º de maio de 1943"
    assert laws.show("a.txt#enacting-art-2").citation == f"{decree}, art. 2º"
    code = laws.show("art. 2º da CLM")
    assert code.id == laws.search("art. 2º da CLM").hits[0].id == "a.txt#art-2"
    assert code.citation == f"{decree} - Consolidação das Leis do Mar, art. 2º"
    assert code.path == ["Consolidação das Leis do Mar", "TÍTULO I"]


def test_transitional_provisions_that_start_afresh_are_a_part():
    text = f"{BODY} / DISPOSIÇÕES TRANSITÓRIAS / Art. 1º O prazo corre."
    assert split(text)[-1].part.label == "Disposições Transitórias"
    assert anchors(text.replace("Art. 1º O prazo", "Art. 4º O prazo")) == "art-1 art-2 art-3 art-4"


def test_a_link_to_a_named_part_does_not_open_it():
    name = "Ato das Disposições Constitucionais Transitórias"
    found = anchors(f"Constituição / {name} / TÍTULO I / {BODY} / {name.upper()} / Art. 1º Um.")
    assert found == "preamble art-1 art-2 art-3 annex-adct annex-adct-art-1"


def test_vetoed_provisions_that_are_promulgated_later_replace_no_article():
    text = f"{BODY} / {CLOSING} / Partes vetadas e mantidas pelo Congresso / Art. 2º … / § 1º Um."
    assert anchors(text) == "art-1 art-2 art-3 promulgation promulgation-art-2"


@pytest.mark.parametrize(
    "heading",
    [
        "ANEXO II DA LEI COMPLEMENTAR Nº 123, DE 14 DE DEZEMBRO DE 2006 Produção de efeito",
        "Anexo II da Lei nº 9.367, de 16 de dezembro de 1996",
        "ANEXO II Crédito Suplementar",
        "SCHEDULE II",
    ],
)
def test_an_annexs_heading_may_go_on(heading):
    assert anchors(f"{BODY} / {heading} / Alíquotas") == "art-1 art-2 art-3 annex-ii"


RECORDS = [
    "LIVRO I / TÍTULO I / Art. 1º Um. / CAPÍTULO VII / DA ADMINISTRAÇÃO / I -",
    "Art. 2º Dois.",
    "CAPÍTULO VIII / LIVRO SEGUNDO / NORMAS GERAIS / TÍTULO I / CAPÍTULO I / Art. 3º Três.",
    "TÍTULO X / ATO DAS DISPOSIÇÕES CONSTITUCIONAIS TRANSITÓRIAS / Art. 1º Quatro.",
    "Art. 2º Quilombos.",
]


def test_records_have_the_structure_of_their_act_in_one_file(make_collection):
    whole = "\n".join(RECORDS).replace(" / ", "\n")
    records = as_records("Carta Magna", *RECORDS)
    laws = make_collection(**{"a.jsonl": records, "b": whole})
    paths = [each.path for each in laws.show("b.txt").passages if "art-" in each.id]
    assert [laws.show(f"r{n}").path for n in range(1, 6)] == paths
    assert paths[1][-1] == "CAPÍTULO VII - DA ADMINISTRAÇÃO"
    assert paths[2][0] == "LIVRO SEGUNDO - NORMAS GERAIS"
    assert laws.show("r5").citation == "ADCT, art. 2º"
    assert laws.show("b.txt#annex-adct-art-2").citation.endswith(", ADCT, art. 2º")
    assert laws.show("art. 2 da Carta Magna").id == "r2"


@pytest.mark.parametrize(
    ("act", "is_named"),
    [
        ("Constituição da República Federativa do Brasil de 1988", False),
        ("Constituição Federal", False),
        ("Constituição de 1946", True),
        ("Constituição dos Estados Unidos do Brasil de 18 de setembro de 1946", True),
        ("Constituição do Estado de São Paulo", True),
    ],
)
def test_only_the_transitional_part_of_1988_is_cited_alone(make_collection, act, is_named):
    laws = make_collection(**{"a.jsonl": as_records(act, *RECORDS)})
    citation = laws.show("r5").citation.partition(" (")[0]
    assert citation == f"{act}, " * is_named + "ADCT, art. 2º"


FIRST = ["TÍTULO I", "CAPÍTULO I"]


@pytest.mark.parametrize(
    ("size", "later", "path"),
    [
        (30, ["Art. 35. Fim."], FIRST),
        (30, ["Art. 50. Fim."], []),
        (30, ["Art. 50. Texto.", "Art. 51. Fim."], []),
        (30, ["Art. 50. Texto.", "CAPÍTULO IV / Art. 51. Fim."], ["CAPÍTULO IV"]),
        (30, ["CAPÍTULO II / Art. 50. Fim."], ["TÍTULO I", "CAPÍTULO II"]),
        (30, ["CAPÍTULO IV / Art. 50. Fim."], ["CAPÍTULO IV"]),
        (30, ["Art. 31. Texto. / CAPÍTULO IV / DO CAIS", "Art. 50. Fim."], []),
        (30, ["Arts. 31 a 49. (Revogados)", "Art. 50. Fim."], FIRST),
        (30, ["Art. 288. Citado.", "Art. 31. Fim."], FIRST),
        (2, ["Art. 8º Fim."], []),
        (2, ["CAPÍTULO II / Art. 121. Fim."], ["CAPÍTULO II"]),
    ],
)
def test_divisions_do_not_outlast_a_gap_that_may_hide_others(make_collection, size, later, path):
    texts = [f"Art. {n}. Texto." for n in range(1, size + 1)] + later
    texts[0] = " / ".join([*FIRST, texts[0]])
    laws = make_collection(**{"a.jsonl": as_records("Código do Mar", *texts)})
    assert laws.show(f"r{size}").path == FIRST
    assert laws.show(f"r{len(texts)}").path == path


def test_articles_may_be_numbered_in_words():
    text = "Artigo Quinze / Um. / Artigo Dezesseis / Dois. / Artigo vinte e um / Três."
    assert anchors(text) == "art-15 art-16 art-21"


def test_a_query_may_cite_an_article_in_words(make_collection):
    texts = (f"Art. {n}. Texto." for n in (1, 20, 100, 120, 121))
    laws = make_collection(**{"a.jsonl": as_records("Código Penal", *texts)})
    assert laws.search("artigo cento e vinte e um do Código Penal").hits[0].id == "r5"


@pytest.mark.parametrize("title", ["", "CÓDIGO DO MAR / "])
def test_records_of_a_decree_and_its_code_are_cited_apart(make_collection, title):
    first, second, *_ = DECREE.split(" / ")
    records = as_records("Código do Mar", first, second, *(title + BODY).rsplit(" / ", 2))
    laws = make_collection(**{"a.jsonl": records})
    assert laws.show("r2").citation == "Código do Mar, Ato de aprovação, art. 2º"
    assert laws.show("r4").citation == "Código do Mar, art. 2º"
    assert laws.search("art. 2 do Código do Mar").hits[0].id == "r4"


def test_records_out_of_order_or_repeated_open_no_part(make_collection):
    texts = [f"Art. {n}º Texto." for n in (9, 7, 5, 3, 8, 2, 6, 4)]
    records = as_records("Carta", RECORDS[3], *texts)
    assert "ADCT" not in make_collection(**{"a.jsonl": records}).show("r4").citation
    repeated = as_records("Carta", *BODY.split(" / ") * 2)
    assert make_collection(**{"a.jsonl": repeated}).show("r5").citation == "Carta, art. 2º"


@pytest.mark.parametrize(
    "opening",
    [
        "Sumário / Art. 1º Âmbito … 3 / Art. 2º Taxas … 4",
        "Sumário / Art. 1º Âmbito 3 / Art. 2º Taxas 4 / ANEXO I 9",
        "Índice / Art. 1º Âmbito. / Art. 2º Taxas. / Art. 3º Fim.",
        "Art. 1º Âmbito / Art. 2º Taxas / Art. 3º Vigência / Decreta:",
        "CAPÍTULO I / Artigo 1.º / Objeto / CAPÍTULO II / Artigo 2.º / Taxas",
        "EXPOSIÇÃO DE MOTIVOS / Art. 1º O âmbito é o cais. / Art. 2º Diz de quem ele é. / Lei",
        "Resumo / Art. 1º - Define o âmbito. / Art. 2º - Trata do cais. / Lei",
    ],
)
def test_a_table_of_contents_or_a_memorandum_has_no_articles(opening):
    assert anchors(f"{opening} / {BODY}") == "preamble art-1 art-2 art-3"
    assert split(f"{opening} / {BODY}")[1].text.endswith("Art. 1º Rege o cais.")


def test_nor_has_one_that_follows_the_act_or_stands_alone():
    contents = "ÍNDICE / Art. 1º Âmbito … 1 / Art. 2º Cais … 2"
    assert anchors(f"{BODY} / {contents}") == "art-1 art-2 art-3"
    assert anchors(contents) == "d"
    reasons = "JUSTIFICAÇÃO / Art. 1º Convém. / Art. 2º Também."
    assert anchors(f"{BODY} / {reasons}") == "art-1 art-2 art-3 annex-justificacao"


@pytest.mark.parametrize(
    ("label", "keys"),
    [
        ("Arts. 8º a 11", "8 9 10 11"),
        ("Art. 8º a 11", "8 9 10 11"),
        ("Artigos 8.º e 9.º", "8 9"),
        ("Arts. 8º, 9º e 11", "8 9 11"),
        ("Arts. 7º-A a 7º-C", "7-a 7-b 7-c"),
        ("Articles 8 à 10", "8 9 10"),
    ],
)
def test_a_range_is_a_passage_that_answers_for_each_number(label, keys):
    _, vetoed, last = split(f"Art. 7º Um. / {label} (Vetados) / Art. 12. Dois.")
    assert (vetoed.article, last.text) == (label, "Art. 12. Dois.")
    assert article_numbers(label) == keys.split()


def test_a_range_can_be_cited_by_any_of_its_numbers(make_collection):
    laws = make_collection(a="Art. 7º Um.\nArts. 8º a 11 (Vetados)\nArt. 12. Dois.")
    assert {laws.show(f"art. {n}").id for n in range(8, 12)} == {"a.txt#art-8"}


@pytest.mark.parametrize(
    "amendment",
    [
        "Art. 3º O cais é público. (NR)",
        "Art. 3º O cais é público.",
        "Art. 2º O cais é público.",
        "Art. 1º Um. / Art. 2º Dois. / Art. 3º Três.",
        "CAPÍTULO IX / Art. 224. Um. / § 1º Dois. / Art. 225. Três.",
        "Art. 3º … / § 2º Um.",
    ],
)
@pytest.mark.parametrize("last", ["Art. 3º Esta lei entra em vigor.", "Art. 3º A taxa é anual."])
def test_an_amendment_without_quotes_stays_in_the_amending_article(amendment, last):
    amending = "Art. 2º A Lei nº 9 passa a ter a seguinte redação:"
    _, second, third = split(f"Art. 1º Um. / {amending} / {amendment} / {last}")
    assert second.text == f"{amending} / {amendment}".replace(" / ", "\n")
    assert (third.id, third.text, third.path) == ("d#art-3", last, ())


def test_the_last_article_may_amend():
    text = "Art. 1º Um. / Art. 2º O art. 3º da Lei 9 passa a ter a seguinte redação: / Art. 3º Um."
    assert anchors(text) == "art-1 art-2"


def test_a_jump_is_a_list_only_if_the_numbering_resumes():
    listed = "Art. 1º Ficam revogados: / Art. 40. Prazos; / Art. 52. Multas. / Art. 2º Fim."
    assert anchors(listed) == "art-1 art-2"
    assert anchors("Art. 1º São órgãos: / Art. 40. Um. / Art. 41. Dois.") == "art-1 art-40 art-41"


@pytest.mark.parametrize(
    ("labels", "keys"),
    [
        ("Art. 2 / ((Art. 2-ter / Art. 3", "2 2-ter 3"),
        ("Artigo primeiro / Artigo décimo segundo", "1 12"),
        ("Artículo primero / Artículo vigésimo primero / Artículo treinta y dos", "1 21 32"),
        ("Artículo 5 bis / Disposición transitoria segunda", "5-bis transitoria-2"),
        ("Artículo único / Disposición derogatoria / Disposición final primera", None),
        ("Article L. 211-4 / Article R5312-2-1 / Article 313-1", "l211-4 r5312-2-1 313-1"),
        ("Article premier / Article 2", "1 2"),
        ("Article 3 / Article 3a", "3 3-a"),
        ("Section 3 / Section 4A", "3 4-a"),
        ("SEC. 3 / SEC. 4", "3 4"),
        ("Art. 10 / Art. 10A", "10 10-a"),
    ],
)
def test_each_form_of_label_opens_a_passage_with_that_whole_label(labels, keys):
    passages = split(" / ".join(f"{label}. Texto." for label in labels.split(" / ")))
    assert [each.article for each in passages] == labels.replace("((", "").split(" / ")
    keys = keys or "unico derogatoria-1 final-1"
    assert [each.id for each in passages] == [f"d#art-{key}" for key in keys.split()]


@pytest.mark.parametrize("misprint", ["Art.. 2º", "Art, 2º", "Art. - 2º", "Art. 2º, Se", "Art. 02"])
def test_a_misprinted_label_is_read(misprint):
    assert anchors(f"Art. 1º Um. / {misprint} Dois. / Art. 3º Três.") == "art-1 art-2 art-3"


@pytest.mark.parametrize("word", ["At", "Ar", "rt"])
def test_a_misprinted_word_opens_an_article_only_in_a_gap(word):
    assert anchors(f"Art. 1º Um. / {word}. 2º Dois. / Art. 3º Três.") == "art-1 art-2 art-3"
    assert anchors(f"Art. 1º Um. / {word}. 7 Dois. / Art. 2º Três.") == "art-1 art-2"


def test_a_label_that_looks_like_a_citation_is_read_where_the_numbering_calls_for_it():
    assert anchors("Art. 1º a presente lei rege. / Art. 2º Dois.") == "art-1 art-2"


def test_sections_are_divisions_where_there_are_articles():
    passages = split("Section 1 / Scope / Article 1 / Text. / Section 2 / Fees / Article 2 / Text.")
    assert [each.path for each in passages] == [("Section 1 - Scope",), ("Section 2 - Fees",)]


def test_numbered_lines_are_sections_only_in_an_act():
    body = (
        "1. Fees / (1) Fees are: / 1. Dues; / 2. Short title / It is short. / SCHEDULE 2 / 1. Form"
    )
    assert anchors(f"Harbours Act 2020 / {body}") == "preamble art-1 art-2 annex-2"
    assert split(f"Harbours Act 2020 / {body}")[2].article == "Section 2"
    assert anchors(f"Judgment / {body}".replace("Short title", "Costs")) == "d"


def test_what_the_file_states_wins():
    lines = ["Art. 1 is explained.", "Rule 1 One.", "Art. 9 Quoted.", "Rule 2 Two.", "Forms"]
    text = "\n".join([*lines, "Art. 1 Three.", "Art. 2 Four."])
    first, second, third = map(text.index, ["Rule 1", "Rule 2", "Forms"])
    markup = (
        Span(first, second - 1, "article", "Rule 1"),
        Span(second, third - 1, "article", "Rule 2"),
        Span(third, len(text), "part", "Schedule 2"),
    )
    expected = "preamble art-1 art-2 annex-2 annex-2-art-1 annex-2-art-2"
    assert anchors(text, markup=markup) == expected


def test_a_line_that_links_within_its_file_is_no_article():
    entry = "Art. 1º Rege o cais e as taxas."
    markup = (Span(0, len(entry), "link", "#a1"),)
    assert anchors(f"{entry} / {BODY}", markup=markup) == "preamble art-1 art-2 art-3"


@pytest.mark.parametrize(
    ("ending", "is_kept"),
    [
        ("© 2020 Câmara Municipal. Todos os direitos reservados. / Rua do Cais, 5", False),
        ("Política de privacidade | Fale conosco / Voltar ao topo", False),
        ("Parágrafo único. O sítio terá política de privacidade", True),
        ("O sítio publica os seus termos de uso.", True),
    ],
)
def test_a_sites_footer_is_dropped(ending, is_kept):
    expected = "Art. 3º A taxa é anual." + f"\n{ending}" * is_kept
    assert split(f"{BODY} / {ending}")[-1].text == expected


def test_the_parts_of_real_records(shared):
    documents, _ = read_paths(shared / "corpora" / "br_core.jsonl")
    documents = [each for each in documents if each.id.startswith(("br-cf-", "br-ctn-", "br-clt-"))]
    corpus = build_corpus(documents, load_language("pt"), Workers(1))
    views = {view.id: view for view in map(corpus.passage, range(len(corpus.rank)))}
    assert views["br-cf-art68_2"].citation == "ADCT, art. 68"
    assert views["br-cf-art37"].path[1].startswith("CAPÍTULO VII")
    assert views["br-ctn-art174"].path[0].startswith("LIVRO SEGUNDO")
    assert views["br-clt-art2_2"].citation == "Consolidação das Leis do Trabalho, art. 2º"
    assert not corpus.is_in_main_part[views["br-clt-art2"].number]


def test_a_note_of_revocation_is_no_rubric_of_the_next_article():
    second, third = split("Artigo 2.º / Prazo / REVOGADO / Artigo 3.º / Taxa / É anual.")
    assert (second.revoked, third.text) == (True, "Artigo 3.º\nTaxa\nÉ anual.")
