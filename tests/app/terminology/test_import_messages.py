from gettext import NullTranslations

import pytest

from lexema import InputError
from lexema.corpus.messages import render


class Capitals(NullTranslations):
    def gettext(self, message):
        words = message.split(" ")
        return " ".join(word if "%" in word else word.upper() for word in words)


def test_a_skipped_row_can_be_translated(laws):
    [row] = laws.terms.import_file(b"term,status\ncrime militar,hm\n", name="a.csv").skipped
    assert render(row.place, Capitals()) == "ROW 2"
    assert render(row.reason, Capitals()) == "UNKNOWN STATUS 'hm'; USE ACCEPTED OR REJECTED"


@pytest.mark.parametrize(
    ("name", "data", "start"),
    [
        ("a.txt", b"crime militar;x\n", "a.txt, LINE 1: THIS LOOKS LIKE A TABLE"),
        ("a.txt", b" ", "a.txt: THE FILE HAS NO TERMS."),
        ("a.csv", b'term,status\n"a b,ok\nc" d,ok\n', "a.csv, ROW 2 HAS A QUOTATION MARK"),
    ],
)
def test_an_error_can_be_translated_and_keeps_the_files_name(laws, name, data, start):
    with pytest.raises(InputError) as caught:
        laws.terms.import_file(data, name=name)
    assert render(caught.value, Capitals()).startswith(start)
