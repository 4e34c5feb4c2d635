"""What a scorer of phrases must do, and which one each language uses."""

from typing import Protocol

from lexema.classifier.features.evidence import Evidence, Features
from lexema.classifier.scoring.formula import FORMULA
from lexema.classifier.scoring.prior import Prior, read_prior
from lexema.corpus.support.arrays import Array


class Scorer(Protocol):
    @property
    def extension_bonus(self) -> float:
        """What to add to the logit of a phrase that starts or ends with a predicted term."""

    def logits(self, f: Features) -> Array:
        """Return each phrase's log-odds of being a term."""

    def effects(self, one: Features, usual: Features) -> dict[str, float]:
        """Return how far each named cause moves one phrase's logit from the `usual` phrases'."""

    def word_effect(self, key: str, place: str) -> float:
        """Return what a word adds to the logit as a phrase's "first", "inner" or "last" word."""


def choose_scorer(evidence: Evidence) -> Scorer:
    """Return the trained prior if the corpus's language has one, and else the formula."""
    weights = read_prior(evidence.language.code)
    return Prior(**weights, words=evidence.candidates.words) if weights else FORMULA
