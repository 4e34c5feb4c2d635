"""An act whose name has passed to a later one says so wherever its text is given."""

import csv

import pytest
from click.testing import CliRunner
from selectolax.lexbor import LexborHTMLParser as Html

from lexema.assistant.quotable import standing
from lexema.cli import main
from lexema.web import create_app

RULE = "\nArt. 1º Considera-se herança jacente a que não tem herdeiro.\nArt. 2º Há deveres."
CODES = pytest.mark.parametrize(
    ("heading", "is_old"),
    [
        ("LEI Nº 3.071, DE 1º DE JANEIRO DE 1916", True),
        ("LEI Nº 10.406, DE 10 DE JANEIRO DE 2002", False),
    ],
)


@CODES
def test_results_and_assistants_are_told(make_collection, heading, is_old):
    laws = make_collection(code=heading + RULE)
    hit, shown = laws.search("herdeiro").hits[0], laws.show("code.txt#art-1")
    for text in hit, shown, laws.show("code.txt"), laws.define("herança jacente")[0]:
        assert text.superseded is is_old
        assert ("A later act" in standing(text).get("warning", "")) is is_old


@CODES
def test_commands_label_it(make_collection, heading, is_old):
    laws = make_collection(code=heading + RULE)
    for command in ["search", "herdeiro"], ["show", "code.txt"], ["define", "herança jacente"]:
        result = CliRunner().invoke(main, ["-c", str(laws.folder), *command])
        assert result.exit_code == 0
        assert ("[EARLIER ACT]" in result.output) is is_old


@CODES
def test_the_search_page_and_its_export_label_it(make_collection, tmp_path, heading, is_old):
    laws = make_collection(code=heading + RULE)
    client = create_app(laws).test_client()
    page = Html(client.get("/?q=herança+jacente", headers={"Accept-Language": "en"}).text)
    for place in "article h2", ".definition":
        assert [each.text() for each in page.css(f"{place} .badge")] == ["Earlier act"] * is_old
    table = tmp_path / "hits.csv"
    CliRunner().invoke(main, ["-c", str(laws.folder), "search", "herdeiro", "--export", str(table)])
    [row] = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert row["superseded"].lower() == str(is_old).lower()


@CODES
def test_every_citation_of_it_says_so(make_collection, heading, is_old):
    laws = make_collection(code=heading + RULE + "\n§ 1º Considera-se bem vago o que não tem dono.")
    client = create_app(laws).test_client()
    copied = Html(client.get("/read?id=code.txt%23art-2").text).css(
        ".citation cite, .pinpoint cite"
    )
    assert copied
    for citation in (
        laws.search("herdeiro").hits[0].citation,
        laws.show("code.txt").citation,
        laws.define("bem vago")[0].full_citation,
        *(each.text() for each in copied),
    ):
        assert citation.endswith(" (diploma antigo; confirmar a vigência)") is is_old


@CODES
def test_lists_of_acts_and_of_lines_label_it(make_collection, heading, is_old):
    cited = "LEI Nº 7, DE 3 DE MAIO DE 1910\nArt. 1º O cais é público.\nArt. 2º Há farol."
    laws = make_collection(code=heading + RULE + " Vale o art. 1º da Lei nº 7, de 1910.", old=cited)
    client = create_app(laws).test_client()
    for address, place in [
        ("/acts?", "main li"),
        ("/term?t=herança+jacente&", ".concordance"),
        ("/read?id=old.txt%23art-1&", ".linking"),
    ]:
        badges = Html(client.get(address + "lang=en").text).css(f"{place} .badge")
        assert [each.text() for each in badges] == ["Earlier act"] * is_old
    for command in ["acts", "list"], ["terms", "show", "tem herdeiro"]:
        result = CliRunner().invoke(main, ["-c", str(laws.folder), *command])
        assert ("[EARLIER ACT]" in result.output) is is_old


def test_a_revoked_act_is_only_labelled_revoked(make_collection):
    laws = make_collection(code="LEI Nº 3.071, DE 1º DE JANEIRO DE 1916" + RULE)
    laws.revoke("code.txt")
    assert "diploma antigo" not in laws.show("code.txt").citation
    assert "A later act" not in standing(laws.show("code.txt"))["warning"]
    output = CliRunner().invoke(main, ["-c", str(laws.folder), "show", "code.txt"]).output
    assert "REVOKED" in output
    assert "EARLIER ACT" not in output


def test_an_export_keeps_a_records_own_field_called_superseded(make_collection, tmp_path):
    laws = make_collection(**{"acts.csv": "id,text,superseded\n1,O cais tem farol,by Act 9\n"})
    table = tmp_path / "hits.csv"
    CliRunner().invoke(main, ["-c", str(laws.folder), "search", "farol", "--export", str(table)])
    [row] = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert row["superseded"] == "by Act 9"
