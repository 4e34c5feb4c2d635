import os
import shlex
import shutil
import subprocess
import sysconfig

import pytest
from click.testing import CliRunner

from lexema.cli import main


@pytest.fixture
def laws(make_collection, monkeypatch):
    laws = make_collection(a="A ação penal e o abuso de poder. Paga em R$ cada multa.")
    laws.terms.accept("ação penal", "abuso de poder", "Paga em R$ cada multa")
    monkeypatch.setenv("LEXEMA_COLLECTION", str(laws.folder))
    return laws


def offered(line):
    """What Tab offers at the end of a line."""
    position = len(shlex.split(line + "x")) - 1
    asked = {"_LEXEMA_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(position)}
    result = CliRunner().invoke(main, prog_name="lexema", env=asked, catch_exceptions=False)
    return [each.removeprefix("plain,") for each in result.stdout.splitlines() if each]


def test_commands_options_choices_and_terms(laws):
    for line, expected in {
        "lexema su": ["suggest"],
        "lexema terms re": ["reject", "review"],
        "lexema search --re": ["--refine", "--revoked"],
        "lexema terms list --status c": ["candidate"],
        "lexema index --lang p": ["pt"],
        "lexema index le": ["file,le"],
        "lexema status -c le": ["dir,le"],
        "lexema terms export out --format tb": ["tbx"],
        "lexema config acc": ["accepted_only"],
        "lexema config private ": ["true", "false"],
        "lexema config nonsense ": [],
        "lexema terms show A": ["abuso de poder", "ação penal"],
        "lexema search crime --refine acao": ["ação penal"],
        r"lexema terms reject abuso\ de\ ": ["abuso de poder"],
        "lexema terms show Paga": [],  # a shell would act on its dollar sign
        "lexema -c nowhere terms show a": [],
    }.items():
        assert offered(line) == expected, line


def test_tab_never_starts_a_build(laws):
    laws.close()
    shutil.rmtree(cache := laws.folder / "lexema-cache")
    assert offered("lexema terms show a") == []
    assert not cache.exists()


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_has_a_script(shell):
    assert f"={shell}_complete" in CliRunner().invoke(main, ["shell-completion", shell]).stdout


@pytest.mark.skipif(not shutil.which("bash"), reason="there is no bash")
@pytest.mark.parametrize(
    ("typed", "inserted"), [("abu", r"abuso\ de\ poder"), ('"abuso d', "abuso de poder")]
)
def test_bash_keeps_a_term_one_argument(laws, typed, inserted):
    script = CliRunner().invoke(main, ["shell-completion", "bash"]).stdout
    script += 'COMP_WORDS=(lexema terms show "$0") COMP_CWORD=3\n'
    script += '_lexema_completion lexema; echo "${COMPREPLY[@]}"'
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    output = subprocess.check_output(["bash", "-c", script, typed], env=os.environ | {"PATH": path})
    assert output.decode().strip() == inserted
