"""After any history, a collection is the one that a fresh build would give."""

import json
import shutil
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule
from whoosh.index import open_dir
from whoosh.query import Term

from lexema import Collection, segments
from lexema.classifier.terms import Status, read_term
from lexema.corpus import segment
from lexema.corpus.language import load_language

SENTENCES = [
    "Art. 1º O crime militar é julgado pelo tribunal militar.",
    "Art. 2º Quem comete crime eleitoral sofre pena de dois anos.",
    "Art. 3º (Revogado)",
    "O Ministério Público promove a ação penal por crimes militares.",
    "A pena de prisão cabe no abuso de poder, ouvido o Ministério Público.",
    "As ações penais por Crime Eleitoral correm no tribunal, com pena de três anos.",
    "Não há pena de prisão sem lei, nem crime, militar ou não.",
]
TERMS = ["crime militar", "crime eleitoral", "pena de _ anos", "Ministério Público", "ação penal"]
QUERIES = ["crime", "pena", "de", '"crime militar" OR tribunal', "ação penal"]

texts = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4).map("\n".join)
files = st.sampled_from(["a.txt", "b.txt", "m.txt", "sub/a.txt", "z.txt"])
records = st.dictionaries(st.sampled_from("pqrs"), st.tuples(texts, st.booleans()), min_size=1)
picks = st.integers(0, 20)


def everything_seen(laws):
    pages = [laws.search(q, limit=0, revoked=r) for q in QUERIES for r in (False, True)]
    status = laws.status()
    sizes = status.documents, status.passages, status.words, status.candidates, status.terms
    return laws.terms.list(list(Status)), pages, laws.complete("cri"), sizes


def stock_hits(folder, field, token):
    with open_dir(folder).searcher() as searcher:
        return sorted(hit["id"] for hit in searcher.search(Term(field, token), limit=None))


class History(RuleBasedStateMachine):
    """Each change is followed by `index`, or left to pile up with the next."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.folder = Path(self.stack.enter_context(TemporaryDirectory()))
        self.docs = self.folder / "docs"
        (self.docs / "sub").mkdir(parents=True)
        self.laws = self.stack.enter_context(Collection(self.folder / "laws"))
        self.decisions, self.numbers = {}, count()

    @property
    def removed(self):
        """Removals follow renamed files, so only the collection knows their ids."""
        return {each.id for each in self.laws.texts.list(removed=True, limit=0).texts}

    @initialize(start=st.dictionaries(files, texts, min_size=3), held=records)
    def build(self, start, held):
        for name, text in start.items():
            (self.docs / name).write_text(text, "utf-8")
        self.write_records(held, index=False)
        self.laws.index(self.docs)

    def stored(self):
        lines = (self.docs / "records.jsonl").read_text().splitlines()
        names = [path.relative_to(self.docs).as_posix() for path in self.docs.rglob("*.txt")]
        return sorted(names + [json.loads(line)["id"] for line in lines])

    def pick_file(self, pick):
        paths = sorted(self.docs.rglob("*.txt"))
        return paths[pick % len(paths)]

    @rule(name=files, text=texts, index=st.booleans())
    def write(self, name, text, index):
        (self.docs / name).write_text(text, "utf-8")
        index and self.laws.index()

    @rule(held=records, index=st.booleans())
    def write_records(self, held, index):
        rows = ({"id": id_, "text": text, "revoked": old} for id_, (text, old) in held.items())
        (self.docs / "records.jsonl").write_text("\n".join(map(json.dumps, rows)))
        index and self.laws.index()

    @precondition(lambda self: len(list(self.docs.rglob("*.txt"))) > 1)
    @rule(pick=picks, index=st.booleans())
    def delete(self, pick, index):
        self.pick_file(pick).unlink()
        index and self.laws.index()

    @rule(pick=picks, name=files, index=st.booleans())
    def rename(self, pick, name, index):
        self.pick_file(pick).replace(self.docs / name)
        index and self.laws.index()

    @rule(pick=picks)
    def remove_or_restore(self, pick):
        self.laws.index()
        stored = self.stored()
        id_ = stored[pick % len(stored)]
        (self.laws.restore if id_ in self.removed else self.laws.remove)(id_)

    @rule(term=st.sampled_from(TERMS), verdict=st.sampled_from(["accept", "reject", "undo"]))
    def decide(self, term, verdict):
        if verdict == "undo" and term not in self.decisions:
            return
        getattr(self.laws.terms, verdict)(term)
        self.decisions[term] = verdict
        if verdict == "undo":
            del self.decisions[term]

    @rule()
    def equals_a_fresh_build(self):
        status = self.laws.index()
        with Collection(self.folder / f"fresh-{next(self.numbers)}") as fresh:
            fresh.index(self.docs)
            for term, verdict in sorted(self.decisions.items()):
                fresh.terms.record(term, f"{verdict}ed")
            # With no cache, `remove` builds all in one go.
            shutil.rmtree(Path(fresh.status().word_index).parent)
            fresh.remove(self.removed.intersection(self.stored()))
            assert everything_seen(self.laws) == everything_seen(fresh)
            assert stock_hits(status.word_index, "text", "crime") == self.hits("crime")
            for term in self.laws.terms.list():
                token = read_term(term.term, load_language()).token
                expected = stock_hits(fresh.status().term_index, "terms", token)
                assert stock_hits(status.term_index, "terms", token) == expected
                assert self.hits(f'"{term.term.split()[0]}"', refine=term.term) == expected

    def hits(self, query, **options):
        page = self.laws.search(query, limit=0, **options)
        return sorted(hit.id for hit in page.hits)

    def teardown(self):
        with self.stack:
            if (self.docs / "records.jsonl").exists():
                self.equals_a_fresh_build()


@pytest.fixture(autouse=True)
def _small_segments(monkeypatch):
    """So that segments are kept with deletions, merged and compacted."""
    monkeypatch.setattr(segment, "SEGMENT_CHARACTERS", 500)
    monkeypatch.setattr(segments, "SEGMENT_CHARACTERS", 16 * 250)
    monkeypatch.setattr(segments, "MOST_SMALL_SEGMENTS", 3)
    monkeypatch.setattr(segments, "MOST_DEAD", 0.5)


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=8, stateful_step_count=14, phases=[Phase.generate])
