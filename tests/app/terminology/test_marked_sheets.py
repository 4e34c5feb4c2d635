"""A sheet that says which of its terms to take is never taken whole."""

import io

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from lexema import InputError
from lexema.classifier.exchange.term_formats import read_termbase

TERMS = ["crime militar", "pena grave", "ação penal"]
YES, NO, LEFT, UNSAID = "accepted", "rejected", "candidate", None


def table(heading, values):
    rows = [f"termo;{heading}", *map(";".join, zip(TERMS, values.split("|"), strict=True))]
    return "\n".join(rows).encode()


def statuses(data, kind="csv"):
    found = read_termbase(data, kind, "pt")
    by_term = {row.term: row.status for row in found.rows}
    by_term |= {each.term: "skipped" for each in found.skipped}
    assert set(by_term) == set(TERMS)
    return [by_term[term] for term in TERMS]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_only_ticked_terms_are_accepted(laws):
    report = laws.terms.import_file(table("validado", "x||X"), name="a.csv")
    assert (report.accepted, report.undecided) == (["crime militar", "ação penal"], 1)


@pytest.mark.parametrize(
    ("heading", "values", "expected"),
    [
        ("ok", "1|0|", [YES, LEFT, LEFT]),
        ("Aprovado?", "TRUE|FALSE|VERDADEIRO", [YES, LEFT, YES]),
        ("aprovado", "✔️||✓", [YES, LEFT, YES]),
        ("Termo válido (S/N)", "S|N|talvez", [YES, NO, "skipped"]),
        ("validado", "✓|x|✗", [YES, "skipped", "skipped"]),
        ("validado", "||", [LEFT, LEFT, LEFT]),
        ("rejeitar", "x||", [NO, LEFT, LEFT]),
        ("Excluir?", "sim|não|", [NO, LEFT, LEFT]),
        ("aceitar;rejeitar", "x;|;x|x;x", [YES, NO, "skipped"]),
        ("parecer", "manter|excluir|", [YES, NO, LEFT]),
        ("status;exported_as;rejeitar", "accepted;accepted;x|sim;;|candidate;;", [NO, YES, LEFT]),
    ],
)
def test_a_column_of_verdicts_is_followed(heading, values, expected):
    assert statuses(table(heading, values)) == expected


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("conferido", "x||"),
        ("lixo", "x|x|x"),
        ("", "x||x"),
        ("obs", "|✓|"),
        ("obsoleto", "sim|sim|sim"),
        ("nota", "5|2|4"),
        ("serve", "1|0|1"),
        ("avaliação", "5|1|4"),
        ("revisão", "TRUE|FALSE|TRUE"),
        ("parecer", "bom|mau|bom"),
        ("frequência;revisor", "9;fica|8;|7;fica"),
    ],
)
def test_a_column_that_may_hold_verdicts_is_named(heading, values):
    with pytest.raises(InputError, match=f"column '?{heading.split(';')[-1] or 2}'? may say"):
        statuses(table(heading, values))


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("definição", "Crime que o código militar prevê||Meio de acusar alguém"),
        ("o que é", "Crime que o código militar prevê|Pena de mais de oito anos|"),
        ("frequência", "1|1|0"),
        ("vezes", "120|7|1"),
        ("ordem", "1|2|3"),
        ("área", "militar|penal|penal"),
        ("origem", "CPM|CPM|CPM"),
        ("vazia", "||"),
    ],
)
def test_a_column_that_describes_the_terms_is_passed_over(heading, values):
    assert statuses(table(heading, values)) == [UNSAID] * 3


@pytest.mark.parametrize("kind", ["txt", "csv"])
@pytest.mark.parametrize("line", ["pena grave;x", "pena grave\t1", "✓ pena grave", "- [x] a pena"])
def test_a_list_with_a_few_marks_is_refused(kind, line):
    with pytest.raises(InputError, match=r"(line|row) 2"):
        read_termbase(f"crime militar\n{line}\nação penal".encode(), kind, "pt")


def test_a_yes_under_an_unread_header_does_not_accept():
    with pytest.raises(InputError, match="column 2 may say"):
        read_termbase(b"verbete;rejeitar\ncrime militar;sim\npena grave;", "csv", "pt")
    assert statuses("\n".join(f"{term};sim" for term in TERMS).encode()) == [YES] * 3


def test_a_workbook_may_have_booleans_or_a_sheet_of_rejections():
    book = workbook(["termo", "validado"], [TERMS[0], True], [TERMS[1], False])
    other = book.create_sheet("Rejeitados")
    other["A1"], other["A2"] = "termo", TERMS[2]
    assert statuses(saved(book), "xlsx") == [YES, LEFT, NO]


def test_struck_cells_are_not_accepted():
    book = workbook(["termo"], *zip(TERMS))
    book.active["B9"].font = Font(strike=True)
    book.active["A2"].font = Font(strike=False, bold=True)
    assert statuses(saved(book), "xlsx") == [UNSAID] * 3
    book.active["A3"].font = Font(strike=True)
    in_part = workbook(["termo"], [CellRichText(TextBlock(InlineFont(strike=True), TERMS[0]))])
    for each in book, in_part:
        with pytest.raises(InputError, match="struck through"):
            read_termbase(saved(each), "xlsx", "pt")


def test_a_sheet_that_is_not_read_is_reported():
    book = workbook([TERMS[0]], [TERMS[1]])
    book.create_sheet("Mais")["A1"] = TERMS[2]
    assert statuses(saved(book), "xlsx") == [UNSAID, UNSAID, "skipped"]
