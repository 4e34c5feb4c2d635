import csv
import io
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from lexema.corpus.errors import InputError
from lexema.corpus.readers.records.rows import read_sheets

ROWS = [["termo", "nota"], ["ação, penal", 'diz "sim"; ou\nnão'], ["crime", "1,5"]]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("is_heading", ["termo".__eq__, lambda _: False])
def test_any_separator(separator, is_heading):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows([["Lista, 2024"], [], *ROWS])
    [sheet] = read_sheets(file.getvalue().encode("cp1252"), is_heading)
    assert sheet.rows == [["Lista, 2024"], [], *ROWS]


@pytest.mark.parametrize(
    "lines",
    [
        ["termo", "crime militar", "pena de morte"],
        ["crime militar", "fusão, cisão e incorporação", "pena de morte"],
        ["termo", "fusão, cisão", "compra, venda"],
        ['"habeas corpus" preventivo', "pena de morte"],
    ],
)
def test_one_column(lines):
    [sheet] = read_sheets("\n".join(lines).encode(), "termo".__eq__)
    assert sheet.rows == [[line] for line in lines]


def test_a_declared_separator_is_used():
    assert read_sheets(b"sep=;\r\na,b;c\r\n")[0].rows == [["a,b", "c"]]


def test_an_open_quotation_mark_does_not_swallow_the_rest():
    with pytest.raises(InputError, match="row 3 has a quotation mark"):
        read_sheets(b'a,b\n1,2\n3,"x\n4,5\n')


def test_cells_become_text_in_their_own_rows():
    book = Workbook()
    book.active.append([])
    book.active.append([7, 1.5, date(1993, 6, 21), datetime(1993, 6, 21), "x"])
    book.create_sheet("Vazia")
    first, second = read_sheets(saved(book))
    assert first.rows[1] == ["7", "1.5", "1993-06-21", "1993-06-21", "x"]
    assert (second.name, second.rows) == ("Vazia", [])


def test_a_stray_far_cell_is_refused():
    book = Workbook()
    book.active["A1"] = book.active["ZZ100000"] = "x"
    with pytest.raises(InputError, match="spans more than the limit"):
        read_sheets(saved(book))
