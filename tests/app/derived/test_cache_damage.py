"""Damage to the cache is noticed and mended, and a private collection's cache is private."""

import json
import os
import stat
import subprocess
import sys

import pytest

from lexema import Collection, CollectionError
from lexema.derived import cache

on_unix = pytest.mark.skipif(os.name == "nt", reason="needs Unix's file times, modes and mappings")
MAPPED = ["tables/*.segment", "tables/*.candidates", "words/*.pst", "terms/*.trm"]


@pytest.fixture
def laws(make_collection):
    texts = {f"t{n}": f"O crime militar prescreve em {n} anos. " * 200 for n in range(5)}
    return make_collection(**texts)


def cache_file(laws, pattern):
    return min((laws.folder / "lexema-cache").glob(pattern))


def zero_start(path):
    before = path.stat()
    with path.open("r+b") as file:
        file.write(bytes(min(4096, before.st_size)))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


TRUNCATING = """
import os, sys
from lexema import Collection

with Collection(sys.argv[1]) as laws:
    expected = laws.search('"crime militar"')
    for pattern in sys.argv[2:]:
        os.truncate(min((laws.folder / "lexema-cache").glob(pattern)), 0)
        assert laws.search('"crime militar"') == expected
"""


@on_unix
def test_a_file_cut_short_under_an_open_collection_is_rebuilt(laws):
    assert subprocess.run([sys.executable, "-c", TRUNCATING, laws.folder, *MAPPED]).returncode == 0


def test_damage_to_what_only_builds_read_waits_for_the_next_update(laws):
    expected = laws.search("crime")
    os.truncate(damaged := cache_file(laws, "tables/*.segmentlinks"), 0)
    assert laws.search("crime") == expected
    assert damaged.exists()
    laws.index()
    assert not damaged.exists()
    assert laws.search("crime") == expected


@on_unix
@pytest.mark.parametrize("pattern", MAPPED)
def test_an_overwrite_that_keeps_size_and_time_is_noticed(laws, pattern):
    expected = laws.search("crime")
    zero_start(damaged := cache_file(laws, pattern))
    assert laws.search("crime") == expected
    assert not damaged.exists()
    zero_start(damaged := cache_file(laws, pattern))
    with Collection(laws.folder) as reopened:
        reopened.index()
    assert not damaged.exists()


def test_a_manifest_that_is_still_json_but_altered_is_not_believed(laws):
    manifest = cache_file(laws, "manifest.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"lang": "en"}))
    assert laws.status().lang == "pt"


def test_check_finds_damage_that_left_no_trace_in_the_times(laws, monkeypatch):
    assert laws.check()
    damaged, real = cache_file(laws, "words/*.col"), cache.file_stamp
    stamp = real(damaged)
    monkeypatch.setattr(cache, "file_stamp", lambda path: stamp if path == damaged else real(path))
    zero_start(damaged)
    laws.index()
    assert damaged.exists()
    assert not laws.check()
    assert not damaged.exists()


def test_check_finds_a_damaged_store(laws):
    laws.close()
    with (laws.folder / "lexema.sqlite").open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)
    with pytest.raises(CollectionError, match="damaged"), Collection(laws.folder) as reopened:
        reopened.check()


@on_unix
def test_touched_files_are_read_through_once_and_not_rebuilt(laws, monkeypatch):
    (touched := cache_file(laws, "tables/*.segment")).chmod(0o640)
    laws.search("crime")
    monkeypatch.setattr(cache.xxhash, "xxh3_64", None)
    with Collection(laws.folder) as reopened:
        assert reopened.search("crime").total == 5
    assert touched.exists()


def test_another_whoosh_rebuilds_the_cache(laws, monkeypatch):
    segment = cache_file(laws, "tables/*.segment")
    with Collection(laws.folder) as reopened:
        monkeypatch.setattr("whoosh.versionstring", lambda: "0")
        assert reopened.search("crime").total == 5
    assert not segment.exists()


@on_unix
def test_a_private_collections_cache_is_no_more_open_than_its_store(laws):
    def mode():
        return stat.S_IMODE((laws.folder / "lexema-cache").stat().st_mode)

    laws.accounts.add("ana", "a long password")
    laws.configure(private=True)
    assert mode() == 0o700
    (laws.folder / "lexema.sqlite").chmod(0o640)
    laws.index()
    assert mode() == 0o750
