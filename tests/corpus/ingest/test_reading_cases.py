"""How words, articles and terms are read, seen through searches."""

import json

import pytest
from click.testing import CliRunner

import lexema
from lexema.cli import main

CASES = [
    ("Lei n.º 8.666/93", "Lei n.º 8.667", "lei 8666", "a"),
    ("Lei 8666", "Lei 8667", "lei 8.666", "a"),
    ("§ 2º O prazo corre", "§ 3º O prazo cessa", "§ 2", "a"),
    ("as ações penais", "ação civil", "ação penal", "a"),
    ("seqüestro de bens", "acção directa", "sequestro", "a"),
    ("seqüestro de bens", "acção directa", "ação direta", "b"),
    ("pacto militar", "pato militante", "pacto", "a"),
    ("poder dos pais", "saída do País", "país", "b"),
    ("poder dos pais", "saída do País", "pais", "a b"),
    ("Estado do Pará", "prazo para recurso", "Pará", "a"),
    ("penhora de bens", "bem como", "bens", "a"),
    ("prazo de 15 dias", "prazo de 15 (quinze) dias", '"prazo de quinze dias"', "a b"),
    ("com justa causa", "sem justa causa", '"sem justa causa"', "b"),
    ("o crime militar", "pune-se o crime. Militar algum é isento.", '"crime militar"', "a"),
]


@pytest.mark.parametrize(("a", "b", "query", "expected"), CASES)
def test_words(make_collection, a, b, query, expected):
    hits = make_collection(a=a, b=b).search(query).hits
    assert sorted(hit.id.removesuffix(".txt") for hit in hits) == expected.split()


def test_a_hit_is_shown_with_its_accents(make_collection):
    [hit] = make_collection(a="as ações penais").search("acao").hits
    assert [hit.snippet[start:end] for start, end in hit.marks] == ["ações"]


def test_a_heading_finds_only_the_article_below_it(make_collection):
    laws = make_collection(a="Art. 156 Subtrair coisa.\nRoubo\nArt. 157 Subtrair com ameaça.")
    assert [(h.id, h.document) for h in laws.search("roubo").hits] == [("a.txt#art-157", "a.txt")]


def test_a_record_is_found_by_its_title_and_filtered_by_its_fields(make_collection):
    records = [
        {"id": year, "title": "Peculato", "text": "TÍTULO I\nArt. 312 Desviar.", "year": year}
        for year in (1990, 2005)
    ]
    laws = make_collection(**{"a.jsonl": "\n".join(map(json.dumps, records))})
    assert laws.search("peculato").total == 2
    for wanted in {"year": 2005}, "year=2005", {"year": [2005, 2020]}:
        assert [hit.id for hit in laws.search("peculato", filter=wanted).hits] == ["2005"]


def test_two_sources_with_the_same_file_name_stay_apart(tmp_path):
    for country in "br", "pt":
        (tmp_path / country).mkdir()
        (tmp_path / country / "cp.txt").write_text("Código Penal", "utf-8")
    with lexema.Collection(tmp_path / "laws") as laws:
        laws.index(tmp_path / "br")
        laws.index(tmp_path / "pt")
        assert [hit.document for hit in laws.search("penal").hits] == ["br/cp.txt", "pt/cp.txt"]
        assert [hit.source for hit in laws.search("penal", filter="source=pt").hits] == ["pt"]


def test_terms_are_written_as_in_the_text_with_their_forms_joined():
    texts = [
        "Cabe auxílio-doença acidentário ao segurado. Paga-se o 13.º salário em dezembro.",
        "Sem auxílio-doença acidentário, cessa tudo. Do 13.º salário nada se desconta.",
        "As ações penais prescrevem. Cabe acção penal pública. Na ação penal vale a prova.",
    ]
    frequency = {each.term: each.frequency for each in lexema.extract(texts)}
    assert frequency["auxílio-doença acidentário"] == frequency["13.º salário"] == 2
    assert [frequency[t] for t in ("ação penal", "acção penal") if t in frequency] == [3]


def test_the_sample_offers_the_kinds_of_crime_with_no_decisions(sample):
    assert not sample.terms.list(["accepted", "rejected"])
    suggestions = sample.search("crime").suggestions
    assert {"crime militar", "crime internacional"} <= {each.term for each in suggestions}
    for each in suggestions:
        assert sample.search("crime", refine=each.term).total == each.count


def test_real_legislation_offers_crime_militar(br_core):
    suggestions = [each.term for each in br_core.search("crime").suggestions]
    assert len(suggestions) == 10
    assert "crime militar" in suggestions


def test_an_act_of_records_is_shown_with_their_labels(make_collection):
    rows = 'act,title,text\nCE,"CE, Artigo 1.º - Objeto",Um.\nCE,"CE, Artigo 2.º",Artigo 2.º Dois.'
    laws = make_collection(**{"a.csv": rows})
    shown = CliRunner().invoke(main, ["-c", str(laws.folder), "show", "CE"]).output
    assert shown.endswith("\n\nArtigo 1.º - Objeto\nUm.\n\nArtigo 2.º Dois.\n")


def test_a_search_names_its_filters_and_invents_no_day(make_collection):
    laws = make_collection(**{"a.csv": "texto,ano\nO prazo.,1999"})
    call = ["-c", str(laws.folder), "search", "prazo", "--filter", "ano=1999"]
    printed = CliRunner().invoke(main, call).output
    assert printed.startswith("1 passage for prazo, with ano=1999\n")
    assert "docs · 1999\n" in printed
