"""What only a new process shows: saved schemas, imports and the example."""

import os
import pickle
import re
import subprocess
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

import pytest
import whoosh
from whoosh import analysis, fields, index

from lexema.indexer import TermField, TermFilter

ROOT = Path(__file__).parents[3]
# `TermField(["crime militar"])`, as the first release saved it. Indexes that people have hold this.
SAVED = Path(__file__).with_name("saved_field.pickle")
REOPEN = """
import sys
from whoosh import index, query

if __name__ == "__main__":
    opened = index.open_dir(sys.argv[1])
    with opened.writer(procs=2, batchsize=2) as writer:
        for text in ["crimes militares", "crime comum", "crime. Militar"] * 3:
            writer.add_document(text=text)

    import lexema

    with opened.searcher() as searcher:
        suggestions = lexema.search.suggest(searcher, query.Term("text", "crim"))
        print([(each.term, each.count) for each in suggestions])
    lexema.indexer.set_terms(opened, "text", lexema.learn_terms(opened, "text"))
    print(*sys.modules)
"""


def python(*arguments):
    run = subprocess.run(
        [sys.executable, "-X", "utf8", *arguments], capture_output=True, encoding="utf-8"
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_an_index_reopens_and_is_written_by_two_processes_without_heavy_imports(tmp_path):
    analyzer = analysis.LanguageAnalyzer("pt") | TermFilter(["crime militar"])
    index.create_in(tmp_path, fields.Schema(text=fields.TEXT(analyzer, stored=True)))
    (tmp_path / "reopen.py").write_text(REOPEN)
    counts, modules = python(tmp_path / "reopen.py", tmp_path).splitlines()
    assert counts == "[('crime militar', 3)]"
    private = {"lexema.indexer.codec", "lexema.indexer.bulk"}
    assert all(map(find_spec, private))
    assert not {*private, "sklearn", "scipy", "flask", "rich"} & set(modules.split())


def test_a_schema_saved_by_the_first_release_still_works():
    field = pickle.loads(SAVED.read_bytes())
    tokens = [token.text for token in field.analyzer("Crimes militares")]
    assert tokens == ["# CRIME MILITAR", "crime", "militar"]


def test_a_saved_schema_stays_small_after_use():
    field = TermField([f"crime número {number}" for number in range(2000)])
    unused = pickle.dumps(field, 2)
    assert len(list(field.index("crime número 7"))) == 4
    assert pickle.dumps(field, 2) == unused
    assert len(unused) < 10_000


def test_the_example():
    printed = python(ROOT / "examples" / "whoosh_plugin.py", "crime")
    assert re.search(r"^crime militar \(\d+\)\n  \S+: .*CRIMES? MILITAR", printed, re.MULTILINE)


def test_the_fork_is_what_was_imported():
    if not (name := os.environ.get("LEXEMA_WHOOSH_FORK")):
        pytest.skip("`make test-fork` runs these tests against the fork")
    fork = distribution(name)
    assert Path(whoosh.__file__) == fork.locate_file("whoosh/__init__.py")
    assert whoosh.versionstring() == fork.version != "2.7.4"
