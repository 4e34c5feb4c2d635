import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lexema.corpus.language import load_language
from lexema.corpus.matching import Trie
from lexema.corpus.tokens import Join, tokenize

JOINS = {" ": Join.SPACE, "-": Join.HYPHEN, ", ": Join.PAUSE, "; ": Join.BREAK}
WORDS = ["crime", "militar", "pena"]
EDGE = st.sampled_from([*WORDS, "absent"])
TERMS = st.dictionaries(
    st.builds(
        lambda first, inside, last: (first, *inside, last),
        EDGE,
        st.lists(st.sampled_from([*WORDS, "", ""]), max_size=3),
        EDGE,
    ),
    st.sampled_from([Join.SPACE, Join.PAUSE, Join.BREAK]),
    max_size=15,
)
PIECE = st.tuples(st.sampled_from([" ", " ", *JOINS]), st.sampled_from([*WORDS * 2, "lei"]))


def plain_matches(terms, passages):
    first = 0
    for pieces in passages:
        for number, (keys, loosest) in enumerate(terms.items()):
            for start in range(len(pieces) - len(keys) + 1):
                joins, words = zip(*pieces[start : start + len(keys)], strict=True)
                has_words = all(key in ("", word) for key, word in zip(keys, words, strict=True))
                if has_words and max(JOINS[join] for join in joins[1:]) <= loosest:
                    yield number, first + start
        first += len(pieces)


@settings(max_examples=150)
@given(TERMS, st.lists(st.lists(PIECE, max_size=25), max_size=4))
@example(
    {("pena", "pena"): Join.SPACE, ("pena",) * 3: Join.SPACE, ("pena", "", "pena"): Join.BREAK},
    [[(" ", "pena")] * 4, [], [("; ", "pena")] * 3],
)
def test_the_trie_finds_what_a_plain_matcher_does(terms, passages):
    texts = ["".join(join + word for join, word in pieces) for pieces in passages]
    trie = Trie.of(list(terms), np.array(list(terms.values()), np.uint8))
    term, start = trie.match(tokenize(texts, load_language()))
    found = zip(term.tolist(), start.tolist(), strict=True)
    assert sorted(found) == sorted(plain_matches(terms, passages))
