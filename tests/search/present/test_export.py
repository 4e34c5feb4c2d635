import csv
import json
from dataclasses import asdict

import pytest
from click.testing import CliRunner

from lexema.cli import main
from lexema.corpus.errors import UsageError
from lexema.search.present import export, hits


@pytest.fixture
def laws(make_collection, monkeypatch):
    monkeypatch.setattr(export, "HITS_PER_PART", 2)
    monkeypatch.setattr(hits, "BATCH", 2)
    records = [{"id": f"r{n}", "text": "crime " + "pena " * n, f"f{9 - n}": n} for n in range(5)]
    records.append({"id": "other", "text": "multa", "unused": 1})
    return make_collection(**{"a.jsonl": "\n".join(map(json.dumps, records))})


@pytest.mark.parametrize("query", ["crime", "girafa"])
def test_the_parts_make_one_file_with_every_hit_and_field(laws, query):
    found = laws.search(query, limit=0).hits
    assert json.loads(b"".join(laws.export_hits(query, "json"))) == list(map(asdict, found))
    data = b"".join(laws.export_hits(query, "csv"))
    fields = dict.fromkeys(name for hit in found for name in hit.fields)
    assert data == b"".join(export.csv_parts(found, fields))
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    assert [row["id"] for row in rows] == [hit.id for hit in found]
    assert [row["f5"] for row in rows] == [str(hit.fields.get("f5", "")) for hit in found]


def test_an_export_that_has_begun_outlasts_a_change(laws):
    whole = b"".join(laws.export_hits("crime", "csv"))
    parts = laws.export_hits("crime", "csv")
    begun = next(parts) + next(parts)
    laws.remove(["r2", "r3", "r4"])
    laws.index()
    assert begun + b"".join(parts) == whole


def test_a_wrong_call_is_refused_before_any_part(laws):
    with pytest.raises(UsageError, match="csv or json"):
        laws.export_hits("crime", "pdf")
    with pytest.raises(UsageError, match="sorted"):
        laws.export_hits("crime", "csv", sort="size")


def test_the_command_says_what_it_changed_in_the_search_that_it_exports(laws, tmp_path):
    folder, file = next(tmp_path.rglob("lexema.sqlite")).parent, tmp_path / "hits.csv"
    arguments = ["search", "crime girafa", "-c", str(folder), "--export", str(file)]
    result = CliRunner().invoke(main, arguments)
    assert "No passage has all the words" in result.stderr
    assert "Wrote 5 hits" in result.stderr
    assert file.read_bytes() == b"".join(laws.export_hits("crime girafa", "csv"))
