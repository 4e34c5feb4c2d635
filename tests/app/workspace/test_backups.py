import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from lexema import Collection, CollectionError, InputError, UsageError
from lexema.cli import main


@pytest.fixture
def laws(make_collection):
    collection = make_collection(a="O crime militar.", b="O crime eleitoral.", c="Outro crime.")
    collection.terms.accept("crime militar")
    collection.remove("c.txt")
    return collection


def source_of(collection):
    return Path(collection.status().sources["docs"])


def seen(collection):
    return collection.search("crime"), collection.terms.list(), collection.terms.changes()


@pytest.mark.parametrize("has_sources", [True, False])
def test_a_backup_holds_the_whole_collection(laws, tmp_path, has_sources):
    file = laws.backup(tmp_path / "laws.backup")
    if not has_sources:
        shutil.rmtree(source_of(laws))
    with Collection.recover(file, tmp_path / "far" / "new") as recovered:
        assert seen(recovered) == seen(laws)
        report = recovered.index()
        assert (report.added, report.removed, bool(report.problems)) == (0, 0, not has_sources)
        assert recovered.restore("c.txt").added == 1
    assert [path.name for path in tmp_path.glob("*laws*")] == ["laws.backup"]


@pytest.mark.parametrize("sentences", [2, 2000], ids=["plain", "compressed"])
def test_a_damaged_text_fails_the_check_and_replaces_no_backup(
    sentences, make_collection, tmp_path
):
    laws = make_collection(a="O crime militar. " * sentences + "Fim da lei.")
    good = laws.backup(file := tmp_path / "laws.backup").read_bytes()
    laws.close()
    store = laws.folder / "lexema.sqlite"
    with closing(sqlite3.connect(store)) as db:
        [(end,)] = db.execute("SELECT substr(CAST(text AS BLOB), -11) FROM contents")
    store.write_bytes(store.read_bytes().replace(end, bytes(11)))
    with Collection(laws.folder) as damaged:
        with pytest.raises(CollectionError, match="damaged"):
            damaged.check()
        with pytest.raises(CollectionError, match=r"not written: .* is damaged"):
            damaged.backup(file)
    assert file.read_bytes() == good


def test_a_backup_made_during_a_scan_holds_none_of_it(laws, tmp_path):
    def save(stage, done, _):
        if stage == "Reading files" and done == 1:
            writer.backup(tmp_path / "file")

    before = seen(laws)
    for name in "de":
        (source_of(laws) / f"{name}.txt").write_text("Mais um crime.")
    with Collection(laws.status().collection, progress=save) as writer:
        writer.index()
    with Collection.recover(tmp_path / "file", tmp_path / "new") as recovered:
        assert seen(recovered) == before != seen(laws)


def test_a_folder_beside_the_new_one_is_the_source_only_if_that_has_gone(laws, tmp_path):
    file, source = laws.backup(tmp_path / "file"), source_of(laws)
    (tmp_path / "docs").mkdir()
    with Collection.recover(file, tmp_path / "first") as recovered:
        assert source_of(recovered) == source
    shutil.rmtree(source)
    with Collection.recover(file, tmp_path / "second") as recovered:
        assert source_of(recovered) == tmp_path / "docs"


def test_only_an_earlier_backup_is_replaced(laws, tmp_path):
    earlier = laws.backup(tmp_path / "file").read_bytes()
    laws.terms.accept("crime eleitoral")
    assert laws.backup(tmp_path / "file").read_bytes() != earlier
    for other in source_of(laws) / "a.txt", Path(laws.status().collection, "lexema.sqlite"):
        with pytest.raises(UsageError, match="not a backup"):
            laws.backup(other)


def test_nothing_is_recovered_over_a_collection(laws, tmp_path):
    with pytest.raises(UsageError, match="not empty"):
        Collection.recover(laws.backup(tmp_path / "file"), laws.status().collection)


def test_bad_backups_leave_no_collection(laws, tmp_path):
    file, new = laws.backup(tmp_path / "file"), tmp_path / "new"
    with pytest.raises(InputError, match="not a file that"):
        Collection.recover(source_of(laws) / "a.txt", new)
    (cut := tmp_path / "cut").write_bytes(file.read_bytes()[:-5000])
    with pytest.raises(CollectionError, match="cut: cannot be recovered"):
        Collection.recover(cut, new)
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 999")
    with pytest.raises(CollectionError, match="newer Lexema"):
        Collection.recover(file, new)
    assert not list(new.iterdir())


STALLING = """
import sys
from lexema.workspace import backups
from lexema.cli import main

backups.put_in_place = lambda *_: (print("copied", flush=True), sys.stdin.read())
main(sys.argv[1:])
"""


def stalled(*arguments):
    """A command that has made its copy, and waits before putting it in place."""
    command = [sys.executable, "-c", STALLING, *arguments]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdout.readline().strip() == b"copied"
    return process


def test_a_backup_clears_what_a_killed_one_left_but_not_a_running_one(laws, tmp_path):
    (safe := tmp_path / "safe").mkdir()
    (safe / ".lexema-previous" / "work").mkdir(parents=True)  # someone's own folder
    with stalled("backup", safe / "first", "-c", laws.folder) as process:
        laws.backup(safe / "second")
        assert len(list(safe.rglob("first"))) == 1
        process.kill()
    laws.backup(safe / "second")
    assert sorted(each.name for each in safe.iterdir()) == [".lexema-previous", "second"]


def test_a_killed_recovery_can_be_repeated(laws, tmp_path):
    file, new = laws.backup(tmp_path / "file"), tmp_path / "new"
    with stalled("recover", file, "-c", new) as process:
        with pytest.raises(UsageError, match="not empty"):
            Collection.recover(file, new)
        process.kill()
    with Collection.recover(file, new) as recovered:
        assert seen(recovered) == seen(laws)
    assert not list(new.glob(".*"))


def test_the_commands(laws, tmp_path):
    def lexema(*arguments):
        return json.loads(CliRunner().invoke(main, [*map(str, arguments), "--json"]).stdout)

    saved = lexema("backup", tmp_path / "file", "-c", laws.status().collection)
    assert saved["bytes"] == (tmp_path / "file").stat().st_size
    assert lexema("recover", saved["file"], "-c", tmp_path / "new")["documents"] == 2
