import ast
import inspect
import re

from lexema.classifier.explain import conditions, explanation, reasons
from lexema.classifier.features.contexts import Relation
from lexema.web.i18n import catalogue
from lexema.web.workbench.review_page import translated


def templates():
    """In these modules, only sentences and docstrings start with a capital, a quote or a value."""
    for module in conditions, reasons:
        nodes = list(ast.walk(ast.parse(inspect.getsource(module))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and node not in docstrings:
                yield from re.findall(r"^(?:[A-Z]|“?%\().*", str(node.value or ""))


def test_every_sentence_is_translated_with_its_values():
    english, portuguese = {*templates(), *explanation.FAULTS.values()} - {"True"}, catalogue("pt")
    assert {"It occurs only once.", "%(subject)s is not a noun"} <= english
    assert english - set(portuguese) == set()
    for each in english:
        values = [set(re.findall(r"%\(\w+\)s|%%?", text)) for text in (each, portuguese[each])]
        assert values[0] == values[1], each


def test_numbers_are_written_in_portuguese_and_the_texts_words_are_kept(app):
    _, rule = conditions.context_test(Relation.OBJECT, "Its first word", 0.0125001)
    _, count = conditions.feature_test("last_log_frequency", 7.09)
    with app.test_request_context("/?lang=pt"):
        assert (
            translated(rule)
            == "O núcleo é objeto de “Its first word” em mais de 1,3% das ocorrências"
        )
        assert translated(count) == "A última palavra ocorre pelo menos 1\u202f200 vezes"
