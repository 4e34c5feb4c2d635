"""Query → hits, snippets and suggestions. The names here are for other Whoosh applications."""

from typing import TYPE_CHECKING

from lexema.corpus.support.lazy import lazy_exports

if TYPE_CHECKING:
    from lexema.search.plugin import Refinement, refine, suggest
else:
    __getattr__ = lazy_exports(__name__, Refinement="plugin", refine="plugin", suggest="plugin")

__all__ = ["Refinement", "refine", "suggest"]
