import json
import queue
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from threading import Event, Thread, Timer
from urllib.request import urlopen

import pytest
import watchfiles

from lexema import Collection, CollectionError, UsageError
from lexema.derived.builder import SEARCHABLE, Builder
from lexema.workspace import watch as watching

LONG = 60  # seconds that only a failing test waits


@pytest.fixture
def docs(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "a.txt").write_text("O crime.")
    return tmp_path / "docs"


@pytest.fixture
def laws(tmp_path):
    with Collection(tmp_path / "laws") as collection:
        yield collection


@pytest.fixture
def watch():
    """Starts a watch, and gives a function that waits for its next run."""

    def start(collection, *paths, **options):
        runs, stop = queue.Queue(), Event()
        options = {"settle": 0.05, "rescan": 10 * LONG, **options}
        followed = collection.watch(paths, stop=stop, **options)
        thread = Thread(target=lambda: list(map(runs.put, followed)))
        thread.start()
        stack.callback(thread.join)
        stack.callback(stop.set)
        return lambda: runs.get(timeout=LONG)

    with ExitStack() as stack:
        yield start


class Script(Event):
    """A stop event that takes one step, instead of waiting, at each pause of the watcher."""

    def __init__(self, steps):
        super().__init__()
        self.steps = iter(steps)

    def wait(self, timeout=None):
        next(self.steps, None)
        return False


def drop(path, text):
    """A file that is there whole at once, however long this thread is kept waiting."""
    (draft := path.with_name(".draft")).write_bytes(text.encode())
    draft.replace(path)


def found(collection, query="crime"):
    return [hit.id for hit in collection.search(query, limit=0).hits]


def pdf(text):
    page = f"BT /F1 12 Tf 72 720 Td ({text}) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        "/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(page)}>>stream\n{page}\nendstream",
    ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF\n".encode()


def test_additions_edits_and_deletions_are_followed(laws, docs, watch):
    next_run = watch(laws, docs)
    assert next_run().added == 1
    (docs / "new").mkdir()
    drop(docs / "new" / "b.txt", "Outro crime.")
    assert next_run().added == 1
    drop(docs / "a.txt", "O furto.")
    assert next_run().changed == 1
    assert found(laws) == ["new/b.txt"]
    shutil.rmtree(docs / "new")
    assert next_run().removed == 1


