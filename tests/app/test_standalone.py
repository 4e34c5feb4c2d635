import subprocess
import sys
from importlib.util import find_spec

import pytest

HEAVY = ["whoosh", "sklearn", "lexema.derived.cluster", "lexema.indexer.codec"]


@pytest.mark.parametrize("function", ["extract", "learn_terms"])
def test_finding_terms_in_texts_loads_no_index_cluster_or_learner(function):
    assert all(map(find_spec, HEAVY))
    code = f"import sys, lexema; lexema.{function}(['O crime militar.']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lexema.classifier.in_memory" in loaded
    assert not set(HEAVY) & set(loaded)
