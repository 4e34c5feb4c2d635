import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["corpus", "extractor", "classifier", "indexer", "search", "app"]


def imported_layers(source):
    """The folders that a module imports from, at any depth of its code."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import hides which folder it reaches"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    paths = [[*name.split("."), ""] for name in names]
    return {path[1] if path[1] in LAYERS else "app" for path in paths if path[0] == "lexema"}


def test_every_way_to_import_is_seen():
    source = "import os, lexema.corpus.store\ndef f():\n from lexema import search, Collection"
    assert imported_layers(source) == {"corpus", "search", "app"}


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_folder_imports_only_from_those_before_it(layer):
    later = set(LAYERS[LAYERS.index(layer) + 1 :])
    modules = list((ROOT / layer).rglob("*.py"))
    assert modules
    for module in modules:
        assert not imported_layers(module.read_text("utf-8")) & later, module
