"""Learns from people's decisions what the unaided ranking gets wrong."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from threading import Lock

import numpy as np

from lexema.classifier.features.evidence import Evidence
from lexema.classifier.learners.choices import LEARNERS
from lexema.classifier.scoring.base_ranking import Ranking
from lexema.classifier.terms.term import Decisions, TermStatus, split_token
from lexema.corpus.support.arrays import Array

# Only the best candidates can rise to the top, so only they are scored again.
POOL_SIZE = 15_000
HALF_TRUSTED = 500  # decisions
FEWEST_OF_EACH = 5  # acceptances and rejections that a tree needs
_LOADING = Lock()


@dataclass(frozen=True)
class TrainingSet:
    """What a learner is given: phrases to score, of which people decided some."""

    evidence: Evidence
    rows: Array  # of the candidates
    logit: Array  # by row: the unaided ranking's
    decided: Array  # indices in `rows`
    is_accepted: Array  # by decided row


def load_learners() -> dict[str, Callable[[TrainingSet], Array]]:
    """The first call imports scikit-learn, which is slow, and which two threads must not race."""
    with _LOADING:
        from lexema.classifier.learners.logistic import logistic_logits
        from lexema.classifier.learners.tree import tree_logits

    return {"logistic": logistic_logits, "tree": tree_logits}


@cache
def preload_learners() -> None:
    """Start loading them while a person is busy with something else."""
    thread = ThreadPoolExecutor(1)
    thread.submit(load_learners)  # a failure shows when they are needed
    thread.shutdown(wait=False)


def decided_phrases(
    evidence: Evidence, decisions: Decisions, found: Iterable[int] | None = None
) -> dict[int, bool]:
    """By candidate: whether it was accepted. Other terms have no features to learn from.

    `found` has each decision's candidate, if they have been looked up already.
    """
    if found is None:
        found = evidence.candidates.find_all(list(map(split_token, decisions))).tolist()
    rows = {row: status for row, (_, status) in zip(found, decisions.values(), strict=True)}
    phrases = sorted(row for row in rows if 0 <= row < evidence.phrases)
    return {row: rows[row] == TermStatus.ACCEPTED for row in phrases}


def are_enough_for_a_tree(is_accepted: Array) -> bool:
    return bool(min(np.sum(is_accepted), np.sum(~is_accepted)) >= FEWEST_OF_EACH)


def make_training_set(
    evidence: Evidence, ranking: Ranking, decided: Mapping[int, bool]
) -> TrainingSet:
    logit = ranking.logit[: evidence.phrases]
    size = min(max(POOL_SIZE, 2 * int(np.count_nonzero(logit >= 0))), len(logit))
    is_in_pool = logit >= np.partition(logit, -size)[-size]
    decided_rows = np.fromiter(decided, np.int64)
    is_in_pool[decided_rows] = True
    rows = np.flatnonzero(is_in_pool)
    is_accepted = np.fromiter(decided.values(), bool)
    return TrainingSet(
        evidence, rows, logit[rows], np.searchsorted(rows, decided_rows), is_accepted
    )


def relearn(
    evidence: Evidence, ranking: Ranking, decided: Mapping[int, bool], learner: str = LEARNERS[0]
) -> Ranking:
    """The ranking after these decisions. It depends on which were made, not on their order."""
    if not decided:
        return ranking
    training = make_training_set(evidence, ranking, decided)
    learned = load_learners()[learner](training)
    # Someone who only rejects is weeding, not saying that most terms are bad. So the number of
    # predicted terms may move only as far as the decisions are many, and of both kinds.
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
