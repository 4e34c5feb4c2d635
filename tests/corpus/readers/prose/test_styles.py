"""Style sheets strike and hide what a browser would."""

import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexema import Collection
from lexema.corpus.errors import InputError
from lexema.corpus.ingest.scan import read_paths
from lexema.corpus.readers.html import web_page

from ....growth import assert_linear

STRIKE = ".r {text-decoration: line-through}"
BODY = "<div><p id=a class=r>Velho.</p></div><p>Novo.</p>"


def read(head, name="", sheets=None, body=BODY):
    loaders = {key: lambda _, text=text: text.encode() for key, text in (sheets or {}).items()}
    return web_page.read(f"<!doctype html>{head}{body}".encode(), name, loaders)


@pytest.mark.parametrize(
    ("media", "applies"),
    [
        *((each, True) for each in ["screen", "print, ALL", "not print", "(width >= 40em)"]),
        ("only screen and (min-width: 768px)", True),
        *((each, False) for each in ["print", "not screen", "screen and (max-width:600px)"]),
    ],
)
def test_media_are_those_of_a_desktop_screen(media, applies):
    heads = [
        f"<style>@media {media} {{ @supports (color: red) {{ {STRIKE} }} }}</style>",
        f"<style media='{media}'>{STRIKE}</style>",
        f"<link rel=stylesheet href=a.css media='{media}'>",
        f"<style>@import url('a.css') {media};</style>",
    ]
    assert [bool(read(each, "", {"a.css": STRIKE}).struck) for each in heads] == [applies] * 4


@pytest.mark.parametrize("address", ["../css/a%20b.css?v=2", "/css/a b.css", "./../css/main.css"])
def test_linked_sheets_are_found_in_the_source(address, struck):
    sheets = {
        "site/css/a b.css": STRIKE,
        "site/css/main.css": '@import "main.css"; @import "a b.css";',
    }
    prose = read(f"<link rel=StyleSheet href='{address}'>", "site/leis/a.html", sheets)
    assert (struck(prose), prose.warnings) == (["Velho."], ())


@pytest.mark.parametrize("address", ["../a.css", "https://example.invalid/a.css", "//a.css"])
def test_a_sheet_outside_the_source_is_named(address):
    prose = read(f"<link rel=stylesheet href={address}>", "a.html", {"a.css": STRIKE})
    assert not prose.struck
    assert address in prose.warnings[0]


PAGE = f"<link rel=stylesheet href=../css/a.css>{BODY}"


def test_a_page_follows_the_changes_of_its_style_sheet(tmp_path):
    for folder in "css", "leis":
        (tmp_path / "site" / folder).mkdir(parents=True)
    (tmp_path / "site/leis/a.html").write_text(PAGE)
    (sheet := tmp_path / "site/css/a.css").write_text(STRIKE)
    with Collection(tmp_path / "laws") as laws:
        assert not laws.index(tmp_path / "site").problems
        assert laws.search("velho").total == 0
        sheet.write_text("p {color: red}")
        laws.index()
        assert laws.search("velho").total == 1
        sheet.unlink()
        [warning] = laws.index().warnings
        assert "../css/a.css" in str(warning)


@pytest.mark.parametrize("levels", [1, 2])
def test_a_zip_brings_its_style_sheets(build, struck, tmp_path, levels):
    data = build.zipped({"leis/a.html": PAGE, "css/a.css": STRIKE})
    (tmp_path / "a.zip").write_bytes(data if levels == 1 else build.zipped({"b.zip": data}))
    [document], problems = read_paths(tmp_path)
    assert (struck(document), problems) == (["Velho."], [])


def test_hidden_articles_are_named():
    prose = read("<style>.r {display: none}</style>", body="<p>Lei<div class=r><p>Art. 2º Dois.")
    assert prose.warnings == ("text that its styles hide is left out, such as 'Art. 2º'",)


