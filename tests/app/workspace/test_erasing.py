"""An erased upload leaves nothing in any file of the collection."""

import io
import re
import sqlite3
from contextlib import closing, suppress
from zipfile import ZipFile

import pytest
import zstandard

from lexema import Collection

SECRET = """Art. 1º A servidão fluvial constitui-se por contrato.
Art. 2º Extingue-se a servidão fluvial pelo desuso.
Art. 3º O titular da servidão fluvial, se notificado, responde pelo dano.
Art. 4º Cabe ao município fiscalizar a servidão fluvial.
Art. 5º Não se presume a servidão fluvial, salvo disposição em contrário.
Art. 6º O registro de uma servidão fluvial é público.
"""
PUBLIC = SECRET.replace("servidão fluvial", "licença ambiental")
# So much other text that the secret is a small share of its segment.
FILLER = "\n".join(f"Art. {n}. O prazo de recurso é de {n} dias úteis." for n in range(1, 300))


def readable(data):
    """The bytes, and what any compressed frames among them hold."""
    parts = [data]
    for frame in re.finditer(re.escape(zstandard.FRAME_HEADER), data):
        with suppress(zstandard.ZstdError):
            parts.append(
                zstandard.ZstdDecompressor().decompressobj().decompress(data[frame.start() :])
            )
    return b"".join(parts).lower()


def traces(collection, word="fluvial"):
    files = (each for each in collection.folder.rglob("*") if each.is_file())
    return [each.name for each in files if word.encode() in readable(each.read_bytes())]


@pytest.fixture(autouse=True)
def _sqlite_that_keeps_deleted_rows(monkeypatch):
    """Only some builds of SQLite overwrite them by default."""
    connect = sqlite3.connect

    def connect_plainly(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA secure_delete = OFF")
        return db

    monkeypatch.setattr(sqlite3, "connect", connect_plainly)


@pytest.fixture
def laws(tmp_path):
    with Collection(tmp_path / "laws") as collection:
        collection.texts.add("público", PUBLIC)
        collection.texts.add("prazos", FILLER)
        collection.texts.add("caso fluvial", SECRET)
        assert "servidão fluvial" in collection.texts.apply().appeared
        assert len(traces(collection)) > 3
        yield collection


def test_erasing_leaves_no_trace_while_another_has_the_collection_open(laws):
    with Collection(laws.folder) as server:
        assert server.search("fluvial").total
        report = laws.delete("caso fluvial")
        assert (report.removed, traces(laws)) == (1, [])
        assert not server.search("fluvial").total
        assert server.search("licença ambiental").total == 6
    assert laws.texts.are_indexed()


def test_the_marks_on_a_text_are_erased_with_it(laws):
    laws.aliases.add("Lei Fluvial", "caso fluvial")
    laws.aliases.add("Lei Verde", "público")
    laws.revoke("caso fluvial#art-2", note="pela portaria fluvial")
    laws.remove("caso fluvial")
    laws.delete("caso fluvial")
    assert traces(laws) == []
    assert [each.alias for each in laws.aliases.list()] == ["Lei Verde"]


def test_replacing_leaves_no_trace_of_the_old_version(laws):
    laws.add("caso fluvial", "Texto expurgado.", replace=True)
    assert traces(laws, "servid") == []


def test_the_problems_of_an_erased_record_go_with_it(laws):
    laws.delete("caso fluvial")
    added = laws.add("a.csv", b"id,texto\nfluvial,furto\nfluvial,roubo\nb,usura\n")
    assert "fluvial" in str(added.problems)
    laws.delete("fluvial")
    assert traces(laws) == []


def test_a_member_kept_from_an_earlier_zip_is_erased_with_its_problems(laws):
    laws.delete("caso fluvial")
    for content in SECRET, b"\0\1\2":
        with ZipFile(data := io.BytesIO(), "w") as archive:
            archive.writestr("b.txt", "A usura é crime.")
            archive.writestr("fluvial.txt", content)
        laws.add("a.zip", data.getvalue(), replace=True)
    laws.delete("a.zip/fluvial.txt")
    assert traces(laws) == []


@pytest.mark.parametrize(
    "step",
    [
        "lexema.derived.builder.Builder.update",
        "lexema.derived.stages.analysis_stage.build",
        "lexema.workspace.erasing.forget_erased",
        "lexema.workspace.erasing.purge_store",
    ],
)
def test_the_next_update_finishes_an_interrupted_erasure(laws, monkeypatch, step):
    def stop(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(step, stop)
        laws.delete("caso fluvial")
    assert traces(laws)
    with Collection(laws.folder) as again:
        assert not again.texts.are_indexed()
        again.index()
        assert traces(again) == []


def test_a_long_reader_of_the_store_only_puts_off_the_purge(laws, monkeypatch):
    monkeypatch.setattr("lexema.corpus.store.erasures.CHECKPOINT_ATTEMPTS", 2)
    with closing(sqlite3.connect(laws.folder / "lexema.sqlite")) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM contents")
        laws.delete("caso fluvial")
        assert not laws.search("fluvial").total
        assert not laws.texts.are_indexed()
    laws.index()
    assert traces(laws) == []


def test_the_alias_of_an_act_goes_with_its_last_record(laws):
    laws.delete("caso fluvial")
    ids = laws.add("a.csv", b"id,act,texto\nx,Lei fluvial,furto\ny,Lei fluvial,roubo\n").ids
    laws.aliases.add("Estatuto fluvial", ids[0])
    laws.delete(ids[0])
    assert [each.alias for each in laws.aliases.list()] == ["Estatuto fluvial"]
    laws.delete(ids[1])
    assert traces(laws) == []


def test_an_id_that_was_once_shared_leaves_the_reports_in_each_form(laws):
    laws.delete("caso fluvial")
    for name in "a.csv", "b.csv":
        laws.add(name, b"id,texto\nfluvial,furto\n")
    laws.delete("a.csv/fluvial")
    laws.delete("fluvial")
    assert traces(laws) == []
