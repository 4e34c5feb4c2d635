"""A change rebuilds the stages that depend on it and no others, and a stage is declared once."""

import json
import os
import subprocess
import sys
from fnmatch import fnmatch
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import lexema
from lexema import Collection
from lexema.classifier.syntax.spacy_parser import Parses
from lexema.corpus.support import fingerprints
from lexema.corpus.support.fingerprints import with_imports
from lexema.corpus.support.tables import Strings
from lexema.derived import builder
from lexema.derived.builder import SEARCHABLE
from lexema.derived.cache import Cache
from lexema.derived.declarations import STAGES, Phase, Stage

ROOT = Path(__file__).parents[3]
ALL = [stage.name for stage in STAGES]
FROM_RANKING = ["ranking", "glossary", "terms"]
FROM_ANALYSIS = ["analysis", *FROM_RANKING]


@pytest.fixture
def laws(make_collection):
    return make_collection(a="O crime militar é punido. " * 99, b="A pena de multa. " * 99)


@pytest.fixture
def built(laws, monkeypatch):
    """The names of the stages that are built from now on."""
    names, job = [], builder.StageJob
    monkeypatch.setattr(builder, "StageJob", lambda name, *a: names.append(name) or job(name, *a))
    return names


def forget_files():
    for function in vars(fingerprints).values():
        getattr(function, "cache_clear", int)()


@pytest.fixture
def upgrade(monkeypatch):
    """Makes it seem that some text has been replaced in a file of Lexema's, or added to it."""

    def upgrade(file, new, old=None):
        read = fingerprints._read
        text = read(file).replace(old, new, 1) if old else read(file) + new
        monkeypatch.setattr(fingerprints, "_read", lambda f: text if f == file else read(f))
        forget_files()

    yield upgrade
    forget_files()


def search_again(laws):
    with Collection(laws.folder) as reopened:
        return reopened.search("crime")


def unused_files(laws):
    cache = laws._workspace.cache
    return set(map(cache.name_of, cache.folder.glob("*/*"))) - set(
        cache.read_manifest().used_files()
    )


@pytest.mark.parametrize(
    ("file", "rebuilt"),
    [
        ("corpus/text/normaliser.py", ALL),
        ("corpus/languages/pt.toml", ALL),
        ("classifier/syntax/spacy_parser.py", ["parses", *FROM_ANALYSIS]),
        ("extractor/senta/local_maxima.py", FROM_ANALYSIS),
        ("classifier/data/pt.verbs.toml", FROM_ANALYSIS),
        ("classifier/learners/logistic.py", FROM_RANKING),
        ("classifier/validation/statuses.py", ["glossary", "terms"]),
        ("classifier/terms/thesaurus.py", ["thesaurus"]),
        ("indexer/bulk/term_index.py", ["terms"]),
        ("search/ranking/ranker.py", []),
        ("corpus/readers/markdown.py", []),
        ("derived/declarations.py", []),
    ],
)
def test_changed_code_or_data_rebuilds_its_stage_and_those_after(
    laws, built, upgrade, file, rebuilt
):
    expected = laws.search("crime")
    upgrade(file, b"\nsomething_new = 1\n")
    assert search_again(laws) == expected
    laws.index()
    assert built == rebuilt
    assert not unused_files(laws)


def test_a_comment_rebuilds_nothing_and_is_parsed_only_once(laws, built, upgrade, monkeypatch):
    upgrade("corpus/text/normaliser.py", b'# A comment.\n\n"""Other words. ', old=b'"""')
    upgrade("corpus/languages/pt.toml", b"# A comment.\n")
    assert search_again(laws).total == 1
    forget_files()
    monkeypatch.setattr(fingerprints, "_syntax", None)
    assert search_again(laws).total == 1
    with Collection(laws.folder) as reopened:
        reopened.texts.apply()
    assert built == []


@pytest.mark.parametrize(
    ("change", "rebuilt"),
    [
        (lambda laws: laws.index(), []),
        (lambda laws: laws.configure(private=True), []),
        (lambda laws: laws.aliases.add("lei do crime", "a.txt"), ["aliases"]),
        (lambda laws: laws.configure(accepted_only=True), ["glossary", "terms"]),
        (lambda laws: laws.terms.accept("crime militar"), ["glossary", "terms"]),
        (lambda laws: laws.configure(learner="tree"), FROM_RANKING),
        (
            lambda laws: laws.add("c", "O crime eleitoral."),
            [
                *["segments", "links", "definitions", "traits", "standing", "repeals", "terms"],
                *["parses", "language"],
                *FROM_ANALYSIS,
            ],
        ),
    ],
)
def test_a_changed_input_rebuilds_its_stage_and_those_after(laws, built, change, rebuilt):
    change(laws)
    assert built == rebuilt


