"""The validated terms as a glossary to leaf through."""

from collections import Counter
from dataclasses import dataclass
from math import ceil

import numpy as np

from lexema.corpus.errors import check_paging
from lexema.corpus.text.normaliser import fold
from lexema.search.state.searchable import Searchable

OTHER_INITIAL = "#"


@dataclass(frozen=True)
class Listed:
    term: str
    passages: int
    accepted: bool  # by a person, not only predicted


@dataclass(frozen=True)
class GlossaryPage:
    total: int
    page: int
    pages: int
    initials: dict[str, int]  # how many of the terms that contain the text start with each
    terms: list[Listed]


class Alphabet:
    """The terms in dictionary order, which ignores case and accents."""

    def __init__(self, state: Searchable) -> None:
        self._glossary, self._passages = state.glossary, state.vectors.passages
        ordered = sorted((fold(text), term) for term, text in enumerate(state.glossary.text))
        self._rows = [(text, _initial(text), term) for text, term in ordered]

    def page(
        self, containing: str, initial: str, by_use: bool, limit: int, page: int
    ) -> GlossaryPage:
        check_paging(limit, page)
        wanted = fold(" ".join(containing.split()))
        found = [(own, term) for text, own, term in self._rows if wanted in text]
        terms = np.array([term for own, term in found if initial.upper() in ("", own)], np.int64)
        if by_use:
            terms = terms[np.argsort(-self._passages[terms], kind="stable")]
        glossary, passages, size = self._glossary, self._passages, limit or len(terms) or 1
        listed = [
            Listed(glossary.text[term], passages.item(term), glossary.is_accepted.item(term))
            for term in terms.tolist()[(page - 1) * size : page * size]
        ]
        initials = dict(Counter(own for own, _ in found))
        return GlossaryPage(len(terms), page, ceil(len(terms) / size), initials, listed)


def _initial(folded: str) -> str:
    return folded[0].upper() if folded[:1].isalpha() else OTHER_INITIAL
