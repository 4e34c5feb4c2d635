"""Lets a thread stand still while others have more urgent work.

Python's threads have no priorities. A search gives up the interpreter's lock hundreds of times,
and beside a busy thread it has to wait for it each time, which makes it ten times slower or more.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition
from time import monotonic

# A thread that stands still may hold a lock that the others need, so it always goes on for a while.
LONGEST_PAUSE, SHORTEST_RUN = 0.1, 0.02  # seconds


class RightOfWay:
    def __init__(self) -> None:
        self._holders = 0
        self._released = Condition()

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._released:
            self._holders += 1
        try:
            yield
        finally:
            with self._released:
                self._holders -= 1
                if not self._holders:
                    self._released.notify_all()

    @contextmanager
    def given(self) -> Iterator[None]:
        """The block pauses at its next function call whenever another thread holds the right."""
        runs_until = 0.0

        def pause(*_call: object) -> None:
            nonlocal runs_until
            if self._holders and monotonic() > runs_until:
                with self._released:
                    if not self._released.wait_for(lambda: not self._holders, LONGEST_PAUSE):
                        runs_until = monotonic() + SHORTEST_RUN

        debugger = sys.gettrace()
        sys.settrace(pause)
        try:
            yield
        finally:
            sys.settrace(debugger)
