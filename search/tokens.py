"""The tokens of all segments, numbered as one list, as their passages are."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from lexema.corpus.arrays import Array, bounds_of
from lexema.corpus.library import Library
from lexema.corpus.segment import Segment

KEPT_WORDS = 4096  # whose ids are kept, as the most recently used


class TokenList:
    """A column is a list of arrays, one for each segment, with a value for each of its tokens."""

    def __init__(self, library: Library) -> None:
        self._segments = segments = library.segments
        self.bounds = bounds_of(library.lengths)  # by passage: its first token
        self.segment_bounds = self.bounds[library.bounds]  # by segment: its first token
        self._firsts: list[int] = self.segment_bounds.tolist()
        self.word = [segment.tokens.word for segment in segments]
        self.form = [segment.tokens.form for segment in segments]
        self.start = [segment.tokens.start for segment in segments]
        self.join = [segment.tokens.join for segment in segments]
        self.zone = [segment.zone for segment in segments]
        self.word_ids = lru_cache(KEPT_WORDS)(partial(_word_ids, segments))

    def take(self, column: list[Array], tokens: Array) -> Array:
        """The values of tokens that are in segment order. With rows of tokens, rows of values."""
        parts = [column[index].take(own) for index, own in self._split(tokens)]
        return np.concatenate(parts) if parts else np.zeros(tokens.shape, np.uint8)

    def forms(self, tokens: Array) -> list[str]:
        """How each of these sorted tokens is written."""
        written: list[str] = []
        for index, own in self._split(tokens):
            forms, ids = self._segments[index].tokens.forms, self.form[index].take(own).tolist()
            written += map({each: forms[each] for each in set(ids)}.__getitem__, ids)
        return written

    def _split(self, tokens: Array) -> list[tuple[int, Array]]:
        """The segments that have any of the tokens, and those tokens as numbered there."""
        leading = tokens if tokens.ndim == 1 else tokens[:, 0]
        cuts = pairwise(leading.searchsorted(self.segment_bounds).tolist())
        return [(n, tokens[a:b] - self._firsts[n]) for n, (a, b) in enumerate(cuts) if a < b]


def _word_ids(segments: Sequence[Segment], key: str) -> list[int | None]:
    """By segment: the word's id there, if it has the word."""
    return [segment.tokens.words.find(key) for segment in segments]
