import random
import re

import pytest
from whoosh import analysis, highlight
from whoosh.fields import TEXT
from whoosh.qparser import QueryParser
from whoosh.query import Every

from lexema.indexer import TermFilter
from lexema.search import refine

TERMS = ["crime militar", "prática de crime", "crime militar próprio", "justa causa"]
FRAGMENTERS = [
    highlight.ContextFragmenter(),
    highlight.ContextFragmenter(maxchars=60, surround=30),
    highlight.SentenceFragmenter(maxchars=80),
    highlight.WholeFragmenter(),
    highlight.PinpointFragmenter(autotrim=True),
]
PIECES = [*TERMS, "crime", "a lei", "de", "pena", "responde perante o juiz", "fim.", "causa,"]


def highlights(searcher, query, **options):
    """For each fragmenter, with and without the matched terms, each hit's highlights."""
    for fragmenter in FRAGMENTERS:
        for terms in (False, True):
            results = searcher.search(query, limit=None, terms=terms)
            results.fragmenter = fragmenter
            results.formatter = highlight.HtmlFormatter(tagname="b")
            # All the fragments, since Whoosh chooses among equal ones by their place in memory.
            marked = {hit["id"]: hit.highlights("text", top=99, **options) for hit in results}
            yield {id: re.sub(" class=[^>]*", "", text) for id, text in marked.items()}


@pytest.mark.parametrize("chars", [False, True])
def test_their_own_queries_are_highlighted_as_before(make_index, analyzer, chars):
    choose = random.Random(1).choices
    texts = [" ".join(choose(PIECES, k=size)) for size in (1, 1, 2, 3, 8, 20, 20, 30)]

    def marked(chain):
        index = make_index(TEXT(chain, stored=True, chars=chars), texts)
        queries = map(QueryParser("text", index.schema).parse, ["crim*", '"justa causa" OR juiz'])
        with index.searcher() as searcher:
            return [each for query in queries for each in highlights(searcher, query)]

    before = marked(analyzer)
    assert all("<b>" in str(each) for each in before)
    assert marked(analyzer | TermFilter(TERMS)) == before


@pytest.mark.parametrize("chars", [False, True])
@pytest.mark.parametrize(
    ("text", "terms", "marks"),
    [
        ("A prática de crime militar e o crime comum", TERMS[:1], ["crime militar", "crime"]),
        ("Pela prática de crime responde o autor", TERMS[1:2], ["prática de crime"]),
        ("Crimes militares e crime comum", TERMS[:1], ["Crimes militares", "crime"]),
        ("crime militar próprio", TERMS[::2], ["crime militar próprio"]),
        ("O crime sem justa causa", TERMS[3:], ["crime", "justa causa"]),
    ],
)
def test_a_refined_query_marks_the_whole_term(make_index, chars, text, terms, marks):
    chain = analysis.LanguageAnalyzer("pt") | TermFilter(TERMS)
    index = make_index(TEXT(chain, stored=True, chars=chars), [text])
    with index.searcher() as searcher:
        query = QueryParser("text", index.schema).parse("crime")
        for term in terms:
            query = refine(searcher, query, term)
        for marked in highlights(searcher, query):
            assert re.findall("<b>(.*?)</b>", marked["0"]) == marks
            assert all(part in text for part in re.sub("</?b>", "", marked["0"]).split("..."))


def test_a_term_alone_gives_a_snippet_around_it(make_index, analyzer):
    text = "palavra " * 50 + "sem justa causa" + " palavra" * 50
    index = make_index(TEXT(analyzer | TermFilter(TERMS), stored=True), [text])
    with index.searcher() as searcher:
        snippet = next(highlights(searcher, refine(searcher, Every(), "justa causa")))["0"]
    assert "sem <b>justa causa</b> palavra" in snippet
    assert len(snippet) < 100


def test_strict_phrases_in_the_fork(make_index):
    if not hasattr(highlight, "set_matched_filter_phrases"):
        pytest.skip("only the fork has strict phrases")
    chain = analysis.SimpleAnalyzer() | TermFilter(TERMS)
    index = make_index(TEXT(chain, stored=True), ["o crime militar e um crime"])
    with index.searcher() as searcher:
        query = QueryParser("text", index.schema).parse('"o crime militar"')
        marked = next(highlights(searcher, query, strict_phrase=True))["0"]
    assert marked == "<b>o</b> <b>crime</b> <b>militar</b> e um crime"
