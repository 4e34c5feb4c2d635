"""Phrases that open or close with a term: contrato de trabalho a termo."""

import numpy as np

from lexema.corpus.arrays import Array, group_ids, group_rows
from lexema.extractor.candidates import Candidates
from lexema.extractor.shapes import END, WINDOW


def extends_any(candidates: Candidates, rows: Array, terms: Array) -> Array:
    """For each of `rows`: whether it is longer than one of `terms`, and starts or ends with it."""
    word, length = candidates.word[rows], candidates.usage.length[rows]
    parts, wholes = [candidates.word[terms]], []
    for size in range(2, WINDOW):
        longer = np.flatnonzero(length > size)
        for start in np.zeros_like(longer), length[longer] - size:
            part = np.full((len(longer), WINDOW), END, word.dtype)
            part[:, :size] = word[longer[:, None], start[:, None] + np.arange(size)]
            parts.append(part)
            wholes.append(longer)
    ids = group_ids(*group_rows(np.concatenate(parts).T - END))
    extends = np.zeros(len(rows), bool)
    extends[np.concatenate(wholes)[np.isin(ids[len(terms) :], ids[: len(terms)])]] = True
    return extends
