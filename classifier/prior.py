"""A shipped model of what a language's terms look like. It is plain JSON; `training/` makes it."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from lexema.classifier.features import Features
from lexema.classifier.lexicon import DATA
from lexema.corpus.arrays import Array

PLACES = ("first", "inner", "last")
USE_WEIGHT = 0.3


@dataclass(frozen=True)
class Prior:
    """A network with one hidden layer over the features, plus a weight per word and place."""

    features: list[str]
    hidden_weights: Array  # by [feature, unit]
    hidden_bias: Array
    output_weights: Array  # by unit
    output_bias: float
    size_weight: float  # of the logarithm of the corpus's size
    word_weights: dict[str, list[float]]  # by key: one for each of PLACES

    def word_table(self, words: list[str]) -> Array:
        """The word weights by [place, word]."""
        unknown = [0.0] * len(PLACES)
        return np.array([self.word_weights.get(word, unknown) for word in words], np.float32).T

    def logits(self, f: Features, word_table: Array) -> Array:
        hidden = np.maximum(f.matrix(self.features) @ self.hidden_weights + self.hidden_bias, 0)
        first, inner, last = (
            table[f.words_at[p]] for table, p in zip(word_table, PLACES, strict=True)
        )
        words = first + inner.sum(axis=0) + last
        size = self.size_weight * f["log_tokens"]
        logits: Array = hidden @ self.output_weights + self.output_bias + size + words
        # Leaving out a term costs more where the texts use it a lot, or name sections after it.
        logits += USE_WEIGHT * (f["log_contexts"].clip(max=4) + f["log_headings"].clip(max=2) - 1)
        return logits


@cache
def load_prior(code: str) -> Prior | None:
    path = DATA / f"{code}.prior.json"
    if not path.exists():
        return None
    data = json.loads(path.read_text("utf-8"))
    del data["credit"]
    for name in "hidden_weights", "hidden_bias", "output_weights":
        data[name] = np.array(data[name], np.float32)
    return Prior(**data)
