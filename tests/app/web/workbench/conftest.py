from pathlib import Path

import pytest

from lexema import Collection

SAMPLE = Path(__file__).parents[4] / "sample_corpus"


@pytest.fixture
def served(tmp_path):
    with Collection(tmp_path / "laws") as collection:
        collection.index(SAMPLE)
        yield collection


@pytest.fixture(autouse=True)
def background(app):
    yield (found := app.extensions["lexema.web.background"])
    found.learn()
    assert found.wait(60)
