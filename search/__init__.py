"""Query → hits, snippets and suggestions. The names here are for other Whoosh applications."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexema.search.concepts import Refinement, suggest
    from lexema.search.refining import refine

__all__ = ["Refinement", "refine", "suggest"]

if not TYPE_CHECKING:  # or a type checker would take any misspelt name

    def __getattr__(name: str) -> Any:
        # A collection's searches import this package, and need none of these.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "refining" if name == "refine" else "concepts"
        return getattr(import_module(f"{__name__}.{module}"), name)
