"""Concept search for legislation. Start with `Collection`, `extract` or `learn_terms`."""

import warnings
from typing import TYPE_CHECKING

from lexema.corpus.errors import CollectionError, InputError, LexemaError, UsageError
from lexema.corpus.support.lazy import lazy_exports

# Whoosh 2.7.4 has escapes and comparisons that Python warns about whenever it compiles them. The
# module is then named by its path or by its dotted name, according to the version of Python.
_WHOOSH = r"(.*[\\/])?whoosh([.\\/]|$)"
warnings.filterwarnings("ignore", category=SyntaxWarning, module=_WHOOSH)
warnings.filterwarnings("ignore", "invalid .*escape", DeprecationWarning, _WHOOSH)

if TYPE_CHECKING:
    from lexema import indexer as indexer
    from lexema import search as search
    from lexema.collection import Collection
    from lexema.standalone import evaluate, extract, learn_terms
    from lexema.terminology.term_files import read_term_list
else:
    __getattr__ = lazy_exports(
        __name__,
        Collection="collection",
        evaluate="standalone",
        extract="standalone",
        learn_terms="standalone",
        read_term_list="terminology.term_files",
        indexer="indexer",
        search="search",
    )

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
