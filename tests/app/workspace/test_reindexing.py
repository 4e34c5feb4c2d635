import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lexema import Collection
from lexema.corpus.errors import UsageError

SAMPLE = Path(__file__).parents[3] / "sample_corpus"
STATUSES = ["candidate", "predicted", "accepted", "rejected"]


@pytest.fixture
def docs(tmp_path):
    (tmp_path / "docs").mkdir()
    return tmp_path / "docs"


@pytest.fixture
def laws(tmp_path):
    with Collection(tmp_path / "laws") as collection:
        yield collection


def write_records(path, *ids, tail=""):
    path.write_text("".join(json.dumps({"id": i, "text": "O crime."}) + "\n" for i in ids) + tail)


def found(collection, query="crime"):
    return [hit.id for hit in collection.search(query, limit=0).hits]


def decide(collection):
    collection.terms.accept("crime militar", "pena de _ anos")
    collection.terms.reject("Ministério Público")
    collection.terms.learn()


def everything_seen(collection):
    pages = [collection.search(query, limit=0) for query in ("crime", "de", '"a lei" pena')]
    return collection.terms.list(STATUSES), pages, collection.status().words


def test_added_changed_deleted_and_renamed_files_are_picked_up(laws, docs):
    for name in "kept", "edited", "deleted", "old":
        (docs / f"{name}.txt").write_text("O crime.")
    laws.index(docs)
    (docs / "added.txt").write_text("O crime.")
    (docs / "edited.txt").write_text("O furto.")
    (docs / "deleted.txt").unlink()
    (docs / "old.txt").rename(docs / "new.txt")
    report = laws.index()
    assert (report.added, report.changed, report.removed) == (2, 1, 2)
    assert found(laws) == ["added.txt", "kept.txt", "new.txt"]
    assert found(laws, "furto") == ["edited.txt"]
    report = laws.index(docs)
    assert (report.added, report.changed, report.removed) == (0, 0, 0)


@pytest.mark.parametrize("seed", range(2))
def test_any_history_gives_what_a_fresh_build_gives(laws, docs, tmp_path, seed):
    chance = random.Random(seed)
    texts = [path.read_text("utf-8")[:1200] for path in sorted(SAMPLE.rglob("*.txt"))]

    def write(path):
        path.write_text(chance.choice(texts), "utf-8")

    def unused_name():
        return docs / f"{chance.getrandbits(32):x}.txt"

    for _ in range(10):
        write(unused_name())
    laws.index(docs)
    decide(laws)
    changes = [
        write,
        Path.unlink,
        lambda p: p.rename(unused_name()),
        lambda _: write(unused_name()),
    ]
    for step, change in enumerate(chance.sample(changes * 3, 12)):
        change(chance.choice(sorted(docs.iterdir())))
        laws.index()
        if step % 4 == 3:
            with Collection(tmp_path / f"fresh-{step}") as fresh:
                fresh.index(docs)
                decide(fresh)
                assert everything_seen(laws) == everything_seen(fresh)


def test_records_may_move_between_files(laws, docs):
    write_records(docs / "z.jsonl", "a", "b")
    laws.index(docs)
    write_records(docs / "a.jsonl", "b")
    write_records(docs / "z.jsonl", "a")
    assert not laws.index().problems
    assert found(laws) == ["b", "a"]


def test_a_broken_line_keeps_its_earlier_text_and_is_reported_until_mended(laws, docs):
    write_records(docs / "a.jsonl", "a", "b")
    laws.index(docs)
    write_records(docs / "a.jsonl", "a", tail='{"id": "b", ')
    assert len(laws.index().problems) == len(laws.index().problems) == 1
    assert found(laws) == ["a", "b"]
    write_records(docs / "a.jsonl", "a")
    assert not laws.index().problems
    assert found(laws) == ["a"]


def test_a_repeated_id_does_not_keep_deleted_records_alive(laws, docs):
    write_records(docs / "a.jsonl", "a", "a", "b")
    laws.index(docs)
    write_records(docs / "a.jsonl", "a", "a")
    assert len(laws.index().problems) == 1
    assert found(laws) == ["a"]


def test_a_missing_source_is_forgotten_only_when_pruned(laws, docs):
    write_records(docs / "a.jsonl", "a")
    laws.index(docs)
    shutil.rmtree(docs)
    assert "--prune" in laws.index().problems[0].cause
    assert found(laws) == ["a"]
    assert laws.index(prune=True).removed == 1


def test_a_collection_inside_its_source_moves_with_it(docs, tmp_path):
    write_records(docs / "a.jsonl", "a")
    with Collection(docs / "laws") as laws:
        laws.index(docs)
    moved = docs.rename(tmp_path / "moved")
    write_records(moved / "b.jsonl", "b")
    with Collection(moved / "laws") as laws:
        assert not laws.index().problems
        assert found(laws) == ["a", "b"]


def test_others_write_while_files_are_read(laws, docs):
    write_records(docs / "a.jsonl", "a", "b")
    laws.index(docs)
    write_records(docs / "z.jsonl", "a", "b")
    (docs / "a.jsonl").unlink()

    def write(stage, done, _):
        if stage == "Reading files" and done == 1:
            with closing(sqlite3.connect(laws.folder / "lexema.sqlite", timeout=0)) as other:
                other.execute("BEGIN IMMEDIATE")  # fails if the scan holds the lock
            laws.texts.add("nota", "O crime.")
            laws.texts.delete(["b"])

    with Collection(laws.folder, progress=write) as indexer:
        indexer.index()
    assert sorted(found(laws)) == ["a", "nota"]


def test_a_mistyped_column_changes_nothing(laws, docs):
    write_records(docs / "a.jsonl", "a")
    laws.index(docs)
    write_records(docs / "a.jsonl", "b")
    with closing(sqlite3.connect(laws.folder / "lexema.sqlite")) as store:
        before = list(store.iterdump())
        with pytest.raises(UsageError, match="Emnta"):
            laws.index(columns={"text": "Emnta"})
        assert list(store.iterdump()) == before


def test_a_readers_warning_is_reported_until_its_file_changes(laws, docs):
    table = "id,data,texto\n1,01/02/2020,O crime.\n"
    (docs / "a.csv").write_text(table + "2,10/13/2020,O crime.")
    [warning] = laws.index(docs).warnings
    assert "a.csv" in warning
    report = laws.index()
    assert (report.warnings, laws.status().warnings, report.problems) == ([warning], [warning], [])
    (docs / "a.csv").write_text(table)
    assert (laws.index().warnings, found(laws)) == ([], ["1"])
