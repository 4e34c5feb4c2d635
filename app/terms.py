"""A collection's terms, and people's decisions on them: `Collection.terms`."""

import builtins
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from lexema.classifier.terms import (
    VALIDATED,
    Status,
    Term,
    check_term,
    read_term,
    standing_decisions,
)
from lexema.classifier.validation import Validation
from lexema.corpus.decisions import (
    Decision,
    Verdict,
    read_decisions,
    record_decisions,
    undo_last_batch,
)
from lexema.corpus.errors import UsageError
from lexema.snapshot import Snapshot
from lexema.workspace import Workspace

Texts = Iterable[str] | str
TermList = builtins.list[Term]


class Terms:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def list(self, status: Texts = VALIDATED, *, limit: int = 0) -> TermList:
        """Terms with any of these statuses, best first. A `limit` of 0 means all."""
        if limit < 0:
            raise UsageError("A limit cannot be negative.")
        if unknown := set(_flatten([status])) - set(Status):
            raise UsageError(f"Unknown status {min(unknown)!r}. Use: {', '.join(Status)}.")
        snapshot = self._workspace.snapshot()
        terms = self._validation(snapshot).terms({Status(each) for each in _flatten([status])})
        return [_counted(term, snapshot) for term in islice(terms, limit or None)]

    def accept(self, *terms: Texts) -> TermList:
        """Validate terms, extracted or not. The next search offers them."""
        return self._decide(_flatten(terms), "accepted")

    def reject(self, *terms: Texts) -> TermList:
        return self._decide(_flatten(terms), "rejected")

    def undo(self, *terms: Texts) -> TermList:
        """Leave these terms to the classifier again. With none, take back the last change."""
        if terms:
            return self._decide(_flatten(terms), None)
        self._workspace.snapshot()
        with self._workspace.writing():
            texts = undo_last_batch(self._workspace.store)
        if not texts:
            raise UsageError("There is no decision to undo.")
        return self._apply(texts)

    def learn(self) -> None:
        """Rank the undecided candidates again in the light of all decisions, as `index` does."""
        self._apply([], learn=True)

    def _decide(self, texts: builtins.list[str], verdict: Verdict) -> TermList:
        snapshot = self._workspace.snapshot()
        typed = [check_term(text, snapshot.library.language) for text in texts]
        with self._workspace.writing():
            decided = self._validation(snapshot).decisions
            if verdict is None and (undecided := [t.text for t in typed if t.token not in decided]):
                raise UsageError(f"There is no decision on {undecided[0]!r} to undo.")
            record_decisions(self._workspace.store, [Decision(t.text, verdict) for t in typed])
        return self._apply(texts)

    def _apply(self, texts: builtins.list[str], learn: bool = False) -> TermList:
        """Bring the index up to date with the decisions, and describe the terms they concern."""
        with self._workspace.writing() as builder:
            last = self._workspace.published()
            builder.update_terms(last, learn) if last else builder.update(None)
        snapshot = self._workspace.snapshot()
        validation, language = self._validation(snapshot), snapshot.library.language
        return [_counted(validation.describe(read_term(t, language)), snapshot) for t in texts]

    def _validation(self, snapshot: Snapshot) -> Validation:
        decisions = read_decisions(self._workspace.store)
        standing = standing_decisions(decisions, snapshot.library.language)
        return Validation(snapshot.candidates, snapshot.ranking, standing)


def _flatten(groups: Iterable[Texts]) -> list[str]:
    return [text for group in groups for text in ([group] if isinstance(group, str) else group)]


def _counted(term: Term, snapshot: Snapshot) -> Term:
    """A term that the extractor did not find gets its frequency from the term index."""
    if term.frequency:
        return term
    searcher = snapshot.searcher
    number = searcher.glossary.token.find(read_term(term.term, snapshot.library.language).token)
    return (
        term if number is None else replace(term, frequency=searcher.vectors.frequency.item(number))
    )
