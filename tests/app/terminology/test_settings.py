import json

import pytest

from lexema import InputError, UsageError
from lexema.derived.builder import Builder
from lexema.settings import Settings


def test_accepted_only_takes_effect_at_once_and_can_be_taken_back(laws, run):
    laws.terms.accept("crime militar")
    laws.terms.learn()
    before, total = laws.suggest("crime"), laws.search("crime").total
    assert len(before) > 1
    assert run("config", "accepted-only", "Yes") == "true\n"
    laws.index()
    assert [each.term for each in laws.suggest("crime")] == ["crime militar"]
    assert (laws.status().terms, laws.search("crime").total) == (1, total)
    assert laws.configure(accepted_only=False) == Settings()
    assert laws.suggest("crime") == before


def test_reading(run):
    assert json.loads(run("config", "--json")) == vars(Settings())
    assert run("config", "accepted_only") == "false\n"
    assert "true or false" in run("config")
    assert "true or false, not 'maybe'" in run("config", "accepted_only", "maybe", code=2)
    assert "accepted_only" in run("config", "colour", code=2)


@pytest.mark.parametrize("bad", [{"learner": "oracle"}, {"learner": 1}, {"colour": "red"}])
def test_one_bad_value_changes_nothing(make_collection, bad):
    laws = make_collection(a="crime militar")
    with pytest.raises(UsageError):
        laws.configure(accepted_only=True, **bad)
    assert laws.settings == Settings()


def test_a_failed_update_restores_the_settings(make_collection, monkeypatch):
    def fail(*_):
        raise InputError("failed")

    laws = make_collection(a="crime militar")
    monkeypatch.setattr(Builder, "update", fail)
    with pytest.raises(InputError):
        laws.configure(accepted_only=True)
    assert laws.settings == Settings()
