"""A build on a Dask cluster of local worker processes: what it moves, and who holds how much.

The sizes for a billion words are extrapolated from those, not measured.
"""

import threading
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory

import distributed
import loky
import psutil

from benchmarks.acts import write_brazilian_acts
from benchmarks.data import folder_size
from benchmarks.processes import SAMPLE_SECONDS
from benchmarks.report import print_table
from lexema import Collection
from lexema.derived.cache import CACHE_NAME

BILLION = 1e9
SHUFFLES = ("windows", "frequencies", "selected")


@dataclass
class _Build:
    words: int
    seconds: float = 0
    index: int = 0
    scratch: Counter = field(default_factory=Counter)  # by kind of folder: its greatest size
    most_scratch: int = 0
    memory: Counter = field(default_factory=Counter)  # by process id: its greatest resident size

    def measure_scratch(self, cache: Path) -> None:
        sizes = Counter()
        for file in cache.glob("scratch-*/*/*"):
            with suppress(OSError):  # a draft may be renamed meanwhile
                sizes[file.parent.name.partition("-")[0]] += file.stat().st_size
        self.scratch |= sizes
        self.most_scratch = max(self.most_scratch, sizes.total())


def run(options: Namespace) -> None:
    small, large = _build(every=10), _build(every=1)
    me, cores = psutil.Process().pid, loky.cpu_count()

    def per_word(name: str, measure) -> list[str]:
        each = [f"{measure(build) / build.words:.0f} B/word" for build in (small, large)]
        return [name, *each, f"{measure(large) / large.words:.0f} GB"]

    def memory(name: str, measure, estimate: float) -> list[str]:
        each = [f"{measure(build) / 1e9:.1f} GB" for build in (small, large)]
        return [name, *each, f"{estimate / 1e9:.0f} GB"]

    def worker(build: _Build) -> int:
        return max(size for process, size in build.memory.items() if process != me)

    def driver(build: _Build) -> int:
        return build.memory[me]

    slope = (driver(large) - driver(small)) / (large.words - small.words)
    hours = large.seconds * cores / large.words * BILLION / 3600
    rows = [
        [f"Time on {cores} workers", *(f"{b.seconds:.0f} s" for b in (small, large))],
        per_word("Windows, to partitions", lambda build: build.scratch["windows"]),
        per_word("Frequencies, back to blocks", lambda build: build.scratch["frequencies"]),
        per_word("Selected, to partitions", lambda build: build.scratch["selected"]),
        per_word("**All shuffled**", lambda build: sum(build.scratch[s] for s in SHUFFLES)),
        per_word("Scratch space at its fullest", lambda build: build.most_scratch),
        per_word("The index", lambda build: build.index),
        memory("A worker's peak memory", worker, worker(large) * sqrt(BILLION / large.words)),
        memory("That of `lexema index`", driver, driver(large) + slope * (BILLION - large.words)),
    ]
    rows[0].append(f"{hours:.1f} core-hours")
    sizes = [f"{build.words / 1e6:.1f}M words" for build in (small, large)]
    print_table("", ["Measure", *sizes, "1 billion words (estimate)"], rows)


def _build(every: int) -> _Build:
    with TemporaryDirectory() as temporary:
        texts, folder = Path(temporary, "texts"), Path(temporary, "lexema")
        build = _Build(write_brazilian_acts(texts, every))

        def progress(stage: str, done: int, total: int) -> None:
            if done == total:
                build.measure_scratch(folder / CACHE_NAME)

        with (
            distributed.LocalCluster(
                n_workers=loky.cpu_count(), threads_per_worker=1, dashboard_address="127.0.0.1:0"
            ) as cluster,
            _watching([each.pid for each in cluster.workers.values()], build.memory),
            Collection(folder, progress=progress) as laws,
        ):
            start = time.perf_counter()
            laws.index(texts, scheduler=cluster.scheduler_address)
            build.seconds = time.perf_counter() - start
        build.index = folder_size(folder / CACHE_NAME)
    return build


@contextmanager
def _watching(workers: list[int], peaks: Counter) -> Iterator[None]:
    processes, ended = [psutil.Process(), *map(psutil.Process, workers)], threading.Event()

    def sample() -> None:
        while not ended.wait(SAMPLE_SECONDS):
            for each in processes:
                peaks[each.pid] = max(peaks[each.pid], each.memory_info().rss)

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield
    finally:
        ended.set()
        sampler.join()
