"""What a curator said of a document stays with its text, and passes to no other."""

import json

import pytest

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


FURTO = "Subtrair coisa alheia móvel é crime de furto"
SIGILO = "O crime consta do processo sigiloso do réu Fulano"
ROUBO = "Roubo é crime com grave ameaça ou violência"
NOVO = "Matar alguém constitui crime de homicídio"
EDITED = f"{SIGILO} de Tal"


def write(laws, name, texts, ids=None):
    """Replace a file's records, or delete the file, and index."""
    path = laws.folder.parent / "docs" / name
    rows = [{"texto": text} | ({"id": ids[n]} if ids else {}) for n, text in enumerate(texts)]
    if name.endswith(".csv"):
        lines = ["texto,id" if ids else "texto", *(",".join(row.values()) for row in rows)]
    else:
        lines = map(json.dumps, rows) if name.endswith(".jsonl") else texts
    path.write_text(json.dumps(rows) if name.endswith(".json") else "\n".join(lines), "utf-8")


def delete(laws, name):
    (laws.folder.parent / "docs" / name).unlink()


def served(laws):
    return sorted(laws.show(id_).passages[0].text for id_ in found(laws, "crime"))


@pytest.fixture
def laws(make_collection):
    return make_collection(other="Nada a ver.")


@pytest.mark.parametrize(
    ("suffix", "mark"), [("csv", "remove"), ("jsonl", "revoke"), ("json", "remove")]
)
@pytest.mark.parametrize(
    ("name", "rows", "warning"),
    [
        ("a", [FURTO, ROUBO], "is gone"),
        ("a", [FURTO, NOVO, ROUBO], "may be the text"),
        ("a", [ROUBO, FURTO, SIGILO], None),
        ("a", [SIGILO, FURTO, SIGILO, ROUBO], None),
        ("a", [NOVO, FURTO + " simples", EDITED, ROUBO], "now has"),
        ("b", [EDITED, NOVO, FURTO], "now has"),
    ],
)
def test_a_mark_on_a_row_with_no_id_stays_with_its_text(laws, suffix, mark, name, rows, warning):
    write(laws, f"a.{suffix}", [FURTO, SIGILO, ROUBO])
    laws.index()
    getattr(laws, mark)(f"a.{suffix}:2")
    delete(laws, f"a.{suffix}")
    write(laws, f"{name}.{suffix}", rows)
    assert [warning in each for each in laws.index().warnings] == [True] * bool(warning)
    assert served(laws) == sorted(text for text in rows if "sigiloso" not in text)


@pytest.mark.parametrize("returned", [SIGILO, EDITED])
def test_a_mark_waits_for_its_text_to_return(laws, returned):
    write(laws, "a.csv", [FURTO, SIGILO, ROUBO])
    laws.index()
    laws.aliases.add("Lei do Sigilo", "a.csv:2")
    laws.revoke("a.csv:2", note="Revogado em 1991")
    write(laws, "a.csv", [FURTO, ROUBO])
    assert laws.index().warnings == laws.index().warnings == laws.status().warnings != []
    assert laws.aliases.list() == []
    assert laws.index(prune=True).warnings == []
    write(laws, "b.jsonl", [NOVO, returned])
    laws.index()
    shown = laws.show("Lei do Sigilo")
    assert (shown.passages[0].text, shown.note) == (returned, "Revogado em 1991")
    assert laws.index().warnings == []


def test_a_new_row_in_the_same_form_of_words_takes_no_mark(laws):
    rows = [f"Fica perdoado o crime cometido por {name} nesta comarca" for name in "ABCD"]
    write(laws, "a.csv", rows[:3])
    laws.index()
    laws.remove("a.csv:2")
    write(laws, "a.csv", [rows[0], rows[3], rows[2]])
    [warning] = laws.index().warnings
    assert warning.startswith("a.csv:2: may be the text")
    assert len(served(laws)) == 3
    assert laws.remove("a.csv:2").warnings == []


