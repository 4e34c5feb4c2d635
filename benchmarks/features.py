"""The time of each feature through each of its interfaces, on the sample and at 37.8M words.

Each interface works on a copy of the collection, so all of them meet the same decisions.
"""

import os
import shutil
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.acts import write_brazilian_acts
from benchmarks.data import shared_file
from benchmarks.features_inputs import choose_inputs
from benchmarks.features_interfaces import Feature, add_curator, assisting, serving
from benchmarks.features_list import list_features
from benchmarks.report import print_table
from lexema import Collection
from lexema.derived.cache import CACHE_NAME
from lexema.workspace.workspace import STORE_NAME

SAMPLE = Path(__file__).parents[1] / "sample_corpus"
START = "Start the server"
REPEATS = 3
REPEATED_BELOW = 0.5  # seconds

Times = dict[str, float]
"""By feature, in seconds."""


def run(options: Namespace) -> None:
    with TemporaryDirectory() as temporary:
        folder = (options.folder or Path(temporary)).absolute()
        names, small = _measure(folder / "sample", SAMPLE)  # it has something for every feature
        _, large = _measure(folder / "large", _large_texts(folder / "large" / "texts"))
    print_table(
        "Milliseconds, on the sample / at 37.8M words",
        ["Feature", *small],
        ([name, *(_cell(name, small[each], large[each]) for each in small)] for name in names),
    )


def _large_texts(folder: Path) -> Path:
    if not folder.exists():
        write_brazilian_acts(folder)
    return folder


def _measure(folder: Path, texts: Path) -> tuple[list[str], dict[str, Times]]:
    """The features' names, and their times by interface."""
    with Collection(folder / "collection") as built:
        built.index(texts)
        features = list_features(choose_inputs(built), shared_file("terms/eurovoc_pt.txt"))
    times = {}
    for interface, time_all in INTERFACES.items():
        with _copied(built.folder) as copy:
            times[interface] = dict(time_all(copy, features))
    return [START, *(each.name for each in features)], times


@contextmanager
def _copied(collection: Path) -> Iterator[Path]:
    """Cache files never change, so links to them will do."""
    with TemporaryDirectory(dir=collection.parent) as name:
        shutil.copy(collection / STORE_NAME, name)
        shutil.copytree(collection / CACHE_NAME, Path(name, CACHE_NAME), copy_function=os.link)
        with Collection(name) as copy:
            copy.catch_up()  # which checks the copy's checksums, once for all later processes
        yield Path(name)


def _time_python(folder: Path, features: list[Feature]) -> Iterator[tuple[str, float]]:
    with Collection(folder) as collection:
        for each in features:
            if each.python:
                runs = [_seconds(each.python, collection)]
                can_repeat = not (each.is_decision or each.is_single)
                while can_repeat and len(runs) < REPEATS and min(runs) < REPEATED_BELOW:
                    runs.append(_seconds(each.python, collection))
                yield each.name, median(runs)


def _time_commands(folder: Path, features: list[Feature]) -> Iterator[tuple[str, float]]:
    return ((each.name, _seconds(each.command, folder)) for each in features if each.command)


def _time_routes(folder: Path, features: list[Feature]) -> Iterator[tuple[str, float]]:
    with serving(folder, add_curator(folder)) as site, Collection(folder) as collection:
        for each in features:
            if each.route:
                yield each.name, _seconds(each.route, site)
            elif each.is_decision:
                each.python(collection)


def _time_pages(folder: Path, features: list[Feature]) -> Iterator[tuple[str, float]]:
    token = add_curator(folder)
    with ExitStack() as stack:
        start = perf_counter()
        site = stack.enter_context(serving(folder, token))
        yield START, perf_counter() - start
        collection = stack.enter_context(Collection(folder))
        for each in features:
            if each.page:
                yield each.name, _seconds(each.page, site)
            if each.is_decision:
                # Here and now, so that the next page does not share the cores with it.
                collection.terms.learn()


def _time_tools(folder: Path, features: list[Feature]) -> Iterator[tuple[str, float]]:
    start = perf_counter()
    with assisting(folder) as assistant:
        yield START, perf_counter() - start
        yield from ((each.name, _seconds(each.tool, assistant)) for each in features if each.tool)


INTERFACES = {
    "Python": _time_python,
    "Command": _time_commands,
    "JSON API": _time_routes,
    "Web page": _time_pages,
    "Assistant": _time_tools,
}


def _seconds(call: Callable, argument: object) -> float:
    start = perf_counter()
    call(argument)
    return perf_counter() - start


def _cell(feature: str, *by_size: Times) -> str:
    """A dash is for a collection that has nothing to try the feature on."""
    if not any(feature in each for each in by_size):
        return ""
    return " / ".join(f"{max(1000 * t[feature], 1):,.0f}" if feature in t else "–" for t in by_size)
