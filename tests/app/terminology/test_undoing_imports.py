"""Imports in the history, and what undoing one takes and leaves."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from time import sleep

import pytest

from lexema import UsageError
from lexema.corpus.store.database import APPLICATION_ID, MIGRATIONS, Store
from lexema.corpus.store.decisions import read_links, record_decisions, undo_last_batch
from lexema.corpus.text.language import load_language
from lexema.terminology.decision_history import Import, read_history

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


def thesaurus(*concepts):
    lines = (f'<#c{n}> :prefLabel "{a}"; :altLabel "{b}" .' for n, (a, b) in enumerate(concepts))
    return "\n".join(["@prefix : <http://www.w3.org/2004/02/skos/core#> .", *lines]).encode()


WORDS, PHRASES = ("crime", "delito"), ("pena grave", "sanção pesada")


def state(laws):
    accepted = sorted(each.term for each in laws.terms.list("accepted"))
    return accepted, read_links(laws._workspace.store)


def rows(laws, *text, **options):
    return laws.terms.history(*text, group_imports=True, **options).decisions


def test_an_import_of_links_alone_is_in_the_history(laws, run, tmp_path):
    (tmp_path / "tesauro.ttl").write_bytes(thesaurus(WORDS))
    run("terms", "import", tmp_path / "tesauro.ttl")
    assert "tesauro.ttl  0 accepted, 0 rejected, 1 link" in run("terms", "history")
    [entry] = json.loads(run("terms", "history", "delitos", "--json"))
    assert entry["source"] == {"file": "tesauro.ttl", "accepted": 0, "rejected": 0, "links": 1}
    assert laws.terms.retract(entry["number"], author="ana").links == 1
    assert laws.terms.retract(entry["number"]) is None
    assert [(each.undone, each.undone_by) for each in rows(laws)] == [(True, "ana")]
    assert laws.terms.record("crime militar", "accepted") > entry["number"]


def test_a_large_import_is_one_row_whose_terms_can_be_found(laws, run):
    laws.terms.record("ação penal", "accepted", author="Ana")
    data = "\n".join(f"termo número {n}" for n in range(200)).encode()
    laws.terms.import_file(data, name="lista.txt", author="Mariana Sá", learn=False)
    whole, decision = rows(laws)
    assert (whole.source, decision.term) == (Import("lista.txt", 200, 0, 0), "ação penal")
    assert rows(laws, "LISTA") == [whole]
    assert [each.term for each in rows(laws, "numero 199")] == ["termo número 199"]
    assert len(rows(laws, number=whole.number, limit=0)) == 200
    assert len(run("terms", "history").splitlines()) == 3
    assert len(json.loads(run("terms", "history", "--json"))) == 201
    for text in "acao penal", "ACÇÕES PENAIS":
        assert rows(laws, text) == [decision]
    assert rows(laws, author="ana") == [decision]
    assert rows(laws, author="sa") == [whole]


@pytest.mark.parametrize("undone", [0, 1])
def test_what_two_imports_brought_outlasts_either(laws, undone):
    for name in "a.ttl", "b.ttl":
        laws.terms.import_file(thesaurus(WORDS, PHRASES), name=name, learn=False)
    both, numbers = state(laws), [each.number for each in rows(laws)]
    assert laws.terms.retract(numbers.pop(undone)).still_decided == list(PHRASES)
    assert state(laws) == both
    assert laws.terms.retract(numbers.pop()).still_decided == []
    assert state(laws) == ([], [])


def test_the_same_file_again_brings_nothing(laws):
    for _ in range(2):
        laws.terms.import_file(thesaurus(PHRASES), name="a.ttl", learn=False)
    assert [each.source for each in rows(laws)] == [
        Import("a.ttl", 0, 0, 0),
        Import("a.ttl", 2, 0, 1),
    ]
    laws.terms.undo()
    assert state(laws) == ([], [])


@pytest.mark.parametrize("kind", ["txt", "csv", "tsv", "xlsx", "tbx", "rdf", "ttl", "n3"])
def test_an_export_does_not_bring_back_an_undone_import(laws, kind):
    original = thesaurus(WORDS, PHRASES)
    laws.terms.import_file(original, name="a.ttl", learn=False)
    imported, export = state(laws), laws.terms.export(format=kind)
    laws.terms.retract(rows(laws)[0].number)
    report = laws.terms.import_file(export, format=kind, learn=False)
    assert state(laws) == ([], [])
    assert set(PHRASES) <= {each.term for each in report.skipped if "undone" in each.reason}
    laws.terms.import_file(original, name="a.ttl", learn=False)
    assert state(laws) == imported


def test_another_collections_export_can_be_imported_again_after_an_undo(laws):
    data = b"term,status,exported_as\npena grave,accepted,accepted"
    for _ in range(2):
        assert laws.terms.import_file(data, name="a.csv", learn=False).accepted == ["pena grave"]
        laws.terms.retract(rows(laws)[0].number)


def test_a_curator_undoes_only_their_own_last_change(laws):
    laws.terms.record("crime militar", "accepted", author="ana")
    laws.terms.import_file(thesaurus(PHRASES), name="a.ttl", author="rui", learn=False)
    assert [each.term for each in laws.terms.undo(author="ana")] == ["crime militar"]
    with pytest.raises(UsageError, match="no decision by 'ana'"):
        laws.terms.undo(author="ana")
    assert state(laws)[0] == list(PHRASES)


def test_no_decisions_take_no_number(laws):
    number = laws.terms.record([], "accepted")
    laws.terms.record("crime militar", "accepted")
    assert laws.terms.retract(number) is None


def test_a_decision_is_stored_while_another_writer_works(laws):
    with ThreadPoolExecutor() as pool, laws._workspace.writing():
        accepting = pool.submit(laws.terms.accept, "crime militar")
        assert any(rows(laws) or sleep(0.01) for _ in range(1000))
    assert accepting.result()[0].status == "accepted"


def test_the_first_formats_imports_carry_over(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store")) as db:
        db.executescript(
            (MIGRATIONS / "1.sql").read_text("utf-8")
            + f"""PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1;
            INSERT INTO decisions VALUES
                (1, 1, 'pena grave', 'accepted', 'ana', 'then', 1, 0, '', ''),
                (2, 2, 'boa fé', 'rejected', 'ana', 'then', 1, 1, 'rui', 'later');
            INSERT INTO links VALUES ('pena grave', 'broader', 'pena', 1), ('a', 'synonym', 'b', 3);
            """
        )
    with closing(Store(tmp_path / "store")) as store:
        found = read_history(store, load_language("pt"), "", None, None, True, slice(None))
        assert [(each.source, each.author, each.undone_by) for each in found.decisions] == [
            (Import("", 0, 0, 1), "", ""),
            (Import("", 0, 1, 0), "ana", "rui"),
            (Import("", 1, 0, 1), "ana", ""),
        ]
        assert undo_last_batch(store).links == 1
        assert read_links(store) == [("pena grave", "broader", "pena")]
        assert record_decisions(store, [("boa fé", "accepted")]) == 4
