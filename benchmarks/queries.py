"""Draws queries from running text, so that common words are as common in them as they are there."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

KINDS = ("one word", "several words", "phrase", "boolean", "proximity", "truncation")
BOOLEAN_FORMS = ("{} AND {}", "{} OR {}", "{} NOT {}", "({} OR {}) AND {}")
DISTANCES = (3, 5, 10)
PREFIX_LETTERS = (4, 5, 6)
WINDOW = 400  # characters read at each place that is drawn
_RUN = re.compile(r"(?<!\S)[^\W\d_ºª]+(?: [^\W\d_ºª]+)*(?![^\s.,;:)])")


@dataclass(frozen=True)
class Query:
    kind: str
    words: tuple[str, ...]
    form: str = ""  # of a boolean query
    distance: int = 0  # of a proximity: the second word is at most this far from the first

    def __str__(self) -> str:
        """In Lexema's syntax."""
        form = {
            "phrase": '"{}"'.format(" ".join(self.words)),
            "boolean": self.form,
            "proximity": f"{{}} PROX{self.distance} {{}}",
            "truncation": "{}*",
        }
        return form.get(self.kind, " ".join(self.words)).format(*self.words)


class RunningText:
    """`is_wanted` says which words may be drawn. A phrase may hold others, but not at its ends."""

    def __init__(self, texts: Sequence[str], is_wanted: Callable[[str], bool], seed: int) -> None:
        self._texts, self._is_wanted, self._random = texts, is_wanted, random.Random(seed)
        self._ends = list(accumulate(map(len, texts)))

    def queries(self, *sizes: int) -> list[list[Query]]:
        """For each size, a shuffled list with so many queries of each kind. None is repeated."""
        kinds = [self._distinct(kind) for kind in KINDS]
        lists = [[query for kind in kinds for query in islice(kind, size)] for size in sizes]
        return [self._random.sample(queries, len(queries)) for queries in lists]

    def _distinct(self, kind: str) -> Iterator[Query]:
        seen = {None}
        while True:
            if (query := self._draw(kind)) not in seen:
                seen.add(query)
                yield query

    def _draw(self, kind: str) -> Query | None:
        """None if the place that was drawn has no such query."""
        choose, run = self._random.choice, self._run()
        words, size = list(dict.fromkeys(filter(self._is_wanted, run))), choose((2, 3, 4))
        if kind in ("several words", "boolean") and choose((False, True)):
            # Half of these have words from different places, which no passage may have together.
            words = list(dict.fromkeys([run[0], *(self._run()[0] for _ in range(size - 1))]))
        match kind:
            case "one word":
                return Query(kind, (run[0],))
            case "several words" if len(words) >= size:
                return Query(kind, tuple(words[:size]))
            case "phrase" if len(run) >= size and self._is_wanted(run[size - 1]):
                return Query(kind, tuple(run[:size]))
            case "boolean" if len(words) > 1:
                form, other = choose(BOOLEAN_FORMS), self._run()[0]
                operands = (run[0], other, choose(words[1:]))
                operands = operands[::2] if form.count("{}") == 2 else operands
                return Query(kind, operands, form) if other not in words else None
            case "proximity":
                distance = choose(DISTANCES)
                near = [word for word in words[1:] if word in run[: distance + 1]]
                return Query(kind, (run[0], choose(near)), distance=distance) if near else None
            case "truncation" if len(run[0]) > (letters := choose(PREFIX_LETTERS)):
                return Query(kind, (run[0][:letters],))
        return None

    def _run(self) -> list[str]:
        """The words from a random wanted one up to the next number or punctuation mark."""
        while True:
            [text] = self._random.choices(self._texts, cum_weights=self._ends)
            start = self._random.randrange(len(text))
            # The window's first and last word may be cut.
            window = text[start : start + WINDOW].lower().partition(" ")[2].rpartition(" ")[0]
            runs = [run.split() for run in _RUN.findall(window)]
            places = [run[place:] for run in runs for place in range(len(run))]
            if places and self._is_wanted((run := self._random.choice(places))[0]):
                return run
