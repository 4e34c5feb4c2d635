"""Gives freed memory back to the system, between steps that use it differently."""

import ctypes
import sys


def trim_heap() -> None:
    """Release the heap's free pages. glibc by itself keeps all that lie below a live object."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
