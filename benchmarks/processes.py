"""Measures a command together with every process that it starts."""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

SAMPLE_SECONDS = 0.1  # sampling takes processor time from what is measured


@dataclass(frozen=True)
class Cost:
    seconds: float
    memory: int  # the peak of all resident sizes together: a shared page counts in each process
    printed: str = ""

    @property
    def working_seconds(self) -> float:
        """For a program that prints how long its work took, without starting and reading."""
        return float(self.printed)

    def then(self, other: "Cost") -> "Cost":
        """The cost of running one after the other."""
        return Cost(self.seconds + other.seconds, max(self.memory, other.memory))


def measure_module(*arguments: object, status: int = 0) -> Cost:
    """The cost of `python -m ARGUMENTS`, start-up included. It must exit with `status`."""
    command = [sys.executable, "-m", *map(str, arguments)]
    samples, ended = [0], threading.Event()

    def sample(process: psutil.Process) -> None:
        while not ended.wait(SAMPLE_SECONDS):
            samples.append(sum(_resident_sizes(process)))

    start = time.perf_counter()
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    threading.Thread(target=sample, args=(process,), daemon=True).start()
    printed, errors = process.communicate()
    seconds = time.perf_counter() - start
    ended.set()
    if process.returncode != status:
        sys.exit(f"{' '.join(command)} failed:\n{errors}")
    return Cost(seconds, max(samples), printed)


def _resident_sizes(parent: psutil.Process) -> list[int]:
    """Those of a process and of all that it has started."""
    sizes = []
    # Any of them may end while it is being looked at.
    with suppress(psutil.Error):
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.Error):
                sizes.append(process.memory_info().rss)
    return sizes
