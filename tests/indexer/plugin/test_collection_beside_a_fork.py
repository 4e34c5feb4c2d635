import pytest
import whoosh
from whoosh.query import Every

import lexema
from lexema.indexer import TermField
from lexema.search import suggest

TEXTS = {"a": "Os crimes militares prescrevem.", "b": "O crime comum prescreve."}


def test_a_collections_terms_go_into_another_index(make_collection, make_index):
    collection = make_collection(**TEXTS)
    collection.terms.accept("crime militar")
    assert collection.search("crime", refine="crime militar").total == 1
    field = TermField(collection.terms.list("accepted"))
    with make_index(field, TEXTS.values()).searcher() as searcher:
        assert [each.count for each in suggest(searcher, Every())] == [1]


def test_a_collection_refuses_an_untested_whoosh(monkeypatch, tmp_path):
    monkeypatch.setattr(whoosh, "__version__", (9, 1, 0))
    with pytest.raises(lexema.CollectionError, match=r"needs whoosh==2\.7\.4 or .* is 9\.1\.0"):
        lexema.Collection(tmp_path / "laws")
    assert not (tmp_path / "laws").exists()
