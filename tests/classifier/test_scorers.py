import numpy as np
import pytest

from lexema.classifier.features.evidence import Evidence
from lexema.classifier.scoring.formula import FORMULA
from lexema.classifier.scoring.prior import Prior
from lexema.classifier.scoring.scorers import choose_scorer
from lexema.corpus.text.language import load_language


@pytest.fixture
def evidence(sample):
    return sample._workspace.snapshot().evidence


def test_a_language_has_its_prior_or_else_the_formula(evidence):
    assert isinstance(choose_scorer(evidence), Prior)
    assert choose_scorer(Evidence(evidence.candidates, load_language("it"))) is FORMULA


def test_the_formulas_effects_add_up_to_its_score(evidence):
    one, other = (evidence.features(np.array([row])) for row in (3, 700))
    difference = (FORMULA.logits(one) - FORMULA.logits(other)).item()
    assert difference != 0
    assert sum(FORMULA.effects(one, other).values()) == pytest.approx(difference, abs=1e-3)
