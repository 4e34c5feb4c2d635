"""`Review`: going through the best undecided terms, one at a time."""

from collections.abc import Callable
from secrets import token_hex
from typing import NamedTuple, Self

from lexema.classifier.learners.relearn import preload_learners
from lexema.classifier.terms.term import TermStatus
from lexema.corpus.errors import UsageError, check_limit
from lexema.terminology.review_sessions import AlreadyDecidedError
from lexema.terminology.term_manager import Terms
from lexema.terminology.term_reports import QueuedTerm

BATCH = 20


class Step(NamedTuple):
    term: QueuedTerm
    status: TermStatus | None  # None if it was skipped
    number: int | None  # of the stored decision


class Review:
    """A review of terms. Decisions are stored at once, and learned from after each batch.

    Reviews that run at the same time, here or in a browser, get different terms.
    """

    def __init__(
        self,
        terms: Terms,
        *,
        method: str = "ranked",
        batch: int = BATCH,
        lines: int = 3,
        new: bool = False,
        author: str = "",
        learn: Callable[[], object] | None = None,  # for a caller that learns in the background
    ) -> None:
        if batch < 1:
            raise UsageError("A batch has at least one term.")
        check_limit(lines)
        self._session = terms.review_session(token_hex(8), method=method, new=new, author=author)
        self._batch, self._lines, self._learn = batch, lines, learn or terms.learn
        self._shown: QueuedTerm | None = None
        self._left_in_batch = 0
        self._stored_numbers: list[int] = []  # by step: its number in the stored session
        self.steps: list[Step] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.leave(self._session.reserved_until)
        self._learn()

    def current(self) -> QueuedTerm | None:
        """Return the term to decide next; None when none is left."""
        if self._shown is None:
            if self._left_in_batch <= 0:
                # Before the first batch too, in case an earlier session was killed.
                self._learn()
                self._left_in_batch = self._batch
            self._shown = self._session.current(self._lines)
        return self._shown

    def decide(self, status: TermStatus | None) -> bool:
        """Accept or reject the current term, or with None skip it for this session.

        False means that someone else has decided it meanwhile, and that their decision stands.
        """
        if (term := self.current()) is None:
            raise UsageError("No term is left to review.")
        preload_learners()
        try:
            stored = self._session.decide(term.term, status, previous=0)
        except AlreadyDecidedError:
            self._shown = None
            return False
        self._shown, self._left_in_batch = None, self._left_in_batch - 1
        self._stored_numbers.append(stored.number)
        self.steps.append(Step(term, status, stored.batch))
        return True

    def undo(self) -> Step | None:
        """Take back this session's last step, if any. Its term becomes the current one."""
        if not self.steps:
            return None
        self._session.undo(self._stored_numbers.pop())
        step = self.steps.pop()
        self._shown, self._left_in_batch = step.term, self._left_in_batch + 1
        return step

    def restart(self) -> None:
        """Begin a new session, in which the skipped terms come back."""
        self._session.restart()
        self._shown, self._left_in_batch = None, 0
        self._stored_numbers.clear()
        self.steps.clear()

    def count(self, status: TermStatus | None) -> int:
        return sum(step.status == status for step in self.steps)
