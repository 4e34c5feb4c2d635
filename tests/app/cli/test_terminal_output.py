"""No text of a document, and no error, can command the terminal or reorder what it shows."""

import json

import pytest
from click.testing import CliRunner

from lexema import Collection
from lexema.cli import main

CONTROLS = "\x1b\x7f\x9b\x9d\u061c\u200f\u2028\u202e\u2066"


@pytest.fixture(scope="module")
def lexema(tmp_path_factory):
    folder = tmp_path_factory.mktemp("controls")
    text = f"O crime {CONTROLS} militar."
    record = {"id": "a", "title": f"Lei {CONTROLS} do crime", "text": text, "tipo": CONTROLS + "x"}
    (folder / "laws.jsonl").write_text(json.dumps(record))
    with Collection(folder / "laws") as laws:
        laws.index(folder / "laws.jsonl")

    def run(*arguments):
        return CliRunner().invoke(main, ["-c", str(folder / "laws"), *arguments], color=False)

    return run


@pytest.mark.parametrize("options", [[], ["--json"]])
@pytest.mark.parametrize(
    "command",
    [
        ["search", "crime", "--facet", "tipo"],
        ["show", "a"],
        ["show", f"b{CONTROLS}"],
        ["index", f"missing{CONTROLS}"],
        ["backup", f"missing{CONTROLS}/file"],
        ["status", f"extra{CONTROLS}"],
    ],
)
def test_controls_are_never_printed(lexema, command, options):
    output = lexema(*command, *options).output
    assert output
    assert not set(output) & set(CONTROLS)


def test_json_keeps_them_as_escapes(lexema):
    assert "\u202e" in json.loads(lexema("show", "a", "--json").stdout)["title"]
