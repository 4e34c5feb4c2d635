"""Finds term candidates and their statistics in token ids. `pipeline` lays out the steps."""

from typing import TYPE_CHECKING

from lexema.corpus.support.lazy import lazy_exports

if TYPE_CHECKING:
    from lexema.extractor.estimator import TermExtractor
else:
    __getattr__ = lazy_exports(__name__, TermExtractor="estimator")

__all__ = ["TermExtractor"]
