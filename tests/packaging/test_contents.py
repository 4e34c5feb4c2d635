import tarfile
from email import message_from_string
from zipfile import ZipFile

PARTS = ("corpus", "extractor", "classifier", "indexer", "search")


def files_of(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_the_wheel_has_every_file_of_the_product_and_no_other(project, wheel):
    expected = {f"lexema/{name}" for name in files_of(project / "app")}
    expected |= {f"lexema/{part}/{name}" for part in PARTS for name in files_of(project / part)}
    assert {"lexema/py.typed", "lexema/classifier/data/pt.prior.json"} < expected
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_sdist_has_what_the_tests_the_manual_and_the_prior_need(project, sdist):
    folders = ("benchmarks", "docs", "examples", "sample_corpus", "tests", "training")
    expected = {f"{folder}/{name}" for folder in folders for name in files_of(project / folder)}
    with tarfile.open(sdist) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    assert not (expected | {"CHANGELOG.md", "LICENSE", "Makefile", "README.md"}) - held


def test_the_licence_and_the_credit_go_with_the_wheel(project, wheel):
    with ZipFile(wheel) as archive:
        about = {n.partition(".dist-info/")[2]: archive.read(n) for n in archive.namelist()}
    metadata = message_from_string(about["METADATA"].decode())
    assert metadata["License-Expression"] == "MIT"
    assert about["licenses/LICENSE"] == (project / "LICENSE").read_bytes()
    # The prior is trained on EuroVoc, whose reuse asks for these words.
    assert "EuroVoc © European Union" in " ".join(about["METADATA"].decode().split())
