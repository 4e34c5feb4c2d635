import io
import json
import sqlite3
from zipfile import ZipFile

import pytest

from lexema import Collection
from lexema.corpus.errors import InputError, UsageError
from lexema.managers.stored_texts import TextChangedError


def found(collection, query):
    return [hit.document for hit in collection.search(query).hits]


@pytest.fixture
def laws(make_collection):
    return make_collection(a="O furto é crime.")


def test_uploads_outlive_pruning_and_are_in_backups(laws, tmp_path):
    assert laws.add("b.html", "<p>O peculato é crime.</p>".encode()).ids == ["b.html"]
    laws.add("Lei da usura", "A usura é crime.")
    assert not laws.index(prune=True).problems
    with Collection.recover(laws.backup(tmp_path / "saved"), tmp_path / "again") as again:
        assert again.index(prune=True).documents == 3
        assert found(again, "peculato") == ["b.html"]
        assert again.search("usura").hits[0].title == "Lei da usura"


def test_a_collection_can_start_from_a_text_and_keeps_a_folder_called_uploads_apart(tmp_path):
    (tmp_path / "uploads").mkdir()
    (tmp_path / "uploads" / "a.txt").write_text("O furto é crime.", "utf-8")
    with Collection(tmp_path / "laws") as laws:
        laws.add("nota", "A usura é crime.")
        assert laws.index(tmp_path / "uploads").documents == 2


def test_an_earlier_upload_is_replaced_only_when_asked(laws):
    laws.add("nota", "A usura é crime.")
    with pytest.raises(UsageError, match="added before"):
        laws.add("nota", "O peculato é crime.")
    with pytest.raises(InputError, match="no text"):
        laws.add("nota", " ", replace=True)
    assert found(laws, "usura") == ["nota"]
    laws.add("nota", "O peculato é crime.", replace=True)
    assert (found(laws, "usura"), found(laws, "peculato")) == ([], ["nota"])


def test_two_uploads_with_the_same_ids_are_both_kept(laws):
    laws.add("two.json", json.dumps([{"id": "x", "text": "usura"}]).encode())
    added = laws.add("one.json", json.dumps([{"id": "x", "text": "peculato"}]).encode())
    assert (found(laws, "peculato"), added.problems) == (added.ids, [])
    assert "one.json" in added.ids[0]
    [other] = found(laws, "usura")
    assert "two.json" in other
    laws.delete(added.ids)
    assert (found(laws, "peculato"), found(laws, "usura")) == ([], ["x"])


@pytest.mark.parametrize("name", ["a.exe", "a.docx"])
def test_an_unreadable_file_is_named_and_not_kept(laws, name):
    with pytest.raises(InputError, match=f"^{name}: "):
        laws.add(name, b"\0\1\2")
    assert laws.texts.list().total == 1


def test_a_zip_gives_what_can_be_read_and_names_the_rest(laws):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("b.txt", "A usura é crime.")
        archive.writestr("c.exe", "x")
    added = laws.add("leis.zip", data.getvalue())
    assert added.ids == ["leis.zip/b.txt"]
    assert [each.place for each in laws.texts.skipped()] == ["leis.zip/c.exe"]
    laws.delete(added.ids)
    assert not laws.texts.skipped()


def test_deleting_erases_an_upload_but_only_removes_a_file(laws):
    laws.add("nota", "A usura é crime.")
    with pytest.raises(UsageError, match="No document"):
        laws.delete(["nota", "unknown"])
    assert laws.delete(["nota", "a.txt"]).removed == 2
    assert [(each.id, each.removed) for each in laws.texts.list().texts] == [("a.txt", True)]
    laws.restore("a.txt")
    assert not laws.index().problems
    assert found(laws, "crime") == ["a.txt"]


def zipped(**members):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(f"{name}.txt", content)
    return data.getvalue()


