"""What a curator said of a document outlives a change of its id."""

import pytest

from lexema.corpus.renames import find_renames

ACT = "Art. 1º O crime militar prescreve.\nArt. 2º O crime comum também."


def found(laws, query):
    return sorted(hit.id for hit in laws.search(query, limit=0).hits)


def test_marks_follow_renamed_files(make_collection):
    laws = make_collection(act=ACT, secret="O crime é segredo.")
    docs = laws.folder.parent / "docs"
    laws.revoke("act.txt#art-1", note="Revogado em 1991")
    laws.aliases.add("Lei da Prescrição", "act.txt")
    laws.remove("secret.txt")
    (docs / "sub").mkdir()
    (docs / "act.txt").rename(docs / "sub" / "lei.txt")
    (docs / "secret.txt").rename(docs / "nota.txt")
    laws.index()
    assert found(laws, "crime") == ["sub/lei.txt#art-2"]
    assert laws.show("sub/lei.txt#art-1").note == "Revogado em 1991"
    assert laws.show("Lei da Prescrição").title == "lei"
    (docs / "secret.txt").write_text("Outro crime.", "utf-8")
    laws.index()
    assert found(laws, "crime") == ["secret.txt", "sub/lei.txt#art-2"]


def test_marks_stay_with_their_rows_when_one_is_inserted(make_collection):
    laws = make_collection(**{"a.csv": "texto\ncrime um\ncrime dois\ncrime três"})
    laws.revoke(["a.csv:1", "a.csv:2"])
    table = "texto\ncrime novo\ncrime um\ncrime dois\ncrime três"
    (laws.folder.parent / "docs" / "a.csv").write_text(table, "utf-8")
    laws.index()
    assert found(laws, "crime") == ["a.csv:1", "a.csv:4"]


@pytest.mark.parametrize(
    ("after", "renames"),
    [
        ({"a": "1"}, {}),
        ({"c": "1"}, {}),
        ({"a": "1", "b": "2"}, {}),
        ({"a": "1", "c": "1"}, {"b": "c"}),
        ({"c": "1", "d": "1"}, {"a": "c", "b": "d"}),
    ],
)
def test_a_copy_never_takes_the_marks_of_another(after, renames):
    assert find_renames({"a": "1", "b": "1"}, after) == renames
