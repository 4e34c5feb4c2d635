"""Each way to install, in a clean environment with no bytecode, where any warning is an error."""

import json
import os
import re
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest

from lexema.corpus.support.workers import PARALLEL_FROM

STRICT = {
    "PYTHONDEVMODE": "1",
    "PYTHONWARNDEFAULTENCODING": "1",
    "PYTHONWARNINGS": "error,default::EncodingWarning",
}
# Some libraries read ASCII files of their own in the system's encoding. Lexema may not.
OTHERS_ENCODING = re.compile(r".*site-packages.(?!lexema).*EncodingWarning.*\n.*\n")


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


def install(folder, python, *requirements):
    """Gives the folder of the new environment's programs."""
    uv("venv", "--python", python, folder)
    uv("pip", "install", "--python", folder, *requirements)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def git_url(project, folder):
    shutil.copytree(project, folder)
    someone = "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"
    for arguments in ["init", "-q"], ["add", "."], [*someone, "commit", "-qm", "All"]:
        subprocess.run(["git", *arguments], cwd=folder, check=True)
    return f"git+{folder.as_uri()}"


class Command:
    """The installed `lexema`, run away from the checkout."""

    def __init__(self, programs, folder):
        self.program, self.folder = programs / "lexema", folder

    def start(self, *arguments):
        inherited = {name: v for name, v in os.environ.items() if not name.startswith("PYTHON")}
        return subprocess.Popen(
            [self.program, *arguments],
            cwd=self.folder,
            env=inherited | STRICT,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def __call__(self, *arguments):
        with self.start(*arguments) as process:
            output, errors = process.communicate()
        assert (process.returncode, OTHERS_ENCODING.sub("", errors)) == (0, ""), errors
        return json.loads(output) if "--json" in arguments else output


def fetch(address):
    with urlopen(address, timeout=60) as response:
        return response.read().decode()


def check_the_server(lexema):
    with lexema.start("serve", "--port", "0") as server:
        try:
            address = re.fullmatch(r"Lexema is at (\S+)/ .*\n", server.stderr.readline())[1]
            page = fetch(f"{address}/?q=crime")
            assert 'lang="pt"' in page and "Pesquisar" in page and "crime militar" in page
            linked = set(re.findall(r'"(/static/[^"]+)"', page))
            assert len(linked) > 2 and all(fetch(address + path) for path in linked)
        finally:
            server.terminate()
        assert "Warning" not in OTHERS_ENCODING.sub("", server.stderr.read())


@pytest.mark.parametrize("way", ["wheel", "sdist", "git"])
def test_the_main_job(way, newest_python, project, sdist, wheel, sample, tmp_path):
    source = {"wheel": wheel, "sdist": sdist}.get(way) or git_url(project, tmp_path / "repository")
    python = newest_python if way == "wheel" else sys.executable
    lexema = Command(install(tmp_path / "environment", python, source), tmp_path)
    laws = shutil.copytree(project / "sample_corpus", tmp_path / "laws")

    assert lexema("--version").split()[-1] == wheel.name.split("-")[1]
    assert lexema("index", "laws", "--json")["documents"] == sample.status().documents
    # Without the prior or the language's data, these would differ from the checkout's.
    terms = [each["term"] for each in lexema("terms", "list", "--limit", "20", "--json")]
    assert terms == [each.term for each in sample.terms.list(limit=20)]
    assert lexema("extract", "laws/leis/codigo-penal.txt", "--json")
    query = "licitação dos contratos públicos"
    found = lexema("search", query, "--any", "--json")
    assert [hit["id"] for hit in found["hits"]] == [
        h.id for h in sample.search(query, any=True).hits
    ]
    assert lexema("suggest", "crime", "--json") == list(map(vars, sample.suggest("crime")))
    check_the_server(lexema)

    if way != "git":  # once for each Python: the learner, and worker processes
        lexema("terms", "accept", "abuso de poder")
        text = (laws / "leis" / "codigo-penal.txt").read_text("utf-8")
        (laws / "long.txt").write_text(text * (PARALLEL_FROM // len(text) + 2), "utf-8")
        assert lexema("index", "--json")["added"] == 1


USERS_CODE = """
import lexema
from lexema.classifier import TermClassifier
from lexema.extractor import TermExtractor
from lexema.indexer import TermFilter
from lexema.search.results import Hit

with lexema.Collection("laws") as laws:
    hits: list[Hit] = laws.search("crime").hits
    reveal_type(laws.suggest("crime")[0].count)
    reveal_type(laws.terms.list()[0].term)
reveal_type(lexema.extract(["text"]))
reveal_type(TermExtractor().fit(["text"]))
reveal_type(TermClassifier())
reveal_type(TermFilter(["crime militar"]))
lexema.Colection
"""


def test_a_users_type_checker_sees_real_types(newest_python, wheel, tmp_path):
    programs = install(tmp_path / "environment", newest_python, "mypy")
    uv("pip", "install", "--python", programs.parent, "--no-deps", wheel)
    command = [programs / "mypy", "--strict", "-c", USERS_CODE]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    revealed = re.findall(r'Revealed type is "(.*)"', re.sub(r"[\w.]+\.", "", output))
    assert revealed == ["int", "str", "list[Term]", "TermExtractor", "TermClassifier", "TermFilter"]
    [error] = re.findall("error: .*", output)
    assert '"Colection"' in error
