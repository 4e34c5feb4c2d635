"""A collection that is moved, copied or recovered takes no namesake for its source."""

import shutil
from contextlib import closing

import pytest

from lexema import Collection

OURS = {
    "a.txt": "O furto é crime contra o património, punido com pena de prisão.",
    "b.txt": "O roubo é crime cometido com violência ou grave ameaça.",
}
THEIRS = {"a.txt": "A usura é crime.", "c.txt": "O peculato é crime."}


def fill(folder, texts):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")


def held(laws):
    hits = laws.search("crime", limit=0).hits
    return {hit.id: laws.show(hit.id).passages[0].text for hit in hits}


@pytest.fixture
def places(tmp_path):
    fill(tmp_path / "p1" / "leis", OURS)
    with Collection(tmp_path / "p1" / "c") as laws:
        laws.index(tmp_path / "p1" / "leis")
        laws.backup(tmp_path / "backup")
    return tmp_path.resolve() / "p1", tmp_path.resolve() / "p2"


@pytest.mark.parametrize(
    ("how", "source_stays"), [("move", True), ("move", False), ("recover", False)]
)
def test_a_namesake_replaces_nothing_until_it_is_confirmed(places, how, source_stays):
    first, second = places
    fill(second / "leis", THEIRS)
    if not source_stays:
        shutil.rmtree(first / "leis")
    if how == "move":
        (first / "c").rename(second / "c")
    else:
        Collection.recover(first.parent / "backup", second / "c").close()
    with Collection(second / "c") as laws:
        for prune in False, True:
            assert laws.index(prune=prune).problems[-1].place == str(second / "leis")
            assert held(laws) == OURS
        assert not laws.index(second / "leis", prune=True).problems
        assert not laws.index().problems
        assert held(laws) == THEIRS


def test_a_watch_goes_on_with_the_source_that_stayed(places):
    first, second = places
    fill(second / "leis", THEIRS)
    (first / "c").rename(second / "c")
    fill(first / "leis", added := {"d.txt": "O dano é crime."})
    with Collection(second / "c") as laws, closing(laws.watch(poll=True, settle=0)) as runs:
        assert next(runs).removed == 0
        assert next(runs).sources == {"leis": str(first / "leis")}
        assert held(laws) == OURS | added


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_a_collection_that_goes_with_its_sources_follows_them(places, carry):
    first, second = places
    carry(first, second)
    changed = {name: f"{text} Novo." for name, text in OURS.items()} | {"d.txt": "Outro crime."}
    fill(second / "leis", changed)
    with Collection(second / "c") as laws:
        assert not laws.index().problems
        assert held(laws) == changed
    (second / "c").rename(alone := second.parent / "alone")
    with Collection(alone) as laws:
        assert laws.index().sources == {"leis": str(second / "leis")}
