import pytest
from whoosh import analysis
from whoosh.fields import TEXT
from whoosh.qparser import QueryParser
from whoosh.query import Every, FuzzyTerm, Phrase, Prefix, Wildcard

import lexema
from lexema.classifier.terms.term import Term, TermStatus
from lexema.indexer import TermField, TermFilter, WordAnalyzer
from lexema.search import refine

TERMS = ["crime de responsabilidade", "crime militar", "sem justa causa", "ação penal"]
TEXTS = [
    "O Presidente responde por crime de responsabilidade perante o Senado",
    "Os CRIMES MILITARES e a acção penal pública",
    "Sem justa causa não há despedimento",
    "O despedimento com justa causa é lícito",
    "Pune-se o crime. Militar algum é isento",
    "Havendo crime, militar ou civil responde; há crime sem responsabilidade",
    "o crime militar próprio difere do crime comum e do crime\nmilitar impróprio",
]
HOLDERS = {TERMS[0]: {0}, TERMS[1]: {1, 6}, TERMS[2]: {2}, TERMS[3]: {1}}


def holders(index):
    with index.searcher() as searcher:
        return {term: searcher.search(refine(searcher, Every(), term)).docs() for term in TERMS}


def terms_in(analyzer, text, **options):
    return [token.text[2:] for token in analyzer(text, **options) if token.text.startswith("# ")]


@pytest.mark.parametrize("options", [{}, {"phrase": False}, {"chars": True, "vector": True}])
def test_terms_are_found_whatever_the_analyser_drops_or_stems(make_index, analyzer, options):
    assert holders(make_index(TEXT(analyzer | TermFilter(TERMS), **options), TEXTS)) == HOLDERS


def test_filters_after_it_get_only_the_words(make_index):
    start, *rest = analysis.LanguageAnalyzer("pt")
    chain = start | TermFilter(TERMS) | rest[0] | rest[1] | rest[2]
    assert holders(make_index(TEXT(chain), TEXTS)) == HOLDERS
    words = [(t.text, t.pos) for t in chain(TEXTS[0], positions=True) if t.text[0] != "#"]
    plain = analysis.LanguageAnalyzer("pt")(TEXTS[0], positions=True)
    assert words == [(token.text, token.pos) for token in plain]


def test_a_term_has_its_first_words_position_and_its_own_characters():
    chain = analysis.SimpleAnalyzer() | TermFilter(["crime militar"])
    tokens = chain("o Crime  militar", positions=True, chars=True, start_pos=10, start_char=100)
    assert [(t.text, t.pos, t.startchar, t.endchar) for t in tokens] == [
        ("o", 10, 100, 101),
        ("# CRIME MILITAR", 11, 102, 116),
        ("crime", 11, 102, 107),
        ("militar", 12, 109, 116),
    ]


def test_nested_terms_gaps_numbers_and_written_punctuation():
    terms = ["crime militar", "crime militar próprio", "pena de _ anos", "15 dias", "paz, ordem"]
    text = "Crimes militares próprios: pena de dois anos e 15 (quinze) dias. Paz, ordem"
    assert terms_in(WordAnalyzer() | TermFilter(terms), text) == [t.upper() for t in terms]


def test_queries_are_parsed_matched_and_corrected_as_before(make_index, analyzer):
    typed = ["crime militar", '"crime militar próprio"', '"o crime militar"', "crim*", "*milit*"]
    typed += ['"responde responsabilidade"~4', '"crime próprio"~2', '"crime próprio"', "a?ao"]
    direct = [Prefix("text", "crime"), Wildcard("text", "*l"), FuzzyTerm("text", "crimemilitar")]
    direct += [Phrase("text", ["justa", "causa"])]

    def behaviour(chain):
        index = make_index(TEXT(chain, spelling=True), TEXTS)
        queries = [*map(QueryParser("text", index.schema).parse, typed), *direct]
        with index.searcher() as searcher:
            found = [searcher.search(query, limit=None) for query in queries]
            return (
                [(each.q, each.docs(), each.query_terms(expand=True)) for each in found],
                [searcher.suggest("text", word) for word in ("crimemilitar", "crime militar")],
                [word for _, word in searcher.reader().most_frequent_terms("text", 20)],
                {word for word, _ in searcher.key_terms_from_text("text", TEXTS[1], numterms=4)},
            )

    assert behaviour(analyzer | TermFilter(TERMS)) == behaviour(analyzer)


def test_a_term_field_changes_no_score(make_index, analyzer):
    def scores(field):
        index = make_index(field, TEXTS)
        with index.searcher() as searcher:
            query = QueryParser("text", index.schema).parse("crime OR causa")
            return list(searcher.search(query).items())

    assert scores(TermField(TERMS, analyzer=analyzer)) == scores(TEXT(analyzer)) != []


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("acoes penais", {1}), ('"sem justa causa"', {2}), ("públ*", {1}), ("L?CITO", {3})],
)
def test_the_ready_field_reads_portuguese(make_index, typed, expected):
    index = make_index(TermField(TERMS), TEXTS)
    with index.searcher() as searcher:
        assert searcher.search(QueryParser("text", index.schema).parse(typed)).docs() == expected


def test_another_language():
    field = TermField(["human right"], "en")
    assert [t.text for t in field.analyzer("Human rights")] == ["# HUMAN RIGHT", "human", "right"]


def test_only_validated_terms_are_taken_and_the_first_form_is_shown():
    terms = [Term(f"crime {status}", 2, 0.5, status) for status in TermStatus]
    terms += [Term("crime senta", 2, 1e-5), Term(", de", 9, 1e-4), "", "crimes senta"]
    text = "crime candidate crime predicted crime accepted crime rejected crime senta"
    found = terms_in(WordAnalyzer() | TermFilter(terms), text)
    assert found == ["CRIME PREDICTED", "CRIME ACCEPTED", "CRIME SENTA"]


def test_a_second_filter_replaces_the_first():
    chain = WordAnalyzer() | TermFilter(["crime militar"]) | TermFilter(["ação penal"])
    assert terms_in(chain, TEXTS[1]) == ["AÇÃO PENAL"]


class OwnTokenizer(analysis.RegexTokenizer):
    pass


def test_a_lone_tokenizer_of_ones_own():
    assert terms_in(TermFilter(TERMS).after(OwnTokenizer()), TEXTS[2]) == ["SEM JUSTA CAUSA"]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: OwnTokenizer() | TermFilter(TERMS), r"\.after\(analyzer\)"),
        (lambda: TEXT(TermFilter(TERMS)), "on its left"),
        (lambda: TermFilter(TERMS) | analysis.LowercaseFilter(), "on its left"),
        (lambda: TermFilter(TERMS).after(analysis.SimpleAnalyzer), "follows a Whoosh analyser"),
        (lambda: TermFilter(["crime"]), "2 to 40 words, which 'crime'"),
        (lambda: TermFilter([("crime", "militar")]), "Term 0 is a tuple"),
        (lambda: TermFilter(TERMS, "português"), "Unknown language"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(lexema.UsageError, match=message):
        mistake()
