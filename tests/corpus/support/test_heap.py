import platform
import subprocess
import sys

import pytest

FREES_BELOW_A_LIVE_OBJECT = """
import psutil
from lexema.corpus.support.heap import trim_heap

blocks = [bytes([1]) * (50_000 + n) for n in range(2000)]
del blocks[:-1]
before = psutil.Process().memory_info().rss
trim_heap()
print(before - psutil.Process().memory_info().rss)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc's heap is trimmed")
def test_freed_memory_below_a_live_object_goes_back_to_the_system():
    released = subprocess.check_output([sys.executable, "-c", FREES_BELOW_A_LIVE_OBJECT])
    assert int(released) > 50e6
