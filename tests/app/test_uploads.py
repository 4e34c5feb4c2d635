import io
import json
from zipfile import ZipFile

import pytest

from lexema import Collection
from lexema.corpus.errors import InputError, UsageError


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


def test_a_record_does_not_take_the_id_of_another_upload(laws):
    laws.add("one.json", json.dumps([{"id": "x", "text": "usura"}]).encode())
    laws.add("two.json", json.dumps([{"id": "x", "text": "peculato"}]).encode())
    assert (found(laws, "usura"), found(laws, "peculato")) == (["one.json/x"], ["two.json/x"])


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
