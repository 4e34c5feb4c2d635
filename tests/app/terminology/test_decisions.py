import os
import shutil
from pathlib import Path

import pytest

from lexema import Collection, UsageError


@pytest.fixture
def laws(make_collection):
    return make_collection(a="Há crime eleitoral, não outro.", b="O crime de abuso de poder.")


def offered(collection):
    return {each.term: each.count for each in collection.suggest("crime", limit=0)}


def decided(collection):
    return {each.term: each.status for each in collection.terms.list(["accepted", "rejected"])}


def test_any_phrase_can_be_accepted(laws):
    terms = laws.terms.accept("crime eleitoral, não", "crime de _ de poder", "crime lunar")
    assert [each.frequency for each in terms] == [1, 1, 0]
    assert offered(laws)["crime eleitoral, não"] == offered(laws)["crime de _ de poder"] == 1
    assert "crime lunar" not in offered(laws)


def test_the_last_decision_wins_in_whatever_form(laws):
    laws.terms.accept("crime eleitoral")
    laws.terms.reject("CRIMES ELEITORAIS")
    assert list(decided(laws).values()) == ["rejected"]
    assert "crime eleitoral" not in offered(laws)


def test_undo_takes_back_one_change_at_a_time(laws):
    laws.terms.accept("crime eleitoral", "abuso de poder")
    accepted = decided(laws)
    laws.terms.reject("crime eleitoral")
    laws.terms.undo("abuso de poder")
    assert decided(laws) == {"crime eleitoral": "rejected"}
    laws.terms.undo()
    laws.terms.undo()
    assert decided(laws) == accepted
    assert offered(laws)["crime eleitoral"] == 1
    laws.terms.undo()
    assert not decided(laws)
    with pytest.raises(UsageError, match="no decision"):
        laws.terms.undo()


def test_one_bad_term_records_none(laws):
    with pytest.raises(UsageError, match="'crime'"):
        laws.terms.accept("crime eleitoral", "crime")
    assert not decided(laws)


def test_a_decision_waits_for_its_document_to_return(laws):
    laws.terms.accept("crime eleitoral")
    assert laws.remove("a.txt").removed == 1
    laws.index()
    assert "crime eleitoral" not in offered(laws)
    assert decided(laws) == {"crime eleitoral": "accepted"}
    assert laws.restore("a.txt").added == 1
    assert offered(laws)["crime eleitoral"] == 1


def cut_short(cache):
    next((cache / "tables").iterdir()).write_bytes(b"x")


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete or cut open files")
@pytest.mark.parametrize("damage", [shutil.rmtree, cut_short])
def test_decisions_and_texts_outlive_the_cache_and_the_sources(laws, damage):
    laws.terms.accept("crime eleitoral")
    laws.terms.reject("abuso de poder")
    before, status = (laws.search("crime"), decided(laws)), laws.status()
    damage(Path(status.word_index).parent)
    shutil.rmtree(status.sources["docs"])
    with Collection(status.collection) as reopened:
        assert (reopened.search("crime"), decided(reopened)) == before


def test_an_open_collection_sees_anothers_decision(laws):
    assert "crime de _ de poder" not in offered(laws)
    with Collection(laws.status().collection) as other:
        other.terms.accept("crime de _ de poder")
    assert "crime de _ de poder" in offered(laws)
