"""Whatever stops a writer, readers see one whole state, and the next run completes."""

import errno
import multiprocessing
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import pytest
from whoosh.index import open_dir

from lexema import Collection, CollectionError, LexemaError
from lexema.corpus.support.workers import PARALLEL_FROM, open_workers
from lexema.derived.builder import SEARCHABLE

# The forks are this file's own, and use nothing that earlier tests' idle threads could hold.
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
# Whoosh leaves its table of contents open when it cannot finish writing it.
leaves_contents_open = pytest.mark.filterwarnings(r"ignore:unclosed file .*\.toc\.:ResourceWarning")

WRITES = {"write", "sendfile", "fsync", "mkdir"}
OPERATIONS = WRITES | {"open", "replace", "unlink", "rmdir", "flock", "execute", "executemany"}
ACTIONS = {
    "index": lambda laws: laws.index(),
    "accept": lambda laws: laws.terms.accept("crime de furto"),
}


def seen(laws):
    return laws.search("crime", limit=0)


def unused_files(laws):
    cache = laws._workspace.cache
    present = {p.relative_to(cache.folder).as_posix() for p in cache.folder.glob("*/*")}
    return present - set(cache.read_manifest().files)


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """A collection with one decision, whose source has changed since it was indexed."""
    folder = tmp_path_factory.mktemp("base")
    (docs := folder / "docs").mkdir()
    for name in "militar", "eleitoral", "de furto", "de roubo", "de dano":
        (docs / f"{name}.txt").write_text(f"Pune-se o crime {name}. O crime {name} prescreve.")
    with Collection(folder / "laws") as laws:
        laws.index(docs)
        laws.terms.accept("crime militar")
        laws.terms.reject("crime de furto")
        laws.index()
    (docs / "eleitoral.txt").unlink()
    (docs / "novo.txt").write_text("O crime militar e o crime fiscal. Há crime fiscal.")
    return folder


@pytest.fixture
def copy(base, tmp_path):
    """Gives the folder of a new copy of the collection, beside a copy of its source."""

    def make():
        shutil.rmtree(tmp_path / "copy", ignore_errors=True)
        return shutil.copytree(base, tmp_path / "copy") / "laws"

    return make


@contextmanager
def operations(visit):
    """Calls `visit(name, place in the code)` before each file or SQLite operation."""

    def hook(frame, event, function):
        if event == "c_call" and function.__name__ in OPERATIONS:
            visit(function.__name__, (frame.f_code.co_filename, frame.f_lineno))

    sys.setprofile(hook)
    try:
        yield
    finally:
        sys.setprofile(None)


def at(step, fault):
    steps = iter(range(sys.maxsize))
    return operations(lambda *_: next(steps) == step and fault())


@pytest.fixture(params=ACTIONS)
def trial(request, copy):
    """An action, the operations that it is made of, and a check of what a fault leaves."""
    act, states, steps = ACTIONS[request.param], [], []

    def note(stage, *_):
        if stage == SEARCHABLE:
            states.append(seen(laws))

    with Collection(copy(), progress=note) as laws:
        states.append(seen(laws))
        act(laws)
        states.append(seen(laws))
    assert states[0] != states[-1]
    with Collection(copy()) as laws, operations(lambda *step: steps.append(step)):
        act(laws)

    def check(folder):
        with Collection(folder, create=False) as laws:
            assert laws._workspace.published(), "the cache would have to be rebuilt"
            assert seen(laws) in states
            assert "crime militar" in [term.term for term in laws.terms.list("accepted")]
            act(laws)
            assert seen(laws) == states[-1]
            assert not unused_files(laws)
            assert open_dir(laws.status().term_index).doc_count() == laws.status().passages

    return SimpleNamespace(act=act, steps=steps, check=check)


def random_steps(steps, count):
    """Each place in the code is as likely as another, however often it is passed."""
    chance, by_place = random.Random(0), {}
    for number, step in enumerate(steps):
        by_place.setdefault(step, []).append(number)
    places = chance.sample(list(by_place.values()), len(by_place))
    return [chance.choice(places[n % len(places)]) for n in range(count or len(places))]


