"""What the manual names exists, and it leaves out no command or page."""

import json
import re
import tomllib
from urllib.parse import unquote, urlsplit

import click
import pytest

from .commands import arguments, names_under, resolve
from .manual import DOCS, PAGES, README, ROOT, calls, select

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
FOLDERS = ("corpus", "extractor", "classifier", "indexer", "search", "app")


def options(command):
    params = command.get_params(click.Context(command))
    return {name for param in params for name in (*param.opts, *param.secondary_opts)}


def anchors(page):
    """As GitHub makes them."""
    headings = select(page, "h1, h2, h3, h4")
    return {re.sub(r"[^\w -]", "", each.text().lower()).replace(" ", "-") for each in headings}


def test_every_command_is_documented():
    called = {resolve(arguments(call))[1] for page in PAGES for call in calls(page)}
    documented = {names[:depth] for names in called for depth in range(len(names) + 1)}
    assert not set(names_under()) - documented


@each_page
def test_the_commands_and_options_exist(page):
    for call in calls(page):
        command, _, words = resolve(arguments(call))
        assert not {word for word in words if word.startswith("--")} - options(command), call

    spans = [span.text() for span in select(page, ":not(pre) > code")]
    alone = {span.split()[0] for span in spans if span.startswith("--")}
    if page.name != "benchmarks.md":  # which has the benchmarks' own options
        assert not alone.difference(*(options(resolve(names)[0]) for names in names_under()))


@each_page
def test_relative_links_lead_somewhere(page):
    for node in select(page, "a, img"):
        link = urlsplit(node.attributes.get("href") or node.attributes["src"])
        if not link.scheme:
            target = page.parent / unquote(link.path) if link.path else page
            assert target.exists(), link.path
            assert not link.fragment or unquote(link.fragment) in anchors(target), link.geturl()


def test_the_readmes_table_lists_every_page():
    listed = {ROOT / link.attributes["href"] for link in select(README, "td:first-child a")}
    assert listed == set(DOCS)


def test_the_paths_and_names_in_the_architecture_exist():
    spans = {span.text() for span in select(ROOT / "docs/architecture.md", ":not(pre) > code")}
    paths = {span for span in spans if re.fullmatch(r"[\w.]+/[\w./]*", span)}
    names = {span for span in spans if re.fullmatch(r"[A-Z]\w+|(job|snapshot)\.\w+", span)}
    assert "search/searcher.py" in paths and "STAGES" in names
    assert {path for path in paths if not (ROOT / path).exists()} == set()
    code = "".join(p.read_text("utf-8") for each in FOLDERS for p in (ROOT / each).rglob("*.py"))
    defined = set(re.findall(r"^\s*(?:class |def )?(\w+)", code, re.MULTILINE))
    assert {name for name in names if name.split(".")[-1] not in defined} == set()


def test_the_version_is_the_same_everywhere():
    def read(path):
        return (ROOT / path).read_text("utf-8")

    version = tomllib.loads(read("pyproject.toml"))["project"]["version"]
    assert re.search(r"^## (\d\S*)", read("CHANGELOG.md"), re.MULTILINE)[1] == version
    assert json.loads(read("app/web/api/openapi.json"))["info"]["version"] == version
    assert f"lexema-{version}-py3" in read("docs/installing.md")
