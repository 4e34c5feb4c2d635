"""The pasting of the benchmarks' results into the docs."""

import sys
from pathlib import Path
from unittest.mock import patch

import pytest

ROOT = Path(__file__).parents[1]
# The benchmarks are not installed.
with patch.object(sys, "path", [str(ROOT), *sys.path]):
    from benchmarks import pages, report
    from benchmarks.__main__ import BENCHMARKS

PAGE = """# Figures

<!-- begin machines -->
<!-- end machines -->

How the first is measured.

<!-- begin first -->
stale
<!-- end first -->

Its limits.
"""


@pytest.fixture
def docs(tmp_path):
    (tmp_path / "a.md").write_text(PAGE)
    (tmp_path / "b.md").write_text("<!-- begin second -->\n<!-- end second -->\n")
    return tmp_path


def measure(docs, name, ratio, machine="A laptop"):
    with patch.object(report, "REPORTED", report.Report()) as reported:
        report.print_table("Times", ["Query", "Ratio"], iter([[r"a|b \1", ratio]]))
        print("progress")
        report.headline(name, "a peer", ratio, target=2)
    pages.paste(docs, name, reported, machine)


def shown(page):
    return [line for line in page.read_text().splitlines() if line and line[:4] != "<!--"]


def test_the_printed_tables_replace_the_block_and_nothing_else(docs, capsys):
    measure(docs, "first", 2.5)
    table = ["| Query | Ratio |", "|---|---:|", r"| a\|b \1 | 2.5 |"]
    assert "\n".join(table) in capsys.readouterr().out
    assert shown(docs / "a.md") == [
        "# Figures",
        *("| Machine | Benchmarks |", "|---|---:|", "| A laptop | all |"),
        *("How the first is measured.", "Times:", *table, "Its limits."),
    ]
    once = (docs / "a.md").read_text()
    measure(docs, "first", 2.5)
    assert (docs / "a.md").read_text() == once


def test_one_benchmark_keeps_the_bars_and_the_machines_of_the_others(docs):
    measure(docs, "second", 3)
    measure(docs, "first", 4)
    measure(docs, "first", 5, machine="A server")
    assert pages.read_headlines(docs) == [
        report.Headline("first", "a peer", 5, 2),
        report.Headline("second", "a peer", 3, 2),
    ]
    assert {"| A server | `first` |", "| A laptop | `second` |"} < set(shown(docs / "a.md"))


def test_a_missing_block_or_an_empty_report_changes_nothing(docs):
    with pytest.raises(SystemExit, match="begin third"):
        measure(docs, "third", 1)
    with pytest.raises(SystemExit, match="no table"):
        pages.paste(docs, "first", report.Report(), "A laptop")
    assert (docs / "a.md").read_text() == PAGE


def test_each_benchmark_has_one_block_and_each_block_a_benchmark():
    blocks = [block.name for block in pages.read_blocks(pages.DOCS)]
    assert sorted(blocks) == sorted([*BENCHMARKS, pages.MACHINES])
    modules = (ROOT / "benchmarks").glob("*.py")
    runnable = {path.stem for path in modules if "\ndef run(options" in path.read_text("utf-8")}
    assert runnable == set(BENCHMARKS)
