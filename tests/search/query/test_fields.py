"""Dates, filters, facets, sorting and export."""

import csv
import json

import pytest
from click.testing import CliRunner

from lexema.cli import main
from lexema.corpus.errors import UsageError
from lexema.corpus.text.dates import read_period


@pytest.fixture
def laws(holding):
    return holding(
        {"text": "prazo", "órgão": "Senado Federal"},
        {"text": "prazo", "date": "21/06/1993", "type": "Lei"},
        {"text": "prazo", "date": "2005-01-31", "year": 2004, "type": "lei"},
        {"text": "=prazo", "ano": 1990, "type": "decreto", "@x": "\t-1+1", "list": ["=1"]},
    )


def found(page):
    return "".join(hit.id for hit in page.hits)


@pytest.mark.parametrize(
    "text",
    [
        *("1993-06-01", "19930601", "1993/6/1", "1993-06-01T10:00:00Z", "01/06/1993", "1.6.1993"),
        *("01/06/93", "1º de junho de 1993", "1.º de Junho de 1993", "1 jun. 1993", "June 1, 1993"),
    ],
)
def test_spellings_of_a_day(text):
    assert read_period(text) == (19930601, 19930601)


@pytest.mark.parametrize("text", ["", "ontem", "31/02/1993", "1993-13", "0000", "93"])
def test_what_is_no_date(text):
    assert read_period(text) is None


def test_date_ranges(laws):
    ranges = {
        **{"1993": "B", "junho de 1993": "B", "06/1993": "B", "1990-1993": "BD", "..1992": "D"},
        **{"1993..": "BC", "1990 a 1993": "BD", "1991 TO *": "BC", ">1993": "C", "<1993": "D"},
        **{">=21/06/1993": "BC", ">21/06/1993": "C"},
    }
    assert {r: found(laws.search("prazo", filter={"date": r})) for r in ranges} == ranges
    assert {r: found(laws.search(f"prazo data:[{r}]")) for r in ranges} == ranges


def test_undated_hits_are_counted_and_sort_last(laws):
    [note] = laws.search("prazo", filter="year=1900..").notes
    assert note.text == "1 undated hit was left out."
    assert found(laws.search("prazo", sort="newest")) == "CBDA"
    assert found(laws.search("prazo", sort="oldest")) == "DBCA"
    assert found(laws.search("prazo", sort="oldest", limit=3, page=2)) == "A"


@pytest.mark.parametrize("field", ["type", "tipo", "year", "ano", "date", "orgao", "source"])
def test_a_facet_counts_what_its_filter_gives(laws, field):
    values = laws.search("prazo", facet=field).facets[field]
    assert values
    for each in values:
        assert laws.search("prazo", filter={field: each.value}).total == each.count


def test_values_are_alternatives_and_fields_are_all_required(laws):
    assert found(laws.search("prazo", filter=["type=lei", "type=decreto", "year=..1999"])) == "BD"


def test_a_query_takes_part_of_a_value_and_a_filter_the_whole(laws):
    assert found(laws.search("órgão:senado")) == "A"
    assert found(laws.search("prazo", filter="órgão=senado")) == ""


def test_an_unknown_field_lists_the_known(laws):
    with pytest.raises(UsageError, match=r"'cor'.*orgao"):
        laws.search("prazo", filter="cor=azul")


def test_export_writes_every_hit_and_no_formula(laws, tmp_path):
    def export(name):
        folder = next(tmp_path.rglob("lexema.sqlite")).parent
        options = ["--limit", "1", "--sort", "newest", "--export", str(tmp_path / name)]
        return CliRunner().invoke(main, ["search", "prazo", "-c", str(folder), *options]).exit_code

    assert list(map(export, ["a.csv", "a.JSON", "a.txt", "no/a.csv"])) == [0, 0, 2, 1]
    hits = json.loads((tmp_path / "a.JSON").read_bytes())
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["id"] for row in rows] == [hit["id"] for hit in hits] == list("CBDA")
    assert (hits[2]["snippet"], rows[2]["snippet"]) == ("=prazo", "'=prazo")
    assert rows[3]["órgão"] == "Senado Federal"
    cells = [cell for row in rows for pair in row.items() for cell in pair]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


@pytest.mark.parametrize(
    ("column", "english"), [("tipo", "type"), ("TIPO", "type"), ("Ato", "act"), ("diploma", "act")]
)
def test_a_portuguese_column_is_the_same_field(holding, column, english):
    laws = holding({"text": "prazo", english: "lei"}, {"text": "prazo", column: "nota"})
    for name in column, column.title(), english:
        for value, id_ in ("lei", "A"), ("nota", "B"):
            assert [hit.id for hit in laws.search(f"prazo {name}:{value}").hits] == [id_]
            assert [hit.id for hit in laws.search("prazo", filter={name: value}).hits] == [id_]
        values = laws.search("prazo", facet=name).facets[name]
        assert {"lei", "nota"} <= {each.value for each in values}


def test_columns_named_like_the_title_or_the_source_hide_neither(holding, tmp_path):
    own = {"title": "Roubo", "text": "prazo", "título": "Do furto", "fonte": "DOU"}
    file = tmp_path / "records.json"
    file.write_text(json.dumps([{"title": "Furto", "text": "prazo"}, own]))
    laws = holding("Outro texto.")
    laws.index(file, columns={"title": "title"})
    assert laws.search("título:furto").total == laws.search("title:furto").total == 2
    assert laws.search("prazo", filter="título=do furto").total == 1
    assert laws.search("fonte:dou").total == 1
    assert laws.search("prazo", filter={"fonte": laws.search("prazo").hits[0].source}).total == 2


def test_a_year_alone_is_not_taken_for_its_first_day(holding):
    dates = [{"Ano": 1993}, {"date": "1993-06"}, {"date": "1993-06-21"}, {"year": 1980}]
    laws = holding(*({"text": "prazo"} | each for each in dates))

    def found(period):
        page = laws.search("prazo", filter={"date": period})
        return "".join(hit.id for hit in page.hits), [(n.kind, n.count) for n in page.notes]

    assert found("1993") == ("ABC", [])
    assert found("06/1993") == ("BC", [("vague_date", 1)])
    assert found(">=10/06/1993") == ("C", [("vague_date", 2)])
    assert found("1993-01-01") == ("", [("vague_date", 1)])
    days = laws.search("prazo", facet="date").facets["date"]
    assert [each.value for each in days] == ["1993-06-21"]
