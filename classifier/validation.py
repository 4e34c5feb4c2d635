"""Joins the classifier's scores with people's decisions. A decision always wins."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import merge

import numpy as np

from lexema.classifier.glossary import Entry, Glossary
from lexema.classifier.ranking import Ranking
from lexema.classifier.terms import Decisions, Status, Term, TypedTerm, join_token, split_token
from lexema.corpus.arrays import Array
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
        return next(self._terms(np.array([row])))

    def terms(self, statuses: Collection[Status]) -> Iterator[Term]:
        """Best first."""
        is_wanted = np.isin(self._status, [_STATUSES.index(each) for each in statuses])
        rows = np.flatnonzero(is_wanted & (self._status < _STATUSES.index(Status.ACCEPTED)))
        rows = rows[np.lexsort((-self.candidates.frequency[rows], -self.ranking.logit[rows]))]
        decided = [
            self.describe(typed) for typed, status in self.decisions.values() if status in statuses
        ]
        decided.sort(key=lambda term: (-term.score, -term.frequency, term.term))
        return merge(decided, self._terms(rows), key=lambda term: -term.score)

    @cached_property
    def _status(self) -> Array:
        """By candidate: its index in _STATUSES."""
        status = (self.ranking.logit >= 0) * np.uint8(_STATUSES.index(Status.PREDICTED))
        for token, (_, decided) in self.decisions.items():
            if (row := self.candidates.find(split_token(token))) is not None:
                status[row] = _STATUSES.index(decided)
        return np.asarray(status)

    def _terms(self, rows: Array) -> Iterator[Term]:
        # A page at a time, since callers often want only the first few of very many.
        for start in range(0, len(rows), _PAGE):
            page = rows[start : start + _PAGE]
            texts, scores = self.candidates.texts(page), self.ranking.scores(page)
            for row, text, score in zip(page.tolist(), texts, scores, strict=True):
                status = _STATUSES[self._status[row]]
                score = _DECIDED_SCORES.get(status, score)
                yield Term(text, self.candidates.frequency.item(row), score, status)
