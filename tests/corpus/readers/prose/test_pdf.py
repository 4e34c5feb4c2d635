import pytest

from lexema import Collection
from lexema.corpus.errors import InputError
from lexema.corpus.readers.pdf import text_layer

LEFT = [
    "O contrato de arrendamento urbano celebra-se",
    "por escrito sempre que o prazo combinado pelas",
    "partes exceda seis meses e a renda mensal seja",
    "paga por transferência para a conta bancária que",
    "o senhorio indicar ao inquilino no momento em",
]
RIGHT = [
    "que lhe entregar as chaves do prédio arrendado",
    "ou da fração autónoma destinada a habitação",
    "permanente do seu agregado familiar durante",
    "todo o tempo em que o contrato produzir os seus",
    "efeitos entre as partes e perante os terceiros.",
]


def test_cut_words_are_found_and_a_scan_is_named(build, tmp_path):
    (docs := tmp_path / "docs").mkdir()
    (docs / "a.pdf").write_bytes(build.pdf(["responsa-", "bilidade civil no Decreto-", "Lei"]))
    (docs / "scan.pdf").write_bytes(build.pdf([], []))
    (docs / "b.txt").write_text("O furto.")
    with Collection(tmp_path / "laws") as laws:
        [problem] = laws.index(docs).problems
        assert "scan.pdf" in str(problem)
        assert "no text" in str(problem)
        assert laws.search("furto").total == 1
        [hit] = laws.search('"responsabilidade civil" Decreto-Lei').hits
        assert hit.snippet == "responsabilidade civil no Decreto-Lei"


def test_running_lines_go_and_a_paragraph_crosses_pages(build):
    bodies = [["Artigo 1.º", *LEFT], RIGHT, ["Artigo 2.º", "Revogado."], ["Artigo 3.º", "Fim."]]
    pages = [
        [f"Boletim n.º 6, página {number}", *body, "Imprensa Oficial", str(number)]
        for number, body in enumerate(bodies, 41)
    ]
    assert text_layer.read(build.pdf(*pages)).text.split("\n") == [
        *("Artigo 1.º", " ".join(LEFT + RIGHT)),
        *("Artigo 2.º", "Revogado.", "Artigo 3.º", "Fim."),
    ]


@pytest.mark.parametrize("order", ["by column", "by row", "right first"])
def test_two_columns_come_in_reading_order(build, order):
    left = [(50, 700 - 14 * row, line) for row, line in enumerate(LEFT)]
    right = [(310, 700 - 14 * row, line) for row, line in enumerate(RIGHT)]
    drawn = {
        "by column": left + right,
        "by row": sorted(left + right, key=lambda line: -line[1]),
        "right first": right + left,
    }[order]
    prose = text_layer.read(build.pdf([(270, 760, "Lei n.º 1/2020"), *drawn]))
    assert prose.text == "Lei n.º 1/2020\n" + " ".join(LEFT + RIGHT)


def test_a_table_is_read_by_rows(build):
    rows = [(f"Escalão {letter}", f"{n}00 euros") for n, letter in enumerate("ABCDEF", 1)]
    cells = [(50 + 300 * c, 700 - 14 * r, rows[r][c]) for r in range(6) for c in range(2)]
    assert text_layer.read(build.pdf(cells)).text.split("\n") == [" ".join(row) for row in rows]


def test_a_damaged_file_is_named_so(build):
    with pytest.raises(InputError, match="damaged"):
        text_layer.read(build.pdf(LEFT)[:200])


def test_a_password_is_named(build):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/Root"
    with pytest.raises(InputError, match="password"):
        text_layer.read(build.pdf(LEFT).replace(b"/Root", lock.encode()))
