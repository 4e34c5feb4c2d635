"""After any history, a collection holds what its users meant, and equals a fresh build."""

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

from lexema import Collection
from lexema.classifier.terms.term import TermStatus, read_term
from lexema.corpus.segments import segment
from lexema.corpus.text.language import load_language
from lexema.derived.stages import segments_stage

from .plain_collection import SENTENCES, BadRow, PlainCollection, Table, texts_of, written

TERMS = ["crime militar", "crime eleitoral", "pena de _ anos", "Ministério Público", "ação penal"]
QUERIES = ["crime", "pena", "de", '"crime militar" OR tribunal', "ação penal"]
CURATORS = ["ana", "rui"]
ACT = """LEI Nº 7, DE 18 DE FEVEREIRO DE 2003
Art. 1º O crime militar é julgado pelo tribunal militar.
Art. 2º Quem comete crime eleitoral sofre pena de dois anos.
Art. 3º (Revogado)"""

sentences = st.sampled_from(SENTENCES)
folders = st.sampled_from(["a", "m", "sub/a", "z"])
picks = st.integers(0, 60)
whether = st.booleans()
row_changes = st.lists(
    st.tuples(st.sampled_from(["insert", "delete", "edit", "move", "blank"]), picks, picks),
    min_size=1,
    max_size=4,
)


def picked(items, pick):
    items = list(items)
    return items[pick % len(items)]


def everything_seen(laws):
    pages = [laws.search(q, limit=0, revoked=r) for q in QUERIES for r in (False, True)]
    status = laws.status()
    sizes = status.documents, status.passages, status.words, status.candidates, status.terms
    return laws.terms.list(list(TermStatus)), pages, laws.complete("cri"), sizes


def stock_hits(folder, field, token):
    with open_dir(folder).searcher() as searcher:
        return sorted(hit["id"] for hit in searcher.search(Term(field, token), limit=None))


def hit_ids(laws, query, **options):
    return sorted(hit.id for hit in laws.search(query, limit=0, **options).hits)


def document_of(laws, text):
    [hit] = laws.search(text.word, revoked=True).hits
    return hit.document


def state_of(laws, word):
    hits = laws.search(word, revoked=True).hits
    return " and ".join("revoked" if hit.revoked else "in force" for hit in hits) or "absent"