def test_the_act_that_replaces_a_revoked_one_takes_no_mark(laws):
    write(laws, "velha.txt", ["LEI Nº 12, DE 1 DE MAIO DE 1990", ACT, FURTO, ROUBO])
    laws.index()
    laws.revoke("velha.txt")
    delete(laws, "velha.txt")
    write(laws, "nova.txt", ["LEI Nº 13, DE 1 DE MAIO DE 1990", ACT, FURTO, ROUBO])
    report = laws.index()
    assert (report.revoked, len(report.warnings)) == (0, 1)


@pytest.mark.parametrize(
    ("rows", "shown"),
    [
        ([FURTO, ROUBO, SIGILO], 2),
        ([SIGILO, FURTO, ROUBO], 3),
        ([NOVO, SIGILO, FURTO, ROUBO, SIGILO], 4),
    ],
)
def test_copies_are_told_apart_by_their_neighbours(laws, rows, shown):
    write(laws, "a.csv", [SIGILO, FURTO, ROUBO, SIGILO])
    laws.index()
    laws.remove("a.csv:4")
    write(laws, "a.csv", rows)
    assert laws.index().documents == shown + 1


def test_an_id_keeps_its_mark_through_a_rewrite_but_not_a_renumbering(laws):
    write(laws, "a.csv", [FURTO, SIGILO, ROUBO], "123")
    laws.index()
    laws.remove("2")
    write(laws, "a.csv", [FURTO, NOVO, ROUBO], "123")
    warning = "2: has changed, and still has its `remove` mark; check it"
    assert (laws.index().warnings, found(laws, "crime")) == ([warning], ["1", "3"])
    delete(laws, "a.csv")
    write(laws, "b.csv", [FURTO, SIGILO, ROUBO], "123")
    assert (laws.index().warnings, found(laws, "crime")) == ([warning], ["1", "3"])
    write(laws, "b.csv", [FURTO, EDITED, ROUBO], "123")
    assert (laws.index().warnings, found(laws, "crime")) == ([], ["1", "3"])
    write(laws, "b.csv", [FURTO, SIGILO, ROUBO], "123")
    laws.index()
    write(laws, "b.csv", [FURTO, ROUBO], "12")
    assert (len(laws.index().warnings), found(laws, "crime")) == (1, ["1", "2"])


def test_marks_follow_an_id_that_gains_and_loses_its_prefix(laws):
    write(laws, "b.csv", [FURTO, SIGILO], "12")
    laws.index()
    laws.aliases.add("Lei do Furto", "1")
    laws.remove("2")
    write(laws, "a.csv", [ROUBO, NOVO], "12")
    assert not laws.index().problems
    assert found(laws, "crime") == ["a.csv/1", "a.csv/2", "b.csv/1"]
    assert laws.show("Lei do Furto").passages[0].text == FURTO
    laws.revoke("a.csv/1")
    delete(laws, "a.csv")
    laws.index()
    assert found(laws, "crime") == ["1"]
    assert laws.show("Lei do Furto").passages[0].text == FURTO


@pytest.mark.parametrize(
    ("articles", "warnings"),
    [
        ([(4, FURTO), (5, NOVO), (5, ROUBO), (5, SIGILO)], 0),
        ([(4, FURTO), (5, NOVO), (5, ROUBO), (5, EDITED)], 1),
        ([(4, FURTO), (5, SIGILO)], 0),
        ([(4, FURTO), (5, ROUBO), (6, SIGILO)], 0),
        ([(4, FURTO), (5, NOVO), (5, ROUBO)], 1),
    ],
)
def test_a_revoked_article_is_not_whichever_has_its_anchor(laws, articles, warnings):
    def index(articles):
        write(laws, "lei.txt", [f"Art. {number}º {text}." for number, text in articles])
        return laws.index()

    first = [(4, FURTO), (5, ROUBO), (5, SIGILO)]
    index(first)
    laws.revoke("lei.txt#art-5_2")
    assert len(index(articles).warnings) == warnings
    assert served(laws) == sorted(f"Art. {n}º {t}." for n, t in articles if "sigiloso" not in t)
    index(first)
    assert found(laws, "crime") == ["lei.txt#art-4", "lei.txt#art-5"]


