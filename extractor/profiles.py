"""How each word is used over the whole corpus: with no tagger, this stands in for its class."""

from dataclasses import dataclass

import numpy as np

from lexema.corpus.arrays import Array, best_in_runs, group
from lexema.extractor.stream import ROLES, Mark, Stream

CHUNK_SIZE = 1 << 22


@dataclass(frozen=True)
class Profiles:
    """One row per word."""

    frequency: Array
    neighbours: Array  # by [word, side, role]: occurrences; the left side is 0
    capitals: Array
    plurals: Array
    form: Array  # its commonest


def profile_words(stream: Stream) -> Profiles:
    size = len(stream.words)
    neighbours = np.zeros((2, size * ROLES), np.int64)
    capitals, plurals = np.zeros((2, size), np.int64)
    form_uses, form_word = np.zeros((2, len(stream.forms)), np.int64)
    for start in range(1, len(stream.word) - 1, CHUNK_SIZE):
        end = min(start + CHUNK_SIZE, len(stream.word) - 1)
        slots = slice(start, end)
        word = stream.word[slots].astype(np.intp)
        for side, step in enumerate((-1, 1)):
            role = stream.role[start + step : end + step]
            neighbours[side] += np.bincount(word * ROLES + role, minlength=size * ROLES)
        capitals += np.bincount(word[stream.has(Mark.CAPITAL, slots)], minlength=size)
        plurals += np.bincount(word[stream.has(Mark.PLURAL, slots)], minlength=size)
        form = stream.form[slots][word > 0]
        form_uses += np.bincount(form, minlength=len(form_uses))
        form_word[form] = word[word > 0]

    order, bounds = group(form_word)
    commonest = order[best_in_runs(form_uses[order], bounds)]
    form = np.zeros(size, np.int32)
    form[form_word[commonest]] = commonest
    by_word = neighbours.reshape(2, size, ROLES).swapaxes(0, 1).astype(np.int32, order="C")
    return Profiles(by_word[:, 0].sum(axis=1), by_word, capitals, plurals, form)
