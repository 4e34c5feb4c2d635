import json
import textwrap
from pathlib import Path

import pytest

from lexema.corpus.readers.plain_text import rejoin, unwrap

LAWS = Path(__file__).parents[3] / "sample_corpus" / "leis"
CUTS = """responsa|bilidade Decreto-|Lei aplica-|se Considera-|se aplicam-|se fazê-|lo dar-|se-á
    dar-se-|á cabe-|lhe hipóte|se análi|se interes|se ba|se títu|lo pe|lo deta|lhe vice-|presidente
    ex|tinção pró|prio CONSTI|TUIÇÃO 1990-|1995 64-|A"""


@pytest.mark.parametrize("word", CUTS.split())
def test_only_a_words_own_hyphen_is_kept(word):
    head, tail = word.split("|")
    assert rejoin([f"no {head.rstrip('-')}-", f"{tail} dito"]) == f"no {head}{tail} dito"


def test_the_text_shows_how_a_compound_is_written():
    assert rejoin(["Cabe a quota-parte.", "A quota-", "parte."]).count("quota-parte") == 2
    assert rejoin(["O auxílio na doença.", "O auxílio-", "doença."]).endswith("auxílio-doença.")


def test_a_hyphen_repeated_on_the_next_line_is_one():
    assert rejoin(["o guarda-", "-noturno"]) == "o guarda-noturno"


@pytest.mark.parametrize("width", [60, 72, 100])
@pytest.mark.parametrize("name", ["codigo-penal.txt", "codigo-de-justica-militar.txt"])
def test_wrapping_is_undone(name, width):
    text = (LAWS / name).read_text("utf-8").strip()
    lines = [textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")]
    mended = unwrap("\n".join(lines))
    assert mended.split() == text.split()
    # Only a sentence's end or a heading is still taken for the end of a paragraph.
    assert set(text.split("\n")[1:]) - set(mended.split("\n")) <= {
        line for line in text.split("\n") if ". " in line[12:] or ": " in line or "; " in line
    }
    assert unwrap(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "Posto\nIdade\nsargento\n50 anos\ncabo\n45 anos",
        "São isentos:\na) os menores de idade que estudem no concelho\nb) os reformados",
        "crime militar\nabuso de poder\nprisão preventiva",
        "A idade limite de permanência das praças no serviço ativo do Exército é a seguinte:\n"
        "primeiro sargento e subtenente 50 anos\nsegundo sargento e furriel 48 anos\ncabo 45 anos",
    ],
)
def test_lists_and_tables_are_left_alone(text):
    assert unwrap(text) == text


def test_a_wrapped_record_is_found_by_its_phrases(make_collection):
    text = "O dono do prédio responde pelo dano\nmoral que a ruína causar aos vizinhos."
    laws = make_collection(**{"a.jsonl": json.dumps({"text": text})})
    assert laws.search('"dano moral"').total == 1


def test_a_long_title_stands_alone_and_a_chapters_name_is_one_line():
    title, summary = "Lei n.º 7/2003, de 18 de fevereiro - Código Penal", "Reúne os crimes comuns."
    lines = [title, summary, "CAPÍTULO II", "DOS CRIMES CONTRA A ADMINISTRAÇÃO", "PÚBLICA"]
    assert rejoin(lines).split("\n") == [*lines[:3], " ".join(lines[3:])]
