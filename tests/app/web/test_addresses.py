"""Paragraphs, incisos and alíneas: their indents, addresses and citations, and going to them."""

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser as Html

from lexema import Collection

LAW = "Lei nº 707, de 3 de maio de 2001"
RULES = [f"§ {n}. {'O mestre do navio segue as ordens do porto. ' * 6}" for n in range(10, 50)]
LINES = [
    "LEI Nº 707, DE 3 DE MAIO DE 2001",
    "Art. 1º São devidas:",
    "I - a taxa de entrada:",
    "a) por navio;",
    "<s>II - a taxa de saída;</s> (Revogado pela Lei nº 9, de 2005)",
    "III - (VETADO)",
    "§ 1º A taxa é anual.",
    "Art. 2º O porto tem regras.",
    *RULES,
    "§ 50. São isentos:",
    "I - o veleiro;",
    "II - a jangada.",
    "Art. 3º Cabe recurso:",
    "<s>a) em dez dias;</s> (Revogada pela Lei nº 9, de 2005)",
    "I - das multas;",
    "II - das apreensões.",
    "Art. 4º São livres:",
    "I - na baía:",
    "<s>a) a pesca;</s>",
    "II - no rio:",
    "a) a pesca;",
    "<s>Art. 5º O sal é taxado:</s>",
    "<s>I - por saco.</s>",
    "Art. 6º O cais é público:",
    "I - de dia.",
    "Art. 7º A licença caduca:",
    "a) revogada;",
    "I - ;",
    "II -",
    "a) pelo desuso;",
    "III - ..........",
    "Art. 8º O porto tem faróis.",
    "I - de luz fixa. (Redação dada pela Lei nº 9, de 2005)",
    "a) (revogado);",
    "§ 1º Pagam metade: (Incluído pela Lei nº 9, de 2005)",
    "I - (VETADO)",
    "<s>II - as balsas.</s>",
    "§ 2º Pagam o dobro:",
    "I - (revogado);",
    "II - os iates.",
]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("acts")
    (folder / "a.html").write_text("".join(f"<p>{line}</p>" for line in LINES), "utf-8")
    repeal = "Art. 1º O mar é livre.\nArt. 2º Fica revogado o art. 6º da Lei nº 707, de 2001."
    (folder / "b.txt").write_text(f"LEI Nº 8, DE 3 DE MAIO DE 2003\n{repeal}", "utf-8")
    with Collection(tmp_path_factory.mktemp("collection")) as laws:
        laws.index(folder)
        yield laws


@pytest.mark.parametrize(
    ("article", "anchor", "citation"),
    [
        (1, "inc-i-al-a", "art. 1º, I, alínea a"),
        (1, "inc-ii", "art. 1º, II (revogado)"),
        (1, "inc-iii", "art. 1º, III (vetado)"),
        (1, "par-1", "art. 1º, § 1º"),
        (3, "al-a", "art. 3º, alínea a (revogado)"),
        (3, "inc-ii", "art. 3º, II"),
        (4, "inc-i-al-a", "art. 4º, I, alínea a (revogado)"),
        (4, "inc-ii-al-a", "art. 4º, II, alínea a"),
        (5, "inc-i", "art. 5º, I (revogado)"),
        (6, "inc-i", "art. 6º, I (revogado por Lei nº 8, de 3 de maio de 2003)"),
        (7, "inc-i", "art. 7º, I (revogado ou vetado)"),
        (7, "inc-ii", "art. 7º, II"),
        (7, "inc-iii", "art. 7º, III"),
        (4, "inc-i", "art. 4º, I (sem itens em vigor)"),
        (8, "inc-i", "art. 8º, I"),
        (8, "par-1", "art. 8º, § 1º (sem itens em vigor)"),
        (8, "par-2", "art. 8º, § 2º"),
    ],
)
def test_a_citation_says_if_its_own_words_are_not_in_force(client, article, anchor, citation):
    page = Html(client.get(f"/read?id=a.html%23art-{article}").text)
    assert page.css_first(f"#{anchor} + .pinpoint cite").text() == f"{LAW}, {citation}"
    act = Html(client.get("/act?id=a.html&whole=1").text)
    label = act.css_first(f'#art-{article} .label[href$="#{anchor}"]')
    assert label.attributes["title"] == f"{LAW}, {citation}"


def test_citing_an_empty_inciso_says_so(served):
    notes = [each.text for each in served.search("art. 7º, I, da Lei 707/2001").notes]
    assert notes == [f"Not in force: {LAW}, art. 7º, I has no text, so it was revoked or vetoed."]


def test_each_level_stands_further_in(page):
    page.goto("/read?id=a.html%23art-1")
    anchors = "caput", "inc-i", "inc-i-al-a", "par-1"
    opening, inciso, alinea, paragraph = (
        page.locator(f"#{n}").bounding_box()["x"] for n in anchors
    )
    assert opening < inciso < alinea
    assert opening < paragraph


@pytest.mark.parametrize("width", [1280, 360])
def test_a_label_gives_an_address_and_a_citation_to_copy(page, assert_accessible, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/read?id=a.html%23art-1")
    expect(page.locator(".pinpoint:visible")).to_have_count(0)
    for anchor, citation in ("inc-i-al-a", "I, alínea a"), ("inc-ii", "II (revogado)"):
        page.locator(f"#{anchor} .label").click()
        assert page.url.endswith(f"#{anchor}")
        page.locator(".pinpoint:visible").get_by_role("button", name="Copiar a citação").click()
        expect(page.locator(".pinpoint:visible button")).to_have_text("Copiada")
        assert page.evaluate("navigator.clipboard.readText()") == f"{LAW}, art. 1º, {citation}"
    assert_accessible(page)


@pytest.mark.parametrize("has_scripts", [True, False])
@pytest.mark.parametrize(
    "path",
    [
        "/read?id=a.html%23art-2&q=jangada",
        "/read?id=a.html%23art-2&q=art.+2º,+§+50,+II,+da+Lei+707/2001",
        "/read?id=art.+2º,+§+50,+II,+da+Lei+707/2001",
        "/read?id=a.html%23art-2#par-50-inc-ii",
    ],
)
def test_the_page_opens_at_the_mark_or_the_cited_inciso(browser, address, path, has_scripts):
    with browser.new_context(base_url=address, java_script_enabled=has_scripts) as context:
        page = context.new_page()
        page.goto(path)
        expect(page.locator("#par-50-inc-ii")).to_be_in_viewport()
        expect(page.locator("#caput")).not_to_be_in_viewport()
        expect(page.locator(".running .place")).to_be_in_viewport()
        cited = [] if "jangada" in path else [f"{LAW}, art. 2º, § 50, II"]
        expect(page.locator(".pinpoint:visible cite")).to_have_text(cited)
