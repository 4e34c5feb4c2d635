import os
import subprocess
import sys
import tempfile

from lexema.corpus.support.workers import open_workers

IN_A_POOL = """
import multiprocessing, os
from lexema.corpus.support.workers import PARALLEL_FROM, open_workers

def is_inline():
    with open_workers(PARALLEL_FROM) as workers:
        return workers.run("", os.getpid, [()]) == [os.getpid()]

if __name__ == "__main__":
    with multiprocessing.Pool(1) as pool:
        print(pool.apply(is_inline), is_inline())
"""


def test_large_work_runs_inline_in_the_worker_of_a_pool(tmp_path):
    (script := tmp_path / "script.py").write_text(IN_A_POOL)
    assert subprocess.check_output([sys.executable, script]).split() == [b"True", b"False"]


def test_the_scratch_of_a_killed_process_is_cleared_by_the_next(tmp_path, monkeypatch):
    dying = (
        "import os, lexema.corpus.support.workers as work\nwith work.open_workers(0): os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", dying], env=os.environ | {"TMPDIR": str(tmp_path)})
    assert list(tmp_path.iterdir())
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with open_workers(0) as running:
        with open_workers(0):
            pass
        assert running.scratch.is_dir()
    assert not list(tmp_path.iterdir())
