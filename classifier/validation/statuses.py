"""Joins the classifier's scores with people's decisions. A decision always wins."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from heapq import merge

import numpy as np

from lexema.classifier.scoring.base_ranking import Ranking
from lexema.classifier.terms.glossary import Glossary, GlossaryEntry
from lexema.classifier.terms.term import (
    UNDECIDED,
    Decisions,
    ParsedTerm,
    Term,
    TermStatus,
    faithful_texts,
    join_token,
    split_token,
)
from lexema.classifier.validation.defined_phrases import OTHER_SCORE, DefinedPhrases
from lexema.classifier.validation.evaluation import Places
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.language import Language
from lexema.corpus.text.tokens import Separator
from lexema.extractor.candidates import Candidates

_STATUSES = list(TermStatus)
_DECIDED_SCORES = {TermStatus.ACCEPTED: 1.0, TermStatus.REJECTED: 0.0}
_FIRST_PAGE, _PAGE = 200, 2000


@dataclass(frozen=True)
class Validation:
    """The status of every candidate and decided term, and lists of them. A row is a candidate."""

    candidates: Candidates
    ranking: Ranking
    decisions: Decisions
    language: Language | None = None  # with it, every listed text reads back as its own term
    defined: DefinedPhrases = field(default_factory=lambda: DefinedPhrases.of([]))

    def glossary(self, accepted_only: bool = False, earlier: Glossary | None = None) -> Glossary:
        """Return the validated terms. An `earlier` glossary of the same ranking saves work."""
        rows = np.flatnonzero(self.has_status([] if accepted_only else [TermStatus.PREDICTED]))
        others = [] if accepted_only else list(self._other_predicted.values())
        known = earlier.entries() if earlier else ()
        entries = [e for e in known if not e.is_accepted and e.token not in self.decisions]
        if len(entries) != len(rows) + len(others):  # a decision was taken back
            keys, texts = self.candidates.keys(rows), self.candidates.texts(rows)
            entries = [
                GlossaryEntry(join_token(each), text, score, False, Separator.SPACE)
                for each, text, score in zip(keys, texts, self.ranking.scores(rows), strict=True)
            ]
            entries += [
                GlossaryEntry(each.token, each.text, OTHER_SCORE, False, each.max_separator)
                for each, _ in others
            ]
        accepted = self._decided_as([TermStatus.ACCEPTED])
        entries += [
            GlossaryEntry(parsed.token, term.term, 1.0, True, parsed.max_separator)
            for parsed, term in zip(accepted, self.describe(accepted), strict=True)
        ]
        return Glossary.of(entries)

    def describe(self, parsed: Sequence[ParsedTerm]) -> list[Term]:
        """Return terms in their usual spelling. A non-candidate stays as typed, with no count."""
        found = self._rows_of([each.token for each in parsed])
        found[[each.max_separator > Separator.SPACE for each in parsed]] = -1
        rows = found[found >= 0]
        natural = zip(self.candidates.texts(rows), self.ranking.scores(rows), strict=True)
        terms = []
        for each, row in zip(parsed, found.tolist(), strict=True):
            if row < 0 and each.token in self._other_predicted:
                terms.append(self._other_predicted[each.token][1])
                continue
            if row < 0:
                status = self.decisions.get(each.token, (each, TermStatus.CANDIDATE))[1]
                terms.append(Term(each.text, 0, float(status == TermStatus.ACCEPTED), status))
                continue
            text, score = next(natural)
            # The natural form of an n-gram that only SENTA found may not read back as itself.
            is_phrase = row < self.candidates.phrases
            terms.append(self._term(row, text if is_phrase else each.text, score))
        return terms

    def terms(self, statuses: Collection[TermStatus], method: str = "ranked") -> Iterator[Term]:
        """List terms, best first. "senta" lists SENTA's own, scored by Mutual Expectation."""
        if method == "senta":
            return self._best_first(np.flatnonzero(self.has_status(statuses, method)), method)
        rows = np.flatnonzero(self.has_status(set(statuses) & set(UNDECIDED)))
        decided = (term for term, _ in self._decided(statuses))
        others = self._other_predicted.values() if TermStatus.PREDICTED in statuses else ()
        lists = decided, self._best_first(rows, method), (term for _, term in others)
        return merge(*lists, key=lambda term: -term.score)

    def among(self, tokens: Sequence[str], method: str) -> tuple[Iterator[Term], int]:
        """Return the undecided ones of these terms, as the method lists them, and their number."""
        rows = self._rows_of(tokens)
        rows = np.unique(rows[rows >= 0])
        rows = rows[self.has_status(UNDECIDED, method)[rows]]
        others = sorted(self._other_predicted.keys() & tokens) if method == "ranked" else []
        lists = self._best_first(rows, method), (self._other_predicted[t][1] for t in others)
        return merge(*lists, key=lambda term: -term.score), len(rows) + len(others)

    def places(self, tokens: Sequence[str], method: str) -> Places:
        """Return the ranks of these terms in a method's list. "ranked" leaves out rejected ones."""
        others: dict[str, int] = {}  # by token: the place of a predicted term that is no candidate
        if method == "senta":
            accepted, rows = {}, np.flatnonzero(self.candidates.is_local_maximum)
            validated = len(rows)
        else:
            decided = self._decided([TermStatus.ACCEPTED])
            accepted = {token: place for place, (_, token) in enumerate(decided, 1)}
            rows = np.flatnonzero(self.has_status(UNDECIDED))
            validated = len(accepted) + int(self.has_status([TermStatus.PREDICTED]).sum())
            others = {token: n for n, token in enumerate(self._other_predicted, validated + 1)}
        rows = self.best_rows(rows, self._merit(method))
        by_row = np.zeros(len(self.candidates), np.int64)
        by_row[rows] = np.arange(len(rows)) + len(accepted) + 1
        by_row[by_row > validated] += len(others)
        placed = accepted | others
        places = [
            placed.get(token, 0 if row < 0 else by_row.item(row))
            for token, row in zip(tokens, self._rows_of(tokens).tolist(), strict=True)
        ]
        return Places(np.array(places, np.int64), len(placed) + len(rows), validated + len(others))

    def has_status(self, statuses: Collection[TermStatus], method: str = "ranked") -> Array:
        """Return a mask of the method's candidates that have any of these statuses."""
        is_wanted = np.zeros(len(self._status), bool)
        for status in statuses:
            is_wanted |= self._status == _STATUSES.index(status)
        return is_wanted & self.candidates.is_local_maximum if method == "senta" else is_wanted

    def best_rows(self, rows: Array, score: Array, count: int | None = None) -> Array:
        """Return the top `count` rows by `score`, which is by candidate, then by frequency."""
        own = score[rows]
        if count is not None and count < len(rows):
            can_be_among = own >= np.partition(own, -count)[-count]
            rows, own = rows[can_be_among], own[can_be_among]
        return rows[np.lexsort((-self.candidates.frequency[rows], -own))[:count]]

    def describe_rows(self, rows: Array) -> Iterator[tuple[int, Term]]:
        """Yield each row with its term, except n-grams that no spelling reads back as."""
        natural = list(self.candidates.texts(rows))
        texts: Sequence[str | None] = natural
        if self.language and rows.max() >= self.candidates.phrases:
            texts = faithful_texts(natural, self.candidates.keys(rows), self.language)
        for row, text, score in zip(rows.tolist(), texts, self.ranking.scores(rows), strict=True):
            if text:
                yield row, self._term(row, text, score)

    @cached_property
    def decided_rows(self) -> dict[str, int]:
        """The row of each decided term, by token; -1 if it is no candidate."""
        rows = self.candidates.find_all(list(map(split_token, self.decisions)))
        return dict(zip(self.decisions, rows.tolist(), strict=True))

    @cached_property
    def _other_predicted(self) -> dict[str, tuple[ParsedTerm, Term]]:
        """By token: the defined phrases that are no candidates, and that no one has decided."""
        return {
            each.token: (each, Term(each.text, frequency, OTHER_SCORE, TermStatus.PREDICTED))
            for each, frequency in zip(
                self.defined.terms(), self.defined.frequency.tolist(), strict=True
            )
            if each.token not in self.decisions
        }

    def _rows_of(self, tokens: Sequence[str]) -> Array:
        """Return each token's row, or -1."""
        others = [token for token in tokens if token not in self.decided_rows]
        found = self.candidates.find_all(list(map(split_token, others)))
        row_of = self.decided_rows | dict(zip(others, found.tolist(), strict=True))
        return np.array([row_of[token] for token in tokens], np.int64)

    @cached_property
    def _status(self) -> Array:
        """Each row's status, as an index in _STATUSES."""
        status = (self.ranking.logit >= 0) * np.uint8(_STATUSES.index(TermStatus.PREDICTED))
        rows = np.fromiter(self.decided_rows.values(), np.int64)
        decided = np.array([_STATUSES.index(each) for _, each in self.decisions.values()], np.uint8)
        status[rows[rows >= 0]] = decided[rows >= 0]
        return np.asarray(status)

    def _decided_as(self, statuses: Collection[TermStatus]) -> list[ParsedTerm]:
        return [parsed for parsed, status in self.decisions.values() if status in statuses]

    def _decided(self, statuses: Collection[TermStatus]) -> list[tuple[Term, str]]:
        parsed = self._decided_as(statuses)
        decided = zip(self.describe(parsed), (each.token for each in parsed), strict=True)
        return sorted(decided, key=lambda each: (-each[0].score, -each[0].frequency, each[0].term))

    def _merit(self, method: str) -> Array:
        return self.candidates.expectation if method == "senta" else self.ranking.logit

    def _best_first(self, rows: Array, method: str) -> Iterator[Term]:
        """Sort and spell the rows in growing pages, since callers often want a few of millions."""
        merit, done, count = self._merit(method), 0, _FIRST_PAGE
        while done < len(rows):
            best = self.best_rows(rows, merit, count)
            for start in range(done, len(best), _PAGE):
                for row, term in self.describe_rows(best[start : start + _PAGE]):
                    yield replace(term, score=merit.item(row)) if method == "senta" else term
            done, count = count, count * _FIRST_PAGE

    def _term(self, row: int, text: str, score: float) -> Term:
        status = _STATUSES[self._status[row]]
        score = _DECIDED_SCORES.get(status, score)
        return Term(text, self.candidates.frequency.item(row), score, status)
