"""Joins the classifier's scores with people's decisions. A decision always wins."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import merge

import numpy as np

from lexema.classifier.evaluation import Places
from lexema.classifier.glossary import Entry, Glossary
from lexema.classifier.ranking import Ranking
from lexema.classifier.terms import (
    UNDECIDED,
    Decisions,
    Status,
    Term,
    TypedTerm,
    faithful_texts,
    join_token,
    split_token,
)
from lexema.corpus.arrays import Array
from lexema.corpus.language import Language
from lexema.corpus.tokens import Join
from lexema.extractor.candidates import Candidates

_STATUSES = list(Status)
_DECIDED_SCORES = {Status.ACCEPTED: 1.0, Status.REJECTED: 0.0}
_PAGE = 2000


@dataclass(frozen=True)
class Validation:
    candidates: Candidates
    ranking: Ranking
    decisions: Decisions
    language: Language | None = None  # with it, every listed text reads back as its own term
    only: Array | None = None  # the candidates that lists are limited to

    def glossary(self, accepted_only: bool = False, earlier: Glossary | None = None) -> Glossary:
        """`earlier` is one from the same ranking: its terms need not be spelt out again."""
        is_predicted = self._status == _STATUSES.index(Status.PREDICTED)
        rows = np.flatnonzero(is_predicted & (not accepted_only))
        known = earlier.entries() if earlier else ()
        entries = [e for e in known if not e.is_accepted and e.token not in self.decisions]
        if len(entries) != len(rows):  # a decision was taken back
            keys, texts = self.candidates.keys(rows), self.candidates.texts(rows)
            entries = [
                Entry(join_token(each), text, score, False, Join.SPACE)
                for each, text, score in zip(keys, texts, self.ranking.scores(rows), strict=True)
            ]
        accepted = self._having([Status.ACCEPTED])
        entries += [
            Entry(typed.token, term.term, 1.0, True, typed.loosest_join)
            for typed, term in zip(accepted, self.describe_all(accepted), strict=True)
        ]
        return Glossary.of(entries)

    def describe(self, typed: TypedTerm) -> Term:
        return self.describe_all([typed])[0]

    def describe_all(self, typed: Sequence[TypedTerm]) -> list[Term]:
        """Terms in their natural form. One that is no candidate stays as typed, with no count."""
        found = self.candidates.find_all([split_token(each.token) for each in typed])
        found[[each.loosest_join > Join.SPACE for each in typed]] = -1
        rows = found[found >= 0]
        natural = zip(self.candidates.texts(rows), self.ranking.scores(rows), strict=True)
        terms = []
        for each, row in zip(typed, found.tolist(), strict=True):
            if row < 0:
                status = self.decisions.get(each.token, (each, Status.CANDIDATE))[1]
                terms.append(Term(each.text, 0, float(status == Status.ACCEPTED), status))
                continue
            text, score = next(natural)
            # The natural form of an n-gram that only SENTA found may not read back as itself.
            is_phrase = row < len(self.candidates.usage.length)
            terms.append(self._term(row, text if is_phrase else each.text, score))
        return terms

    def terms(self, statuses: Collection[Status]) -> Iterator[Term]:
        """Best first."""
        rows = self._ranked_rows(set(statuses) & set(UNDECIDED))
        ranked = (self._term(*each) for each in self._written(rows))
        decided = (term for term, _ in self._decided(statuses))
        return merge(decided, ranked, key=lambda term: -term.score)

    def senta_terms(self, statuses: Collection[Status]) -> Iterator[Term]:
        """SENTA's local maxima, with their Mutual Expectation as the score. Highest first."""
        for row, text, score in self._written(self._senta_rows(statuses)):
            yield replace(self._term(row, text, score), score=self.candidates.expectation.item(row))

    def among(self, tokens: Sequence[str], method: str) -> Iterator[Term]:
        """Those of these terms that are undecided, as the method lists them."""
        found = (self.candidates.find(split_token(token)) for token in tokens)
        only = replace(self, only=np.array([row for row in found if row is not None], np.int64))
        return only.senta_terms(UNDECIDED) if method == "senta" else only.terms(UNDECIDED)

    def places(self, tokens: Sequence[str], method: str) -> Places:
        """Where these terms stand in a method's list. Rejected ones are left out of the ranking."""
        if method == "senta":
            accepted, rows = {}, self._senta_rows(set(Status))
            validated = len(rows)
        else:
            decided = self._decided([Status.ACCEPTED])
            accepted = {token: place for place, (_, token) in enumerate(decided, 1)}
            rows = self._ranked_rows(UNDECIDED)
            validated = len(accepted) + int(np.count_nonzero(self._has([Status.PREDICTED])))
        by_row = np.zeros(len(self.candidates), np.int64)
        by_row[rows] = np.arange(len(rows)) + len(accepted) + 1

        def place(token: str) -> int:
            row = self.candidates.find(split_token(token))
            return accepted.get(token, 0 if row is None else by_row.item(row))

        places = np.array(list(map(place, tokens)), np.int64)
        return Places(places, len(accepted) + len(rows), validated)

    @cached_property
    def _status(self) -> Array:
        """By candidate: its index in _STATUSES."""
        status = (self.ranking.logit >= 0) * np.uint8(_STATUSES.index(Status.PREDICTED))
        rows = self.candidates.find_all(list(map(split_token, self.decisions)))
        decided = np.array([_STATUSES.index(each) for _, each in self.decisions.values()], np.uint8)
        status[rows[rows >= 0]] = decided[rows >= 0]
        return np.asarray(status)

    def _has(self, statuses: Collection[Status]) -> Array:
        is_wanted: Array = np.array([each in statuses for each in _STATUSES])[self._status]
        return is_wanted

    def _having(self, statuses: Collection[Status]) -> list[TypedTerm]:
        return [typed for typed, status in self.decisions.values() if status in statuses]

    def _decided(self, statuses: Collection[Status]) -> list[tuple[Term, str]]:
        typed = self._having(statuses)
        decided = zip(self.describe_all(typed), (each.token for each in typed), strict=True)
        return sorted(decided, key=lambda each: (-each[0].score, -each[0].frequency, each[0].term))

    def _ranked_rows(self, statuses: Collection[Status]) -> Array:
        return self._best_first(self._has(statuses), self.ranking.logit)

    def _senta_rows(self, statuses: Collection[Status]) -> Array:
        is_wanted = self._has(statuses) & self.candidates.is_local_maximum
        return self._best_first(is_wanted, self.candidates.expectation)

    def _best_first(self, is_wanted: Array, score: Array) -> Array:
        rows = np.flatnonzero(is_wanted)
        rows = rows if self.only is None else np.intersect1d(rows, self.only)
        return rows[np.lexsort((-self.candidates.frequency[rows], -score[rows]))]

    def _term(self, row: int, text: str, score: float) -> Term:
        status = _STATUSES[self._status[row]]
        score = _DECIDED_SCORES.get(status, score)
        return Term(text, self.candidates.frequency.item(row), score, status)

    def _written(self, rows: Array) -> Iterator[tuple[int, str, float]]:
        """Each row with its text and score."""
        # A page at a time, since callers often want only the first few of very many.
        for start in range(0, len(rows), _PAGE):
            page = rows[start : start + _PAGE]
            natural = list(self.candidates.texts(page))
            texts: Sequence[str | None] = natural
            if self.language and page.max() >= len(self.candidates.usage.length):
                texts = faithful_texts(natural, self.candidates.keys(page), self.language)
            for row, text, score in zip(
                page.tolist(), texts, self.ranking.scores(page), strict=True
            ):
                if text:
                    yield row, text, score
