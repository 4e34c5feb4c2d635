"""The library's errors that a curator can meet on a page are in Portuguese there."""

import ast
import io
import re
from itertools import product
from pathlib import Path

import pytest
from flask import Flask

from lexema.web.i18n import catalogue
from lexema.web.problems import explain

ROOT = Path(__file__).parents[3]
MODULES = """corpus/readers/* classifier/exchange/* corpus/errors corpus/listing corpus/scan
    corpus/uploads corpus/catalogue corpus/store corpus/processes corpus/foreign app/workspace
    app/updating app/texts app/terms app/term_files app/term_lookups"""
TELLS = re.compile(r"\w+Error|Problem|Setback|Skipped|self\._skip|warnings\.append")


def wordings(node, assigned):
    """The texts that an expression can give, with 7 for each value that is not known."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(parts):
            return list(map("".join, product(*(wordings(each, assigned) for each in parts))))
        case ast.BinOp(left, ast.Add(), right):
            return wordings(ast.JoinedStr([left, right]), assigned)
        case ast.IfExp(_, one, other):
            return wordings(one, assigned) + wordings(other, assigned)
        case ast.BoolOp(ast.And(), [_, last]):
            return ["", *wordings(last, assigned)]
        case ast.FormattedValue(value) | ast.Call(ast.Name("printable"), [value]):
            return wordings(value, assigned)
        case ast.Call(ast.Attribute(ast.Constant("\n"), "join"), [ast.List([first, *_])]):
            return wordings(first, assigned)
        case ast.Call(ast.Attribute(ast.Constant(" or "), "join")):
            return ["7 or 7"]
        case ast.Name(name) if name in assigned:
            return wordings(assigned[name], {k: v for k, v in assigned.items() if k != name})
    return ["7"]


def messages():
    for path in (path for each in MODULES.split() for path in ROOT.glob(f"{each}.py")):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        assigned = {ast.unparse(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
        for node in nodes:
            if isinstance(node, ast.Call) and node.args and TELLS.fullmatch(ast.unparse(node.func)):
                yield from wordings(node.args[-1], assigned)


@pytest.fixture
def portuguese():
    with Flask(__name__).test_request_context("/?lang=pt"):
        yield


def test_every_problem_is_translated(portuguese):
    english = {each for each in messages() if re.search("[a-z]{3} [a-z]", each)}
    assert {"damaged, or not a PDF", "a term has at most 7 words"} <= english
    assert sorted(each for each in english if explain(each) == each) == []


@pytest.mark.parametrize("code", ["pt", "en"])
def test_a_translation_uses_only_values_that_its_message_has(code):
    for english, translated in catalogue(code)["problems"].items():
        assert set(re.findall(r"%\(\w+\)", translated)) <= set(re.findall(r"%\(\w+\)", english))


def test_places_are_translated_and_names_are_not(portuguese):
    english = "a: row.xlsx, sheet Leis, row 3: the row has no text\nb.txt: never heard of"
    expected = "a: row.xlsx, folha Leis, linha 3: a linha não tem texto\nb.txt: never heard of"
    assert explain(english) == expected


@pytest.mark.parametrize(
    ("path", "field", "name", "content", "told"),
    [
        ("texts/add", "files", "a.pdf", b"x", "a.pdf: está danificado, ou não é um PDF"),
        ("texts/add", "files", "a.txt", b"", "a.txt: o arquivo não tem texto"),
        ("texts/add", "files", "a.tbx", b"x", "a.tbx: contém termos"),
        ("texts/add", "files", "a.csv", b"id,texto\n1,a\n1,b", "identificador &#39;1&#39; já é"),
        ("exchange", "file", "a.txt", b" ", "a.txt: o arquivo não tem termos."),
        ("exchange", "file", "a.txt", b"crime", "linha 1: um termo tem pelo menos 2 palavras"),
    ],
)
def test_the_workbench_tells_problems_in_portuguese(curator, path, field, name, content, told):
    sent = {field: (io.BytesIO(content), name)}
    assert told in curator.post(f"/workbench/{path}?lang=pt", data=sent, follow_redirects=True).text
