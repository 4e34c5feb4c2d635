"""What raises and lowers a phrase's unaided score, beside other phrases of the same corpus."""

from dataclasses import dataclass

import numpy as np

from lexema.classifier.features import Evidence, Features
from lexema.classifier.formula import formula_parts
from lexema.classifier.prior import PLACES, Prior, load_prior
from lexema.classifier.ranking import Ranking
from lexema.classifier.wording import feature_value
from lexema.corpus.language import Kind

SAMPLE_SIZE = 4000
# These rise together and offset each other, so they mean something only as one reason.
_USE = ("log_frequency", "log_contexts", "log_passages", "log_acts", "is_single")
# By part of the formula: what it means when it is above the usual, and when below.
_PARTS = {
    "varied use": ("it is used in varied surroundings", "it is used in few surroundings"),
    "cohesion": ("its words keep together", "its words are mostly used apart"),
    "opens a noun phrase": ("it starts as noun phrases do", "it does not start as noun phrases do"),
    "closes a noun phrase": ("it ends as noun phrases do", "it does not end as noun phrases do"),
    "stands alone": ("it stands on its own", "it seldom stands on its own"),
    "is a name": ("it is capitalised", "it is not capitalised"),
    "is part of a longer one": ("it is no part of a fixed phrase", "it is part of a longer phrase"),
    "is numbered": ("no number follows it", "a number follows it"),
    "length": ("it is short", "it is long"),
    "link words": ("it has few link words", "it has loose link words"),
    "vague words": ("it has no vague word", "it has a vague word or a verb form"),
}


@dataclass(frozen=True)
class Reason:
    reason: str
    effect: float  # on the log-odds of being a term


def find_reasons(evidence: Evidence, unaided: Ranking, row: int) -> list[Reason]:
    """Strongest first. The comparison is with phrases that have no fault."""
    sound = np.flatnonzero(unaided.fault == 0)
    sample = sound[:: len(sound) // SAMPLE_SIZE + 1] if len(sound) else np.array([row])
    one, usual = evidence.features(np.array([row])), evidence.features(sample)
    prior = load_prior(evidence.language.code)
    if prior and not unaided.fault[row]:
        effects = prior.effects(one, usual)
        use = "; ".join(feature_value(name, one[name].item()) for name in _USE[:2])
        reasons = [Reason(use, sum(effects.pop(name, 0) for name in _USE))]
        reasons += [Reason(feature_value(n, one[n].item()), size) for n, size in effects.items()]
        reasons += _word_reasons(evidence, prior, row)
    else:
        reasons = _formula_reasons(one, usual)
    return sorted(reasons, key=lambda each: -abs(each.effect))


def _formula_reasons(one: Features, usual: Features) -> list[Reason]:
    others = formula_parts(usual)
    effects = {name: float(v[0] - others[name].mean()) for name, v in formula_parts(one).items()}
    return [Reason(_PARTS[name][effect < 0], effect) for name, effect in effects.items()]


def _word_reasons(evidence: Evidence, prior: Prior, row: int) -> list[Reason]:
    candidates = evidence.candidates
    keys = next(candidates.keys(np.array([row])))
    reasons = []
    for slot, key in enumerate(keys):
        place = {0: "first", len(keys) - 1: "last"}.get(slot, "inner")
        effect = prior.word_weights[key][PLACES.index(place)] if key in prior.word_weights else 0.0
        form = candidates.forms[candidates.form[row, slot]]
        kind = "word" if candidates.role[row, slot] == Kind.CONTENT else "link"
        habit = "is usual" if effect > 0 else "is unusual"
        reasons.append(Reason(f"“{form}” {habit} as a term's {place} {kind}", effect))
    return reasons
