"""Ways in which Windows differs, brought about on whatever system runs the tests."""

import errno
import gc
import json
import mimetypes
import mmap
import os
import shutil
import sys
from pathlib import Path
from threading import Event, Timer
from types import SimpleNamespace
from weakref import WeakSet

import click
import pytest
from click.testing import CliRunner

from lexema import Collection, CollectionError, InputError
from lexema.cli import main
from lexema.corpus.support import disk
from lexema.search.state.near_words import load_word_table
from lexema.web import create_app

LAW = "Art. 1º A licitação é pública — “sempre”, diz Łukasz.\nArt. 2º Cabe ação penal."


def refusal(path):
    return PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


@pytest.fixture
def laws(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("licitacoes").mkdir()
    Path("licitacoes", "a.txt").write_text(LAW, "utf-8", newline="\r\n")
    with Collection() as collection:
        collection.index("licitacoes")
        yield collection


def test_a_wildcard_in_a_query_is_not_matched_against_files(laws, monkeypatch, capsys):
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["lexema", "search", "licita*", "--json"])
    main(standalone_mode=False)
    assert json.loads(capsys.readouterr().out)["total"] == 1


def test_wildcards_in_paths_are_expanded(laws):
    (folder := Path("leis [2020]")).mkdir()
    for name in "b.txt", "c.txt", "~$b.txt", "d.md":
        (folder / name).write_text(LAW, "utf-8")
    assert set(laws.index("leis [2020]/*.txt").sources) == {"licitacoes", "b.txt", "c.txt"}
    with pytest.raises(InputError, match=r"\*.pdf: no such file"):
        laws.index("*.pdf")


def test_a_drives_own_folders_are_not_read(laws):
    for name in "$RECYCLE.BIN", "System Volume Information":
        shutil.copytree("licitacoes", name)
    assert laws.index(".").documents == 1


@pytest.mark.parametrize("name", ["CON.txt", "a:b?.txt", "..\\up.txt", "C:\\nul.txt"])
def test_an_upload_may_have_a_name_that_no_file_could(laws, name):
    assert laws.add(name, b"O peculato.").ids == [name]


def test_a_backup_from_windows_finds_its_source_beside_it(laws):
    laws._workspace.store.run("UPDATE sources SET path = ?", b"C:\\Users\\ana\\licitacoes")
    Path("licitacoes").rename("away")
    backup = laws.backup("saved")
    Path("away").rename("licitacoes")
    with Collection.recover(backup, "recovered") as recovered:
        Path("licitacoes", "b.txt").write_text(LAW, "utf-8")
        assert recovered.index().documents == 2


@pytest.mark.parametrize("refusals", [3, 1000])
def test_a_file_that_someone_has_open_is_replaced_when_they_close_it(laws, monkeypatch, refusals):
    left, replace = iter(range(refusals)), Path.replace

    def replace_unless_open(draft, target):
        if next(left, None) is not None:
            raise refusal(target)
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_unless_open)
    monkeypatch.setattr(disk, "sleep", lambda _: None)
    if refusals == 3:
        assert laws.remove("a.txt").documents == 0
    else:
        with pytest.raises(CollectionError, match="cannot write: Permission denied"):
            laws.remove("a.txt")
        assert laws.search("penal").total == 1


def test_files_that_cannot_be_deleted_yet_go_with_a_later_change(laws, monkeypatch):
    def refuse(path, **_):
        raise refusal(path)

    def count():
        return sum(1 for _ in (laws.folder / "lexema-cache").glob("*/*"))

    laws.terms.accept("ação penal")
    usual = count()
    with monkeypatch.context() as patch:
        patch.setattr(os, "unlink", refuse)
        laws.terms.reject("ação penal")
        assert not laws.suggest("penal") and count() > usual
    laws.terms.accept("ação penal")
    assert laws.suggest("penal") and count() == usual


def test_nothing_stays_mapped_once_a_collection_is_closed(tmp_path, laws, monkeypatch):
    """Windows would refuse to delete or move its folder, until the garbage collector came by."""
    load_word_table("pt")  # the package's own file, which stays mapped
    mapped = WeakSet()

    class Tracked(mmap.mmap):
        def __init__(self, *_, **__):
            mapped.add(self)

    monkeypatch.setattr(mmap, "mmap", Tracked)
    gc.disable()
    try:
        with Collection(tmp_path / "other") as other:
            other.index("licitacoes")
            other.terms.accept("ação penal")
            other.add("b", "Outra ação penal.")
            for revoked in False, True:
                other.search('"ação penal" OU licita*', revoked=revoked, facet="source")
                other.search("cabe licitação", any=True, revoked=revoked)
                other.complete("aç", revoked=revoked)
            other.terms.show("ação penal")
            other.read("a.txt#art-1")
            assert mapped
        assert not mapped
    finally:
        gc.enable()


def test_a_watch_reads_a_locked_file_once_it_is_free(laws, monkeypatch):
    Path("licitacoes", "b.txt").write_text(LAW, "utf-8")
    stop = Event()
    runs, read = laws.watch(settle=0, rescan=0.01, poll=True, stop=stop), Path.read_bytes

    def read_unless_locked(path):
        if path.name == "b.txt":
            raise refusal(path)
        return read(path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", read_unless_locked)
        assert "Permission denied" in next(runs).problems[0].cause
    (giving_up := Timer(60, stop.set)).start()
    assert next(runs).added == 1
    giving_up.cancel()


@pytest.mark.parametrize("code_page", ["cp1252", "cp850", "cp437"])
def test_a_narrow_code_page_loses_nothing(laws, code_page):
    def run(*arguments):
        return CliRunner(code_page).invoke(main, arguments, catch_exceptions=False)

    assert "\\u0141ukasz" in run("search", "sempre").stdout
    assert "Łukasz" in json.loads(run("search", "sempre", "--json").stdout)["hits"][0]["snippet"]
    assert "lexema alias add" in run("alias", "add", "--help").stdout
    run("terms", "accept", "ação penal")
    exported = run("terms", "export", "-", "--format", "csv", "--status", "accepted").stdout_bytes
    assert "ação penal".encode() in exported and b"\r\r\n" not in exported


def test_a_password_from_a_notepad_file_is_the_one_that_a_browser_sends(laws):
    typed = "coração de leão\r\n".encode("utf-8-sig")
    assert CliRunner("cp1252").invoke(main, ["user", "add", "ana"], typed).exit_code == 0
    assert laws.accounts.by_password("ana", "coração de leão")


def test_scripts_are_served_as_scripts_whatever_the_registry_says(laws):
    mimetypes.add_type("text/plain", ".js")
    with create_app(laws).test_client().get("/static/pages.js") as response:
        assert response.mimetype == "text/javascript"
