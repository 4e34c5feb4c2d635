import json
import shutil
from pathlib import Path

import pytest

import lexema

SAMPLE = Path(__file__).parents[3] / "sample_corpus"
QUERIES = ["crime", "pena", "contrato de trabalho", '"crime militar"', "trib*", "prisão -multa"]


def check_counts(laws, query, refine=(), **options):
    """Returns the refinements on offer."""
    page = laws.search(query, refine=refine, **options)
    offered = [*page.suggestions, *page.narrower, *page.related]
    for each in offered:
        chosen = laws.search(query, refine=[*refine, each.term], limit=1, **options)
        assert 0 < each.count == chosen.total, each
    for each in page.broader:
        assert 0 < each.count == laws.search(f'"{each.term}"', limit=1, **options).total, each
    return offered


@pytest.mark.parametrize("corpus", ["sample", "br_core"])
@pytest.mark.parametrize("query", QUERIES)
def test_each_count_is_the_total_of_choosing_it(request, corpus, query):
    laws = request.getfixturevalue(corpus)
    first = check_counts(laws, query)[0]
    for second in check_counts(laws, query, [first.term])[:1]:
        check_counts(laws, query, [first.term, second.term])


@pytest.mark.parametrize("query", ["crime", "prisão preventiva", "CPF", "sistema único de saúde"])
def test_counts_respect_filters(br_core, query):
    act = br_core.search(query).hits[0].fields["act"]
    assert check_counts(br_core, query, filter={"act": act})


@pytest.mark.parametrize("typed", ["org", "crime mil", "c", "contrato de ", "cpf", "clt"])
def test_each_completion_counts_what_it_finds(br_core, typed):
    completions = br_core.complete(typed)
    assert completions
    for each in completions:
        refine = [] if each.term.isalpha() else [each.term]
        assert 0 < each.count == br_core.search(each.term, refine=refine, limit=1).total, each


def test_revoked_text_is_not_counted(make_collection):
    records = [
        {"id": "a", "text": "O crime militar."},
        {"id": "b", "text": "O crime militar. O crime político do criminoso.", "revoked": True},
    ]
    laws = make_collection(**{"acts.jsonl": "\n".join(map(json.dumps, records))})
    laws.terms.accept(["crime militar", "crime político"])
    completions = [(each.term, each.count) for each in laws.complete("cri")]
    assert completions == [("crime", 1), ("crime militar", 1)]
    assert len(check_counts(laws, "crime")) == 1
    assert len(check_counts(laws, "crime", revoked=True)) == 2


def test_an_updated_collection_suggests_what_a_fresh_one_does(tmp_path):
    source = Path(shutil.copytree(SAMPLE, tmp_path / "source"))
    passing, defining = source / "a.txt", source / "leis" / "a.txt"
    passing.write_text("O crime zoológico. A Organização Zoológica Mundial (OZM).", "utf-8")
    with lexema.Collection(tmp_path / "old") as updated, lexema.Collection(tmp_path / "new") as new:
        updated.index(source)
        passing.unlink()
        (source / "leis" / "codigo-penal.txt").unlink()
        defining.write_text("O crime militar e o Cadastro de Pessoas Físicas (CPF).", "utf-8")
        updated.index()
        new.index(source)
        for query in *QUERIES, "CPF", "OZM", "zoologco", "crme":
            one, other = updated.search(query), new.search(query)
            for part in "suggestions", "narrower", "broader", "related", "acronyms", "did_you_mean":
                assert getattr(one, part) == getattr(other, part), (query, part)
        for typed in "c", "org", "zoo", "crime ", "pena de p":
            assert updated.complete(typed, limit=0) == new.complete(typed, limit=0)
