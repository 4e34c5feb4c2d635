import random
import re

import pytest
from whoosh import analysis, fields
from whoosh.fields import TEXT
from whoosh.filedb.filestore import RamStorage
from whoosh.qparser import MultifieldParser, QueryParser
from whoosh.query import Every, NullQuery, Prefix, Term

import lexema
from lexema.indexer import TermField, TermFilter
from lexema.search import refine, suggest

TERMS = ["crime militar", "crime eleitoral", "prática de crime", "ação penal", "serviço militar"]
PIECES = [*TERMS, "crime", "militar", "pena", "juiz", "de", "lei.", "prazo,", "recurso"]
QUERIES = ["crime", "crime OR pena", "(juiz OR prazo) militar", "crime NOT juiz", "NOT pena", "*"]
QUERIES += ['"crime militar"', '"juiz crime"~3 OR ação', "mil*", "crime ANDMAYBE juiz", "ausente"]


@pytest.fixture(scope="module")
def texts():
    rng = random.Random(3)
    return [" ".join(rng.choices(PIECES, k=rng.randint(1, 12))) for _ in range(450)]


@pytest.fixture(scope="module")
def searcher(make_index, texts):
    """Three segments, where every seventh document is deleted."""
    field = TEXT(analysis.StandardAnalyzer() | TermFilter(TERMS))
    index = make_index(field, texts[:380], texts[380:382], texts[382:])
    writer = index.writer()
    for number in range(0, len(texts), 7):
        writer.delete_document(number)
    writer.commit(merge=False)
    with index.searcher() as searcher:
        yield searcher


def parse(searcher, typed):
    return QueryParser("text", searcher.schema).parse(typed)


def offered(searcher, typed, **options):
    return [each.term for each in suggest(searcher, parse(searcher, typed), **options)]


@pytest.mark.parametrize("typed", QUERIES)
@pytest.mark.parametrize(
    "options", [{}, {"filter": Prefix("id", "1")}, {"mask": {*range(0, 450, 3)}}]
)
def test_a_count_is_the_number_of_the_refined_querys_hits(searcher, texts, typed, options):
    query = parse(searcher, typed)
    scores = dict(searcher.search(query, limit=None, **options).items())
    suggestions = suggest(searcher, query, limit=0, **options)
    assert bool(suggestions) == bool(scores)
    for each in suggestions:
        holders = {n for n in scores if n % 7 and re.search(rf"\b{each.term}\b", texts[n])}
        top = searcher.search(each.query, limit=3, **options)
        assert each.count == len(holders) == len(top)
        assert searcher.search(each.query, limit=None, **options).docs() == holders
        best = sorted((scores[n] for n in holders), reverse=True)[:3]
        assert [hit.score for hit in top] == pytest.approx(best)


def test_a_filter_that_lets_nothing_through(searcher):
    assert suggest(searcher, Every(), filter=Term("id", "none")) == []
    assert suggest(searcher, NullQuery) == []


def test_terms_with_the_querys_words_are_offered_kinds_first(searcher):
    assert offered(searcher, "crime")[2:] == ["prática de crime"]
    assert offered(searcher, "crime militar")[0] == "crime militar"
    assert offered(searcher, "militar NOT serviço") == ["crime militar"]
    assert offered(searcher, "servi*") == ["serviço militar"]
    assert offered(searcher, "juiz") == []
    assert sorted(offered(searcher, "id:1*")) == sorted(TERMS)
    assert offered(searcher, "crime", limit=2) == offered(searcher, "crime")[:2]


def test_a_refined_query_is_refined_further(searcher):
    refined = refine(searcher, parse(searcher, "crime"), "Crimes Militares")
    further = suggest(searcher, refined)
    assert {each.term for each in further} == {"crime eleitoral", "prática de crime"}
    assert all(0 < len(searcher.search(each.query)) == each.count for each in further)


@pytest.mark.parametrize("typed", ["crimes", "militares", "ações"])
def test_the_querys_words_are_recognised_after_any_analyser(make_index, analyzer, typed):
    index = make_index(TEXT(analyzer | TermFilter(TERMS)), ["crimes militares e ações penais"])
    with index.searcher() as searcher:
        hint = typed if typed == "ações" else ""  # stemmed to `açõ`
        (only,) = suggest(searcher, parse(searcher, typed), typed=hint)
    assert (only.term, only.count) == ("ação penal" if hint else "crime militar", 1)


def test_several_fields():
    stemmed = TermField(TERMS, analyzer=analysis.StemmingAnalyzer(), spelling=True)
    index = RamStorage().create_index(fields.Schema(title=stemmed, text=TermField(TERMS)))
    with index.writer() as writer:
        writer.add_document(title="crime eleitoral", text="crime militar")
    query = MultifieldParser(["title", "text"], index.schema).parse("crime")
    with index.searcher() as searcher:
        assert [each.term for each in suggest(searcher, query, field="text")] == ["crime militar"]
        with pytest.raises(lexema.UsageError, match=r"`field`: text, title\.$"):
            suggest(searcher, query)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda searcher: suggest(searcher, "crime"), "is a Whoosh query"),
        (lambda searcher: suggest(searcher, Every(), field="id"), "'id' has no terms"),
        (lambda searcher: suggest(searcher, Every(), limit=-1), "negative"),
        (lambda searcher: suggest(searcher.reader(), Every()), "a Whoosh searcher"),
        (lambda searcher: refine(searcher, "crime", "crime militar"), "a Whoosh query"),
        (lambda searcher: refine(searcher, Every(), suggest(searcher, Every())[0]), "a string"),
        (lambda searcher: refine(searcher, Every(), "dano moral"), "'dano moral' is not one"),
    ],
)
def test_mistakes_are_named(searcher, mistake, message):
    with pytest.raises(lexema.UsageError, match=message):
        mistake(searcher)


def test_no_limit_is_written_as_in_whoosh_too(searcher):
    everything = suggest(searcher, Every(), limit=0)
    assert everything
    assert suggest(searcher, Every(), limit=None) == everything
