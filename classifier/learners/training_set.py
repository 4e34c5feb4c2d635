"""What a learner is given: the best candidates, and people's decisions on some of them."""

from collections.abc import Mapping

import numpy as np

from lexema.classifier.features.evidence import Evidence
from lexema.classifier.scoring.base_ranking import Ranking
from lexema.corpus.support.arrays import Array

POOL_SIZE = 15_000  # only the best candidates can rise to the top, so only they are scored again
FEWEST_OF_EACH = 5  # acceptances and rejections that a tree needs


class TrainingSet:
    def __init__(self, evidence: Evidence, ranking: Ranking, decided: Mapping[int, bool]) -> None:
        logit, decided_rows = ranking.logit[: evidence.phrases], np.fromiter(decided, np.int64)
        size = min(max(POOL_SIZE, 2 * int(np.count_nonzero(logit >= 0))), len(logit))
        is_in_pool = logit >= np.partition(logit, -size)[-size]
        is_in_pool[decided_rows] = True
        self.evidence = evidence
        self.rows: Array = np.flatnonzero(is_in_pool)  # the candidates to score
        self.logit: Array = logit[self.rows]  # by row: from the base ranking
        self.decided: Array = self.rows.searchsorted(decided_rows)  # indices in `rows`
        self.is_accepted: Array = np.fromiter(decided.values(), bool)  # by decided row


def are_enough_for_a_tree(is_accepted: Array) -> bool:
    return bool(min(np.sum(is_accepted), np.sum(~is_accepted)) >= FEWEST_OF_EACH)