def test_half_a_pdf_is_indexed_once_whole(laws, docs, watch):
    next_run, data = watch(laws, docs), pdf("Pune-se o peculato com pena de multa.")
    next_run()
    drop(docs / "b.pdf", data[: len(data) // 2].decode())
    assert next_run().added == 0
    with (docs / "b.pdf").open("ab", buffering=0) as file:
        file.write(data[len(data) // 2 :])
    report = next_run()
    assert (report.added, report.changed, report.problems) == (1, 0, [])
    assert found(laws, "peculato multa") == ["b.pdf"]


def test_a_burst_is_one_run(laws, docs):
    burst = ((docs / f"{n}.txt").write_text("O crime.") for n in range(5))
    assert next(laws.watch(docs, stop=Script(burst))).added == 6


def test_a_growing_file_is_not_read_and_holds_up_no_other(laws, docs):
    sizes = range(1, 3 * watching.PATIENCE)
    growth = ((docs / "b.txt").write_text("Um crime. " * size) for size in sizes)
    runs = laws.watch(docs, stop=Script(growth))
    next(runs)
    assert found(laws) == ["a.txt"]
    assert next(runs).added == 1
    assert laws.index().changed == 0


def test_a_change_made_during_a_run_is_not_missed(tmp_path, docs):
    def meddle(stage, *_):
        if stage == SEARCHABLE and not (docs / "c.txt").exists():
            (docs / "c.txt").write_text("O crime.")

    with Collection(tmp_path / "laws", progress=meddle) as laws:
        laws.index(docs)
        (docs / "b.txt").write_text("O crime.")
        runs = laws.watch(settle=0, rescan=10 * LONG)
        assert [next(runs).added, next(runs).added] == [1, 1]


@pytest.mark.parametrize("poll", [False, True])
def test_changes_that_nothing_announces_are_found(laws, docs, watch, monkeypatch, poll, tmp_path):
    (elsewhere := tmp_path / "quiet").mkdir()
    real = watchfiles.watch
    monkeypatch.setattr(watchfiles, "watch", lambda *_, **options: real(elsewhere, **options))
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.05)
    next_run = watch(laws, docs, poll=True) if poll else watch(laws, docs, rescan=0.05)
    next_run()
    time.sleep(0.3)
    drop(docs / "b.txt", "O crime.")
    assert next_run().added == 1


def test_a_source_may_vanish_and_return(laws, docs, watch, monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.05)
    next_run = watch(laws, docs)
    next_run()
    away = docs.rename(docs.with_name("away"))
    assert "missing" in next_run().problems[0].cause
    assert found(laws) == ["a.txt"]
    shutil.copytree(away, away.with_name("back")).rename(docs)
    assert not next_run().problems
    drop(docs / "b.txt", "O crime.")
    assert next_run().added == 1


def test_a_source_stays_while_it_has_only_an_unreadable_file(laws, docs):
    laws.index(docs)
    (docs / "a.txt").rename(docs / "a.pdf")
    assert laws.index().removed == 1
    (docs / "a.pdf").write_bytes(pdf("Pune-se o crime."))
    assert laws.index().added == 1


def test_an_empty_folder_is_watched_until_it_has_a_document(laws, docs, watch):
    (docs / "a.txt").unlink()
    next_run = watch(laws, docs)
    assert "No documents" in str(next_run())
    drop(docs / "a.txt", "O crime.")
    assert next_run().added == 1


def test_a_failed_run_is_tried_again(laws, docs, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    runs = laws.watch(docs, settle=0, rescan=0.05)
    with monkeypatch.context() as patch:
        patch.setattr(Builder, "update", fail)
        assert isinstance(next(runs), CollectionError)
    assert next(runs).added == 1


def test_a_share_that_stops_answering_is_tried_again(laws, docs, monkeypatch):
    def fail(*_):
        raise OSError(116, "Stale file handle", str(docs))

    runs = laws.watch(docs, settle=0, rescan=0.05)
    next(runs)
    with monkeypatch.context() as patch:
        patch.setattr(watching, "read_sources", fail)
        assert "docs: cannot be read: Stale" in str(next(runs))
    (docs / "b.txt").write_text("O crime.")
    assert next(runs).added == 1


def test_there_must_be_something_to_watch(laws):
    with pytest.raises(UsageError, match="Nothing to watch"):
        next(laws.watch())


# A shell's background job inherits Ctrl-C ignored. `preexec_fn` could mend that, but not safely
# in a process with threads.
HEARING_CTRL_C = """
import signal, lexema.cli
signal.signal(signal.SIGINT, signal.default_int_handler)
lexema.cli.main()
"""


@contextmanager
def running(*arguments):
    """A command that must still be running when the block ends, and end cleanly on Ctrl-C."""
    if sys.platform == "win32":
        pytest.skip("Windows sends Ctrl-C only to a whole console")
    command = [sys.executable, "-c", HEARING_CTRL_C, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        (giving_up := Timer(2 * LONG, process.kill)).start()  # or a read could wait for ever
        try:
            yield process
            process.send_signal(signal.SIGINT)
            process.wait(LONG)
        finally:
            giving_up.cancel()
            process.kill()
            print(errors := process.stderr.read())  # pytest shows it with any failure
    assert (process.returncode, "Traceback" in errors) == (0, False)


def test_index_watch_prints_a_report_a_run(tmp_path, docs):
    with running("index", docs, "--watch", "--json", "-c", tmp_path / "laws") as process:
        assert json.loads(process.stdout.readline())["documents"] == 1
        drop(docs / "b.txt", "O crime.")
        assert json.loads(process.stdout.readline())["documents"] == 2


def test_a_server_indexes_watches_and_sees_what_others_change(tmp_path, docs):
    with running("serve", docs, "--watch", "--port", 0, "-c", tmp_path / "laws") as process:
        address = re.search(r"http://\S+", process.stderr.readline())[0]

        def page():
            with urlopen(f"{address}?q=crime", timeout=LONG) as response:
                return response.read().decode()

        assert "Documents: 1 added" in process.stdout.readline()
        drop(docs / "b.txt", "O crime de peculato.")
        assert any("Documents: 1 added" in line for line in process.stdout)
        assert "peculato" in page()
        with Collection(tmp_path / "laws") as other:
            other.remove("b.txt")
        assert "peculato" not in page()


def test_ctrl_c_ends_a_server_cleanly_as_soon_as_it_is_announced(tmp_path, docs):
    with running("serve", docs, "--watch", "--port", 0, "-c", tmp_path / "laws") as process:
        assert "Ctrl-C stops it" in process.stderr.readline()