def lines(*texts, ids=False):
    """JSON Lines, where None is a broken line."""
    records = ({"text": text} | ({"id": text[:3]} if ids else {}) if text else 0 for text in texts)
    return "\n".join(json.dumps(each) if each else '{"te' for each in records).encode()


def test_a_damaged_member_keeps_its_earlier_text_and_a_dropped_one_is_erased(laws):
    laws.add("l.zip", zipped(a="usura", b="peculato", c="roubo"))
    damaged = zipped(a="dolo", b="peculato").replace(b"peculato", b"pecuXato")
    added = laws.add("l.zip", damaged, replace=True)
    assert (added.ids, added.erased) == (["l.zip/a.txt"], ["l.zip/c.txt"])
    assert {each.place for each in added.problems} == {"l.zip/b.txt"}
    assert "earlier text is kept" in str(added.problems)
    assert laws.texts.skipped() == added.problems[:1]
    assert [len(found(laws, each)) for each in ("usura", "dolo", "peculato", "roubo")] == [
        0,
        1,
        1,
        0,
    ]


@pytest.mark.parametrize("ids", [True, False])
def test_an_unreadable_row_keeps_its_earlier_text(laws, ids):
    laws.add("l.jsonl", lines("usura", "peculato", "roubo", ids=ids))
    added = laws.add("l.jsonl", lines("usura", None, "roubo", ids=ids), replace=True)
    assert "earlier text is kept" in str(added.problems)
    assert len(found(laws, "peculato")) == 1
    laws.add("l.jsonl", lines("usura", "roubo", ids=ids), replace=True)
    assert (found(laws, "peculato"), laws.texts.skipped()) == ([], [])


def test_an_unreadable_row_keeps_its_earlier_text_when_rows_have_moved(laws):
    laws.add("l.jsonl", lines("usura", "peculato", "roubo"))
    laws.add("l.jsonl", lines("dolo", "usura", None, "roubo"), replace=True)
    assert [len(found(laws, each)) for each in ("dolo", "usura", "peculato", "roubo")] == [1] * 4


@pytest.mark.parametrize("mark", ["remove", "revoke"])
def test_a_mark_stays_with_its_row_when_the_file_is_replaced(laws, mark):
    ids = laws.add("l.jsonl", lines("usura", "sigiloso", "roubo")).ids
    getattr(laws, mark)(ids[1])
    laws.add("l.jsonl", lines("dolo", "usura", "sigiloso", "roubo"), replace=True)
    assert [len(found(laws, each)) for each in ("dolo", "usura", "sigiloso")] == [1, 1, 0]
    laws.add("l.jsonl", lines("dolo", "usura", "roubo"), replace=True)
    assert [len(found(laws, each)) for each in ("dolo", "usura", "roubo")] == [1, 1, 1]


def test_an_alias_does_not_pass_to_the_row_that_takes_its_place(laws):
    ids = laws.add("l.jsonl", lines("usura", "sigiloso", "roubo")).ids
    laws.aliases.add("Lei Secreta", ids[1])
    laws.add("l.jsonl", lines("usura", "roubo"), replace=True)
    assert laws.aliases.list() == []


@pytest.mark.parametrize("mark", ["remove", "revoke"])
def test_a_name_that_is_used_again_has_none_of_the_old_marks(laws, mark):
    laws.add("nota", "A usura é crime.")
    laws.aliases.add("Lei da Usura", "nota")
    getattr(laws, mark)("nota")
    laws.delete("nota")
    laws.add("nota", "O peculato é crime.")
    assert (found(laws, "peculato"), laws.aliases.list()) == (["nota"], [])


def test_only_the_version_that_was_seen_is_erased(laws):
    laws.add("nota", "A usura é crime.")
    seen = {each.id: each.version for each in laws.texts.find(["nota", "unknown"])}
    laws.add("nota", "O peculato é crime.", replace=True)
    with pytest.raises(TextChangedError):
        laws.texts.delete(["a.txt", "nota"], versions=seen)
    assert laws.texts.list(removed=False).total == 2


