"""What users stored with a released Lexema opens whole: see `write_archive.py`."""

import json
import shutil
from pathlib import Path

import pytest
from whoosh import index, query

from lexema import Collection
from lexema.indexer import set_terms
from lexema.search import refine, suggest
from lexema.web import create_app

RELEASES = ["0.1.0", "0.2.0"]


@pytest.fixture(params=RELEASES)
def stored(request, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name(f"{request.param}.zip"), tmp_path)
    return tmp_path


@pytest.fixture(params=["as it was", "reindexed", "without its sources", "from its backup"])
def laws(request, stored):
    if request.param == "without its sources":
        shutil.rmtree(stored / "leis")
    if request.param == "from its backup":
        opened = Collection.recover(stored / "laws.backup", stored / "recovered")
    else:
        opened = Collection(stored / "collection", create=False)
    with opened:
        if request.param in ("reindexed", "from its backup"):
            report = opened.index()
            assert (report.problems, report.added, report.removed) == ([], 0, 0)
        yield opened


def found(laws, text, **options):
    return sorted(hit.id for hit in laws.search(text, limit=0, **options).hits)


def test_the_texts_and_marks_are_kept(laws):
    assert found(laws, "tribunal") == ["lei-7.txt#art-1"]
    assert found(laws, "furto OU roubo") == ["acordaos.csv:1", "acordaos.csv:3"]
    assert laws.search("furto").hits[0].fields == {"relator": "Primeira Turma"}
    assert found(laws, "caducou OU ruído") == ["Nota do ruído", "p1"]
    assert "pareceres.csv" in str(laws.texts.skipped()[0])

    assert found(laws, "sigilosa OU segredo", revoked=True) == []
    assert found(laws, "semestral OU edital OU deserção OU usura") == []
    revoked = laws.search("edital OU deserção OU usura", revoked=True).hits
    assert {hit.id: hit.note or "" for hit in revoked if hit.revoked} == {
        "lei-11.txt#art-2": "Revogada pela Lei nº 4, de 2025",
        "lei-7.txt#art-3": "Revogado pela Lei nº 5, de 2025",
        "acordaos.csv:4": "",
    }
    assert len(found(laws, "semestral", revoked=True)) == 1
    assert laws.search("art. 2 LCM").hits[0].id == "lei-7.txt#art-2"

    laws.restore("rascunho.txt")
    laws.revoke("lei-7.txt#art-3", undo=True)
    assert found(laws, "sigilosa OU deserção") == ["lei-7.txt#art-3", "rascunho.txt"]


def test_the_decisions_and_settings_are_kept(laws):
    assert (laws.settings.accepted_only, laws.settings.learner) == (True, "tree")
    decided = {each.term: each.status for each in laws.terms.list(["accepted", "rejected"])}
    assert decided == {
        "crime militar": "accepted",
        "pena de _ anos": "accepted",
        "grave ameaça": "accepted",
        "intimidação séria": "accepted",
        "tempo de paz": "rejected",
    }
    assert [(each.term, each.count) for each in laws.suggest("crime")] == [("crime militar", 3)]
    assert found(laws, "intimidação séria") == ["acordaos.csv:3"]
    assert found(laws, "delito") == found(laws, "crime")

    [undone] = laws.terms.history("bem público").decisions
    assert (undone.author, undone.undone, undone.undone_by) == ("rui", True, "ana")
    assert laws.terms.changes().added or laws.terms.changes().changed

    laws.terms.undo()  # the import that brought only links
    assert found(laws, "delito") == []
    assert found(laws, "intimidação séria") == ["acordaos.csv:3"]


def test_the_account_is_kept(laws, stored):
    secrets = json.loads((stored / "secrets.json").read_text())
    assert laws.accounts.by_password("ana", secrets["password"]).name == "ana"
    headers = {"Authorization": f"Bearer {secrets['token']}"}
    assert create_app(laws).test_client().get("/api/status", headers=headers).status_code == 200


def test_marks_stay_with_their_rows_when_the_file_was_edited_before_the_upgrade(stored):
    rulings = stored / "leis" / "acordaos.csv"
    header, *rows = rulings.read_text("utf-8").splitlines()
    edited = [header, "A injúria é crime.,Pleno", rows[0], rows[2], rows[3]]
    rulings.write_text("\n".join(edited), "utf-8")
    with Collection(stored / "collection") as laws:
        laws.index()
        totals = [laws.search(word).total for word in ("injúria", "furto", "roubo", "usura")]
        assert totals == [1, 1, 1, 0]


@pytest.mark.parametrize("field", ["ready", "standard", "words"])
def test_the_plug_ins_index_keeps_its_terms(stored, field):
    def counts():
        with opened.searcher() as searcher:
            suggested = suggest(searcher, query.Every(), field=field)
            refined = refine(searcher, query.Every(), suggested[0].term, field=field)
            assert len(searcher.search(refined)) == suggested[0].count
            return {each.term: each.count for each in suggested}

    opened = index.open_dir(stored / "plugin")
    assert counts() == {"crime militar": 2, "ação penal": 1}
    with opened.writer() as writer:
        writer.add_document(**dict.fromkeys(opened.schema.names(), "Cabem ações penais."))
    assert counts() == {"crime militar": 2, "ação penal": 2}
    set_terms(opened, field, ["crime comum"])
    assert counts() == {"crime comum": 1}
