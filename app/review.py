"""One sitting of review: the best undecided terms, a batch at a time."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Self

from lexema.classifier.learning import preload_learners
from lexema.classifier.terms import Status
from lexema.corpus.errors import UsageError
from lexema.term_reports import QueuedTerm
from lexema.terms import Terms


class Step(NamedTuple):
    term: QueuedTerm
    status: Status | None  # None if it was skipped
    number: int | None  # of the stored decision


class Review:
    """Each decision is stored at once. The ranking is relearned between batches and on closing."""

    def __init__(
        self,
        terms: Terms,
        *,
        method: str = "ranked",
        batch: int = 20,
        lines: int = 3,
        new: bool = False,
        author: str = "",
        learn: Callable[[], object] | None = None,  # for a caller that learns in the background
    ) -> None:
        if batch < 1:
            raise UsageError("A batch has at least one term.")
        self._terms, self._method, self._batch, self._lines = terms, method, batch, lines
        self._new, self._author, self._learn = new, author, learn or terms.learn
        self._waiting: deque[QueuedTerm] = deque()
        self._texts_time = ""
        self.steps: list[Step] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._learn()

    def current(self) -> QueuedTerm | None:
        """The term to decide next; None when none is left."""
        if not self._waiting:
            # Before the first batch too, in case an earlier sitting was killed.
            self._learn()
            seen = [step.term.term for step in self.steps]
            self._waiting += self._terms.queue(
                self._batch, method=self._method, skip=seen, lines=self._lines, new=self._new
            )
        return self._waiting[0] if self._waiting else None

    def decide(self, status: Status | None) -> None:
        """Accept or reject the current term, or with None skip it for this sitting."""
        if (term := self.current()) is None:
            raise UsageError("No term is left to review.")
        preload_learners()
        number = self._terms.record(term.term, status, author=self._author) if status else None
        self.steps.append(Step(self._waiting.popleft(), status, number))

    def undo(self) -> Step | None:
        """Take back this sitting's last step, if any. Its term becomes the current one."""
        if not self.steps:
            return None
        step = self.steps.pop()
        if step.number is not None:
            self._terms.retract(step.number, author=self._author)
        self._waiting.appendleft(step.term)
        return step

    def drop_outdated(self) -> None:
        """For a long sitting: leave out what others have decided, or a batch from older texts."""
        if (time := self._terms.changes().time) != self._texts_time:
            self._texts_time = time
            self._waiting.clear()
        decided = self._terms.decided([each.term for each in self._waiting])
        self._waiting = deque(each for each in self._waiting if each.term not in decided)

    def restart(self) -> None:
        """Begin a new sitting, in which the skipped terms come back."""
        self._waiting.clear()
        self.steps.clear()

    def count(self, status: Status | None) -> int:
        return sum(step.status == status for step in self.steps)
