"""Phrases that open or close with a term: contrato de trabalho a termo."""

import numpy as np

from lexema.corpus.arrays import Array, group_ids
from lexema.extractor.candidates import Candidates
from lexema.extractor.shapes import END, WINDOW, group_ngrams


def extends_any(candidates: Candidates, rows: Array, terms: Array) -> Array:
    """For each of `rows`: whether it is longer than one of `terms`, and starts or ends with it."""
    word, length = candidates.word[rows], candidates.usage.length[rows]
    # Each shorter start and end of a phrase, spelt as candidates are; and the phrase it is from.
    parts, wholes = [], []
    for size in range(2, WINDOW):
        longer = np.flatnonzero(length > size)
        for start in np.zeros_like(longer), length[longer] - size:
            part = np.full((len(longer), WINDOW), END, word.dtype)
            part[:, :size] = word[longer[:, None], start[:, None] + np.arange(size)]
            parts.append(part)
            wholes.append(longer)
    ngram = group_ids(*group_ngrams(np.concatenate([candidates.word[terms], *parts])))
    is_term = np.isin(ngram[len(terms) :], ngram[: len(terms)])  # by part
    extends = np.zeros(len(rows), bool)
    extends[np.concatenate(wholes)[is_term]] = True
    return extends
