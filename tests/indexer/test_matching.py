"""The plug-in's plain matcher is the oracle of the bulk path."""

from pathlib import Path

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lexema.corpus.text.language import load_language
from lexema.corpus.text.term_trie import PlainMatcher, Trie
from lexema.corpus.text.tokens import Separator, tokenize
from lexema.indexer.term_list import list_terms

JOINS = {" ": Separator.SPACE, "-": Separator.HYPHEN, ", ": Separator.PAUSE, "; ": Separator.BREAK}
WORDS = ["crime", "militar", "pena"]
EDGE = st.sampled_from([*WORDS, "absent"])
TERMS = st.dictionaries(
    st.builds(
        lambda first, inside, last: (first, *inside, last),
        EDGE,
        st.lists(st.sampled_from([*WORDS, "", ""]), max_size=3),
        EDGE,
    ),
    st.sampled_from([Separator.SPACE, Separator.PAUSE, Separator.BREAK]),
    max_size=15,
)
PIECE = st.tuples(st.sampled_from([" ", " ", *JOINS]), st.sampled_from([*WORDS * 2, "lei"]))


def plain_matches(terms, passages):
    matcher, first = PlainMatcher(terms, terms.values()), 0
    for pieces in passages:
        keys, joins = [word for _, word in pieces], [JOINS[join] for join, _ in pieces]
        yield from ((term, first + start) for term, start, _ in matcher.match(keys, joins))
        first += len(pieces)


@settings(max_examples=150)
@given(TERMS, st.lists(st.lists(PIECE, max_size=25), max_size=4))
@example(
    {
        ("pena", "pena"): Separator.SPACE,
        ("pena",) * 3: Separator.SPACE,
        ("pena", "", "pena"): Separator.BREAK,
    },
    [[(" ", "pena")] * 4, [], [("; ", "pena")] * 3],
)
def test_the_trie_finds_what_the_plug_ins_plain_matcher_does(terms, passages):
    texts = ["".join(join + word for join, word in pieces) for pieces in passages]
    trie = Trie.of(list(terms), np.array(list(terms.values()), np.uint8))
    term, start = trie.match(tokenize(texts, load_language()))
    found = zip(term.tolist(), start.tolist(), strict=True)
    assert sorted(found) == sorted(plain_matches(terms, passages))


def test_a_collection_indexes_the_terms_that_the_plug_in_finds(make_collection):
    files = sorted((Path(__file__).parents[2] / "sample_corpus" / "pareceres").glob("*.txt"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    # Each is one passage, under a title that finds them all.
    texts = {str(n): f"Parágrafo\n{line}" for n, line in enumerate(lines) if len(line) > 200}
    collection = make_collection(**texts)
    collection.terms.accept(["crime _ militar", "código de _ militar", "nos termos", "que, em"])
    terms = list_terms(collection.terms.list(), "pt")
    found = {name: {each.token for each in terms.find(text)} for name, text in texts.items()}

    assert sum(map(len, found.values())) > 100
    for term, token in zip(terms.glossary.text, terms.tokens, strict=True):
        hits = collection.search("parágrafo", refine=term, limit=0).hits
        expected = {f"{name}.txt" for name in texts if token in found[name]}
        assert {hit.document for hit in hits} == expected, term
