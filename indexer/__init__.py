"""Tokens and terms → a Whoosh index. The names here are for other Whoosh applications."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexema.indexer.term_changes import set_terms
    from lexema.indexer.term_field import TermField, WordAnalyzer
    from lexema.indexer.term_filter import TermFilter

__all__ = ["TermField", "TermFilter", "WordAnalyzer", "set_terms"]
_MODULES = {"TermFilter": "term_filter", "set_terms": "term_changes"}

if not TYPE_CHECKING:  # or a type checker would take any misspelt name

    def __getattr__(name: str) -> Any:
        # A collection's searches import this package, and need none of these.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'term_field')}"), name)
