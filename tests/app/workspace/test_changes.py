import json
import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from lexema import Collection
from lexema.cli import main
from lexema.corpus.errors import NotFoundError
from lexema.corpus.store import database
from lexema.derived.builder import SEARCHABLE
from lexema.review import Review
from lexema.workspace import changes

SAMPLE = Path(__file__).parents[3] / "sample_corpus" / "leis"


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
    last = json.loads(lexema(laws, "terms", "changes", "--json"))
    assert last == vars(laws.terms.changes())
    assert (last["removed"], last["vanished"]) == (["a.txt"], ["crime eleitoral"])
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


def upload(collection, text):
    """Gives the terms that appeared."""
    collection.texts.add("Trabalho", text)
    return collection.texts.apply().appeared


def new_terms(collection):
    return {each.term for each in collection.terms.new()}


@pytest.fixture
def penal(tmp_path):
    with Collection(tmp_path / "penal") as collection:
        collection.index(SAMPLE / "codigo-penal.txt")
        yield collection


@pytest.fixture(scope="module")
def labour():
    return (SAMPLE / "codigo-do-trabalho.txt").read_text("utf-8")


@pytest.mark.parametrize("is_first", [False, True])
def test_each_update_keeps_its_report_and_its_new_terms(penal, labour, tmp_path, is_first):
    with Collection(tmp_path / "empty") as empty:
        laws = empty if is_first else penal
        assert empty.terms.new() == empty.terms.updates() == []
        appeared = upload(laws, labour)
        laws.add("Nota", "Ver depois.")
        laws.delete("Nota")
        deletion, note, act, *_ = laws.terms.updates()
        assert (deletion.removed, note.added, act.appeared) == (1, 1, len(appeared))
        assert laws.terms.changes(act.number).appeared == appeared != []
        assert set(appeared) <= new_terms(laws)
        assert json.loads(lexema(laws, "terms", "updates", "--json"))[2] == vars(act)
        assert appeared[0] in lexema(laws, "terms", "new")


@pytest.mark.parametrize("looked_up_from", [0, 2])
def test_the_best_new_terms_come_with_the_count_of_all(penal, labour, monkeypatch, looked_up_from):
    monkeypatch.setattr("lexema.terminology.term_queries.LOOKED_UP_FROM", looked_up_from)
    first, *others = upload(penal, labour)
    penal.terms.reject([first])
    found = penal.terms.browse_new(limit=2)
    assert found.total == len(others) > 2
    assert found.terms == [each for each in penal.terms.list() if each.term in others][:2]


def test_a_term_is_new_until_it_is_decided_skipped_or_dismissed(penal, labour):
    appeared = set(upload(penal, labour))
    with Review(penal.terms, learn=lambda: None, new=True) as review:
        for status in "rejected", None, None:
            review.decide(status)
        review.undo()
    assert new_terms(penal) == appeared - {step.term.term for step in review.steps}
    assert len(new_terms(penal)) == len(appeared) - 2
    lexema(penal, "terms", "new", "--dismiss")
    assert penal.terms.queue(new=True) == []


def test_only_the_last_reports_are_kept(laws, monkeypatch):
    monkeypatch.setattr(changes, "REPORTS_KEPT", 2)
    laws.remove("a.txt")
    laws.restore("a.txt")
    assert [each.number for each in laws.terms.updates()] == [3, 2]
    for number in 1, 10**30:
        with pytest.raises(NotFoundError, match="no update"):
            laws.terms.changes(number)


@pytest.mark.parametrize("next_run", ["index", "lose the cache", "configure"])
def test_an_update_that_is_stopped_halfway_gets_its_whole_report(penal, labour, tmp_path, next_run):
    def stop(stage, *_):
        if stage == SEARCHABLE:
            raise KeyboardInterrupt

    with Collection.recover(penal.backup(tmp_path / "copy"), tmp_path / "twin") as twin:
        twin.index()
        twin.add("Trabalho", labour)
        expected = twin.terms.changes()
    with Collection(penal.folder, progress=stop) as stopped, pytest.raises(KeyboardInterrupt):
        stopped.add("Trabalho", labour)
    if next_run == "lose the cache":
        (penal.folder / "lexema-cache" / "manifest.json").unlink()
    penal.configure(accepted_only=False) if next_run == "configure" else penal.index()
    assert vars(penal.terms.changes()) | {"time": ""} == vars(expected) | {"time": ""}
    assert new_terms(penal) == set(expected.appeared) != set()


def test_an_erasure_cleans_reviews_and_reports_but_spares_earlier_reports(penal, labour):
    upload(penal, labour)
    vanished = penal.remove("codigo-penal.txt").vanished
    earlier = penal.terms.updates()[0].number
    penal.add("Sigilo", labour.replace("trabalho", "xilofone"))
    review = Review(penal.terms, new=True)
    while "xilofone" not in review.current().term:
        review.decide(None)
    review.decide(None)
    assert "xilofone" in str(penal.terms.changes())
    penal.delete("Sigilo")
    with closing(sqlite3.connect(penal.folder / "lexema.sqlite")) as stored:
        assert not re.search("xilofone|Sigilo", "".join(stored.iterdump()))
    assert penal.terms.updates()[0].removed == 1
    assert penal.terms.changes(earlier).vanished == vanished != []


def test_the_one_report_of_format_1_carries_over(tmp_path, monkeypatch):
    report = changes.Changes("2026-01-02T03:04:05+00:00", ["é"], [], ["b"], ["ação penal"], ["x y"])
    with monkeypatch.context() as patch:
        patch.setattr(database, "FORMAT_VERSION", 1)
        old = database.Store(tmp_path / "lexema.sqlite")
        old.set_setting("changes", vars(report))
        old.close()
    with Collection(tmp_path) as laws:
        assert laws.terms.changes() == report
        assert laws.terms.updates() == [changes.Update(1, report.time, 1, 0, 1, 1, 1)]
        assert laws._workspace.store.run("SELECT term FROM new_terms") == [("ação penal",)]
