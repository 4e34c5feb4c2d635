import pytest
from whoosh import analysis, fields
from whoosh.filedb.filestore import RamStorage
from whoosh.support.charset import accent_map

from lexema.indexer import WordAnalyzer

ANALYZERS = {
    "regex": analysis.RegexTokenizer,
    "spaces": analysis.SpaceSeparatedTokenizer,
    "simple": analysis.SimpleAnalyzer,
    "standard": lambda: analysis.StandardAnalyzer(stoplist=["de", "o", "sem", "com"]),
    "stemming": analysis.StemmingAnalyzer,
    "portuguese": lambda: analysis.LanguageAnalyzer("pt"),
    "unaccented": lambda: analysis.StandardAnalyzer() | analysis.CharsetFilter(accent_map),
    "ready": WordAnalyzer,
}


@pytest.fixture(params=ANALYZERS)
def analyzer(request):
    """Each of the analysers that applications have."""
    return ANALYZERS[request.param]()


@pytest.fixture(scope="session")
def make_index():
    """`make_index(field, texts, more texts...)` has a segment for each list, and the ids 0, 1..."""

    def make(field, *segments):
        schema = fields.Schema(id=fields.ID(stored=True, unique=True), text=field)
        index = RamStorage().create_index(schema)
        for texts in segments:
            writer = index.writer()
            for number, text in enumerate(texts, index.doc_count_all()):
                writer.add_document(id=str(number), text=text)
            writer.commit(merge=False)
        return index

    return make
