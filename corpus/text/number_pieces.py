"""A number such as `24 (vinte e quatro)` is one token. A search finds it by its pieces too."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from lexema.corpus.support.arrays import Array
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.normaliser import spelling
from lexema.corpus.text.tokens import Tokens


@dataclass(frozen=True)
class NumberPieces:
    """An index from the pieces of spelled-out numbers (see `pieces_of`) to their forms."""

    spelling: Strings  # sorted, with repeats
    form: Array
    is_whole: Array  # it gives the whole number, as `24` does and `vinte` does not

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        numbers = range(tokens.words.starting("0").start, tokens.words.starting("9").stop)
        forms = np.flatnonzero(
            (tokens.form_word >= numbers.start) & (tokens.form_word < numbers.stop)
        )
        rows = sorted(
            (spelling(piece), form, is_whole)
            for form, written in zip(forms.tolist(), tokens.forms.take(forms), strict=True)
            if "(" in written or written[0].isalpha()
            for piece, is_whole in pieces_of(written)
        )
        return cls(
            Strings.of(row[0] for row in rows),
            np.array([row[1] for row in rows], np.int32),
            np.array([row[2] for row in rows], bool),
        )


def pieces_of(number: str) -> Iterator[tuple[str, bool]]:
    """Yield what finds a number, each with whether it has the number's value.

    For `24 (vinte e quatro)`: `24` and `vinte e quatro`, which do; `vinte` and `quatro`.
    """
    digits, _, spelled = number.removesuffix(")").rpartition("(")
    if digits:
        yield from ((digits.strip(), True), (spelled, True))
    # Every second word is a link, which neither starts nor ends a run.
    words = spelled.split()
    for first, last in combinations_with_replacement(range(0, len(words), 2), 2):
        if last - first + 1 < len(words):
            yield " ".join(words[first : last + 1]), False
