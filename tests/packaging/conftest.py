import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A copy of the checkout, without what earlier builds left that could hide a missing file."""
    leftovers = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info")

    def ignored(folder, names):
        is_top = Path(folder) == ROOT
        environments = [name for name in names if Path(folder, name, "pyvenv.cfg").exists()]
        return [*leftovers(folder, names), *environments, *["build", "dist"] * is_top]

    return shutil.copytree(ROOT, tmp_path_factory.mktemp("project") / "lexema", ignore=ignored)


def build(kind, source, target):
    code = f"import sys, setuptools.build_meta as backend; backend.build_{kind}(sys.argv[1])"
    done = subprocess.run([sys.executable, "-c", code, target], cwd=source, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert b"Warning" not in done.stderr, done.stderr.decode()
    [built] = target.iterdir()
    return built


@pytest.fixture(scope="session")
def sdist(project, tmp_path_factory):
    source = shutil.copytree(project, tmp_path_factory.mktemp("source") / "lexema")
    return build("sdist", source, tmp_path_factory.mktemp("sdist"))


@pytest.fixture(scope="session")
def wheel(sdist, tmp_path_factory):
    """Built from the sdist, so that a gap in either shows."""
    shutil.unpack_archive(sdist, unpacked := tmp_path_factory.mktemp("unpacked"), filter="data")
    return build("wheel", next(unpacked.iterdir()), tmp_path_factory.mktemp("wheel"))
