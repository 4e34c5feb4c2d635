import html
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from lexema.web import create_app

QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture
def client(sample):
    return create_app(sample).test_client()


def total(response):
    return re.search(r'id="total">(.*?)<', response.text)[1]


@pytest.mark.parametrize("arguments", ["q=crime", "q=contrato&refine=contrato+de+trabalho"])
def test_each_chip_leads_to_its_count(client, arguments):
    chips = re.findall(r'<li><a href="(.*?)">.*? <span>(.*?)<', client.get(f"/?{arguments}").text)
    assert chips
    for link, count in chips:
        assert total(client.get(html.unescape(link))) == count


@pytest.mark.parametrize("typed", ["crime mil", "c", "pro"])
def test_each_completion_leads_to_its_count(client, typed):
    completions = client.get("/complete", query_string={"q": typed}).json
    assert completions
    for each in completions:
        assert total(client.get(each["url"])) == str(each["count"])


@pytest.mark.parametrize(
    ("query", "told"),
    [
        ("crime militar", "Lida como <code>crime AND militar</code>"),
        ('"crime militar', "foi corrigida"),
        ("crime cadastro", "Nenhum resultado tem todas as palavras"),
        ("crime date:2000", "1 resultado sem data ficou de fora"),
        ("crme", 'Quis dizer <a href="/?q=crime">crime</a>?'),
        ("CPF", "<abbr>CPF</abbr> é a sigla de Cadastro de Pessoas Físicas"),
    ],
)
def test_the_page_tells_how_the_query_was_read(make_collection, query, told):
    laws = make_collection(a="O crime militar.", b="O Cadastro de Pessoas Físicas (CPF).")
    assert told in create_app(laws).test_client().get("/", query_string={"q": query}).text


def test_the_next_links_reach_every_hit_once(client, sample):
    link, shown = "/?q=crime", []
    while link:
        page = client.get(html.unescape(link)).text
        shown += re.findall(r"<small>.*? · (.*?)</small>", page)
        link = "".join(re.findall(r'rel="next" href="(.*?)"', page))
    assert shown == [hit.id for hit in sample.search("crime", limit=0).hits]


def test_users_text_stays_text(make_collection):
    markup = "<script>crime {{ 6 * 7 }}</script>"
    laws = make_collection(a=f"Lei {markup}\nO {markup}.")
    laws.terms.accept("script>crime")
    client = create_app(laws).test_client()
    for arguments in {"q": f'"{markup}"'}, {"q": "crime", "refine": markup}:
        response = client.get("/", query_string=arguments)
        assert total(response) == "1"
        assert "<script>" not in response.text
        assert "{{ 6 * 7 }}" in response.text


@pytest.mark.parametrize(
    ("host", "status"), [("example.org", 400), ("localhost:8000", 200), ("[::1]:8000", 200)]
)
def test_only_loopback_names_are_answered(client, host, status):
    assert client.get("/?q=crime", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("arguments", ["q=...", "q=crime&page=0", "q=crime&refine=x"])
def test_a_wrong_search_gets_a_message(client, arguments):
    response = client.get(f"/?{arguments}")
    assert response.status_code == 400
    assert 'role="alert"' in response.text


@pytest.fixture
def address(sample, tmp_path):
    command = [sys.executable, "-m", "lexema", "-c", sample.status().collection, "serve"]
    with subprocess.Popen(
        [*command, "--port", "0"], cwd=tmp_path, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
        finally:
            server.terminate()


def test_search_click_a_term_and_go_back(chromium, address, sample):
    crime = sample.search("crime")
    count = next(each.count for each in crime.suggestions if each.term == "crime militar")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET_BROWSER).new_page()
        page.goto(address)
        page.get_by_role("combobox").fill("crime")
        page.keyboard.press("Enter")
        expect(page.locator("#total")).to_have_text(str(crime.total))
        page.get_by_role("link", name=f"crime militar {count}", exact=True).click()
        expect(page.locator("#total")).to_have_text(str(count))
        expect(page.get_by_role("link", name="Retirar crime militar")).to_be_visible()
        page.go_back()
        expect(page.locator("#total")).to_have_text(str(crime.total))
        expect(page.get_by_role("combobox")).to_have_value("crime")


def test_completions_are_offered_and_never_imposed(chromium, address, sample):
    [term] = sample.complete("crime mil", limit=1)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET_BROWSER).new_page()
        page.goto(address)
        box, option = page.get_by_role("combobox"), page.get_by_role("option", name=term.term).first
        box.press_sequentially("crime")
        expect(option).to_be_visible()
        box.press("Enter")
        expect(page).to_have_url(f"{address}?q=crime")

        box.fill("crime mil")
        expect(option).to_be_visible()
        box.press("Escape")
        expect(option).to_be_hidden()
        expect(box).to_have_value("crime mil")
        box.press_sequentially("i")
        expect(option).to_be_visible()
        box.press("ArrowDown")
        box.press("Enter")
        expect(page.locator("#total")).to_have_text(str(term.count))

        page.goto(address)
        box.fill("crime mil")
        option.click()
        expect(page.get_by_role("link", name=f"Retirar {term.term}")).to_be_visible()