def in_child(function, *arguments):
    """A fork of this process starts at once, since all is imported."""
    child = multiprocessing.get_context("fork").Process(target=function, args=arguments)
    child.start()
    return child


def exit_code(child):
    child.join()
    return child.exitcode


def test_kill_9_at_random_points(trial, copy):
    def die(folder, step):
        with Collection(folder) as laws, at(step, lambda: os.kill(os.getpid(), signal.SIGKILL)):
            trial.act(laws)

    for step in random_steps(trial.steps, 30):
        folder = copy()
        assert exit_code(in_child(die, folder, step)) == -signal.SIGKILL
        trial.check(folder)


@leaves_contents_open
def test_ctrl_c_at_random_points(trial, copy):
    def interrupt():
        raise KeyboardInterrupt

    for step in random_steps(trial.steps, 8):
        folder = copy()
        with Collection(folder) as laws, pytest.raises(KeyboardInterrupt), at(step, interrupt):
            trial.act(laws)
        trial.check(folder)


@leaves_contents_open
def test_a_full_disk_at_each_place_that_writes(trial, copy):
    def refuse():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    failures = []
    for step in random_steps(trial.steps, 0):
        if trial.steps[step][0] in WRITES:
            with Collection(folder := copy()) as laws:
                try:
                    with at(step, refuse):
                        trial.act(laws)
                except CollectionError as error:
                    failures.append(str(error))
                assert not unused_files(laws)
            trial.check(folder)
    assert len(failures) > 5
    assert all("No space left" in each for each in failures)


def test_a_real_limit_on_writing(trial, copy):
    def run_out(folder, size):
        with Collection(folder) as laws, pytest.raises(CollectionError):
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
            trial.act(laws)

    for size in 0, 4000:
        folder = copy()
        assert exit_code(in_child(run_out, folder, size)) == 0
        trial.check(folder)


WITH_WORKERS = """
import signal, sys, time
from lexema.derived.builder import SEARCHABLE
from lexema.cli import main, output
from lexema.corpus.support import processes, workers as work

def announce(self, stage, done, total):
    print(stage, done, flush=True)
    if stage == SEARCHABLE:
        time.sleep(60)  # so that the run cannot end before it is stopped

signal.signal(signal.SIGINT, signal.default_int_handler)
work.PARALLEL_FROM, processes.MAX_PROCESSES, output.ProgressBars.__call__ = 1, 2, announce
main(["index", "-c", sys.argv[1]])
"""


