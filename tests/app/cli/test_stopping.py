"""However a program is stopped, the store is whole, and the next start finishes its work."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from lexema import Collection
from lexema.cli import main
from lexema.derived.builder import SEARCHABLE

on_unix = pytest.mark.skipif(os.name == "nt", reason="needs Unix's signals")


@pytest.fixture
def laws(make_collection):
    collection = make_collection(a="Pune-se o crime militar. O crime militar prescreve.")
    collection.terms.accept("crime militar")
    collection.terms.learn()
    return collection


@contextmanager
def running(laws, *arguments, until):
    """The process, and the line in which it said `until`."""
    command = [sys.executable, "-u", "-m", "lexema", "-c", laws.folder, *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process, next(line for line in process.stdout if until in line)
        finally:
            process.kill()


@contextmanager
def serving(laws):
    with running(laws, "serve", "--port", "0", until="Lexema is at") as (process, line):

        def get(path):
            with urlopen(f"{line.split()[3]}api/{path}") as answer:
                return json.load(answer)

        yield process, get


def eventually(condition):
    return any(condition() or time.sleep(0.05) for _ in range(1200))


def stop_before_extraction(laws):
    def stop(stage, *_):
        if stage == SEARCHABLE:
            raise KeyboardInterrupt

    with Collection(laws.folder, progress=stop) as own, pytest.raises(KeyboardInterrupt):
        own.add("b", "O dano moral. Um dano moral.")


@on_unix
@pytest.mark.parametrize(
    ("arguments", "until", "name"),
    [
        (["serve", "--port", "0"], "Lexema is at", "SIGTERM"),
        (["serve", "--port", "0", "--watch"], "Watching", "SIGHUP"),
        (["index", "--watch"], "Watching", "SIGTERM"),
        (["terms", "review"], "occurrence", "SIGHUP"),
    ],
)
def test_a_stop_signal_is_a_clean_end(laws, arguments, until, name):
    laws.terms.undo()
    laws.close()
    with running(laws, *arguments, until=until) as (process, _):
        process.send_signal(getattr(signal, name))
        assert process.wait(60) == 0
        assert "Traceback" not in process.stdout.read()
    assert not list(laws.folder.glob("lexema.sqlite-*"))


@on_unix
def test_a_stopping_server_applies_the_decisions_that_wait(laws, tmp_path):
    with serving(laws) as (process, get):
        assert get("search?q=crime")["suggestions"]
        laws.terms.record("crime militar", "rejected")
        process.terminate()
        assert process.wait(60) == 0
    assert not laws.suggest("crime")
    (tmp_path / "copy").mkdir()
    shutil.copy(laws.folder / "lexema.sqlite", tmp_path / "copy")
    with Collection(tmp_path / "copy") as copy:
        assert [each.term for each in copy.terms.list("rejected")] == ["crime militar"]


def test_a_start_applies_decisions_at_once_and_then_indexes_stored_texts(laws):
    laws.terms.record("crime militar", "rejected")
    laws.texts.add("b", "A usucapião.")
    assert laws.suggest("crime")
    with serving(laws) as (_, get):
        assert get("search?q=crime")["suggestions"] == []
        assert eventually(lambda: get("search?q=usucapiao")["total"])


def test_a_start_finishes_an_extraction(laws):
    stop_before_extraction(laws)
    before = laws.status().candidates
    with serving(laws):
        assert eventually(lambda: laws.status().candidates > before)


def search(laws):
    return CliRunner().invoke(main, ["search", "crime", "--json", "-c", str(laws.folder)])


def test_the_search_command_applies_decisions_that_were_left(laws):
    assert json.loads(search(laws).stdout)["suggestions"]
    laws.terms.record("crime militar", "rejected")
    result = search(laws)
    assert (json.loads(result.stdout)["suggestions"], result.stderr) == ([], "")


@pytest.mark.parametrize(
    "leave", [stop_before_extraction, lambda laws: laws.texts.add("b", "Dano")]
)
def test_the_search_command_tells_of_texts_that_were_left(laws, leave):
    assert not search(laws).stderr
    leave(laws)
    assert "not in the index yet" in search(laws).stderr
    laws.index()
    assert not search(laws).stderr