@pytest.mark.parametrize("stage", ["links", "definitions", "traits"])
def test_new_text_leaves_the_tables_of_earlier_segments_alone(laws, stage):
    def kept_by_segment():
        files = Cache(laws.folder).read_manifest().stages[stage].files
        return {file for file in files if "_" in file}

    before = kept_by_segment()
    laws.add("c", "O crime eleitoral.")
    assert before and before < kept_by_segment()


def test_imported_synonyms_rebuild_the_thesaurus(laws, built):
    skos = b"""@prefix : <http://www.w3.org/2004/02/skos/core#> .
        <#a> :prefLabel "crime"@pt; :altLabel "delito"@pt ."""
    assert laws.terms.import_file(skos, format="skos").links == 1
    assert built == ["thesaurus"]


def test_only_new_text_is_parsed_until_the_model_changes(laws, upgrade, monkeypatch):
    parsed, none = [], np.zeros(0, int)

    def parse(segment, language, model, progress):
        parsed.append((model, *segment.document_id))
        return Parses(Strings.of([]), none, none, none, none)

    monkeypatch.setattr("lexema.derived.stages.parses_stage.parse_segment", parse)
    laws.configure(syntax_model="small")
    laws.add("c", "O crime eleitoral.")
    upgrade("extractor/senta/local_maxima.py", b"\nsomething_new = 1\n")
    search_again(laws)
    assert parsed == [("small", "a.txt", "b.txt"), ("small", "c")]
    laws.configure(syntax_model="large")
    assert parsed[2:] == [("large", "a.txt", "b.txt"), ("large", "c")]
    laws.configure(syntax_model="")
    assert not list(laws.folder.glob("lexema-cache/tables/*.parses"))


def test_a_reader_who_cannot_write_is_not_stopped_by_a_comment(laws, upgrade, monkeypatch):
    manifest = laws._workspace.cache.version()
    upgrade("corpus/text/normaliser.py", b"# A comment.\n")
    monkeypatch.setattr("os.access", lambda path, mode: mode != os.W_OK)
    assert search_again(laws).total == 1
    assert laws._workspace.cache.version() == manifest


def test_an_upgrade_that_is_stopped_keeps_the_stages_that_still_hold(
    laws, built, upgrade, monkeypatch
):
    expected = laws.search("crime")
    upgrade("classifier/learners/logistic.py", b"\nsomething_new = 1\n")
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr("lexema.derived.stages.terms_stage.build", None)
        search_again(laws)
    assert search_again(laws) == expected
    assert built == FROM_RANKING * 2
    assert not unused_files(laws)


def test_learning_is_apart_from_deciding(laws, built):
    laws.terms.accept("crime militar")
    built.clear()
    laws.terms.learn()
    laws.terms.learn()
    assert built == FROM_RANKING


LENGTHS = """
from dataclasses import dataclass

import numpy as np

from lexema.corpus.segments.segment import Segment
from lexema.corpus.support import tables


@dataclass(frozen=True)
class Lengths:
    tokens: np.ndarray


def build(job, unit):
    for source, target in job.segments_to_build(Lengths):
        tables.save(Lengths(np.diff(tables.load(Segment, source).tokens.bounds) * unit), target)
"""


@pytest.fixture
def declare(tmp_path, monkeypatch):
    """Declares a stage with a table for each segment, and returns the table's class."""
    (tmp_path / "lengths_stage.py").write_text(LENGTHS)
    monkeypatch.setattr(lexema, "__path__", [str(tmp_path), *lexema.__path__])
    locate = fingerprints._locate
    monkeypatch.setattr(
        fingerprints, "_locate", lambda f: (tmp_path, f) if "lengths" in f else locate(f)
    )

    def declare(phase, needs=("segments",)):
        inputs = {"unit": lambda store: store.setting("unit", 1)}
        STAGES.append(Stage("lengths", phase, "lengths_stage", needs, inputs))
        return import_module("lexema.lengths_stage").Lengths

    yield declare
    del STAGES[len(ALL) :], sys.modules["lexema.lengths_stage"]
    forget_files()


def lengths(laws, kind):
    tables = laws._workspace.snapshot().by_segment("lengths", kind)
    return [table and table.tokens.tolist() for table in tables]


