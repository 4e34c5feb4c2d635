import subprocess
import sys


def test_the_command_line_loads_no_editing_code_until_it_is_needed():
    code = "import sys, lexema.cli, lexema.collection; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {
        "lexema.terminology.term_manager",
        "lexema.managers.stored_texts",
        "lexema.managers.revoking",
        "lexema.managers.act_aliases",
    } & set(loaded)


def test_a_search_loads_no_code_that_learns_or_extracts(make_collection):
    folder = make_collection(**{"lei.txt": "O crime militar é punido."}).folder
    command = [sys.executable, "-X", "importtime", "-m", "lexema", "-c", folder, "search", "crime"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split()[-1] for line in log.splitlines()}
    assert "lexema.search.searcher" in loaded
    heavy = {"sklearn", "scipy", "flask", "rich"}
    assert (
        not {*heavy, "lexema.classifier.features.evidence", "lexema.extractor.senta.local_maxima"}
        & loaded
    )
