"""Concept search for legislation. Start with `Collection` or `extract`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexema.collection import Collection
    from lexema.corpus.errors import CollectionError, InputError, LexemaError, UsageError
    from lexema.extraction import extract

__all__ = ["Collection", "CollectionError", "InputError", "LexemaError", "UsageError", "extract"]
_MODULES = {"Collection": "lexema.collection", "extract": "lexema.extraction"}


def __getattr__(name: str) -> Any:
    # Importing any part of Lexema runs this file, so it loads nothing until asked.
    if name not in __all__:
        raise AttributeError(f"module 'lexema' has no attribute {name!r}")
    return getattr(import_module(_MODULES.get(name, "lexema.corpus.errors")), name)
