"""The evidence on each phrase, as named columns. None depends on the language's vocabulary."""

import numpy as np

from lexema.classifier.lexicon import company_shares, word_features
from lexema.corpus import tables
from lexema.corpus.arrays import Array
from lexema.corpus.language import Kind, Language
from lexema.extractor.candidates import Candidates

Features = dict[str, Array]


class Evidence:
    """Works out features for any rows of a corpus's phrases."""

    def __init__(self, candidates: Candidates, language: Language) -> None:
        self.candidates = candidates
        self.phrases = len(candidates.usage.length)
        self.by_word = word_features(candidates, language)
        self.tokens = max(int(candidates.profiles.frequency[1:].sum()), 1)

    def features(self, rows: Array) -> Features:
        word, role = self.candidates.word[rows], self.candidates.role[rows]
        length = self.candidates.usage.length[rows]
        first, last = word[:, 0], word[np.arange(len(rows)), length - 1]
        features = self._usage(rows) | self._shape(rows, role, length)
        for name, column in self.by_word.items():
            features[f"first_{name}"], features[f"last_{name}"] = column[first], column[last]
        return {name: column.astype(np.float32, copy=False) for name, column in features.items()}

    def _usage(self, rows: Array) -> Features:
        usage = tables.take(self.candidates.usage, rows)
        frequency = usage.frequency.astype(np.float32)
        features = company_shares(usage.neighbours, smoothing=0.5) | {
            "log_frequency": np.log(frequency),
            "log_passages": np.log(usage.passages),
            "log_acts": np.log(usage.acts),
            "log_contexts": np.log(usage.contexts),
            "in_headings": usage.headings / frequency,
            "alone": usage.alone / frequency,
            "expectation": self.candidates.expectation[rows] * self.tokens / frequency,
            "local_maximum": self.candidates.is_local_maximum[rows],
        }
        for index, side in enumerate(("left", "right")):
            features[f"{side}_entropy"] = usage.entropy[:, index]
            features[f"{side}_extended"] = np.maximum(usage.extended[:, index] - 1, 0) / np.maximum(
                frequency - 1, 1
            )
            features[f"{side}_capitalised"] = usage.capitals[:, index] / frequency
            features[f"{side}_plural"] = usage.plurals[:, index] / frequency
        return features

    def _shape(self, rows: Array, role: Array, length: Array) -> Features:
        inside = (
            Kind.CONTENT,
            Kind.ARTICLE,
            Kind.OF,
            Kind.PREPOSITION,
            Kind.CONJUNCTION,
            Kind.ADVERB,
        )
        counts = {f"{kind.name.lower()}_words": (role == kind).sum(axis=1) for kind in inside}
        return counts | {"length": length, "hyphens": self.candidates.hyphened[rows].sum(axis=1)}
