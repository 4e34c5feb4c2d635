import io
import json
import os
import random
from contextlib import closing
from unittest.mock import Mock
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from lexema.corpus.ingest import batches, staging
from lexema.corpus.ingest.reader_version import READING_CODE
from lexema.corpus.ingest.scan import read_paths, scan_sources
from lexema.corpus.readers import dispatch, limits, plain_text
from lexema.corpus.readers.formats import FORMATS
from lexema.corpus.store.catalogue import is_intact, list_entries, load_documents
from lexema.corpus.store.database import Store
from lexema.corpus.store.sources import Source, name_columns, read_sources
from lexema.corpus.support import workers
from lexema.corpus.support.fingerprints import with_imports


@pytest.fixture
def docs(tmp_path):
    (tmp_path / "docs").mkdir()
    return tmp_path.resolve() / "docs"


@pytest.fixture
def scan(tmp_path, docs):
    (tmp_path / "laws").mkdir()
    with closing(Store(tmp_path / "laws" / "lexema.sqlite")) as store:

        def run(**columns):
            known = read_sources(store) or [Source("docs", docs)]
            with scan_sources(store, [name_columns(known[0], [], columns)]) as problems:
                return load_documents(store, list_entries(store)), problems

        yield run


def zipped(members):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def texts(documents):
    return {each.id: each.text for each in documents}


def test_a_zip_is_read_like_a_folder_and_writes_nothing(docs):
    clutter = dict.fromkeys(["__MACOSX/a.txt", "b/.c.txt", "~$d.docx", "e/"], "")
    members = {"b\\ação.txt": "Um.", "../../up.txt": "Dois.", "in.zip": zipped({"x.txt": "Três."})}
    (docs / "a.ZIP").write_bytes(zipped(members | clutter))
    expected = {"b/ação.txt": "Um.", "up.txt": "Dois.", "in.zip/x.txt": "Três."}
    documents, problems = read_paths(docs / "a.ZIP")
    assert (texts(documents), problems) == (expected, [])
    assert texts(read_paths(docs)[0]) == {f"a.ZIP/{name}": t for name, t in expected.items()}
    assert [path.name for path in docs.parent.rglob("*")] == ["docs", "a.ZIP"]


@pytest.mark.parametrize("encoding", ["cp850", "utf-8"])
def test_unmarked_member_names(docs, encoding):
    name = "ação".encode(encoding)
    stand_in = "Q" * len(name)
    (docs / "a.zip").write_bytes(zipped({f"{stand_in}.txt": "x"}).replace(stand_in.encode(), name))
    assert texts(read_paths(docs / "a.zip")[0]) == {"ação.txt": "x"}


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.txt": "Fundo."})


