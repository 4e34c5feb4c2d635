"""How strongly the words of a phrase hold together, by the classic measures.

Dice, mutual information and log-likelihood are defined for pairs. A longer phrase is cut in two
at each point between its words, and the counts of the two parts are averaged over the cuts.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import log, log2
from statistics import fmean

import numpy as np

from lexema.corpus.support.arrays import Array
from lexema.extractor.candidates import Candidates
from lexema.extractor.shapes import END, WINDOW

Keys = Sequence[str]
"""A phrase's words; an empty one is a gap."""


@dataclass(frozen=True)
class Measures:
    mutual_expectation: float
    dice: float
    mutual_information: float
    log_likelihood: float
    c_value: float


def measure(keys: Keys, count: Callable[[Keys], int], size: int, nesting: Array) -> Measures:
    """Measure a phrase that occurs among `size` tokens. `nesting` is from `nesting_frequencies`."""
    frequency = count(keys)
    words = [slot for slot, key in enumerate(keys) if key]
    sub_grams = (_trimmed([*keys[:slot], "", *keys[slot + 1 :]]) for slot in words)
    lefts = [count(_trimmed(keys[:slot])) for slot in words[1:]]
    rights = [count(keys[slot:]) for slot in words[1:]]
    left, right = fmean(lefts), fmean(rights)
    return Measures(
        mutual_expectation=len(words) * frequency**2 / (size * sum(map(count, sub_grams))),
        dice=2 * frequency / (left + right),
        mutual_information=log2(frequency * size / fmean(np.multiply(lefts, rights))),
        log_likelihood=_log_likelihood(frequency, left, right, size),
        c_value=log2(len(words)) * (frequency - (fmean(nesting) if len(nesting) else 0)),
    )


def nesting_frequencies(candidates: Candidates, keys: Keys) -> Array:
    """Return the frequencies of the longer phrases that hold this one and occur at least twice."""
    ids = {slot: candidates.words.find(key) for slot, key in enumerate(keys) if key}
    if None in ids.values() or len(keys) >= WINDOW:
        return np.zeros(0)
    phrases = slice(candidates.phrases)
    word, frequency = candidates.word[phrases], candidates.frequency[phrases]
    holds = np.zeros(len(word), bool)
    for shift in range(WINDOW - len(keys) + 1):
        rows = np.flatnonzero(word[:, shift] == ids[0])
        for slot, wanted in ids.items():
            rows = rows[word[rows, shift + slot] == wanted]
        holds[rows] = True
    is_longer = word[:, len(keys)] != END
    nesting: Array = frequency[holds & is_longer & (frequency >= 2)]
    return nesting


def _trimmed(keys: Keys) -> Keys:
    words = [slot for slot, key in enumerate(keys) if key]
    return keys[words[0] : words[-1] + 1]


def _log_likelihood(both: float, left: float, right: float, size: int) -> float:
    """G² of the two-by-two table of the left part against the right."""
    cells = (
        (both, left * right),
        (left - both, left * (size - right)),
        (right - both, (size - left) * right),
        (size - left - right + both, (size - left) * (size - right)),
    )
    return 2 * sum(seen * log(seen * size / due) for seen, due in cells if seen > 0 and due > 0)
