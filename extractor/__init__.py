"""Token ids → term candidates and their statistics: SENTA, and word-edged phrases."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexema.extractor.estimator import TermExtractor

__all__ = ["TermExtractor"]


def __getattr__(name: str) -> Any:
    # Searches import this package, and must not wait for scikit-learn.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from lexema.extractor.estimator import TermExtractor

    return TermExtractor
