"""Thread priorities, which Python lacks: a low-priority thread pauses while a high one runs.

A search releases the interpreter's lock hundreds of times, and beside a busy thread it has to wait
for it each time, which makes it ten times slower or more.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition
from time import monotonic, process_time

# All in seconds. A low-priority thread gets a share of the time however busy the others are.
LONGEST_PAUSE, RUN_AFTER_LONGEST_PAUSE = 0.1, 0.02
# If the process is idle for this long, the others are waiting, perhaps for a lock that the paused
# thread holds. It then runs for as long again.
IDLE_CHECK = 0.001


class Priorities:
    def __init__(self) -> None:
        self._high_threads = 0
        self._finished = Condition()

    @contextmanager
    def high(self) -> Iterator[None]:
        with self._finished:
            self._high_threads += 1
        try:
            yield
        finally:
            with self._finished:
                self._high_threads -= 1
                if not self._high_threads:
                    self._finished.notify_all()

    @contextmanager
    def low(self) -> Iterator[None]:
        """Pause the block at its next function call whenever a high-priority thread is running."""
        runs_until = 0.0

        def on_call(*_: object) -> None:
            nonlocal runs_until
            if self._high_threads and monotonic() > runs_until:
                seconds = self._pause()
                runs_until = monotonic() + seconds

        debugger = sys.gettrace()
        sys.settrace(on_call)
        try:
            yield
        finally:
            sys.settrace(debugger)

    def _pause(self) -> float:
        """Wait for the high-priority threads. Return how long to run before pausing again."""
        end = monotonic() + LONGEST_PAUSE
        with self._finished:
            while monotonic() < end:
                before = process_time()
                if self._finished.wait_for(lambda: not self._high_threads, IDLE_CHECK):
                    return 0
                if process_time() - before < IDLE_CHECK / 4:
                    return IDLE_CHECK
        return RUN_AFTER_LONGEST_PAUSE
