"""Concept search for legislation. Start with `Collection`, `extract` or `learn_terms`."""

import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Any

# Whoosh 2.7.4 has escapes and comparisons that Python warns about whenever it compiles them. The
# module is then named by its path or by its dotted name, according to the version of Python.
_WHOOSH = r"(.*[\\/])?whoosh([.\\/]|$)"
warnings.filterwarnings("ignore", category=SyntaxWarning, module=_WHOOSH)
warnings.filterwarnings("ignore", "invalid .*escape", DeprecationWarning, _WHOOSH)

if TYPE_CHECKING:
    from lexema import indexer as indexer
    from lexema import search as search
    from lexema.collection import Collection
    from lexema.corpus.errors import CollectionError, InputError, LexemaError, UsageError
    from lexema.evaluation import evaluate
    from lexema.extraction import extract
    from lexema.learning import learn_terms
    from lexema.reference import read_term_list

__all__ = [
    "Collection",
    "CollectionError",
    "InputError",
    "LexemaError",
    "UsageError",
    "evaluate",
    "extract",
    "learn_terms",
    "read_term_list",
]
_MODULES = {
    "Collection": "lexema.collection",
    "extract": "lexema.extraction",
    "evaluate": "lexema.evaluation",
    "learn_terms": "lexema.learning",
    "read_term_list": "lexema.reference",
}

if not TYPE_CHECKING:  # or a type checker would take any misspelt name

    def __getattr__(name: str) -> Any:
        # Importing any part of Lexema runs this file, so it loads nothing until asked.
        if name in ("indexer", "search"):  # the plug-in: `lexema.indexer.TermFilter`
            return import_module(f"lexema.{name}")
        if name not in __all__:
            raise AttributeError(f"module 'lexema' has no attribute {name!r}")
        return getattr(import_module(_MODULES.get(name, "lexema.corpus.errors")), name)