def locked():
    data = bytearray(zipped({"a.txt": "x"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


BAD = {
    "deep.zip": (nested(4), "nested deeper than the limit"),
    "cut.zip": (nested(1)[:-30], "damaged"),
    "locked.zip": (locked(), "password"),
    "swollen.zip": (zipped({"a.txt": "a" * 900_000}), "times its size"),
    "many.zip": (zipped({f"{n}.txt": "a" * 99_000 for n in range(9)}), "times its size"),
    "inner.zip": (zipped({"a.zip": zipped({"a.txt": "a" * 900_000})}), "times its size"),
    "swollen.docx": (zipped({"word/document.xml": "a" * 900_000}), "times its size"),
    "swollen.xlsx": (zipped({"xl/workbook.xml": "a" * 900_000}), "times its size"),
    "empty.xlsx": (zipped({"a": "b"}), "damaged"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_archive_is_named_and_the_rest_is_read(docs, monkeypatch, name):
    monkeypatch.setattr(limits, "ANY_RATIO_BYTES", 100_000)
    content, cause = BAD[name]
    (docs / name).write_bytes(content)
    (docs / "z.txt").write_text("Bom.")
    documents, [problem] = read_paths(docs)
    assert texts(documents) == {"z.txt": "Bom."}
    assert name in problem.place
    assert cause in problem.cause


@pytest.mark.parametrize("error", [KeyError, BaseException, MemoryError])
def test_no_exception_of_a_library_stops_the_rest(docs, monkeypatch, error):
    def fail(data):
        raise error

    monkeypatch.setattr(plain_text, "read", fail)
    (docs / "a.txt").write_text("Mau.")
    (docs / "b.md").write_text("Bom.")
    documents, [problem] = read_paths(docs)
    assert texts(documents) == {"b.md": "Bom."}
    assert error.__name__ in problem.cause


def test_what_fails_today_keeps_its_text_and_the_rest_follows(docs, scan):
    (docs / "a.zip").write_bytes(zipped({"a.txt": "Um.", "b.txt": "Dois.", "c.txt": "Três."}))
    (docs / "d.txt").write_text("Quatro.")
    scan()
    (docs / "a.zip").write_bytes(zipped({"a.txt": b"\0\1\2" * 9, "b.txt": "Novo."}))
    expected = {"a.zip/a.txt": "Um.", "a.zip/b.txt": "Novo."}
    assert texts(scan()[0]) == expected | {"d.txt": "Quatro."}
    (docs / "a.zip").write_bytes(b"PK")
    (docs / "d.txt").unlink()
    documents, [problem] = scan()
    assert (texts(documents), problem.place) == (expected, str(docs / "a.zip"))


def test_only_changed_files_are_read_and_problems_are_repeated(docs, scan, monkeypatch):
    for name, text in {"a.txt": "Um.", "b.txt": "Dois.", "c.txt": " "}.items():
        (docs / name).write_text(text)
    (docs / "loop").symlink_to(docs / "loop")
    _, [problem] = scan()
    seen, read = [], plain_text.read
    monkeypatch.setattr(plain_text, "read", lambda data: seen.append(data) or read(data))
    (docs / "b.txt").write_text("Outro.")
    assert (scan()[1], seen) == ([problem], [b"Outro."])


def test_named_columns_are_remembered_until_they_are_cleared(docs, scan):
    (docs / "a.csv").write_text("texto,nota\num,dois")
    assert texts(scan()[0]) == {"a.csv:1": "um"}
    assert texts(scan(text="Nota")[0]) == {"a.csv:1": "dois"}
    (docs / "a.csv").write_text("texto,nota\num,outro")
    assert texts(scan()[0]) == {"a.csv:1": "outro"}
    assert texts(scan(text="")[0]) == {"a.csv:1": "um"}


@pytest.mark.parametrize("seed", range(3))
def test_shared_ids_end_as_in_a_fresh_reading(docs, scan, seed):
    chance = random.Random(seed)
    (docs / "kept.txt").write_text("Um.")
    for step in range(60):
        for name in chance.sample("abcde", chance.randint(1, 2)):
            (path := docs / f"{name}.jsonl").unlink(missing_ok=True)
            records = [{"id": i, "text": f"{name}{step}"} for i in chance.choices("wxyz", k=3)]
            if chance.random() < 0.8:
                path.write_text("\n".join(map(json.dumps, records)) + " " * step)
        assert scan() == read_paths(docs)


@pytest.fixture
def in_parallel(docs, monkeypatch):
    for number in range(12):
        (docs / f"{number}.txt").write_text(f"Lei {number}." * number)
    inline = read_paths(docs)
    monkeypatch.setattr(workers, "PARALLEL_FROM", 1)
    monkeypatch.setattr(batches, "BATCH_COST", 2 * batches.FILE_COST)
    return inline


def test_workers_give_what_inline_reading_gives(docs, in_parallel, monkeypatch):
    monkeypatch.setattr(plain_text, "read", None)  # only a worker can read now
    assert read_paths(docs) == in_parallel


def test_a_file_that_kills_its_worker_is_named(docs, in_parallel, monkeypatch):
    def read_or_die(batch, named):
        if any(file.name == "5.txt" for file in batch):
            os._exit(1)
        return dispatch.read_files(batch, named)

    monkeypatch.setattr(batches, "read_files", read_or_die)
    documents, problems = read_paths(docs)
    assert documents == [each for each in in_parallel[0] if each.id != "5.txt"]
    assert problems[-1].place.endswith("5.txt")
    assert "crashed" in problems[-1].cause


def test_a_zip_of_many_files_is_not_listed_again_for_every_few(docs, monkeypatch):
    with ZipFile(docs / "laws.zip", "w") as archive:
        for number in range(300):
            archive.writestr(f"{number}.txt", f"Lei {number}.")
    monkeypatch.setattr(batches, "BATCH_COST", 2 * batches.FILE_COST)
    monkeypatch.setattr(dispatch, "open_zip", opening := Mock(wraps=dispatch.open_zip))
    assert len(read_paths(docs / "laws.zip")[0]) == 300
    assert opening.call_count <= batches.MOST_ZIP_BATCHES + 1


def test_ids_that_two_files_share_get_their_files_names(docs, scan):
    ids = [*map(str, range(1200)), "a\0b"]
    for name in "ab":
        records = [{"id": id_, "text": name} for id_ in ids]
        (docs / f"{name}.json").write_text(json.dumps(records))
    documents, problems = scan()
    assert texts(documents) == {f"{name}.json/{id_}": name for name in "ab" for id_ in ids}
    assert (documents, problems) == read_paths(docs) == (documents, [])


def test_files_in_a_nested_zip_may_share_ids(docs, scan):
    inner = zipped({"a.csv": "id,texto\n1,um", "b.csv": "id,texto\n1,dois\n1,três"})
    (docs / "o.zip").write_bytes(zipped({"i.zip": inner}))
    documents, [problem] = scan()
    assert texts(documents) == {"o.zip/i.zip/a.csv/1": "um", "o.zip/i.zip/b.csv/1": "dois"}
    assert "repeated id '1'" in problem.cause


def test_a_prefixed_id_never_equals_an_own_one(docs, scan):
    (docs / "a.csv").write_text("id,texto\n1,um")
    (docs / "b.csv").write_text("id,texto\n1,dois\na.csv/1,tres")
    assert texts(scan()[0]) == {"docs/a.csv/1": "um", "b.csv/1": "dois", "a.csv/1": "tres"}


ONE, TWO = '{"id": 1, "text": "furto"}', '{"id": 2, "text": "roubo"}'


@pytest.mark.parametrize(
    ("name", "versions", "left"),
    [
        ("a.csv", ["id,texto/1,furto/2,roubo/3,", "id,texto/1,furto/3,"], "furto"),
        ("a.csv", ["id,texto/1,furto/2,roubo/3,x,y", "id,texto/1,furto/3,x,y"], "furto"),
        ("a.csv", ["id,texto/1,furto/2,roubo", "id,texto/1,furto/3,x,y"], "furto"),
        ("a.csv", ["id,texto/1,furto/2,roubo/3,dano", "id,texto/1,furto/3,x,y"], "furto dano"),
        ("a.csv", ["id,texto/1,furto/2,roubo", "id,texto/1,furto/2,"], "furto"),
        ("a.csv", ["id,texto/1,furto/2,", "id,texto/2,"], ""),
        ("a.csv", ["id,texto/1,furto", "id,texto"], ""),
        ("a.csv", ["id,texto/1,furto", "id,outro/1,furto"], "furto"),
        ("a.csv", ["texto,n/um,1/dois,2/tres,3", "texto,n/zero,0/um,1/dois,2,x"], "zero um dois"),
        ("a.csv", ["texto,n/um,1/dois,2", "texto,n/um,1/outro,2/x,y,z"], "um outro"),
        ("a.jsonl", [f"{ONE}/{TWO}", f"{ONE}/garbled", f"{ONE}/garbled/"], "furto roubo"),
        ("a.jsonl", [f"{ONE}/{TWO}/garbled", f"{ONE}/garbled"], "furto"),
        ("a.jsonl", [f"{ONE}/{TWO}", ONE + '/{"id": "x", "text": null}'], "furto"),
        ("a.jsonl", [f"{ONE}/{TWO}", ONE + '/{"id": "x"}'], "furto"),
        ("a.json", [f"[{ONE}]", f"[{ONE}"], "furto"),
        ("a.json", [f"[{ONE}]", "[ ]"], ""),
        ("a.json", [f"[{ONE}]", '{"leis": []}'], ""),
        ("a.txt", ["furto", ""], ""),
        ("a.txt", ["furto", " /"], ""),
    ],
)
def test_only_what_may_be_the_unreadable_record_is_kept(docs, scan, name, versions, left):
    (docs / "z.txt").write_text("z")
    for version in versions:
        (docs / name).write_text(version.replace("/", "\n"))
        documents, _ = scan()
    assert [each.text for each in documents] == [*left.split(), "z"]


def test_a_link_that_breaks_is_reported_and_keeps_its_documents(docs, scan, tmp_path):
    (share := tmp_path / "share").mkdir()
    (share / "a.txt").write_text("Um.")
    (docs / "leis").symlink_to(share)
    (docs / "leis.txt").write_text("Dois.")
    scan()
    share.rename(tmp_path / "away")
    (docs / "leis.txt").unlink()
    documents, [problem] = scan()
    assert (texts(documents), problem.place) == ({"leis/a.txt": "Um."}, str(docs / "leis"))
    (docs / "leis").unlink()
    (docs / "b.txt").write_text("Três.")
    assert texts(scan()[0]) == {"b.txt": "Três."}


def test_texts_that_wait_on_disk_are_stored_whole(docs, scan, monkeypatch):
    monkeypatch.setattr(staging, "IN_MEMORY", 10)
    (docs / "a.csv").write_text("texto\n" + "\n".join(f"Lei {n} ação" for n in range(500)), "utf-8")
    assert scan() == read_paths(docs)


def test_an_emptied_zip_loses_its_documents(docs, scan):
    (docs / "a.zip").write_bytes(zipped({"a.txt": "Um."}))
    assert len(scan()[0]) == 1
    (docs / "a.zip").write_bytes(zipped({}))
    documents, [problem] = scan()
    assert (documents, problem.cause) == ([], "the zip has no files")


def test_stored_problems_keep_their_message_ids(docs, scan):
    (docs / "a.jsonl").write_text('{"text": "Um."}\n[1]')
    scan()
    [problem] = scan()[1]
    assert (problem.place.id, problem.cause.id) == ("%(place)s, line %(line)d", "not a JSON object")


def test_a_refused_read_is_known_by_its_error_number(docs, scan, monkeypatch):
    def refuse(data):
        raise PermissionError(13, "In any words")

    monkeypatch.setattr(plain_text, "read", refuse)
    (docs / "a.txt").write_text("Um.")
    assert [problem.errno for problem in scan()[1]] == [13]


def test_files_are_read_again_only_for_code_that_reads_them():
    files = with_imports(READING_CODE)
    readers = {f"corpus/readers/{each.reader.replace('.', '/')}.py" for each in FORMATS[:-1]}
    assert {*readers, "corpus/text/dates.py", "corpus/languages/pt.files.toml"} <= set(files)
    assert not [file for file in files if file.split("/")[1] in ("store", "ingest", "support")]


def test_a_damaged_text_is_noticed(docs, tmp_path):
    (docs / "a.txt").write_text("O crime militar. " * 2000 + "Fim da lei.")
    with closing(Store(path := tmp_path / "damaged.sqlite")) as store:
        with scan_sources(store, [Source("docs", docs)]):
            pass
        assert is_intact(store)
    path.write_bytes(path.read_bytes().replace(b"Fim da lei.", bytes(11)))
    with closing(Store(path)) as store:
        assert (store.is_sound(), is_intact(store)) == (True, False)
