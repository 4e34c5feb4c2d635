import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from lexema import Collection
from lexema.cli import main

SAMPLE = Path(__file__).parents[2] / "sample_corpus" / "leis"


def lexema(collection, *arguments, **options):
    folder = collection.status().collection
    result = CliRunner().invoke(main, ["-c", folder, *arguments], **options)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def laws(make_collection):
    collection = make_collection(a="O crime eleitoral.", b="O crime militar.")
    collection.terms.accept("crime eleitoral", "crime militar")
    return collection


def test_an_accepted_term_vanishes_and_returns_with_its_only_document(laws):
    assert "1 term vanished: crime eleitoral" in lexema(laws, "remove", "a.txt")
    assert [each.term for each in laws.suggest("crime")] == ["crime militar"]
    assert laws.index().added == 0
    assert "1 term appeared: crime eleitoral" in lexema(laws, "restore", "a.txt")
    assert len(laws.suggest("crime")) == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete or cut open files")
def test_the_last_changes_outlive_idle_runs_and_the_cache(laws):
    laws.remove("a.txt")
    laws.index()
    shutil.rmtree(Path(laws.status().collection, "lexema-cache"))
    laws.index()
    changes = json.loads(lexema(laws, "terms", "changes", "--json"))
    assert changes == vars(laws.terms.changes())
    assert (changes["removed"], changes["vanished"]) == (["a.txt"], ["crime eleitoral"])
    assert "Terms that vanished: 1\n  crime eleitoral\n" in lexema(laws, "terms", "changes")


def test_review_can_be_limited_to_new_terms(tmp_path):
    with Collection(tmp_path) as laws:
        laws.index(SAMPLE / "codigo-penal.txt")
        before = {term.term for term in laws.terms.list()}
        appeared = laws.index(SAMPLE / "codigo-do-trabalho.txt").appeared
        assert set(appeared) == {term.term for term in laws.terms.list()} - before != set()
        whole_queue = [each.term for each in laws.terms.queue(0, lines=1)]
        queue = [each.term for each in laws.terms.queue(0, lines=1, new=True)]
        assert queue == [term for term in whole_queue if term in appeared]
        lexema(laws, "terms", "review", "--new", input="a\nr\nq\n")
        assert {each.term for each in laws.terms.queue(0, lines=1, new=True)} == set(queue[2:])


def test_a_predicted_term_returns_when_a_decision_on_it_is_undone(tmp_path):
    with Collection(tmp_path) as laws:
        laws.index(SAMPLE / "codigo-penal.txt")
        term = laws.terms.list(limit=1)[0].term
        word = term.split()[0]
        before = laws.suggest(word, limit=0)
        for decide, is_offered in (laws.terms.reject, False), (laws.terms.accept, True):
            decide(term)
            assert (term in [each.term for each in laws.suggest(word, limit=0)]) == is_offered
            laws.terms.undo(term)
            assert laws.suggest(word, limit=0) == before
