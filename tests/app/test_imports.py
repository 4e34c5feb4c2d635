"""Start-up loads only the code that a command needs."""

import subprocess
import sys
from importlib.util import find_spec


def existing(*modules):
    assert all(map(find_spec, modules))
    return set(modules)


def test_the_command_line_loads_no_editing_code_until_it_is_needed():
    code = "import sys, lexema.cli, lexema.collection; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    editing = existing(
        "lexema.terminology.term_manager",
        "lexema.managers.stored_texts",
        "lexema.managers.revoking",
        "lexema.managers.act_aliases",
    )
    assert not editing & set(loaded)


def test_a_search_loads_no_code_that_learns_or_extracts(make_collection):
    folder = make_collection(**{"lei.txt": "O crime militar é punido."}).folder
    command = [sys.executable, "-X", "importtime", "-m", "lexema", "-c", folder, "search", "crime"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split()[-1] for line in log.splitlines()}
    assert "lexema.search.searcher" in loaded
    heavy = existing(
        *("sklearn", "scipy", "flask", "rich", "babel"),
        "lexema.classifier.features.evidence",
        "lexema.extractor.senta.local_maxima",
        "lexema.derived.stage_job",
    )
    assert not heavy & loaded
