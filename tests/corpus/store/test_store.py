import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event, Thread

import pytest

from lexema import CollectionError
from lexema.corpus.store.database import FORMAT_VERSION, Store, read_without_writing


def test_a_newer_format_is_refused_and_left_untouched(tmp_path):
    path = tmp_path / "store"
    with closing(Store(path)) as store:
        store.run(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(CollectionError, match="newer Lexema"):
        Store(path)
    assert path.read_bytes() == before


def test_another_programs_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store")) as database:
        database.execute("CREATE TABLE loans (book)")
    with pytest.raises(CollectionError, match="not a Lexema collection"):
        Store(tmp_path / "store")


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(CollectionError, match=r"needs SQLite 3\.\d+ or later"):
        Store(tmp_path / "store")


def test_the_main_file_alone_has_each_commit(tmp_path):
    with closing(Store(tmp_path / "store")) as store:
        store.set_setting("a", 1)
        shutil.copyfile(store.path, tmp_path / "first")
        with store.transaction():
            store.set_setting("a", 2)
        shutil.copyfile(store.path, tmp_path / "second")
    for value, name in enumerate(["first", "second"], 1):
        with closing(Store(tmp_path / name)) as copy:
            assert copy.setting("a") == value


def test_a_read_without_locks_is_repeated_if_a_writer_came_meanwhile(tmp_path):
    Store(path := tmp_path / "store").close()
    counts = []

    def read(db):
        counts.append(db.execute("SELECT count(*) FROM settings").fetchone()[0])
        if len(counts) == 1:
            with closing(Store(path)) as writer:
                writer.set_setting("a", "long enough to grow the file" * 1000)
        return counts[-1]

    assert read_without_writing(path, read) == counts[0] + 1


def test_a_failure_takes_back_nested_transactions(tmp_path):
    with closing(Store(tmp_path / "store")) as store:
        with pytest.raises(KeyboardInterrupt), store.transaction():
            with store.transaction():
                store.set_setting("lang", "pt")
            raise KeyboardInterrupt
        assert store.setting("lang") is None


def test_a_thread_that_waits_to_write_holds_up_no_reader(tmp_path, monkeypatch):
    shared, other, is_waiting = Store(tmp_path / "store"), Store(tmp_path / "store"), Event()
    monkeypatch.setattr(
        "lexema.corpus.store.database.sleep", lambda _: (is_waiting.set(), time.sleep(0.01))
    )

    def write():
        with shared.transaction():
            shared.set_setting("b", 2)

    with other.transaction():
        other.set_setting("a", 1)
        (writer := Thread(target=write)).start()
        assert is_waiting.wait(30)
        assert shared.setting("a") is None
    writer.join()
    with closing(shared), closing(other):
        assert (shared.setting("a"), shared.setting("b")) == (1, 2)


def test_during_a_long_transaction_reads_go_on_and_a_write_waits(tmp_path, monkeypatch):
    is_waiting = Event()
    monkeypatch.setattr(
        "lexema.corpus.store.database.sleep", lambda _: (is_waiting.set(), time.sleep(0.01))
    )
    with closing(Store(tmp_path / "store")) as store, ThreadPoolExecutor() as pool:
        with store.transaction():
            store.set_setting("a", 1)
            write = pool.submit(store.set_setting, "a", 2)
            assert is_waiting.wait(30)
            assert pool.submit(store.setting, "a").result(30) is None
            assert store.setting("a") == 1
        write.result(30)
        assert store.setting("a") == 2
    with pytest.raises(CollectionError, match="closed"):
        store.setting("a")
