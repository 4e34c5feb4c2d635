"""What a table's reader warns of."""

import io

import openpyxl
import pytest

from lexema.corpus.readers.items import warnings_of
from lexema.corpus.readers.records import json_records, table_records
from lexema.corpus.readers.records.columns import USUAL


def read_dates(*dates):
    table = "texto;data\n" + "".join(f"Furto.;{each}\n" for each in dates)
    records = table_records.read(table.encode(), "a.csv", "a.csv", USUAL)
    return [each.document.fields["date"] for each in records], warnings_of(records)


def test_the_row_that_puts_the_month_first_is_named():
    dates, [warning] = read_dates("01/02/2020", "10/13/2020", "10/13/2020", "11/14/2020")
    assert dates == ["2020-01-02", "2020-10-13", "2020-10-13", "2020-11-14"]
    assert warning.place == "a.csv, row 3"
    assert "10/13/2020 has the month first" in warning.cause


def test_a_column_with_both_orders_names_both_rows():
    dates, warnings = read_dates("01/02/2020", "10/13/2020", "21/06/1993")
    assert dates == ["2020-02-01", "2020-10-13", "1993-06-21"]
    assert [each.place for each in warnings] == ["a.csv, row 3", "a.csv, row 4"]


@pytest.mark.parametrize("other", ["21/06/1993", "2020-10-13", "10/45/2020", "02/30/2020", "s/d"])
def test_only_a_real_date_can_put_the_month_first(other):
    dates, warnings = read_dates("01/02/2020", other)
    assert (dates[0], warnings) == ("2020-02-01", [])


def test_json_lines_are_named_too():
    lines = b'{"text": "a", "date": "1/2/20"}\n{"text": "b", "date": "10/13/20 09:00"}'
    [warning] = warnings_of(json_records.read(lines, "a.jsonl", "a.jsonl", USUAL))
    assert warning.place == "a.jsonl, line 2"


def test_a_sheet_with_no_text_column_is_named_unless_it_is_empty():
    book = openpyxl.Workbook()
    for name, rows in {"Leis": [["texto"], ["Furto."]], "Outras": [["norma"], ["Roubo."]]}.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    [record] = table_records.read(file.getvalue(), "a.xlsx", "a.xlsx", USUAL)
    assert record.warnings == ("another sheet, 'Outras', has no text column and is not read",)


def test_an_id_that_two_sheets_use_gets_their_names():
    import xlsxwriter

    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        for name, ids in {"2020": "12", "2021": "13"}.items():
            sheet = book.add_worksheet(name)
            sheet.write_column(0, 0, ["id", *ids])
            sheet.write_column(0, 1, ["texto", "Um.", "Dois."])
    records = table_records.read(file.getvalue(), "a.xlsx", "a.xlsx", USUAL)
    assert [each.document.id for each in records] == ["2020/1", "2", "2021/1", "3"]
