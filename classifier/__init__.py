"""Candidates and decisions → ranked, validated terms."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexema.classifier.estimator import TermClassifier

__all__ = ["TermClassifier"]


def __getattr__(name: str) -> Any:
    # Searches import this package, and must not wait for scikit-learn.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from lexema.classifier.estimator import TermClassifier

    return TermClassifier