@pytest.mark.parametrize("trial", ["index"], indirect=True)
@pytest.mark.parametrize(
    ("stop", "number", "stage"),
    [
        (os.kill, signal.SIGKILL, "Indexing terms 0"),
        (os.killpg, signal.SIGKILL, "Indexing words 1"),
        (os.killpg, signal.SIGINT, "Indexing words 0"),
        (os.killpg, signal.SIGINT, SEARCHABLE),
        (os.killpg, signal.SIGTERM, "Indexing words 1"),
    ],
)
def test_a_command_with_workers_is_stopped(trial, copy, stop, number, stage):
    command = [sys.executable, "-c", WITH_WORKERS, folder := copy()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        assert any(line.startswith(stage) for line in process.stdout)
        time.sleep(0.15 * (stage == "Indexing words 0"))  # into the workers' start
        stop(process.pid, number)
        # Workers hold the pipes too, so this returns only when none is left.
        errors = process.communicate(timeout=30)[1]
    if number != signal.SIGKILL:
        assert (process.returncode, errors.strip()) == (1, "Aborted!")
    trial.check(folder)


def test_a_worker_that_dies_gives_a_clear_error():
    with (
        pytest.raises(LexemaError, match="worker process died"),
        open_workers(PARALLEL_FROM) as workers,
    ):
        workers.run("", os._exit, [(1,)])
    with open_workers(PARALLEL_FROM) as workers:
        assert workers.run("", abs, [(-1,)]) == [1]


@pytest.mark.parametrize("is_in_this_process", [True, False])
def test_searchers_beside_a_writer_see_only_whole_states(copy, is_in_this_process):
    states, done = [], Event()

    def write(laws, rounds):
        for _ in range(rounds):
            laws.remove("militar.txt")
            laws.restore("militar.txt")

    def search():
        pages = [seen(laws)]
        while not done.wait(0.002):
            pages.append(seen(laws))
        return pages

    with Collection(folder := copy()) as laws:
        laws.index()
    with Collection(folder, progress=lambda *_: states.append(seen(laws))) as laws:
        write(laws, 1)
        states.append(seen(laws))
    child = None if is_in_this_process else in_child(lambda: write(Collection(folder), 3))
    with Collection(folder) as laws, ThreadPoolExecutor() as pool:
        searchers = [pool.submit(search) for _ in range(2)]
        try:
            assert (exit_code(child) if child else write(laws, 3)) in (0, None)
        finally:
            done.set()
        pages = [page for each in searchers for page in each.result()]
    assert all(page in states for page in pages)
    assert len({page.total for page in pages}) == 2


def test_two_writers_queue_and_neither_change_is_lost(copy):
    is_waiting, accepted = Event(), []

    def note_waiting(stage, *_):
        if stage.startswith("Waiting"):
            is_waiting.set()

    def meddle(stage, *_):
        if stage == SEARCHABLE:
            accepted.append(pool.submit(other.terms.accept, "crime de furto"))
            assert is_waiting.wait(30)

    with (
        ThreadPoolExecutor() as pool,
        Collection(folder := copy(), progress=meddle) as laws,
        Collection(folder, progress=note_waiting) as other,
    ):
        laws.index()
        accepted[0].result()
        assert laws.search("fiscal").total == 1
        assert "crime de furto" in [each.term for each in laws.suggest("furto")]


@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
        lambda path: path.write_bytes(path.read_bytes()[:-1] + b"\xfe"),
    ],
    ids=["missing", "truncated", "corrupted"],
)
def test_a_damaged_cache_is_rebuilt_without_the_sources(copy, damage):
    with Collection(folder := copy()) as laws:
        expected = seen(laws)
    shutil.rmtree(folder.parent / "docs")
    for pattern in "manifest.json", "tables/*.segment", "words/*.pst", "terms/*.toc":
        damage(damaged := min((folder / "lexema-cache").glob(pattern)))
        before = damaged.exists() and damaged.read_bytes()
        with Collection(folder) as laws:
            assert seen(laws) == expected
            assert open_dir(laws.status().term_index).doc_count() == laws.status().passages
        assert not before or not damaged.exists() or damaged.read_bytes() != before


def test_an_emptied_source_deletes_nothing_until_it_is_pruned(copy):
    with Collection(folder := copy()) as laws:
        laws.index()  # from here on its source is the copy
        expected = seen(laws)
        for path in (folder.parent / "docs").iterdir():
            path.unlink()
        assert "--prune" in laws.index().problems[0].cause
        assert seen(laws) == expected
        assert laws.index(prune=True).documents == 0


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_a_collection_carried_with_its_sources_is_not_rebuilt(copy, tmp_path, carry):
    with Collection(folder := copy()) as laws:
        laws.index()
        expected = seen(laws)
    carry(folder.parent, there := tmp_path / "there", copy_function=shutil.copyfile)
    stages = set()
    with Collection(there / "laws", progress=lambda stage, *_: stages.add(stage)) as laws:
        assert seen(laws) == expected
        assert laws.index().sources == {"docs": str(there / "docs")}
    assert stages <= {"Reading files"}


def test_disk_use_stays_bounded(copy):
    sizes = []
    with Collection(folder := copy()) as laws:
        for number in range(24):
            (folder.parent / "docs" / f"{number % 3}.txt").write_text(f"O crime {number + 100}.")
            laws.index()
            files = [path for path in (folder / "lexema-cache").rglob("*") if path.is_file()]
            sizes.append(sum(path.stat().st_size for path in files))
    assert max(sizes[12:]) < 1.2 * max(sizes[:12])
