"""A fingerprint follows what code and data mean, through imports, and not how they are written."""

import json
import sys

import pytest

import lexema
from lexema.corpus.support import fingerprints as module
from lexema.corpus.support.fingerprints import fingerprints, with_imports

GROUPS = {"first": ["toy/first.py", "toy/data/*.toml"], "other": ["toy/other.py"]}
FILES = {
    "__init__.py": "",
    "first.py": """
from typing import TYPE_CHECKING
from lexema.toy.deep import helper
if TYPE_CHECKING:
    from lexema.toy.other import Other
def f(a):
    from lexema.toy.lazy import g
    return g(a, "x")
""",
    "deep/__init__.py": "",
    "deep/helper.py": "import lexema.toy.deep.limits",
    "deep/limits.py": "MOST = 1",
    "lazy.py": "def g(a, b):\n    return a - b",
    "other.py": "class Other:\n    size = 1",
    "data/pt.toml": 'words = ["de"]',
}


def forget_files():
    for function in vars(module).values():
        getattr(function, "cache_clear", int)()


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file of the package `lexema.toy`, as an upgrade between two runs would."""

    def write(name, text):
        (path := tmp_path / "toy" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text) if text is not None else path.unlink()
        forget_files()

    monkeypatch.setattr(lexema, "__path__", [*lexema.__path__, str(tmp_path)])
    for name, text in FILES.items():
        write(name, text)
    yield write
    sys.modules.pop("lexema.toy", None)
    forget_files()


@pytest.mark.parametrize(
    ("name", "text", "changed"),
    [
        ("deep/limits.py", "MOST = 2", {"first"}),
        ("deep/limits.py", "MOST = 1.0", {"first"}),
        ("deep/limits.py", "MOST = '1'", {"first"}),
        ("deep/limits.py", None, {"first"}),
        ("lazy.py", "def g(a, b):\n    return b - a", {"first"}),
        ("lazy.py", "def g(a, b):\n    return a - 'b'", {"first"}),
        ("other.py", "class Other:\n    size = 2", {"other"}),
        ("data/pt.toml", 'words = ["do"]', {"first"}),
        ("data/it.toml", 'words = ["di"]', {"first"}),
        ("unused.py", "MOST = 2", set()),
        ("deep/limits.py", '"""Limits."""\n\nMOST = (1)  # one\n"""The most."""', set()),
        ("lazy.py", 'def g(\n  a,\n  b,\n):\n  """Subtract."""\n  return a-b\r\n', set()),
        ("data/pt.toml", "# Portuguese\nwords = [\n  'de',\n]", set()),
    ],
)
def test_only_a_change_of_meaning_changes_the_groups_that_use_the_file(write, name, text, changed):
    before = json.loads(json.dumps(fingerprints(GROUPS)))
    write(name, text)
    after = fingerprints(GROUPS, before)
    assert after == fingerprints(GROUPS)
    assert {n for n in GROUPS if before["digests"][n] != after["digests"][n]} == changed


def test_the_same_bytes_at_another_time_are_not_parsed(write, monkeypatch):
    known = fingerprints(GROUPS)
    write("lazy.py", FILES["lazy.py"])
    monkeypatch.setattr(module, "_syntax", None)
    assert fingerprints(GROUPS, known) == known


def test_a_lazy_export_brings_in_its_module(write):
    write("lazy.py", "from lexema.indexer import TermFilter")
    assert "indexer/term_filter.py" in with_imports(["toy/lazy.py"])