def test_the_list_is_filtered_as_a_search_would(laws):
    for name in "Código Penal", "Código Civil", "Das acções penais":
        laws.texts.add(name, "texto")
    assert [each.id for each in laws.texts.list("codigo penal").texts] == ["Código Penal"]
    assert [each.id for each in laws.texts.list("ação penal").texts] == ["Das acções penais"]


def test_changing_one_text_costs_the_same_however_many_there_are(tmp_path, monkeypatch):
    steps, connect = [], sqlite3.connect

    def connect_counting(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_progress_handler(lambda: steps.append(1), 1)
        return db

    def steps_to_change(texts):
        steps.clear()
        texts.add("nota", "usura")
        texts.restore(["nota"])
        texts.add("nota", "peculato", replace=True)
        texts.delete(["nota"])
        return len(steps)

    monkeypatch.setattr(sqlite3, "connect", connect_counting)
    with Collection(tmp_path / "laws") as laws:
        among_few = steps_to_change(laws.texts)
        for number in range(300):
            laws.texts.add(f"texto {number}", "furto")
        assert 0 < steps_to_change(laws.texts) < 1.2 * among_few


def test_a_replacement_names_the_row_that_went_and_not_those_that_moved_or_changed(laws):
    ids = laws.add("l.jsonl", lines("dolo", "usura", "peculato", "roubo")).ids
    assert laws.add(
        "l.jsonl", lines("dolo eventual", "peculato", "roubo"), replace=True
    ).erased == [ids[1]]


def test_a_new_wording_is_no_longer_removed_and_is_said_to_be_still_revoked(laws):
    laws.add("nota", "A usura é crime.")
    laws.revoke("nota")
    laws.remove("nota")
    added = laws.add("nota", "A usura é crime grave.", replace=True)
    assert "still marked as revoked" in str(added.warnings)
    assert laws.search("usura", revoked=True).total == 1


def test_a_zip_that_was_stored_in_format_1_is_replaced_member_by_member(laws):
    laws.add("l.zip", zipped(a="usura", b="peculato", c="roubo"))
    laws._workspace.store.run("UPDATE documents SET member = ''")
    damaged = zipped(a="dolo", b="peculato").replace(b"peculato", b"pecuXato")
    assert laws.add("l.zip", damaged, replace=True).erased == ["l.zip/c.txt"]
    assert [each.id for each in laws.texts.list(uploaded=True).texts] == [
        "l.zip/a.txt",
        "l.zip/b.txt",
    ]


def test_a_revoked_row_that_returns_has_not_changed(laws):
    rows = b"texto\ncrime de furto\ncrime sigiloso de estado\n"
    laws.add("a.csv", rows)
    laws.revoke("a.csv:2")
    laws.add("a.csv", b"texto\ncrime de furto\n", replace=True)
    assert laws.add("a.csv", rows, replace=True).warnings == []
    assert found(laws, "sigiloso") == []


def test_no_warning_about_a_mark_names_an_erased_upload(laws):
    def add(id_):
        record = {"id": id_, "act": "Lei nº 5, de 2001", "text": f"O crime {id_}."}
        laws.add(f"{id_}.json", json.dumps(record).encode())

    add("segredo")
    laws.revoke("Lei 5/2001")
    add("outro")
    assert "segredo" in laws.status().warnings[0]
    laws.texts.delete(["segredo"])
    assert laws.status().warnings == []


@pytest.mark.parametrize("mark", ["revoke", "remove"])
def test_replacing_an_upload_warns_of_its_own_marks_that_wait(laws, mark):
    laws.add("a.csv", b"texto\ncrime de furto\nsegredo de estado\n")
    getattr(laws, mark)("a.csv:2")
    [warning] = laws.add("a.csv", b"texto\ncrime de furto\n", replace=True).warnings
    assert warning.place == "a.csv:2"
    assert "the mark waits" in warning.cause
    assert laws.add("b.txt", "Outro texto.").warnings == []
