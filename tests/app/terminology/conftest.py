from pathlib import Path

import pytest
from click.testing import CliRunner

from lexema import Collection
from lexema.cli import main

SAMPLE = Path(__file__).parents[3] / "sample_corpus"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "laws"


@pytest.fixture
def laws(folder):
    """A collection of the sample corpus that a test may change."""
    with Collection(folder) as collection:
        collection.index(SAMPLE)
        yield collection


@pytest.fixture
def run(laws, folder):
    def invoke(*arguments, keys=None, code=0):
        arguments = ["-c", str(folder), *map(str, arguments)]
        result = CliRunner().invoke(main, arguments, input=keys, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output if code else result.stdout

    return invoke
