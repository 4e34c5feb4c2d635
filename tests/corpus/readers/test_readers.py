import gzip
import lzma
import unicodedata

import pytest

from lexema.corpus.ingest.scan import read_paths
from lexema.corpus.readers import limits

LAW = "Lei da Ação\nArt. 1º Não haverá prisão civil por dívida.\nArt. 2º É livre a locomoção."
RECORD = '{"id": 7, "Title": " Lei\\tSeca ", "text": "Não.\u2028Sim.", "year": 2005, "x": null}\n'


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_paths(tmp_path / name)

    return write_and_read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n"])
def test_text_is_the_same_however_it_was_saved(read, encoding, line_end):
    [document], _ = read("LEI.TXT", LAW.replace("\n", line_end).encode(encoding))
    assert (document.id, document.title, document.text) == ("LEI.TXT", "Lei da Ação", LAW)


def test_decomposed_accents_are_composed(read):
    [document], _ = read(*(unicodedata.normalize("NFD", each) for each in ("ação.txt", LAW)))
    assert (document.id, document.text) == ("ação.txt", LAW)


@pytest.mark.parametrize(
    "text", ["Art. 1º Um\nArt. 2º", "Roubo\nArt. 157", "O prazo\ncorre.", "Só"]
)
def test_a_text_with_no_title_line_is_named_after_its_file(read, text):
    [document], _ = read("penal.txt", text)
    assert document.title == "penal"


def test_markdown_gives_what_a_reader_sees(read):
    [document], _ = read(
        "a.md",
        "# Lei *Seca*\n\n**Art. 1º** O [crime](https://example.org) &amp; a pena.\n\n"
        "3. terceiro\n\n| um<br>dois |\n|---|\n",
    )
    assert document.title == "Lei Seca"
    assert document.text == "Lei Seca\nArt. 1º O crime & a pena.\n3. terceiro\num\ndois"


@pytest.mark.parametrize(
    ("suffix", "pack"), [("", bytes), (".gz", gzip.compress), (".xz", lzma.compress)]
)
def test_json_lines(read, suffix, pack):
    name = f"a.jsonl{suffix}"
    (first, second), problems = read(name, pack(f'{RECORD}\n{{"text": "Sem id."}}'.encode()))
    assert (first.id, first.title, first.text) == ("7", "Lei Seca", "Não.\u2028Sim.")
    assert first.fields == {"year": 2005}
    assert (second.id, problems) == (f"{name}:2", [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a",}', "broken JSON at column"),
        ("[1]", "not a JSON object"),
        ('{"id": "b"}', 'no "text"'),
        ('{"id": [], "text": "a"}', "the id must be"),
        ('{"id": "7", "text": "a"}', "repeated id '7', already used in"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_is_read(read, line, cause):
    documents, [problem] = read("a.jsonl", f'{RECORD}{line}\n{{"id": "z", "text": "Fim."}}')
    assert [each.id for each in documents] == ["7", "z"]
    assert problem.place.endswith("a.jsonl, line 2")
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b" \n", "no text"),
        ("a.txt", bytes(range(256)) * 4, "not text"),
        ("a.xyz", b"texto", "unknown file type"),
        ("a.jsonl.gz", gzip.compress(RECORD.encode())[:-9], "cannot be read"),
        ("a.jsonl.xz", b"not packed at all", "cannot be read"),
    ],
    ids=["blank", "binary", "unknown", "cut short", "not packed"],
)
def test_a_bad_file_is_named(read, name, content, cause):
    documents, [problem] = read(name, content)
    assert not documents
    assert problem.place.endswith(name)
    assert cause in problem.cause


def test_the_size_limit_applies_after_unpacking(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PROSE_BYTES", 1000)
    _, [problem] = read("a.txt.gz", gzip.compress(b"a" * 1001))
    assert "larger than the limit" in problem.cause


def test_hidden_files_and_link_loops_are_passed_over(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    for name in "sub/a.txt", ".b.txt", "~$c.txt", "Thumbs.db":
        (tmp_path / name).write_text("Texto.")
    documents, problems = read_paths(tmp_path)
    assert ([each.id for each in documents], problems) == (["sub/a.txt"], [])
