"""Measures a command together with every process that it starts."""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

# Reading PSS walks a process's page tables, so sampling much faster would slow it down.
SAMPLE_SECONDS = 0.2


@dataclass(frozen=True)
class Cost:
    seconds: float
    pss: int  # peak bytes, with a shared page counted once; 0 where the system does not tell
    rss: int  # peak bytes, with a shared page counted in each process

    def then(self, other: "Cost") -> "Cost":
        """The cost of running one after the other."""
        peaks = max(self.pss, other.pss), max(self.rss, other.rss)
        return Cost(self.seconds + other.seconds, *peaks)


def measure_module(*arguments: object) -> Cost:
    """The cost of `python -m ARGUMENTS`, start-up included."""
    command = [sys.executable, "-m", *map(str, arguments)]
    samples, ended = [(0, 0)], threading.Event()

    def sample(process: psutil.Process) -> None:
        while not ended.wait(SAMPLE_SECONDS):
            samples.append(_memory(process))

    start = time.perf_counter()
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    threading.Thread(target=sample, args=(process,), daemon=True).start()
    errors = process.communicate()[1]
    seconds = time.perf_counter() - start
    ended.set()
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{errors}")
    return Cost(seconds, *map(max, zip(*samples, strict=True)))


def _memory(parent: psutil.Process) -> tuple[int, int]:
    pss = rss = 0
    # Any of them may end while it is being looked at.
    with suppress(psutil.Error):
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.Error):
                memory = process.memory_full_info()
                pss, rss = pss + getattr(memory, "pss", 0), rss + memory.rss
    return pss, rss
