"""The peer for finding terms: gensim Phrases.

As a program, it takes a JSON Lines file, and prints the seconds for splitting and for learning.
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from time import perf_counter

from gensim.models.phrases import FrozenPhrases, Phrases

from benchmarks.data import read_records

CONNECTORS = frozenset(
    re.findall(r"\w+", "a à ao aos as às com da das de do dos e em na nas no nos o os ou para por")
)
_CLAUSE_END, _WORD = re.compile(r"[.;:!?\n]"), re.compile(r"\w+(?:-\w+)*")


def split_sentences(texts: Iterable[str]) -> list[list[str]]:
    clauses = (clause for text in texts for clause in _CLAUSE_END.split(text.lower()))
    return [words for words in map(_WORD.findall, clauses) if words]


def learn_phrases(
    sentences: list[list[str]], connectors: frozenset[str] = CONNECTORS
) -> tuple[FrozenPhrases, FrozenPhrases]:
    """Two passes, so that phrases can have up to four content words."""
    settings = {"min_count": 2, "threshold": 10, "connector_words": connectors}
    first = Phrases(sentences, **settings).freeze()
    return first, Phrases(first[sentences], **settings).freeze()


if __name__ == "__main__":
    texts = [record["text"] for record in read_records(Path(sys.argv[1]))]
    start = perf_counter()
    split = split_sentences(texts)
    middle = perf_counter()
    learn_phrases(split)
    print(middle - start, perf_counter() - middle)
