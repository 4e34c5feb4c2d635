"""A collection that cannot be written can be searched and backed up."""

import json
import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from lexema import Collection
from lexema.corpus.store.database import APPLICATION_ID, MIGRATIONS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's mounts and modes")

# Each is a shell script that makes $1/laws unwritable, and the error that writing then gives.
OBSTACLES = {
    "reader": ("chmod -R a-w laws", "Permission denied"),
    "reader of the file": ("chmod a-w laws/lexema.sqlite*", "Permission denied"),
    "mount": ("mount --bind laws laws && mount -o remount,bind,ro laws", "Read-only file system"),
    "full disk": (
        "mv laws kept && mkdir laws && mount -t tmpfs -o size=2m none laws && cp -a kept/. laws"
        " && { cat /dev/zero > laws/filler; true; } 2> /dev/null",
        "No space left",
    ),
}
COMMANDS = """
import json, sys
from click.testing import CliRunner
from lexema.cli import main

results = [CliRunner().invoke(main, ["-c", "laws", *line.split()]) for line in sys.argv[1:]]
print(json.dumps([(each.exit_code, each.output) for each in results]))
"""
KILLED_BEFORE_ITS_CHECKPOINT = """
import os, sys
from lexema import Collection
from lexema.corpus.store import database as store

store._keep_main_file_whole = lambda db: None
(laws := Collection(sys.argv[1])).terms.accept("crime eleitoral")
os._exit(0)
"""


def confined(obstacle):
    """The start of a command that runs behind the obstacle, even for root."""
    script = OBSTACLES[obstacle][0]
    if "mount" in script:
        start = ["unshare", "--map-root-user", "--mount"]
    else:
        start = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else ["env"]
    if not shutil.which(start[0]) or subprocess.run([*start, "true"]).returncode:
        pytest.skip(f"`{shlex.join(start)}` cannot be used here")
    return [*start, "sh", "-c", f'{script} && exec "$@"', "sh"]


def lexema(folder, obstacle, *lines):
    command = [*confined(obstacle), sys.executable, "-c", COMMANDS, *lines]
    return json.loads(subprocess.check_output(command, cwd=folder))


@pytest.fixture
def folder(tmp_path):
    with Collection(tmp_path / "laws") as laws:
        laws.add("a", "O crime militar e o crime eleitoral.")
        laws.terms.accept("crime militar")
    yield tmp_path
    subprocess.run(["chmod", "-R", "u+w", tmp_path], check=True)


@pytest.mark.parametrize("log", ["none", "left by a kill", "left without its index"])
@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_reading_and_backups_work_and_writing_names_the_cause(folder, obstacle, log):
    accepted = {"crime militar"}
    if log != "none":
        subprocess.run([sys.executable, "-c", KILLED_BEFORE_ITS_CHECKPOINT, folder / "laws"])
        accepted.add("crime eleitoral")
    if log == "left without its index":
        (folder / "laws" / "lexema.sqlite-shm").unlink()
    files = set((folder / "laws").iterdir())
    reads = "search crime", "show a", "suggest crime", "status", "backup saved"
    *results, (_, listed), (code, refusal) = lexema(
        folder, obstacle, *reads, "terms list --status accepted --json", "remove a"
    )
    assert [each for each in results if each[0] or "Warning" in each[1]] == []
    assert {each["term"] for each in json.loads(listed)} == accepted
    assert code == 1
    assert f"cannot write: {OBSTACLES[obstacle][1]}" in refusal
    assert obstacle == "full disk" or set((folder / "laws").iterdir()) == files
    with Collection.recover(folder / "saved", folder / "new") as recovered:
        assert {each.term for each in recovered.terms.list("accepted")} == accepted


READING_ON = """
import sys
from lexema import Collection

with Collection("laws") as laws:
    for _ in sys.stdin:
        print(laws.search("crime").total, laws.texts.list().total, flush=True)
"""


def test_a_reader_follows_writers_that_come_and_go(folder):
    command = [*confined("mount"), sys.executable, "-c", READING_ON]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, cwd=folder, **pipes) as reader:

        def counts():
            reader.stdin.write(b"\n")
            return set(map(int, reader.stdout.readline().split()))

        assert counts() == {1}
        for number in 2, 3:
            with Collection(folder / "laws") as laws:
                laws.add(f"text {number}", "Outro crime.")
                assert counts() == {number}
            assert counts() == {number}


def test_a_lost_index_that_cannot_be_rebuilt_is_explained(folder):
    shutil.rmtree(folder / "laws" / "lexema-cache")
    [(code, message)] = lexema(folder, "reader", "search crime")
    assert code == 1
    assert "`lexema recover`" in message


@pytest.mark.parametrize("obstacle", ["reader", "mount", "full disk"])
def test_an_older_format_that_cannot_be_upgraded_is_backed_up(tmp_path, obstacle):
    (tmp_path / "laws").mkdir()
    with closing(sqlite3.connect(tmp_path / "laws" / "lexema.sqlite")) as db:
        db.executescript(
            f"PRAGMA journal_mode = WAL; {(MIGRATIONS / '1.sql').read_text()};"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1;"
            """INSERT INTO settings VALUES ('lang', '"it"')"""
        )
    (_, message), (code, _) = lexema(tmp_path, obstacle, "search crime", "backup saved")
    assert "An older Lexema" in message
    assert code == 0
    with Collection.recover(tmp_path / "saved", tmp_path / "new") as recovered:
        assert recovered.status().lang == "it"
