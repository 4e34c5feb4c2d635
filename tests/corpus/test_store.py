import sqlite3
from contextlib import closing

import pytest

from lexema import CollectionError
from lexema.corpus.store import MIGRATIONS, Store


def test_a_newer_format_is_refused_and_left_untouched(tmp_path):
    path = tmp_path / "store"
    with closing(Store(path)) as store:
        store.run(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = path.read_bytes()
    with pytest.raises(CollectionError, match="newer Lexema"):
        Store(path)
    assert path.read_bytes() == before


def test_another_programs_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store")) as database:
        database.execute("CREATE TABLE loans (book)")
    with pytest.raises(CollectionError, match="not a Lexema collection"):
        Store(tmp_path / "store")


def test_a_failure_takes_back_nested_transactions(tmp_path):
    with closing(Store(tmp_path / "store")) as store:
        with pytest.raises(KeyboardInterrupt), store.transaction():
            with store.transaction():
                store.set_setting("lang", "pt")
            raise KeyboardInterrupt
        assert store.setting("lang") is None