class History(RuleBasedStateMachine):
    """A change to the files is followed by `index`, or left to pile up with the next."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.folder = Path(self.stack.enter_context(TemporaryDirectory()))
        self.docs = self.folder / "docs"
        (self.docs / "sub").mkdir(parents=True)
        (self.docs / "lei.txt").write_text(ACT, "utf-8")
        # Each curator has the collection open, as two programs would.
        self.open = {
            name: self.stack.enter_context(Collection(self.folder / "laws")) for name in CURATORS
        }
        self.laws, self.meant, self.numbers = self.open["ana"], PlainCollection(), count()

    @initialize(first=st.lists(sentences, min_size=3, max_size=3), marked=st.tuples(picks, picks))
    def build(self, first, marked):
        for name, has_ids in ("b.csv", False), ("c.csv", True), ("d.jsonl", True):
            self.meant.files[name] = self.new_table(has_ids, first)
        self.meant.files["e.jsonl"] = self.new_table(False, first)
        self.meant.files["f.txt"] = self.meant.new_text(first[0])
        self.meant.uploads["u.csv"] = self.new_table(False, first)
        self.save_files(index=False)
        self.laws.texts.add("u.csv", written("u.csv", self.meant.uploads["u.csv"]))
        self.laws.index(self.docs)
        # Each file starts with a mark, so that most changes put one at risk.
        held = [*self.meant.files.values(), *self.meant.uploads.values()]
        texts = [picked(texts_of(each), marked[n % 2]) for n, each in enumerate(held)]
        self.laws.revoke([document_of(self.laws, text) for text in texts[::2]])
        self.laws.remove([document_of(self.laws, text) for text in texts[1::2]])
        for number, text in enumerate(texts):
            text.revoked, text.removed = number % 2 == 0, number % 2 == 1

    def new_table(self, has_ids, some):
        table = Table(has_ids)
        table.rows = [self.meant.new_text(each, str(next(table.ids))) for each in some]
        return table

    def save_files(self, index):
        wanted = {self.docs / name: written(name, held) for name, held in self.meant.files.items()}
        for path in set(self.docs.rglob("*.*")) - {*wanted, self.docs / "lei.txt"}:
            path.unlink()
        for path, data in wanted.items():
            if not path.exists() or path.read_bytes() != data:
                path.write_bytes(data)
        if index:
            self.index()

    def index(self):
        report = self.laws.index()
        self.holds_what_was_meant()
        return report

    def change_rows(self, table, changes):
        for change, pick, place in changes:
            rows, place = table.rows, place % (len(table.rows) + 1)
            if change == "insert":
                rows.insert(place, self.meant.new_text(SENTENCES[0], str(next(table.ids))))
            elif change == "blank":
                rows.insert(place, BadRow(str(next(table.ids)), is_broken=False))
            elif change == "edit" and texts_of(table):
                self.meant.edit(picked(texts_of(table), pick))
            elif change == "move" and rows:
                rows.insert(place, rows.pop(pick % len(rows)))
            elif change == "delete" and len(texts_of(table)) > 1:
                rows.remove(picked(rows, pick))

    def tables(self):
        return [each for each in self.meant.files.values() if isinstance(each, Table)]

    @rule(folder=folders, sentence=sentences, index=whether)
    def write_file(self, folder, sentence, index):
        self.meant.files[f"{folder}{next(self.numbers)}.txt"] = self.meant.new_text(sentence)
        self.save_files(index)

    @precondition(lambda self: self.meant.files)
    @rule(pick=picks, folder=folders, also_edit=whether, index=whether)
    def rename_file(self, pick, folder, also_edit, index):
        name = picked(self.meant.files, pick)
        held = self.meant.files.pop(name)
        self.meant.files[f"{folder}{next(self.numbers)}{Path(name).suffix}"] = held
        for text in texts_of(held)[:also_edit]:
            self.meant.edit(text)
        self.save_files(index)

    @precondition(lambda self: len(self.meant.files) > 2)
    @rule(pick=picks, index=whether)
    def delete_file(self, pick, index):
        del self.meant.files[picked(self.meant.files, pick)]
        self.save_files(index)

    @precondition(lambda self: self.tables())
    @rule(pick=picks, changes=row_changes, index=whether)
    def edit_table(self, pick, changes, index):
        self.change_rows(picked(self.tables(), pick), changes)
        self.save_files(index)

    @precondition(lambda self: self.tables())
    @rule(pick=picks)
    def empty_table(self, pick):
        picked(self.tables(), pick).rows.clear()
        self.save_files(index=True)

    @precondition(lambda self: self.tables())
    @rule(pick=picks, place=picks)
    def add_a_row_that_stays_broken(self, pick, place):
        """In an update of its own: beside a deletion, it could be the deleted row, damaged."""
        self.index()
        table = picked(self.tables(), pick)
        table.rows.insert(place % 4, BadRow(str(next(table.ids)), is_broken=True))
        self.save_files(index=True)

    @precondition(lambda self: any(map(texts_of, self.tables())))
    @rule(pick=picks)
    def break_a_row_and_mend_it(self, pick):
        self.index()
        text = picked((text for table in self.tables() for text in texts_of(table)), pick)
        for text.is_broken in True, False:
            self.save_files(index=True)

    @rule(pick=picks, mark=st.sampled_from(["remove", "revoke"]))
    def mark(self, pick, mark):
        self.index()
        if shown := [text for text in self.meant.texts if not text.removed]:
            text = picked(shown, pick)
            if mark == "remove":
                self.laws.remove(document_of(self.laws, text))
                text.removed = True
            else:
                self.laws.revoke(document_of(self.laws, text), undo=text.revoked)
                text.revoked = not text.revoked
            self.holds_what_was_meant()

    @rule()
    def restore_all(self):
        self.index()
        self.laws.restore([each.id for each in self.laws.texts.list(removed=True, limit=0).texts])
        for text in self.meant.texts:
            text.removed = False
        self.holds_what_was_meant()

    @rule(curator=st.sampled_from(CURATORS), some=st.lists(sentences, min_size=1, max_size=2))
    def upload(self, curator, some):
        is_table = len(some) > 1
        name = f"u{next(self.numbers)}.{'csv' if is_table else 'txt'}"
        held = self.new_table(True, some) if is_table else self.meant.new_text(some[0])
        self.meant.uploads[name] = held
        self.open[curator].texts.add(name, written(name, held))

    @precondition(lambda self: self.meant.uploads)
    @rule(pick=picks, changes=row_changes)
    def replace_upload(self, pick, changes):
        name, held = picked(self.meant.uploads.items(), pick)
        before = texts_of(held)
        self.change_rows(held, changes) if isinstance(held, Table) else self.meant.edit(held)
        self.open["rui"].add(name, written(name, held), replace=True)
        self.meant.erased += [text for text in before if text not in texts_of(held)]

    @precondition(lambda self: self.meant.uploads)
    @rule(pick=picks)
    def erase_upload(self, pick):
        self.index()
        name = picked(self.meant.uploads, pick)
        if not any(text.removed for text in texts_of(self.meant.uploads[name])):
            texts = texts_of(self.meant.uploads.pop(name))
            self.open["rui"].delete([document_of(self.laws, text) for text in texts])
            self.meant.erased += texts
            self.holds_what_was_meant()

    @rule(
        curator=st.sampled_from(CURATORS),
        term=st.sampled_from(TERMS),
        verdict=st.sampled_from(["accept", "reject"]),
    )
    def decide(self, curator, term, verdict):
        getattr(self.open[curator].terms, verdict)(term, author=curator)
        self.meant.log.append((curator, term, f"{verdict}ed"))

    @precondition(lambda self: self.meant.log)
    @rule(pick=picks)
    def undo_own_last_decision(self, pick):
        curator, *_ = picked(self.meant.log, pick)
        self.open[curator].terms.undo(author=curator)
        self.meant.undo_last(curator)

    def holds_what_was_meant(self):
        for laws in self.open.values():
            assert {word: state_of(laws, word) for word in self.meant.states} == self.meant.states
            decided = laws.terms.list(["accepted", "rejected"])
            assert {each.term: each.status for each in decided} == self.meant.decisions
        files = [path for path in self.laws.folder.rglob("*") if path.is_file()]
        for text in self.meant.erased:
            assert [path for path in files if text.word.encode() in path.read_bytes()] == []

    @rule()
    def equals_a_fresh_build(self):
        status = self.index()
        with Collection(self.folder / f"fresh-{next(self.numbers)}") as fresh:
            for name, held in self.meant.uploads.items():
                fresh.texts.add(name, written(name, held))
            fresh.index(self.docs)
            for term, verdict in sorted(self.meant.decisions.items()):
                fresh.terms.record(term, verdict)
            documents = {text: document_of(fresh, text) for text in self.meant.texts}
            fresh.revoke([id_ for text, id_ in documents.items() if text.revoked])
            # With no cache, `remove` builds all in one go.
            Path(fresh.status().word_index).with_name("manifest.json").unlink()
            fresh.remove([id_ for text, id_ in documents.items() if text.removed])
            assert everything_seen(self.laws) == everything_seen(fresh)
            assert stock_hits(status.word_index, "text", "crime") == hit_ids(self.laws, "crime")
            for term in self.laws.terms.list():
                token = read_term(term.term, load_language()).token
                expected = stock_hits(fresh.status().term_index, "terms", token)
                assert stock_hits(status.term_index, "terms", token) == expected
                first_word = f'"{term.term.split()[0]}"'
                assert hit_ids(self.laws, first_word, refine=term.term) == expected

    def teardown(self):
        with self.stack:
            if self.meant.made:
                self.equals_a_fresh_build()


@pytest.fixture(autouse=True)
def _small_segments(monkeypatch):
    """So that segments are kept with deletions, merged and compacted."""
    monkeypatch.setattr(segment, "SEGMENT_CHARACTERS", 1000)
    monkeypatch.setattr(segments_stage, "SEGMENT_CHARACTERS", 16 * 500)
    monkeypatch.setattr(segments_stage, "MOST_SMALL_SEGMENTS", 3)
    monkeypatch.setattr(segments_stage, "MOST_DEAD", 0.5)


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=10, stateful_step_count=14, phases=[Phase.generate])
