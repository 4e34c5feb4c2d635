"""On any text, the parsers of acts and dates lose nothing and work in linear time."""

import re
from collections import Counter
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexema.corpus.documents import Document
from lexema.corpus.errors import InputError
from lexema.corpus.legal.acts import describe_act
from lexema.corpus.legal.passages import split_passages
from lexema.corpus.legal.revocation import act_revocation
from lexema.corpus.readers import markdown, plain_text
from lexema.corpus.readers.html import web_page
from lexema.corpus.readers.office import rtf
from lexema.corpus.readers.records.record import read_dates
from lexema.corpus.text.dates import read_period

from ...growth import assert_linear

LINES = [
    *(
        "Art. 1º Um.",
        "Art. 2º",
        "Art. 2º Dois.",
        "Art. 2º-A Mais.",
        "Artigo 3.º",
        "Art. 4º Altera:",
    ),
    *("“Art. 9º Novo.", "fim.” (NR)", '"', "§ 1º Parte.", "I - inciso;", "Prazo", "(Objeto)", ""),
    *("CAPÍTULO I", "DO CRIME", "Seção II", "TÍTULO I", "ANEXO", "ANEXO II", "LEI Nº 1, DE 1990"),
    *("(Revogado pela Lei 3)", "Revogada pela Lei 4", "DECRETA:", "JUSTIFICAÇÃO", " "),
]
PIECES = [" ", "\t", "\xa0", "\n", "1", "1.", "I", "A", "a-", "(", "[", ":", '"', "Art", "Art. 1 "]
PIECES += ["(Vide ", "Lei ", "Lei 1 ", "de ", "(Revogado pela ", "Revogada pela Lei 1 a ", ",", "."]


def letters(texts):
    return Counter(re.findall(r"\w", "".join(texts)))


@st.composite
def acts(draw):
    text = "\n".join(draw(st.lists(st.sampled_from(LINES), min_size=1, max_size=14)))
    # Half of the strikes start or end with a line.
    line_ends = [0, len(text), *(each.start() for each in re.finditer("\n", text))]
    places = st.sampled_from(line_ends) | st.integers(0, len(text))
    edges = sorted(draw(st.sets(places, max_size=6)))
    struck = tuple(zip(edges[::2], edges[1::2], strict=False))
    return Document("d", text, draw(st.sampled_from(["", LINES[0], "Prazo"])), struck=struck)


@settings(max_examples=500)
@given(acts())
def test_all_of_a_text_is_in_its_passages_once(act):
    passages = split_passages(act)
    assert letters(each.text for each in passages) == letters([act.text])
    assert len({each.id for each in passages}) == len(passages)


@settings(max_examples=500)
@given(acts())
def test_no_struck_text_is_current(act):
    struck = letters(act.text[start:end] for start, end in act.struck)
    current = letters(each.text for each in split_passages(act) if not each.revoked)
    assert current <= letters([act.text]) - struck


def split(text):
    document = Document("d", f"{text}\nArt. 7º Fim.\nArt. 8º Fim.")
    return split_passages(document), describe_act(document)


def split_half_struck(text):
    return split_passages(Document("d", text, struck=((1, len(text) // 2),)))


@pytest.mark.parametrize("line", LINES)
def test_work_is_linear_in_repeated_lines(line):
    for work in split, split_half_struck:
        assert_linear(work, lambda n: "Art. 1º Altera: “\nArt. 2º\n" + f"{line}\n" * n, 400)


@pytest.mark.parametrize(
    "lines",
    [
        ("Art. {}º Um.",),
        ("ANEXO {}", "Art. 1º Um."),
        ("CAPÍTULO {}", "Seção I"),
        ("CAPÍTULO {}", "Art. {}º Um."),
        ("ANEXO {}",),
    ],
)
@pytest.mark.parametrize("opening", ["", "Art. 0 Altera: “"])
def test_work_is_linear_in_numbered_lines(opening, lines):
    def act(size):
        return "\n".join([opening, *(e.format(n) for n in range(1, size) for e in lines), "fim.”"])

    assert_linear(split, act, 200)
    assert_linear(split_half_struck, act, 200)


@pytest.mark.parametrize("piece", PIECES)
def test_work_is_linear_in_the_length_of_a_line(piece):
    def in_title_and_status(text):
        document = Document("d", "Um.", text, {"status": text})
        return act_revocation(document), describe_act(document)

    for opening in "", "Art. 1º Um.\nArt", "Art. 1º\nAnexo", "Art. 1º\nCAPÍTULO I (", "Lei ":
        for work in split, split_half_struck, in_title_and_status, read_period:
            assert_linear(work, lambda n, opening=opening: f"{opening}{piece * n}(x", 1000)


@pytest.mark.parametrize(
    "piece", [*PIECES, "{", "{\\strike ", "> ", "- ", "~~a", "*a ", "a-\n", "<"]
)
@pytest.mark.parametrize(
    "reader", [plain_text, markdown, web_page, rtf], ids=lambda each: each.__name__[22:]
)
def test_readers_work_in_linear_time(reader, piece):
    def read(text):
        with suppress(InputError):
            reader.read(text.encode())

    assert_linear(read, lambda n: f"{{\\rtf1 a\n{piece * n}x}}", 500)


@given(st.dates(date(1000, 1, 1)))
def test_a_day_is_read_however_it_is_written(day):
    number = int(f"{day:%Y%m%d}")
    for layout in "%Y-%m-%d", "%d/%m/%Y", "%d.%m.%Y 10:30", "%Y%m%d", "%d %B %Y", "%b %d, %Y":
        assert read_period(day.strftime(layout)) == (number, number)


DATE_PARTS = [
    "1",
    "02",
    "13",
    "31",
    "2020",
    "0000",
    "99999",
    "/",
    "-",
    ".",
    " de ",
    "maio",
    "º",
    "٣²",
]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(DATE_PARTS), max_size=6).map("".join), max_size=4))
def test_a_date_is_made_standard_or_kept_as_it_is(written):
    standard, _ = read_dates(written)
    for each in written:
        assert standard[each] == each or re.fullmatch(r"\d{4}(-\d\d){0,2}", standard[each])
