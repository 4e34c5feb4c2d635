import csv
import io
import json
from datetime import date

import pytest
from openpyxl import Workbook

from lexema.corpus.errors import UsageError
from lexema.corpus.ingest.scan import read_paths

HEADER = ["TÍTULO", "Data de Publicação", "Tipo", "Inteiro_Teor"]
ROWS = [
    ["Lei Seca", "21/06/1993", "lei", 'Não; "sim",\ntalvez.'],
    ["Outra", "3 fev 2001", "", "Fim."],
]
EXPECTED = [
    ("1", "Lei Seca", 'Não; "sim",\ntalvez.', {"date": "1993-06-21", "tipo": "lei"}),
    ("2", "Outra", "Fim.", {"date": "2001-02-03"}),
]


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content, **columns):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_paths(tmp_path / name, columns)

    return write_and_read


def table(rows, separator=","):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue()


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
UNTIDY = [["Texto"], ["Descrição", "leis, 2024"], [], HEADER, ROWS[0], [""] * 4, HEADER, ROWS[1]]
WAYS = {
    "a.csv": table([HEADER, *ROWS]),
    "b.CSV": table([*UNTIDY, ["", "", "Fonte: DOU"]], ";").encode("cp1252"),
    "c.tsv": table(UNTIDY, "\t").encode("utf-16"),
    "d.xlsx": workbook(
        Capa=[["Leis"]],
        Uma=[["Leis"], [], HEADER, [ROWS[0][0], date(1993, 6, 21), *ROWS[0][2:]]],
        Duas=[HEADER[::-1], ROWS[1][::-1]],
    ),
    "e.json": json.dumps(OBJECTS, indent=1),
    "f.json": json.dumps({"description": "Leis", "data": {"items": OBJECTS}}),
    "g.jsonl": "\n\n".join(map(json.dumps, OBJECTS)),
    "h.json": "\n".join(map(json.dumps, OBJECTS)),
    "i.jsonl": json.dumps(OBJECTS, indent=1),
}


@pytest.mark.parametrize("name", WAYS)
def test_records_are_the_same_however_they_were_saved(read, name):
    documents, problems = read(name, WAYS[name])
    assert not problems
    assert [
        (d.id.removeprefix(f"{name}:"), d.title, d.text, d.fields) for d in documents
    ] == EXPECTED


@pytest.mark.parametrize(
    ("written", "dates"),
    [
        (["01/02/2024", "21.06.93", "34141"], ["2024-02-01", "1993-06-21", "1993-06-21"]),
        (["01/02/2024", "6/21/1993"], ["2024-01-02", "1993-06-21"]),
        (["junho de 1993", "1993", "sem data"], ["1993-06", "1993", "sem data"]),
    ],
)
def test_dates(read, written, dates):
    documents, _ = read("a.csv", table([["data", "texto"], *([each, "x"] for each in written)]))
    assert [each.fields["date"] for each in documents] == dates


def test_a_false_cell_is_false(read):
    documents, _ = read("a.csv", "texto;revoked\nx;FALSO\ny;True")
    assert [each.fields["revoked"] for each in documents] == [False, True]


def test_an_ambiguous_column_must_be_named(read):
    content = "Processo,Texto,Conteúdo\n7,um,dois"
    documents, [problem] = read("a.csv", content)
    assert not documents
    assert "'Texto' or 'Conteúdo'; choose with --text-column" in problem.cause
    [document], _ = read("a.csv", content, text="conteudo", id="PROCESSO")
    assert (document.id, document.text, document.fields) == ("7", "dois", {"texto": "um"})
    with pytest.raises(UsageError, match="'proceso' for its id"):
        read("a.csv", content, text="conteudo", id="proceso")


@pytest.mark.parametrize(
    ("name", "content", "place", "cause"),
    [
        ("a.csv", "id,texto\n1,um, dois\n2,bom", "a.csv, row 2", "more cells than the header"),
        ("a.csv", "id,tipo,texto\n\n1,lei,\n2,lei,bom", "a.csv, row 3", "no text"),
        ("a.json", [{"text": None, "id": 1}, {"text": "bom"}], "a.json, at /0", 'no "text"'),
        (
            "a.xlsx",
            workbook(A=[["texto"], ["bom"]], B=[["x"], ["y" * 300]]),
            "sheet B",
            "among 'x'",
        ),
    ],
    ids=["long row", "empty cell", "null", "sheet"],
)
def test_a_bad_record_is_named_and_the_rest_is_read(read, name, content, place, cause):
    [document], [problem] = read(name, content)
    assert document.text == "bom"
    assert problem.place.endswith(place)
    assert cause in problem.cause


def test_nested_articles_belong_to_their_act(read):
    article = {"title": "Artigo 1.º", "epigrafe": "Objeto", "text": ["Um.", "Dois."]}
    act = {
        "nome": "Código",
        "data": "1999",
        "partes": [{"title": "Título I", "artigos": [article]}],
    }
    [document], _ = read("a.json", {"name": "Exportação", "acts": [act]})
    assert (document.title, document.text) == ("Código, Artigo 1.º - Objeto", "Um.\nDois.")
    assert document.fields == {"act": "Código", "date": "1999"}


@pytest.mark.parametrize("depth", [150, 100_000])
def test_deep_json_is_refused(read, depth):
    _, [problem] = read("a.json", "[" * depth + "]" * depth)
    assert "nested deeper than the limit" in problem.cause


def test_real_records(shared):
    chunks, problems = read_paths(shared / "native" / "br_lei_9609_1998_chunks.csv")
    assert (len(chunks), problems) == (74, [])
    assert chunks[0].id.endswith("9609!art1_cpt")
    assert "Programa de computador é a expressão" in chunks[0].text
    code, problems = read_paths(shared / "native" / "dre_codigo_das_expropriacoes.json")
    assert (sum(", Artigo " in each.title for each in code), problems) == (100, [])
    assert {each.act for each in code} == {"Código das Expropriações"}
    assert len(code) == 101


def test_a_records_amendments_are_a_field_and_not_records(read):
    updates = [{"text": "Lei n.º 13/2002"}]
    [document], _ = read("a.json", {"title": "Artigo 1.º", "text": "Um.", "updates": updates})
    assert (document.text, document.fields) == ("Um.", {"updates": updates})
    [document], _ = read("a.json", {"updates": updates})
    assert document.text == "Lei n.º 13/2002"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "titulo,texto,ementa\nUm,,A\nDois, ,B", "the column 'texto' is empty"),
        ("a.xml", "", "the file has no text"),
        ("a.xml", "<RDF/>", "lexema terms import"),
        ("a.tbx", "<tbx/>", "lexema terms import"),
    ],
)
def test_a_file_without_texts_says_what_to_do(read, name, content, cause):
    documents, [problem] = read(name, content)
    assert not documents
    assert cause in problem.cause
