"""Query → hits, snippets and suggestions. The names here are for other Whoosh applications."""

from typing import TYPE_CHECKING

from lexema.corpus.support.lazy import lazy_exports

if TYPE_CHECKING:
    from lexema.search.plugin.refinement import refine
    from lexema.search.plugin.whoosh_suggestions import Refinement, suggest
else:
    __getattr__ = lazy_exports(
        __name__,
        Refinement="plugin.whoosh_suggestions",
        refine="plugin.refinement",
        suggest="plugin.whoosh_suggestions",
    )

__all__ = ["Refinement", "refine", "suggest"]
