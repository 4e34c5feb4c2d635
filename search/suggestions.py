"""Chooses the validated terms to offer with a result."""

from collections.abc import Collection, Sequence

import numpy as np

from lexema.classifier.glossary import Glossary
from lexema.corpus.arrays import Array
from lexema.search.results import Suggestion


def suggest_terms(
    glossary: Glossary,
    counts: Array,
    words: Sequence[tuple[str, ...]],
    chosen: Collection[int],
    limit: int,
) -> list[Suggestion]:
    """Terms that hold the most of the query's `words`; then the best, and most used in the hits."""
    words_held = np.zeros(len(glossary), np.int32)
    for keys in words:
        words_held[np.concatenate([glossary.holding(key) for key in keys])] += 1
    words_held[list(chosen)] = 0
    terms = np.flatnonzero((words_held > 0) & (counts > 0))
    merit = glossary.score[terms] ** 2 * np.log1p(counts[terms])
    best = terms[np.lexsort((-merit, -words_held[terms]))][: limit or None]
    return [Suggestion(glossary.text[term], counts.item(term)) for term in best.tolist()]
