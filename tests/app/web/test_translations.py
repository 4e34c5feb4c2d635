"""Every message of the interface has a Portuguese translation, with the same values in it."""

import ast
import re
from pathlib import Path

import jinja2

from lexema.web import i18n

WEB = Path(i18n.__file__).parent


def messages():
    """Each message as its English forms: one, or a singular and a plural."""
    templates = jinja2.Environment(extensions=["jinja2.ext.i18n"])
    for path in WEB.rglob("*.html"):
        for _, function, found in templates.extract_translations(path.read_text("utf-8")):
            forms = found if isinstance(found, tuple) else (found,)
            if forms[0]:
                yield forms[: 2 if function == "ngettext" else 1]
    for path in WEB.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                forms = node.args[: {"_": 1, "ngettext": 2}.get(node.func.id, 0)]
                if forms and isinstance(forms[0], ast.Constant):
                    yield tuple(form.value for form in forms)


def values_in(forms):
    return set(re.findall(r"%\((\w+)\)", " ".join(forms)))


def test_every_message_is_translated_with_its_values():
    portuguese, english = i18n.catalogue("pt"), set(messages())
    assert ("Skip to the content",) in english
    assert ("Something went wrong",) in english
    assert sorted(forms[0] for forms in english if forms[0] not in portuguese) == []
    for forms in english:
        found = portuguese[forms[0]]
        translated = [found] if isinstance(found, str) else found
        assert (len(translated), values_in(translated)) == (len(forms), values_in(forms)), forms
