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

    def glossary(self, accepted_only: bool = False) -> Glossary:
        is_predicted = self._status == _STATUSES.index(Status.PREDICTED)
        rows = np.flatnonzero(is_predicted & (not accepted_only))
        keys, texts = self.candidates.keys(rows), self.candidates.texts(rows)
        entries = [
            Entry(join_token(each), text, score, False, Join.SPACE)
            for each, text, score in zip(keys, texts, self.ranking.scores(rows), strict=True)
        ]
        for token, (typed, status) in self.decisions.items():
            if status == Status.ACCEPTED:
                entries.append(
                    Entry(token, self.describe(typed).term, 1.0, True, typed.loosest_join)
                )
        return Glossary.of(entries)

    def describe(self, typed: TypedTerm) -> Term:
        """A term in its natural form. One that is not a candidate stays as typed, with no count."""
        row = self.candidates.find(split_token(typed.token))
        if row is None or typed.loosest_join > Join.SPACE:
            status = self.decisions.get(typed.token, (typed, Status.CANDIDATE))[1]
            return Term(typed.text, 0, float(status == Status.ACCEPTED), status)
        rows = np.array([row])
        # The natural form of an n-gram that only SENTA found may not read back as itself.
        is_phrase = row < len(self.candidates.usage.length)
        text = next(self.candidates.texts(rows)) if is_phrase else typed.text
        return self._term(row, text, self.ranking.scores(rows)[0])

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
        for token, (_, decided) in self.decisions.items():
            if (row := self.candidates.find(split_token(token))) is not None:
                status[row] = _STATUSES.index(decided)
        return np.asarray(status)

    def _has(self, statuses: Collection[Status]) -> Array:
        is_wanted: Array = np.array([each in statuses for each in _STATUSES])[self._status]
        return is_wanted

    def _decided(self, statuses: Collection[Status]) -> list[tuple[Term, str]]:
        decided = [
            (self.describe(typed), token)
            for token, (typed, status) in self.decisions.items()
            if status in statuses
        ]
        return sorted(decided, key=lambda each: (-each[0].score, -each[0].frequency, each[0].term))

    def _ranked_rows(self, statuses: Collection[Status]) -> Array:
        return self._best_first(self._has(statuses), self.ranking.logit)

    def _senta_rows(self, statuses: Collection[Status]) -> Array:
        is_wanted = self._has(statuses) & self.candidates.is_local_maximum
        return self._best_first(is_wanted, self.candidates.expectation)

    def _best_first(self, is_wanted: Array, score: Array) -> Array:
        rows = np.flatnonzero(is_wanted)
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
