"""A collection's terms, and people's decisions on them: `Collection.terms`."""

import builtins
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import overload

from lexema.classifier.evaluation import Evaluation, score_ranking
from lexema.classifier.explanation import Definition, Explanation, explain_term, learn_definition
from lexema.classifier.terms import (
    UNDECIDED,
    VALIDATED,
    Status,
    Term,
    check_method,
    check_term,
    read_term,
    standing_decisions,
)
from lexema.classifier.validation import Validation
from lexema.corpus.decisions import (
    Decision,
    Verdict,
    is_last_batch_imported,
    read_decisions,
    record_decisions,
    undo_batch,
    undo_last_batch,
)
from lexema.corpus.errors import UsageError
from lexema.reference import find_reference
from lexema.snapshot import Snapshot
from lexema.term_reports import QueuedTerm, TermReport, report_term, with_lines
from lexema.workspace import Workspace

Texts = Iterable[str] | str
TermList = builtins.list[Term]


class Terms:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def list(
        self, status: Texts | None = None, *, limit: int = 0, method: str = "ranked"
    ) -> TermList:
        """Terms with any of these statuses, best first. A `limit` of 0 means all.

        `ranked` lists the validated terms by default. `senta` lists SENTA's own, of any status
        by default, with their Mutual Expectation as the score.
        """
        _check_limit(limit)
        if status is None:
            status = tuple(Status) if method == "senta" else VALIDATED
        snapshot = self._workspace.snapshot()
        terms = self._listed(snapshot, _flatten([status]), method)
        return [_counted(term, snapshot) for term in islice(terms, limit or None)]

    def show(self, term: str, *, lines: int = 10) -> TermReport:
        """Any phrase's status, forms, measures and varied concordance `lines` (0 means all)."""
        _check_limit(lines)
        snapshot = self._workspace.snapshot()
        typed = check_term(term, snapshot.library.language)
        return report_term(snapshot, typed, self._validation(snapshot).describe(typed), lines)

    @overload
    def explain(self, term: None = None) -> Definition: ...
    @overload
    def explain(self, term: str) -> Explanation: ...
    def explain(self, term: str | None = None) -> Definition | Explanation:
        """The decision tree that the decisions so far give; or the evidence on one term."""
        snapshot = self._workspace.snapshot()
        validation = self._validation(snapshot)
        if term is None:
            return learn_definition(snapshot.evidence, validation.decisions)
        typed = check_term(term, snapshot.library.language)
        described = _counted(validation.describe(typed), snapshot)
        return explain_term(
            described, typed, snapshot.evidence, snapshot.unaided_ranking, validation
        )

    def queue(
        self, limit: int = 20, *, method: str = "ranked", skip: Texts = (), lines: int = 3
    ) -> builtins.list[QueuedTerm]:
        """The best undecided terms but those in `skip`, each with some concordance `lines`."""
        _check_limit(min(limit, lines))
        snapshot = self._workspace.snapshot()
        skipped = set(_flatten([skip]))
        terms = (t for t in self._listed(snapshot, UNDECIDED, method) if t.term not in skipped)
        return with_lines(snapshot, builtins.list(islice(terms, limit or None)), lines)

    def record(self, term: str, status: str) -> int:
        """Store one decision at once, and return its number for `retract`.

        It waits for no build. Searches follow it after the next `learn`, decision or `index`.
        """
        if status not in (Status.ACCEPTED, Status.REJECTED):
            raise UsageError(f"A decision is accepted or rejected, not {status!r}.")
        text = check_term(term, self._workspace.snapshot().library.language).text
        verdict: Verdict = "accepted" if status == Status.ACCEPTED else "rejected"
        return record_decisions(self._workspace.store, [Decision(text, verdict)])

    def retract(self, number: int) -> None:
        """Take back what `record` stored, whatever others have decided since."""
        undo_batch(self._workspace.store, number)

    def evaluate(self, terms: Texts, *, method: str = "ranked") -> Evaluation:
        """Score the collection's ranking, or SENTA's list, against terms known to be right."""
        check_method(method)
        snapshot = self._workspace.snapshot()
        reference = find_reference(_flatten([terms]), snapshot.library)
        return score_ranking(reference, self._validation(snapshot).places(reference.tokens, method))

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
            was_import = is_last_batch_imported(self._workspace.store)
            texts = undo_last_batch(self._workspace.store)
        if texts is None:
            raise UsageError("There is no decision to undo.")
        return self._apply(texts, learn=was_import)

    def learn(self) -> None:
        """Rank the undecided candidates again in the light of all decisions, as `index` does."""
        self._workspace.snapshot()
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

    def _listed(self, snapshot: Snapshot, statuses: Sequence[str], method: str) -> Iterator[Term]:
        check_method(method)
        if unknown := set(statuses) - set(Status):
            raise UsageError(f"Unknown status {min(unknown)!r}. Use: {', '.join(Status)}.")
        validation, wanted = self._validation(snapshot), set(map(Status, statuses))
        return validation.senta_terms(wanted) if method == "senta" else validation.terms(wanted)

    def _validation(self, snapshot: Snapshot) -> Validation:
        decisions = read_decisions(self._workspace.store)
        standing = standing_decisions(decisions, snapshot.library.language)
        return Validation(
            snapshot.candidates, snapshot.ranking, standing, snapshot.library.language
        )


def _check_limit(limit: int) -> None:
    if limit < 0:
        raise UsageError("A limit cannot be negative.")


def _flatten(groups: Iterable[Texts]) -> list[str]:
    return [text for group in groups for text in ([group] if isinstance(group, str) else group)]


def _counted(term: Term, snapshot: Snapshot) -> Term:
    """A term that the extractor did not find gets its frequency from the term index."""
    if term.frequency:
        return term
    searchable = snapshot.searchable
    number = searchable.glossary.token.find(read_term(term.term, snapshot.library.language).token)
    return (
        term
        if number is None
        else replace(term, frequency=searchable.vectors.frequency.item(number))
    )
