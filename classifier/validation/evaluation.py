"""Scores a ranking of terms against a list of terms that are known to be right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from lexema.classifier.terms.term import ParsedTerm, read_terms
from lexema.classifier.terms.written_forms import count_terms
from lexema.corpus.errors import InputError
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.language import Language
from lexema.corpus.text.tokens import Separator

DEPTHS = (10, 50, 100, 500, 1000, 5000)
MISSES = 20
_WORD_EDGED = re.compile(r"\w(?:.*\w)?")


@dataclass(frozen=True)
class Reference:
    """The part of a term list that a corpus holds."""

    listed: int  # distinct multiword terms
    ignored: int  # entries that cannot be terms, such as single words
    terms: Sequence[ParsedTerm]  # those that occur
    frequency: Array  # by term

    @property
    def tokens(self) -> list[str]:
        return [term.token for term in self.terms]


@dataclass(frozen=True)
class Places:
    """The ranks of a reference's terms in a ranking."""

    place: Array  # by reference term: from 1, or 0 if it is not in the ranking
    ranked: int  # the length of the ranking
    validated: int  # how many at its top are validated


@dataclass(frozen=True)
class Miss:
    term: str
    frequency: int
    rank: int | None


@dataclass(frozen=True)
class Evaluation:
    """A ranking's scores. Precision is a lower bound, as no list is complete."""

    listed: int
    ignored: int
    occurring: int
    ranked: int
    average_precision: float
    precision_at: dict[int, float]
    recall_at: dict[int, float]
    recall: float  # over the terms that occur, as are the other recalls
    validated: int
    validated_precision: float
    validated_recall: float
    misses: list[Miss]  # the most frequent listed terms that are not validated


def find_reference(texts: Sequence[str], corpus: Corpus) -> Reference:
    """Keep the listed terms that occur in the corpus. Forms of one term count once."""
    distinct: dict[str, ParsedTerm] = {}
    ignored = 0
    for term in read_terms(texts, corpus.language):
        if not term.has_valid_length:
            ignored += 1
        elif term.max_separator < distinct.setdefault(term.token, term).max_separator:
            distinct[term.token] = term
    terms = list(distinct.values())
    frequency = count_terms(corpus, terms)
    if not frequency.any():
        raise InputError(
            f"None of the list's {len(terms):,} multiword terms occurs in the text."
            f" It should have one term a line, in the text's language ({corpus.language.code})."
        )
    occurring = list(compress(terms, frequency.tolist()))
    return Reference(len(terms), ignored, occurring, frequency[frequency > 0])


def score_ranking(reference: Reference, places: Places) -> Evaluation:
    place, occurring = places.place, len(reference.terms)
    hits = np.sort(place[place > 0])

    def found(depth: int) -> int:
        return int(hits.searchsorted(depth, "right"))

    depths = [depth for depth in DEPTHS if depth <= places.ranked]
    listed = zip(reference.terms, reference.frequency.tolist(), place.tolist(), strict=True)
    misses = [Miss(t.text, n, at or None) for t, n, at in listed if not 0 < at <= places.validated]
    return Evaluation(
        listed=reference.listed,
        ignored=reference.ignored,
        occurring=occurring,
        ranked=places.ranked,
        average_precision=float(np.sum(np.arange(1, len(hits) + 1) / hits)) / occurring,
        precision_at={depth: found(depth) / depth for depth in depths},
        recall_at={depth: found(depth) / occurring for depth in depths},
        recall=len(hits) / occurring,
        validated=places.validated,
        validated_precision=found(places.validated) / max(places.validated, 1),
        validated_recall=found(places.validated) / occurring,
        misses=sorted(misses, key=lambda miss: (-miss.frequency, miss.term))[:MISSES],
    )


def places_in_texts(reference: Reference, texts: Sequence[str], language: Language) -> Places:
    """Return the ranks in a list of raw n-grams, all validated. Only a term's first form counts."""
    separators = {term.token: term.max_separator for term in reference.terms}

    def name(term: ParsedTerm) -> str:
        # An n-gram with extra punctuation is not the listed term.
        fits = term.max_separator <= separators.get(term.token, Separator.SPACE)
        return term.token if fits and _WORD_EDGED.fullmatch(term.text) else f" {term.text}"

    names = dict.fromkeys(map(name, read_terms(texts, language)))
    place_of = {each: place for place, each in enumerate(names, 1)}
    place = np.array([place_of.get(token, 0) for token in reference.tokens], np.int64)
    return Places(place, len(names), len(names))
