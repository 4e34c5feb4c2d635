"""Candidates and decisions → ranked, validated terms."""

from typing import TYPE_CHECKING

from lexema.corpus.support.lazy import lazy_exports

if TYPE_CHECKING:
    from lexema.classifier.estimator import TermClassifier
else:
    __getattr__ = lazy_exports(__name__, TermClassifier="estimator")

__all__ = ["TermClassifier"]
