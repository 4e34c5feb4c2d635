"""What an update costs, as a share of a full build of the same folder of files.

Through the API the collection is already open, as in a server or a watch. Through the command line
each step pays for starting Python, and "searchable" is when another process finds the change.
Both are set beside one build through the API, the quicker way.
"""

import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.acts import first_acts
from benchmarks.report import print_table
from lexema import Collection
from lexema.derived.builder import SEARCHABLE

NEW_ID = "new.txt"
LOOK_SECONDS = 0.02
# With the most that each should take, as a share of a build.
TARGETS = {
    "Scan with no change": "2%",
    "An added act is searchable": "3%",
    "Terms are refreshed after the addition": "60%",
    "A removed act is gone": "3%",
    "Terms are refreshed after the removal": "60%",
    "An accepted term is searchable": "1%",
}


def add_options(parser) -> None:
    parser.add_argument(
        "--reindex-size",
        type=float,
        default=0,
        metavar="MILLIONS",
        help="millions of words in the collection, 0 for the whole corpus (default: 0)",
    )


def run(options: Namespace) -> None:
    acts, words = first_acts(options.reindex_size * 1e6 or inf)
    # The act that comes and goes is of the mean size.
    newcomer = min(acts, key=lambda act: abs(len(act["text"].split()) - words / len(acts)))
    with TemporaryDirectory() as name:
        folder = Path(name)
        (sources := folder / "acts").mkdir()
        for number, act in enumerate(acts):
            if act is not newcomer:
                (sources / f"{number:05}.txt").write_text(_text(act), "utf-8")
        build, *api = _through_api(folder / "laws", sources, _text(newcomer))
        cli = list(_through_cli(folder / "laws", sources, _text(newcomer)))

    def cells(seconds: float) -> list[str]:
        return [f"{seconds:.{2 if seconds < 1 else 1}f} s", f"{seconds / build:.1%}"]

    steps = zip(TARGETS.items(), api, cli, strict=True)
    print_table(
        "",
        ["Step", "API", "Share of a build", "Command line", "Share of a build", "Target"],
        [
            [f"Full build of {words / 1e6:.1f}M words", f"{build:.1f} s", *[""] * 4],
            *([step, *cells(own), *cells(typed), target] for (step, target), own, typed in steps),
        ],
    )


def _through_api(folder: Path, sources: Path, text: str) -> Iterator[float]:
    ended = {}

    def note(stage: str, *_: int) -> None:
        ended[stage] = time.perf_counter()

    with Collection(folder, progress=note) as laws:
        yield _seconds(laws.index, sources)
        yield _seconds(laws.index)
        for _ in _changes(sources, text):
            start, whole = time.perf_counter(), _seconds(laws.index)
            yield from (ended.pop(SEARCHABLE) - start, whole)
        yield _seconds(laws.terms.accept, term := _common_candidate(laws))
        # The command line starts from the same state.
        laws.terms.undo(term)
        laws.index()


def _through_cli(folder: Path, sources: Path, text: str) -> Iterator[float]:
    def lexema(*arguments: object) -> None:
        command = [sys.executable, "-m", "lexema", "-c", folder, *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    yield _seconds(lexema, "index")
    with Collection(folder) as laws, ThreadPoolExecutor() as pool:
        for _ in _changes(sources, text):
            before, start = laws.status().documents, time.perf_counter()
            whole = pool.submit(_seconds, lexema, "index")
            while not whole.done() and laws.status().documents == before:
                time.sleep(LOOK_SECONDS)
            yield from (time.perf_counter() - start, whole.result())
        yield _seconds(lexema, "terms", "accept", _common_candidate(laws))


def _changes(sources: Path, text: str) -> Iterator[None]:
    """Adds an act, and then deletes it."""
    (sources / NEW_ID).write_text(text, "utf-8")
    yield
    (sources / NEW_ID).unlink()
    yield


def _common_candidate(laws: Collection) -> str:
    """A hard case: a term that is not indexed yet, and is likely to be in every segment."""
    return max(laws.terms.list("candidate", limit=1000), key=lambda term: term.frequency).term


def _text(act: dict) -> str:
    return f"{act['title']}\n\n{act['text']}"


def _seconds(function: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start
