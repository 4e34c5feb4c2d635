"""A hand-weighted `Scorer` for any language. It favours whole noun phrases with varied uses."""

import numpy as np

from lexema.classifier.features.evidence import Features
from lexema.corpus.support.arrays import Array

OPENERS = ("article", "of", "preposition", "determiner")
CLOSERS = ("pause", "break", "verb", "conjunction", "pronoun", "adverb")


class Formula:
    extension_bonus = 0.0

    def logits(self, f: Features) -> Array:
        logits: Array = np.sum(list(_addends(f).values()), axis=0) - 2.8
        return logits

    def effects(self, one: Features, usual: Features) -> dict[str, float]:
        others = _addends(usual)
        return {name: float(own[0] - others[name].mean()) for name, own in _addends(one).items()}

    def word_effect(self, key: str, place: str) -> float:
        return 0.0


FORMULA = Formula()


def _addends(f: Features) -> dict[str, Array]:
    head = "first" if f.head_is_first else "last"
    anywhere = "first inner last"
    return {
        "varied use": 1.0 * np.minimum(f["log_contexts"], 3.5),
        "cohesion": 1.0 * np.sqrt(f["expectation"]),
        "opens a noun phrase": 0.9 * f.total("after", *OPENERS, "break", "pause")
        + 0.6 * np.log(0.1 + f.total("first_after", *OPENERS) + 0.5 * f["first_after_break"]),
        "closes a noun phrase": 1.0 * f.total("before", *CLOSERS)
        + 0.5 * f.total("before", "of", "preposition")
        + 0.5 * np.log(0.1 + f.total("last_before", *CLOSERS) + 0.5 * f["last_before_of"])
        - 1.0 * f["last_before_article"],
        "stands alone": 0.8 * f["alone"],
        "is a name": 1.0 * f["left_capitalised"] * f["right_capitalised"],
        "is part of a longer one": -1.5 * f["left_extended"] ** 2 - 2.0 * f["right_extended"] ** 2,
        "is numbered": -1.0 * f["before_number"],
        "length": -0.6 * (f["content_words"] - f["hyphens"]).clip(2) + 1.2,
        "link words": -1.2 * f.total("article conjunction adverb", "words")
        - 1.0 * f["preposition_words"]
        - 0.6 * f["inner_definite"]
        - (0 if f.head_is_first else 0.8) * f["of_words"],
        "vague words": -1.5 * f.total(anywhere, "is_vague", "is_participle")
        - 1.0 * f[f"{head}_is_light_noun"]
        - 0.8 * f.total(anywhere, "ends_participle", "ends_infinitive", "measure"),
    }
