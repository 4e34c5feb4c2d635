import subprocess
import sys


def test_the_command_line_loads_no_editing_code_until_it_is_needed():
    code = "import sys, lexema.cli, lexema.collection; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"lexema.terms", "lexema.texts", "lexema.revoking", "lexema.acts"} & set(loaded)
