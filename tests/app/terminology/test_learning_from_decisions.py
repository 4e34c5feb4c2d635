import json
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import mean

import pytest

from lexema import Collection
from lexema.classifier.learners.choices import LEARNERS

SAMPLE = Path(__file__).parents[3] / "sample_corpus"
UNDECIDED = ["candidate", "predicted"]


@pytest.fixture(params=LEARNERS)
def learner(request, laws):
    return laws.configure(learner=request.param).learner


def scores(laws):
    return {each.term: each.score for each in laws.terms.list(UNDECIDED, limit=5000)}


def decide(laws, decisions):
    for term, status in decisions:
        laws.terms.record(term, status)
    laws.terms.learn()


def taste(terms):
    """Someone who wants only terms with `de`."""
    return [(term, "accepted" if " de " in term else "rejected") for term in terms]


def test_no_decisions_and_acceptances_only(laws, learner):
    before = scores(laws)
    laws.terms.learn()
    assert scores(laws) == before
    accepted = list(before)[:15]
    decide(laws, [(term, "accepted") for term in accepted])
    queue = laws.terms.queue(10)
    assert len(queue) == 10
    assert all(0.5 <= each.score <= 1 and each.term not in accepted for each in queue)


def test_a_batch_moves_the_ranking_and_the_predictions_its_way(laws, learner):
    def shares():
        predicted = [" de " in each.term for each in laws.terms.list("predicted")]
        return mean(predicted[:30]), mean(predicted)

    for term, status in taste(list(scores(laws))[:300:2]):
        laws.terms.record(term, status)
    before = shares()
    laws.terms.learn()
    assert all(now > then for now, then in zip(shares(), before, strict=True))


def test_order_and_history_do_not_matter(laws, learner, tmp_path):
    decisions = taste(list(scores(laws))[:40])
    decide(laws, [(decisions[0][0], "accepted"), (decisions[1][0], "rejected")])
    decide(laws, decisions[:20])
    decide(laws, decisions[20:])
    with Collection(tmp_path / "reversed") as other:
        other.configure(learner=learner)
        other.index(SAMPLE)
        decide(other, reversed(decisions))
        assert scores(other) == scores(laws)
    shutil.rmtree(tmp_path / "reversed" / "lexema-cache")
    with Collection(tmp_path / "reversed") as rebuilt:
        assert scores(rebuilt) == scores(laws)
        assert rebuilt.suggest("crime") == laws.suggest("crime")


def test_a_new_process_agrees(laws, folder):
    def printed(*arguments):
        command = [sys.executable, "-m", "lexema", "-c", folder, *arguments, "--json"]
        return json.loads(subprocess.check_output(command))

    decide(laws, [*taste(list(scores(laws))[:20]), ("abuso de poder", "accepted")])
    listed, suggested = laws.terms.list(), laws.suggest("poder")
    shutil.rmtree(folder / "lexema-cache")
    assert printed("terms", "list") == list(map(vars, listed))
    assert printed("suggest", "poder") == list(map(vars, suggested))


def test_rejections_alone_do_not_empty_the_predictions(laws, learner):
    predicted = [each.term for each in laws.terms.list("predicted")]
    decide(laws, [(term, "rejected") for term in predicted[::4]])
    assert len(laws.terms.list("predicted")) > len(predicted) / 2
