"""The work that one search may do. It is counted, not timed, so a refusal never depends on load."""

from enum import IntEnum

from lexema.corpus.errors import UsageError
from lexema.corpus.messages import _
from lexema.corpus.segments.corpus import Corpus

LEAST_WORK = 2_400_000_000
WORK_PER_TOKEN = 160  # of a large collection, where the same query has more to read
MOST_PAIRS = 2_500_000  # in memory at once
TOO_COSTLY = _(
    "The search is too costly. Use fewer or rarer words, shorter distances,"
    " more letters beside a *, or fewer filters."
)


class Cost(IntEnum):
    """The work of handling one item: roughly the nanoseconds that it takes on a slow machine."""

    SCAN = 1  # a token or passage, in one pass over an array
    PICK = 6  # a token or passage, looked up in a table
    POSTING = 12  # decoded, or scored
    SPAN = 60  # an occurrence of a word or phrase, located in its passage
    PAIR = 160  # of occurrences near each other, sorted
    STRING = 700  # a spelling, field value or mark, handled in Python
    LOOKUP = 5_000  # a token, sought in one segment of an index
    STEP = 50_000  # a few calls on small arrays
    CLAUSE = 400_000  # a piece of a query or a refinement, tokenised


class Budget:
    """One search's allowance. Work is paid for before it is done, wherever its size is known."""

    def __init__(self, corpus: Corpus) -> None:
        self.limit = max(LEAST_WORK, WORK_PER_TOKEN * corpus.live_tokens)
        self.spent = 0

    def spend(self, cost: int, items: int = 1) -> None:
        self.spent += cost * items
        if self.spent > self.limit or (items > MOST_PAIRS and cost is Cost.PAIR):
            raise UsageError(TOO_COSTLY)