def test_rules_for_classes_that_a_page_lacks_count_for_no_limit():
    rules = "".join(f".c{n}{{display:none}}" for n in range(2000))
    assert read(f"<style>{rules}{STRIKE}</style>", body=BODY + "<p>a" * 26000).struck


def test_a_self_closed_tag_of_xhtml_is_closed():
    head = '<html xmlns="http://www.w3.org/1999/xhtml"><script src="a.js"/>'
    prose = read(head, body="<p>Um<s/>.<br/>Dois.")
    assert (prose.text, prose.struck) == ("Um.\nDois.", ())


def test_the_cascade_is_chromiums(chromium):
    from playwright.sync_api import sync_playwright

    selectors = ["p", "div p", "div > *", ".r", "p.r", "#a", "[id]", ":where(#a)", ":not(#b, i)"]
    selectors += ["p:first-child", "i, :is(.r, .x)", "[title='a,#.']"]
    values = ["text-decoration:line-through", "text-decoration-line:none", "color:red"]
    values += ["display:none", "display:block", "content:'display:none'"]
    draw = random.Random(1)

    def declaration():
        return draw.choice(values) + draw.choice(["", "", " ! important"])

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for _ in range(100):
            rules = "".join(f"div {draw.choice(selectors)}{{{declaration()}}}" for _ in range(5))
            source = f'<style>{rules}</style>x<div><p id=a class=r style="{declaration()}">Velho.'
            page.set_content(source)
            display, line = page.evaluate(
                "() => { const s = getComputedStyle(a); return [s.display, s.textDecorationLine] }"
            )
            prose = web_page.read(source.encode())
            assert ("Velho" in prose.text) == (display != "none"), source
            assert bool(prose.struck) == (display != "none" and line != "none"), source


PIECES = [*"{}()[];:,.#*>'\"\\@ \n", "/*", "*/", "@media ", "@import ", "url(", ":not(", "p", "r"]
PIECES += ["text-decoration:line-through", "display:block", "!important", "screen", "\0"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_sheet_that_hides_nothing_loses_text(sheet):
    assert read(f"<style>{sheet}{STRIKE}</style>").text == "Velho.\nNovo."


def read_or_refuse(page):
    with suppress(InputError):
        web_page.read(page.encode())


@pytest.mark.parametrize(
    "piece",
    [STRIKE, "{", "(", ":not(", "@media all{", "p,", "p ", "/*", "display:", "@import 'a';"],
)
def test_work_on_styles_is_linear(piece):
    assert_linear(read_or_refuse, lambda n: f"<style>{piece * n}{STRIKE}</style>{BODY}", 500)
    assert_linear(read_or_refuse, lambda n: f'<p style="display:{piece * n}">a', 500)


NESTINGS = ["<div>", "<ul><li>", "<b>", "<span></x>", "<table><td>", "<h1><span>"]


@pytest.mark.parametrize("tags", NESTINGS)
@pytest.mark.parametrize("opening", ["", "<template>", "<table>", "<p>a</p>" * 5000], ids=len)
def test_very_deep_pages_are_refused(opening, tags):
    with pytest.raises(InputError, match="nested over 5,000"):
        read(opening, body=tags * 100_000)


def test_tags_that_open_again_in_each_paragraph_are_refused():
    with pytest.raises(InputError, match="tags unclosed"):
        read("", body="".join(f"<p><b id={n}>a</p>" for n in range(2000)))


@pytest.mark.parametrize("tags", ["<pre>a\n", "<sup>a", "<ol><li>a", "<s>a"])
def test_work_on_nested_elements_is_linear(tags):
    assert_linear(read_or_refuse, lambda n: tags * n, 250)


@pytest.mark.parametrize("paragraph", ["<p><font size=2>a", "<div><b>a</b></div>", "<tr><td>a"])
def test_a_long_page_is_not_a_deep_one(paragraph):
    assert read("<table>", body=paragraph * 30_000).text.count("a") == 30_000
