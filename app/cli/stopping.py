"""Turns SIGTERM and SIGHUP into KeyboardInterrupt, so that they stop as cleanly as Ctrl-C."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from threading import current_thread, main_thread
from time import monotonic

# `timeout` and shells send their signal twice, and the second must not interrupt the clean-up.
REPEAT_SECONDS = 1


@contextmanager
def stop_signals_as_interrupts() -> Iterator[None]:
    last = -inf

    def interrupt(*_: object) -> None:
        nonlocal last
        if monotonic() - last > REPEAT_SECONDS:
            last = monotonic()
            raise KeyboardInterrupt

    with ExitStack() as restoring:
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if current_thread() is main_thread() else ():
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:  # `nohup` is respected
                signal.signal(number, interrupt)
                restoring.callback(signal.signal, number, signal.SIG_DFL)
        yield
