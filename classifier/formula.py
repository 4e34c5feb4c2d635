"""A score that needs no training, in any language: a whole noun phrase, used in varied ways."""

import numpy as np

from lexema.classifier.features import Features
from lexema.corpus.arrays import Array


def formula_logits(f: Features) -> Array:
    def share(prefix: str, *names: str) -> Array:
        total: Array = sum(f[f"{prefix}_{name}"] for name in names)
        return total

    opens = ("article", "of", "preposition", "determiner")
    closes = ("pause", "break", "verb", "conjunction", "pronoun")
    logits: Array = (
        -5.2
        + 0.9 * np.minimum(f["log_contexts"], 3.5)
        + 1.2 * share("after", *opens)
        + 1.5 * share("before", *closes)
        + 1.0 * np.log(0.05 + share("first_after", *opens) + 0.5 * f["first_after_break"])
        + 0.6 * np.log(0.05 + share("last_before", *closes))
        + 1.5 * f["alone"]
        + 3.0
        - 2.5 * f["left_extended"] ** 2
        - 3.0 * f["right_extended"] ** 2
        - 2.0 * f["before_number"]
        - 2.0 * f["article_words"]
        - 2.0 * f["conjunction_words"]
        - 0.8 * f["preposition_words"]
        - 2.0 * f["adverb_words"]
        - 0.4 * (f["content_words"] - 2)
        + 1.0 * np.sqrt(f["expectation"])
        - 4.0 * (share("first", "deictic", "structure", "measure", "month"))
        - 4.0 * (share("last", "deictic", "structure", "measure", "month"))
        - 1.5 * (share("last_ends", "finite", "gerund", "adverb"))
        - 0.7 * (share("last_ends", "participle", "infinitive"))
    )
    return logits
