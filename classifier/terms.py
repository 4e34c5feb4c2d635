"""What a term is: its token, its status, and how a typed one is read."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from lexema.corpus.decisions import Decision
from lexema.corpus.errors import UsageError
from lexema.corpus.language import Language
from lexema.corpus.phrase import Word, read_each
from lexema.corpus.readers import clean
from lexema.corpus.tokens import Join

MAX_TERM_WORDS = 40
_GAPS = re.compile(r"(?: _)+ ")


class Status(StrEnum):
    CANDIDATE = "candidate"
    PREDICTED = "predicted"  # validated by the classifier
    ACCEPTED = "accepted"
    REJECTED = "rejected"


VALIDATED = (Status.PREDICTED, Status.ACCEPTED)


@dataclass(frozen=True)
class Term:
    term: str
    frequency: int
    score: float
    status: Status | None = None


@dataclass(frozen=True)
class TypedTerm:
    """A term as a person wrote it."""

    text: str
    token: str
    loosest_join: Join  # it spans punctuation only if it was written with some


Decisions = dict[str, tuple[TypedTerm, Status]]
"""By token: the last decision on each term, in whichever form it was written."""


def join_token(keys: Sequence[str]) -> str:
    """`crime_militar`. A gap is an empty key: `contrato__trabalho`."""
    return "_".join(keys)


def split_token(token: str) -> list[str]:
    return token.split("_")


def read_term(text: str, language: Language) -> TypedTerm:
    """Any phrase is a term; `_` between two words stands for any one word."""
    return read_terms([text], language)[0]


def read_terms(texts: Iterable[str], language: Language) -> list[TypedTerm]:
    tidy = [" ".join(clean(text).split()) for text in texts]
    return list(map(_typed_term, tidy, read_each(tidy, language)))


def _typed_term(text: str, words: list[Word]) -> TypedTerm:
    keys, loosest = [word.key for word in words[:1]], Join.SPACE
    for before, word in pairwise(words):
        between = text[before.start + len(before.form) : word.start]
        if _GAPS.fullmatch(between):
            keys += [""] * between.count("_")
        else:
            loosest = max(loosest, word.join)
        keys.append(word.key)
    return TypedTerm(text, join_token(keys), loosest)


def check_term(text: str, language: Language) -> TypedTerm:
    term = read_term(text, language)
    if not 2 <= len(split_token(term.token)) <= MAX_TERM_WORDS:
        raise UsageError(
            f"A term has 2 to {MAX_TERM_WORDS} words, which {term.text[:80]!r} has not."
            " On the command line, put a term in quotes."
        )
    return term


def standing_decisions(decisions: Sequence[Decision], language: Language) -> Decisions:
    standing = {}
    terms = read_terms((decision.term for decision in decisions), language)
    for term, (_, status) in zip(terms, decisions, strict=True):
        if status:
            standing[term.token] = term, Status(status)
        else:
            standing.pop(term.token, None)
    return standing
