"""The marks that format 1 stored by id carry over to their documents."""

import json
import sqlite3
from contextlib import closing

from lexema.corpus.ingest.scan import scan_sources
from lexema.corpus.store.aliases import read_aliases
from lexema.corpus.store.catalogue import list_entries, load_documents, mark_warnings
from lexema.corpus.store.database import APPLICATION_ID, MIGRATIONS, Store
from lexema.corpus.store.sources import Source


def test_marks_of_format_1_carry_over_and_follow_their_texts(tmp_path):
    (folder := tmp_path / "laws").mkdir()
    aliases = {"Lei do Roubo": ["docs/a.csv:2"], "CP": ["docs/Código Penal"], "CE": []}
    with closing(sqlite3.connect(folder / "lexema.sqlite")) as db, db:
        db.executescript(f"""
            {(MIGRATIONS / "1.sql").read_text("utf-8")};
            PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1;
            INSERT INTO sources (name, path, relative_path) VALUES ('docs', x'61', x'61');
            INSERT INTO files VALUES ('docs', 'a.csv', '', NULL);
            INSERT INTO documents VALUES
                (1, 'docs', 'a.csv:1', 'a.csv', 0, 'x', 5),
                (2, 'docs', 'a.csv:2', 'a.csv', 1, 'y', 5);
            INSERT INTO contents VALUES
                (1, '', '{{}}', '[]', 'furto'), (2, '', '{{}}', '[]', 'roubo');
            INSERT INTO removals VALUES ('docs', 'a.csv:1'), ('docs', 'a.csv:3'), ('docs', 'b.txt');
            INSERT INTO revocations VALUES ('docs', 'a.csv:2', '', 'Em 1991');
            INSERT INTO settings VALUES ('aliases', '{json.dumps(aliases)}');
        """)

    def marked():
        entries = list_entries(store)
        pairs = zip(load_documents(store, entries), entries, strict=True)
        return {document.text: (entry.removed, entry.revocations) for document, entry in pairs}

    with closing(Store(folder / "lexema.sqlite")) as store:
        before = {"furto": (True, ()), "roubo": (False, (("", "Em 1991"),))}
        assert (marked(), read_aliases(store)) == (before, aliases)
        (docs := tmp_path / "docs").mkdir()
        (docs / "a.csv").write_text("texto\nroubo\nfurto\ndano")
        (docs / "b.txt").write_text("sigiloso")
        with scan_sources(store, [Source("docs", docs)]):
            assert marked() == before | {"dano": (False, ()), "sigiloso": (True, ())}
        assert not mark_warnings(store)
        assert read_aliases(store)["Lei do Roubo"] == ["docs/a.csv:1"]
