import pytest
from whoosh import analysis, fields, index
from whoosh.query import Every

import lexema
from lexema.indexer import TermField, TermFilter, set_terms
from lexema.search import suggest

OLD, NEW = ["crime militar", "ação penal"], ["ação penal", "justa causa"]
TEXTS = ["o crime militar e a ação penal", "sem justa causa", None, "ações penais por justa causa"]


def plain(terms, **options):
    analyzer = analysis.LanguageAnalyzer("pt")
    return fields.TEXT(analyzer | TermFilter(terms) if terms else analyzer, **options)


def build(folder, field, deleted=True):
    """Two segments, with each kind of field that adding the documents again would lose."""
    schema = fields.Schema(
        id=fields.ID(stored=True),
        text=field,
        notes=fields.TEXT(vector=True),
        year=fields.NUMERIC(sortable=True),
    )
    schema.add("*_kept", fields.STORED(), glob=True)
    folder.mkdir()
    made = index.create_in(folder, schema)
    for numbers in ([0, 1, 9] if deleted else [0, 1], [2, 3]):
        writer = made.writer()
        for n in numbers:
            own = {"id": str(n), "notes": f"nota n{n}", "year": 2000 + n, "a_kept": [n]}
            writer.add_document(text=TEXTS[n % 4], _boost=1.0 + n, **own)
        writer.commit(merge=False)
    made.delete_by_term("id", "9")
    return made


def contents(folder):
    """All that an index holds. Terms weigh next to nothing, with or without a boost."""
    with index.open_dir(folder).reader() as reader:
        documents = list(reader.all_doc_ids())
        vectors = [(n, f) for n in documents for f in ("text", "notes") if reader.has_vector(n, f)]
        return (
            [(*each[:3], round(each[3], 3), each[4]) for each in reader.iter_postings()],
            list(reader.all_stored_fields()),
            [reader.doc_field_length(n, field) for n in documents for field in ("text", "notes")],
            [list(reader.vector_as("positions", *each)) for each in vectors],
            list(reader.column_reader("year")),
        )


@pytest.mark.parametrize(
    ("make", "old", "new"), [(plain, [], NEW), (plain, OLD, NEW), (TermField, OLD, NEW)]
)
def test_new_terms_give_the_index_that_a_fresh_build_would(tmp_path, make, old, new):
    options = {"stored": True, "vector": True, "chars": True}
    changed = build(tmp_path / "changed", make(old, **options))
    set_terms(changed, "text", new)
    fresh = build(tmp_path / "fresh", make(new, **options), deleted=False)
    stored = list(fresh.reader().all_stored_fields())
    fresh.optimize()

    postings, kept, *rest = contents(tmp_path / "changed")
    expected, _, *expected_rest = contents(tmp_path / "fresh")
    assert (postings, kept, rest) == (expected, stored, expected_rest)


def counts(made):
    with made.searcher() as searcher:
        return {each.term: each.count for each in suggest(searcher, Every())}


def test_later_documents_get_the_new_terms_and_spelling_is_kept(tmp_path):
    made = build(tmp_path / "index", plain(OLD, stored=True, spelling=True))
    set_terms(made, "text", NEW)
    for opened in (made, index.open_dir(tmp_path / "index")):
        with opened.writer() as writer:
            writer.add_document(text="crime militar sem justa causa")
    assert counts(made) == {"ação penal": 2, "justa causa": 4}
    with made.searcher() as searcher:
        assert searcher.suggest("text", "penaiz", limit=1, maxdist=1) == ["penais"]


def test_an_open_searcher_has_the_old_terms_until_it_is_refreshed(tmp_path):
    build(tmp_path / "index", plain(OLD, stored=True))
    searcher = index.open_dir(tmp_path / "index").searcher()
    set_terms(index.open_dir(tmp_path / "index"), "text", NEW)
    assert {each.term for each in suggest(searcher, Every())} == set(OLD)
    with searcher.refresh() as searcher:
        assert {each.term for each in suggest(searcher, Every())} == set(NEW)


def test_a_field_that_is_not_stored(tmp_path):
    made = build(tmp_path / "index", plain(OLD))
    with pytest.raises(lexema.UsageError, match="Pass `text_of`"):
        set_terms(made, "text", NEW)
    set_terms(made, "text", NEW, text_of=lambda stored: TEXTS[int(stored["id"])])
    assert counts(made) == {"ação penal": 2, "justa causa": 2}


def test_a_failure_leaves_the_index_as_it_was(tmp_path):
    made = build(tmp_path / "index", plain(OLD))
    with pytest.raises(KeyError):
        set_terms(made, "text", NEW, text_of=lambda stored: {"0": "a", "1": "b"}[stored["id"]])
    made.writer().commit()  # it is not locked, and no new schema is saved later
    assert counts(index.open_dir(tmp_path / "index")) == {"crime militar": 1, "ação penal": 2}


def test_the_language_is_kept_and_an_index_may_be_empty(make_index):
    made = make_index(TermField([], "en", stored=True))
    set_terms(made, "text", ["legal entity"])
    with made.writer() as writer:
        writer.add_document(text="legal entities")
    assert counts(made) == {"legal entity": 1}


@pytest.mark.parametrize(("field", "message"), [("body", "only id, text"), ("id", "TEXT field")])
def test_a_wrong_field_is_named(make_index, field, message):
    with pytest.raises(lexema.UsageError, match=message):
        set_terms(make_index(fields.TEXT(stored=True)), field, NEW)