def test_a_new_stage_is_built_published_invalidated_and_swept(laws, built, declare, upgrade):
    def files():
        return set(laws.folder.glob("lexema-cache/tables/*.lengths"))

    kind = declare(Phase.TOKENISE)
    search_again(laws)
    assert built == ["lengths"]
    assert lengths(laws, kind) == [laws._workspace.snapshot().corpus.lengths.tolist()]

    first = files()
    laws.add("c", "O crime eleitoral.")
    assert first < (both := files())  # only the new segment's table was made
    laws.delete("c")
    assert files() == first != both

    [plain] = lengths(laws, kind)
    built.clear()
    laws._workspace.store.set_setting("unit", 2)
    assert not laws.catch_up()
    laws.index()
    assert lengths(laws, kind) == [[2 * each for each in plain]]
    second = files()
    upgrade("lengths_stage.py", b"\nsomething_new = 1\n")
    search_again(laws)
    assert built == ["lengths", "lengths"]
    assert len(first | second | files()) == 3
    assert len(files()) == 1

    STAGES.pop()
    search_again(laws)
    assert not files()


@pytest.mark.parametrize(("phase", "is_ready"), [(Phase.TOKENISE, True), (Phase.EXTRACT, False)])
def test_new_text_is_searchable_without_waiting_for_a_slow_stage(laws, declare, phase, is_ready):
    kind, seen = declare(phase), []
    search_again(laws)

    def look(stage, *_):
        if stage == SEARCHABLE:
            seen.append([each is not None for each in lengths(laws, kind)])

    with Collection(laws.folder, progress=look) as writer:
        writer.add("c", "O crime eleitoral.")
    assert seen == [[True, is_ready]]
    assert None not in lengths(laws, kind)


def test_a_stage_cannot_read_what_it_does_not_declare(laws, declare):
    declare(Phase.EXTRACT, needs=())
    with pytest.raises(KeyError, match="segments"):
        search_again(laws)


def test_a_stage_needs_only_those_that_are_built_before_it():
    order = sorted(STAGES, key=lambda stage: stage.phase.value)
    for stages in STAGES, order:
        for place, stage in enumerate(stages):
            assert set(stage.needs) <= {each.name for each in stages[:place]}


WATCHING_A_BUILD = """
import json, sys
from lexema import Collection
from lexema.corpus.support import fingerprints
from lexema.derived import builder, declarations

with Collection(sys.argv[1]) as laws:
    laws._workspace.cache.discard()
    declarations.stage_code()
    used, import_module = {}, builder.import_module

    def trace(frame, event, _):
        current.add(frame.f_code.co_filename)

    def audit(event, arguments):
        if event == "open" and sys.gettrace() and str(arguments[0]).endswith((".toml", ".json")):
            current.add(str(arguments[0]))

    class Watched:
        def __init__(self, name):
            self.name, self.module = name, import_module(name)

        def build(self, job, **inputs):
            global current
            current = used[self.name.removeprefix("lexema.")] = set()
            start, job._start_workers = job._start_workers, lambda _: workers
            workers = start(0)
            sys.settrace(trace)
            self.module.build(job, **inputs)
            sys.settrace(None)

    builder.import_module = Watched
    sys.addaudithook(audit)
    laws.status()
print(json.dumps(used, default=list))
"""


def shaping(stage):
    """The patterns of all the files whose change rebuilds a stage."""
    own = {*with_imports([stage.module.replace(".", "/") + ".py"]), *stage.data}
    return own.union(*(shaping(STAGES[ALL.index(name)]) for name in stage.needs))


def test_each_module_and_data_file_that_a_stage_really_uses_is_in_its_fingerprint(laws):
    laws.terms.accept("crime militar")
    laws.terms.reject("pena de multa")
    used = json.loads(
        subprocess.check_output([sys.executable, "-c", WATCHING_A_BUILD, laws.folder])
    )
    folders = {
        Path(import_module(f"lexema{name}").__path__[0]): f"{name}/"[1:]
        for name in (".corpus", ".extractor", ".classifier", ".indexer", ".search", "")
    }
    for stage in STAGES:
        names = {
            next(
                (top + p.relative_to(f).as_posix() for f, top in folders.items() if f in p.parents),
                "",
            )
            for p in map(Path, used[stage.module])
            if p.name != "__init__.py"
        } - {""}
        assert stage.module.replace(".", "/") + ".py" in names
        assert [n for n in names if not any(fnmatch(n, each) for each in shaping(stage))] == []


def test_each_topic_that_a_stages_code_names_is_among_its_data():
    topics = {file.suffixes[0][1:] for file in ROOT.glob("corpus/languages/*.*.toml")}
    for stage in STAGES:
        files = shaping(stage)
        sources = [fingerprints._read(each).decode() for each in files if each.endswith(".py")]
        users = [source for source in sources if "text.wordings import" in source]
        named = {topic for topic in topics if any(f'"{topic}"' in each for each in users)}
        assert {f"corpus/languages/*.{topic}.toml" for topic in named} <= files
