"""Corrects the base ranking by learning from people's decisions."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from threading import Lock

import numpy as np

from lexema.classifier.features.evidence import Evidence
from lexema.classifier.learners.choices import LEARNERS
from lexema.classifier.learners.training_set import TrainingSet
from lexema.classifier.scoring.base_ranking import Ranking
from lexema.classifier.terms.term import Decisions, TermStatus, split_token
from lexema.corpus.support.arrays import Array

HALF_TRUSTED = 500  # decisions at which the learner gets half its say in the number of terms
_LOADING = Lock()


def load_learners() -> dict[str, Callable[[TrainingSet], Array]]:
    """Return the learners by name. The first call imports scikit-learn, in one thread only."""
    with _LOADING:
        from lexema.classifier.learners.logistic import logistic_logits
        from lexema.classifier.learners.tree import tree_logits

    return {"logistic": logistic_logits, "tree": tree_logits}


@cache
def preload_learners() -> None:
    """Start the slow import of the learners in the background."""
    thread = ThreadPoolExecutor(1)
    thread.submit(load_learners)  # a failure shows when they are needed
    thread.shutdown(wait=False)


def decided_phrases(
    evidence: Evidence, decisions: Decisions, found: Iterable[int] | None = None
) -> dict[int, bool]:
    """Return, by decided phrase, whether it was accepted. Other terms have no features.

    `found` has each decision's candidate, if they have been looked up already.
    """
    if found is None:
        found = evidence.candidates.find_all(list(map(split_token, decisions))).tolist()
    rows = {row: status for row, (_, status) in zip(found, decisions.values(), strict=True)}
    phrases = sorted(row for row in rows if 0 <= row < evidence.phrases)
    return {row: rows[row] == TermStatus.ACCEPTED for row in phrases}


def relearn(
    evidence: Evidence, ranking: Ranking, decided: Mapping[int, bool], learner: str = LEARNERS[0]
) -> Ranking:
    """Return the ranking after these decisions, whose order makes no difference."""
    if not decided:
        return ranking
    training = TrainingSet(evidence, ranking, decided)
    learned = load_learners()[learner](training)
    # Someone who only rejects is removing junk, not saying that most terms are bad. So the number
    # of predicted terms moves freely only after many decisions of both kinds.
    paired = 2 * min(np.sum(training.is_accepted), np.sum(~training.is_accepted))
    trust = paired / (len(decided) + HALF_TRUSTED)
    predicted = int(np.count_nonzero(training.logit >= 0))
    if 0 < predicted < len(learned):
        first_out, last_in = np.sort(learned)[[-predicted - 1, -predicted]]
        learned -= (1 - trust) * ((first_out + last_in) / 2)
    # A fault still keeps a phrase from being predicted.
    learned = np.where(ranking.fault[training.rows] > 0, np.minimum(learned, -1), learned)
    logit = ranking.logit.copy()
    logit[training.rows] = learned
    return replace(ranking, logit=logit)
