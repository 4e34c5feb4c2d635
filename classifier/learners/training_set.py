"""What a learner is given: the best candidates, and people's decisions on some of them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lexema.classifier.features.evidence import Evidence
from lexema.classifier.scoring.base_ranking import Ranking
from lexema.corpus.support.arrays import Array

POOL_SIZE = 15_000  # only the best candidates can rise to the top, so only they are scored again
FEWEST_OF_EACH = 5  # acceptances and rejections that a tree needs


@dataclass(frozen=True)
class TrainingSet:
    evidence: Evidence
    rows: Array  # the candidates to score
    logit: Array  # by row: from the base ranking
    decided: Array  # indices in `rows`
    is_accepted: Array  # by decided row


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


def are_enough_for_a_tree(is_accepted: Array) -> bool:
    return bool(min(np.sum(is_accepted), np.sum(~is_accepted)) >= FEWEST_OF_EACH)