def test_a_copy_of_a_file_takes_no_mark_and_frees_none(laws):
    write(laws, "a.txt", [SIGILO])
    laws.index()
    laws.remove("a.txt")
    write(laws, "b.txt", [SIGILO])
    laws.index()
    assert found(laws, "crime") == ["b.txt"]
    write(laws, "a.txt", [EDITED])
    write(laws, "backup.txt", [SIGILO])
    laws.index()
    assert found(laws, "crime") == ["b.txt"]


def test_an_alias_of_an_act_that_is_gone_is_reported(make_collection):
    laws = make_collection(**{"a.csv": "act,texto\nLei Velha,crime um\nLei Velha,crime dois"})
    laws.aliases.add("Lei do Sigilo", "Lei Velha")
    assert laws.index().warnings == []
    write(laws, "a.csv", [FURTO])
    [warning] = laws.index().warnings
    assert "Lei do Sigilo" in warning


def test_a_file_that_is_renamed_and_edited_leaves_no_mark_to_its_name(laws):
    write(laws, "a.txt", [SIGILO])
    laws.index()
    laws.remove("a.txt")
    write(laws, "a.txt", [NOVO])
    write(laws, "b.txt", [EDITED])
    laws.index()
    assert found(laws, "crime") == ["a.txt"]


@pytest.mark.parametrize("articles", [[ACT], [f"Art. 1º {NOVO}.", f"Art. 2º {ROUBO}."]])
@pytest.mark.parametrize("marked", ["lei.txt", "lei.txt#art-2"])
def test_another_act_under_the_same_file_name_takes_no_mark(laws, marked, articles):
    def index(*lines):
        write(laws, "lei.txt", lines)
        return laws.index()

    index("LEI Nº 1, DE 2 DE MAIO DE 2000", ACT)
    laws.revoke(marked)
    report = index("LEI Nº 9, DE 3 DE MAIO DE 2020", *articles)
    assert (report.revoked, len(report.warnings)) == (0, 1)
    assert index("LEI Nº 9, DE 3 DE MAIO DE 2020", *articles, f"Art. 3º {FURTO}.").revoked == 0
    assert index("LEI Nº 1, DE 2 DE MAIO DE 2000", ACT).revoked > 0


@pytest.mark.parametrize(("marked", "left"), [("Lei 5/2001", []), ("x1", ["x2", "x3"])])
def test_a_new_record_of_a_revoked_act_is_revoked(laws, marked, left):
    def add(name, *numbers):
        act = {"act": "Lei nº 5, de 2001", "text": "O crime"}
        rows = (json.dumps(act | {"id": f"x{n}", "title": f"Art. {n}"}) for n in numbers)
        (laws.folder.parent / "docs" / name).write_text("\n".join(rows), "utf-8")
        return laws.index()

    add("a.jsonl", 1, 2)
    laws.revoke(marked, note="Revogada em 2005")
    assert len(add("b.jsonl", 3).warnings) == (not left)
    assert found(laws, "crime") == left
    assert laws.show("x3").note == (None if left else "Revogada em 2005")
    if not left:
        laws.revoke("x3", undo=True)
        add("b.jsonl", 3, 4)
        assert found(laws, "crime") == ["x3", "x4"]


@pytest.mark.parametrize("marked", ["lei.txt", "lei.txt#art-2"])
def test_a_rewritten_text_stays_revoked_with_a_warning(laws, marked):
    write(laws, "lei.txt", [f"Art. 1º {FURTO}.", f"Art. 2º {SIGILO}."])
    laws.index()
    laws.revoke(marked)
    write(laws, "lei.txt", [f"Art. 1º {ROUBO}.", f"Art. 2º {NOVO}."])
    [warning] = laws.index().warnings
    assert warning == f"{marked}: has changed, and still has its `revoke` mark; check it"
    assert found(laws, "homicídio") == []
