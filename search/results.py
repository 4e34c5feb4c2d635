"""What a search returns. The attributes are the keys of the JSON output."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any


@dataclass(frozen=True)
class Hit:
    id: str
    document: str
    source: str
    title: str
    score: float
    snippet: str
    marks: list[list[int]]  # [start, end] in the snippet's characters
    fields: dict[str, Any]


@dataclass(frozen=True)
class Suggestion:
    term: str
    count: int  # the total that refining by the term gives


@dataclass(frozen=True)
class Page:
    read_as: str
    total: int
    page: int
    pages: int
    hits: list[Hit]
    suggestions: list[Suggestion]


def marked_pieces(text: str, marks: list[list[int]]) -> list[tuple[str, bool]]:
    """A text cut at its marks, with whether each piece is marked."""
    cuts = pairwise([0, *(edge for mark in marks for edge in mark), len(text)])
    return [(text[start:end], index % 2 == 1) for index, (start, end) in enumerate(cuts)]
