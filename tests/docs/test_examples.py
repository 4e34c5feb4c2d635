"""Each page's examples run in order, in a folder that has the sample corpus."""

import json
import re
import shutil

import pytest
from click.testing import CliRunner

from lexema.cli import main
from lexema.web.i18n import read_catalogue

from .commands import arguments, parse
from .manual import PAGES, ROOT, column, examples, select

# These never end, or need a cluster, a model or the id of a real token.
ONLY_PARSED = re.compile(
    r"lexema (serve|mcp)|--watch|--scheduler|config (syntax_model|semantic)|user revoke"
)
TYPED = "quite a long password\n"  # to a review, the q means quit
READERS_FILES = {
    "glossary.txt": "crime militar\njusta causa\n",
    "rulings.csv": "Processo;Ementa;Julgado\n12/2020;Há crime militar.;21/06/2020\n",
    "thesaurus.ttl": """
        @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        <urn:x:1> a skos:Concept; skos:prefLabel "dano moral"@pt .
    """,
}
QUERY_COLUMNS = {"searching.md": "Query", "guia-de-pesquisa.md": "Escreva"}


def run(line):
    piped = re.fullmatch(r"echo (\w+) \| (.*)", line)
    typed, line = piped.groups() if piped else (TYPED, line)
    names = parse(line)
    if ONLY_PARSED.search(line):
        return
    words = [*arguments(line), *(["--json"] if names == ("search",) else [])]
    result = CliRunner().invoke(main, words, input=typed, catch_exceptions=False)
    assert result.exit_code == 0, f"{line}\n{result.output}"
    if names == ("search",):
        assert json.loads(result.stdout)["hits"], line


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda p: p.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "sample_corpus", "sample_corpus")
    (tmp_path / "case-law").mkdir()
    for name, text in READERS_FILES.items():
        (tmp_path / name).write_text(text, "utf-8")

    language, first = next(examples(page))
    if language == "sh" and not first.startswith("lexema index"):
        run("lexema index sample_corpus")
    variables = {}
    for language, text in examples(page):
        if language == "python":
            exec(compile(text, page.name, "exec"), variables)
        else:
            run(text)


@pytest.mark.parametrize("name", QUERY_COLUMNS)
def test_the_guides_queries_find_hits_as_they_are_written(name, sample):
    pages = {q: sample.search(q) for q in column(ROOT / "docs" / name, QUERY_COLUMNS[name])}
    assert pages
    assert not [query for query, page in pages.items() if not page.total]
    notes = {(query, note.kind) for query, page in pages.items() for note in page.notes}
    assert not {
        (query, kind) for query, kind in notes if kind not in ("undated", "revoked", "near")
    }


def test_the_portuguese_guide_quotes_the_web_pages():
    guide = ROOT / "docs" / "guia-de-pesquisa.md"
    shown = [each.string for each in read_catalogue("pt") if isinstance(each.string, str)]
    quoted = re.findall("«(.*?)»", guide.read_text("utf-8"))
    assert quoted
    for quote in quoted:  # it may have … for a value, and may be only a message's first sentence
        pattern = re.escape(quote).replace("…", ".+") + r"((?<=\.) .*)?"
        assert any(re.fullmatch(pattern, message) for message in shown), quote


def test_the_make_targets_exist():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    code = "\n".join(each.text() for page in PAGES for each in select(page, "code"))
    named = re.findall(r"^make ([\w-]+)", code, re.MULTILINE)
    assert "test" in named and not set(named) - set(targets)


def test_the_sample_has_what_the_readmes_tour_says(sample):
    assert sample.define("reclamação")
    amended = sample.show("art. 5 da Lei 26/2014")
    assert [each.ended_by.id for each in amended.former] == [
        "leis/reclamacoes-e-consulta-publica.md"
    ]
    assert sample.show("art. 12 da Lei 18/2016").repealed_by
    assert {"amends", "revokes"} <= {link.kind for link in sample.links("Lei 6/2021")}
    assert "\n| Cobrança indevida | 5 | 400 |\n" in sample.show("art. 2 da Lei 6/2021").text
