"""SENTA as its paper runs it: on the text as written, with nothing normalised or left out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np

from lexema.corpus.work import Workshop
from lexema.extractor.senta import find_terms
from lexema.extractor.shapes import END, GAP, spell

_TOKEN = re.compile(r"\w+(?:[-'’]\w+)*|\S|\n")


def written_terms(texts: Iterable[str], workshop: Workshop) -> Iterator[tuple[str, int, float]]:
    """Each term, its frequency and its Mutual Expectation, highest first.

    Case is kept, punctuation marks are tokens, and no n-gram crosses a line end.
    """
    id_of: dict[str, int] = defaultdict(count(1).__next__, {"\n": 0})
    pieces = (map(id_of.__getitem__, _tokens(text)) for text in texts)
    ids = np.concatenate([np.zeros(0, np.int32), *(np.fromiter(each, np.int32) for each in pieces)])
    terms, _ = find_terms(ids, workshop)
    names = dict(enumerate(id_of)) | {GAP: "_"}
    order = np.argsort(-terms.expectation, kind="stable")
    spelt = spell(ids, terms.position, terms.shape)
    return (
        (
            " ".join(names[each] for each in spelt[row].tolist() if each != END),
            terms.frequency.item(row),
            terms.expectation.item(row),
        )
        for row in order
    )


def _tokens(text: str) -> list[str]:
    """Every kind of line end, and the end of the text, is the token "\\n"."""
    return _TOKEN.findall("\n".join([*text.splitlines(), ""]))
