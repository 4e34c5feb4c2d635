"""Tells whether work grows in proportion to its input, on a machine of any speed."""

import gc
from time import process_time

FACTOR = 8
MARGIN = 3  # linear work grows 8 times, quadratic work 64 times, and up to 24 times passes
NOTICEABLE = 0.05  # seconds; less is too near the clock's resolution to compare
ATTEMPTS = 3


def assert_linear(work, make_input, size=2_000):
    """Compare the CPU time of `work(make_input(size))` with that of an input 8 times as large."""
    small, large = make_input(size), make_input(FACTOR * size)
    for _ in range(ATTEMPTS):  # noise seldom strikes each time
        before, after = _cpu_time(work, small), _cpu_time(work, large)
        if after <= max(NOTICEABLE, FACTOR * MARGIN * before):
            return
    raise AssertionError(f"{FACTOR} times the input took {after:.3f} s, against {before:.3f} s")


def _cpu_time(work, argument):
    work_started = process_time()
    gc.disable()  # a collection costs as much as all the objects that other tests have left
    try:
        work(argument)
    finally:
        gc.enable()
    return process_time() - work_started
