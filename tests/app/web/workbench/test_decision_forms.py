"""Candidates, History, and Import and export: what their forms save, keep and say."""

from io import BytesIO

import pytest
from lxml import html

from lexema.classifier.exchange import term_formats
from lexema.corpus.errors import CollectionError
from lexema.terminology.term_manager import Terms

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
LINKS = b"""@prefix : <http://www.w3.org/2004/02/skos/core#> .
    <#a> :prefLabel "crime"; :altLabel "delito" ."""


def parsed(response):
    return html.fromstring(response.text)


def undo(curator, number):
    address = "/workbench/history?lang=en"
    return curator.post(address, data={"number": number}, follow_redirects=True).text


def test_good_lines_are_saved_and_a_bad_one_stays_in_the_box(curator, served):
    form = {"action": "accept", "typed": "crime militar\r\n<peculato>\r\npena grave\r\nboa fé"}
    page = parsed(curator.post("/workbench/candidates", data=form))
    assert page.xpath("string(//textarea)") == "<peculato>"
    assert "<peculato>" in page.xpath("string(//*[@role='alert'])")
    assert served.terms.history().total == 3


def test_ticks_and_lines_stay_when_nothing_can_be_saved(curator, served, monkeypatch):
    def fail(*_, **__):
        raise CollectionError("the disk is full")

    monkeypatch.setattr(Terms, "record", fail)
    term = served.terms.table().rows[1].term
    form = {"action": "accept", "term": term, "typed": "pena grave"}
    page = parsed(curator.post("/workbench/candidates", data=form))
    assert page.xpath("//input[@checked]/@value") == [term]
    assert page.xpath("string(//textarea)") == "pena grave"


def test_undone_is_said_only_of_what_was(curator, served):
    number = served.terms.record(["crime militar", "pena grave"], "accepted")
    served.terms.record("penas graves", "rejected")
    page = undo(curator, number)
    assert "Undone." in page and "Another decision still stands on 1 term: pena grave" in page
    for gone in number, 99:
        page = undo(curator, gone)
        assert "Undone." not in page and "nothing left to undo" in page


def test_an_import_of_links_has_a_row_with_undo(curator, served, background):
    curator.post("/workbench/exchange", data={"file": (BytesIO(LINKS), "tesauro.ttl")})
    [row] = parsed(curator.get("/workbench/history?author=Ana")).xpath("//tbody/tr")
    assert "tesauro.ttl" in row.text_content() and "1 relação" in row.text_content()
    assert "Undone." in undo(curator, *row.xpath(".//button/@value"))
    assert background.wait(60)
    assert served.search("crime").read_as == "crime"


def test_a_refused_import_or_export_keeps_its_choices(curator, monkeypatch):
    form = {"file": (BytesIO(b" "), "a.txt"), "status": "rejected", "overwrite": "on"}
    fields = parsed(curator.post("/workbench/exchange", data=form)).xpath(
        "//*[@class='halves']/form"
    )
    assert {("status", "rejected"), ("overwrite", "on")} <= set(fields[0].form_values())
    monkeypatch.setattr(term_formats, "MAX_LABELS", 1)
    for query, told in ("status=candidate", "Nada foi exportado"), ("status=", "Marque pelo menos"):
        page = parsed(curator.get(f"/workbench/export?format=tbx&{query}"))
        assert told in page.xpath("string(//*[@role='alert'])")
        assert page.xpath("//option[@selected]/@value") == ["tbx"]
        assert page.xpath("//input[@checked]/@value") == query.split("=")[1].split()


def test_undo_is_on_a_phones_screen(curator_page, served):
    served.terms.record(["crime militar", "pena grave"], "accepted", author="ana")
    curator_page.set_viewport_size({"width": 340, "height": 700})
    curator_page.goto("/workbench/history")
    box = curator_page.locator("button[name=number]").bounding_box()
    assert box["x"] + box["width"] <= 340
