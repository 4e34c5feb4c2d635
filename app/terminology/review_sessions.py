"""A reviewer's session: the steps taken, and the term that is reserved for the next one.

Both are kept in the store, so that reviewers in different processes get different terms, and a
restart loses nothing. The store's column `sitting` holds the session's name.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from time import time
from typing import NamedTuple

from lexema.classifier.terms.term import (
    Term,
    TermStatus,
    as_verdict,
    check_term,
    standing_decisions,
)
from lexema.corpus.errors import UsageError
from lexema.corpus.messages import _
from lexema.corpus.store.decisions import Decision, read_decisions, record_decisions, undo_batch
from lexema.corpus.text.language import Language
from lexema.terminology.term_reports import QueuedTerm, with_lines
from lexema.workspace.new_terms import set_seen
from lexema.workspace.workspace import Workspace

RESERVED_SECONDS = 5 * 60  # after which an abandoned term is offered to others
SESSION_SECONDS = 12 * 3600  # for which a step is counted, and a skipped term stays away
UNDO_SECONDS = 7 * 24 * 3600


class AlreadyDecidedError(UsageError):
    def __init__(self, term: str, status: TermStatus) -> None:
        super().__init__(
            _("“%(term)s” had already been accepted, so nothing was changed.", term=term)
            if status == TermStatus.ACCEPTED
            else _("“%(term)s” had already been rejected, so nothing was changed.", term=term)
        )


class StoredStep(NamedTuple):
    number: int
    previous: int  # the step before it on the same page, or 0
    term: str
    status: str | None  # None if it was skipped
    batch: int | None  # of its decision


@dataclass
class ReviewSession:
    workspace: Workspace
    undecided: Callable[[Sequence[str] | None], Iterator[Term]]  # all, or those among some terms
    name: str  # pages with the same name share their steps
    queue: str  # the name of the list that `undecided` gives
    author: str
    reserved_until: float = 0  # when the last term that it gave is free again

    def current(self, lines: int) -> QueuedTerm | None:
        """Reserve and return the session's term, or else the best one that is not reserved."""
        store, snapshot = self.workspace.store, self.workspace.snapshot()
        query = "SELECT term FROM reserved_terms WHERE sitting = ? AND queue = ?"
        own = [term for (term,) in store.run(query, self.name, self.queue)]
        skipped = {step.term for step in self._skips()}
        for term in chain.from_iterable(map(self.undecided, (own, None))):
            if term.term not in skipped:
                with store.transaction():
                    is_free = term.term not in self.held_by_others()
                    if not is_free or self._status(term.term, snapshot.corpus.language):
                        continue
                    self._reserve(term.term)
                return with_lines(snapshot, [term], lines)[0]
        return None

    def held_by_others(self) -> set[str]:
        query = "SELECT term FROM reserved_terms WHERE sitting != ? AND until > ?"
        return {term for (term,) in self.workspace.store.run(query, self.name, time())}

    def decide(self, term: str, status: TermStatus | None, previous: int) -> StoredStep:
        """Accept, reject or (with None) skip an undecided term, even one that others reserved."""
        verdict = None if status is None else as_verdict(status)
        store, language = self.workspace.store, self.workspace.snapshot().corpus.language
        term, batch = check_term(term, language).text, None
        with store.transaction():
            if standing := self._status(term, language):
                raise AlreadyDecidedError(term, standing)
            if verdict:
                batch = record_decisions(store, [Decision(term, verdict)], self.author)
            elif same := [step for step in self._skips() if step.term == term]:
                return same[0]  # a form that was sent twice
            else:
                set_seen(store, term, True)
            store.run("DELETE FROM review_steps WHERE time < ?", time() - UNDO_SECONDS)
            store.run(
                "DELETE FROM reserved_terms WHERE term = ? AND sitting = ? OR until < ?",
                *(term, self.name, time() - SESSION_SECONDS),
            )
            store.run(
                "INSERT INTO review_steps (sitting, previous, term, status, batch, time)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                *(self.name, previous, term, verdict, batch, time()),
            )
            return self._steps("number = last_insert_rowid()")[0]

    def undo(self, number: int) -> StoredStep | None:
        """Take back one of this session's steps, if it stands. Its term is then current."""
        with self.workspace.store.transaction():
            for step in self._steps("number = ?", str(number)):
                self._take_back(step)
                self._reserve(step.term)
                return step
        return None

    def restart(self) -> None:
        """Bring back the skipped terms."""
        with self.workspace.store.transaction():
            for step in self._skips():
                self._take_back(step)
            self.workspace.store.run("DELETE FROM reserved_terms WHERE sitting = ?", self.name)

    def leave(self, reserved_until: float) -> None:
        """Release the reserved term, unless another page of the session has reserved it since."""
        self.workspace.store.run(
            "UPDATE reserved_terms SET until = ? WHERE sitting = ? AND queue = ? AND until = ?",
            *(time(), self.name, self.queue, reserved_until),
        )

    def trail(self, last: int | None, length: int) -> list[StoredStep]:
        """Return the standing steps that led to step `last`, or to the newest. Newest first."""
        query = "SELECT number, previous FROM review_steps WHERE sitting = ?"
        previous = dict(self.workspace.store.run(query, self.name))
        standing = {step.number: step for step in self._steps("1")}
        number = max(standing, default=0) if last is None else last
        steps: list[StoredStep] = []
        while number in previous and len(steps) < length:
            if number in standing:
                steps.append(standing[number])
            number = previous.pop(number)
        return steps

    def counts(self) -> Counter[str | None]:
        """Count the recent steps by status."""
        return Counter(step.status for step in self._recent_steps())

    def _steps(self, condition: str, *values: object) -> list[StoredStep]:
        rows = self.workspace.store.run(
            "SELECT number, previous, term, status, batch FROM review_steps"
            f" WHERE sitting = ? AND NOT undone AND {condition} ORDER BY number DESC",
            *(self.name, *values),
        )
        return [StoredStep(*row) for row in rows]

    def _recent_steps(self) -> list[StoredStep]:
        return self._steps("time > ?", time() - SESSION_SECONDS)

    def _skips(self) -> list[StoredStep]:
        return [step for step in self._recent_steps() if not step.status]

    def _take_back(self, step: StoredStep) -> None:
        store = self.workspace.store
        store.run("UPDATE review_steps SET undone = 1 WHERE number = ?", step.number)
        if step.batch is None:
            set_seen(store, step.term, False)
        else:
            undo_batch(store, step.batch, self.author)

    def _reserve(self, term: str) -> None:
        self.reserved_until = time() + RESERVED_SECONDS
        self.workspace.store.run(
            "INSERT OR REPLACE INTO reserved_terms VALUES (?, ?, ?, ?)",
            *(self.name, self.queue, term, self.reserved_until),
        )

    def _status(self, term: str, language: Language) -> TermStatus | None:
        standing = standing_decisions(read_decisions(self.workspace.store), language)
        token = check_term(term, language).token
        return standing[token][1] if token in standing else None
