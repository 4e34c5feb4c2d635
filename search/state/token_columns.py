"""The tokens of all segments, numbered as one list and laid out in rows.

Copying whole rows is several times faster than indexing each token. Each segment starts a new
row, so a few numbers belong to no token.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from lexema.corpus.segments.segment import Segment
from lexema.corpus.support.arrays import Array, Part, bounds_of, split
from lexema.search.state.searchable import Searchable

ROW_BITS = 5
ROW = 1 << ROW_BITS  # tokens
CACHED_IDS = 1 << 15  # of words in segments, the most recently used
CACHED_LENGTHS = 256  # of one segment's forms


class Column:
    """One attribute of every token, such as its word or its zone."""

    def __init__(self, arrays: list[Array], bounds: Array) -> None:
        """`arrays` are by segment, and `bounds` has the number of each one's first token."""
        self._arrays, self._bounds = arrays, bounds
        self._whole_rows = [each[: len(each) // ROW * ROW].reshape(-1, ROW) for each in arrays]
        self._dtype = np.result_type(np.uint8, *{each.dtype for each in arrays})

    def take(self, tokens: Array) -> Array:
        """Return the values of tokens that are in segment order, in the shape of `tokens`."""
        parts = [self._arrays[index].take(own) for index, _, own in split(tokens, self._bounds)]
        return np.concatenate(parts) if parts else np.zeros(tokens.shape, self._dtype)

    def copy(self, rows: list[Part]) -> Array:
        """Return the values in these rows, end to end; 0 where there is no token."""
        values = np.empty((rows[-1][1].stop if rows else 0, ROW), self._dtype)
        for index, chosen, own in rows:
            whole = self._whole_rows[index]
            if len(whole) and whole.dtype == self._dtype:
                whole.take(own, axis=0, out=values[chosen], mode="clip")
            elif len(whole):  # another segment needs more bits than this one
                values[chosen] = whole.take(own, axis=0, mode="clip")
            if own[-1] == len(whole):
                rest, last = self._arrays[index][whole.size :], values[chosen.stop - 1]
                last[: len(rest)], last[len(rest) :] = rest, 0
        return values.reshape(-1)


class SegmentText(NamedTuple):
    """Where a segment's tokens are in their texts, for reading a few of them one by one."""

    first: int  # the number of its first token
    start: memoryview  # by token
    form: memoryview  # by token
    length_of: Callable[[int], int]  # a form, in characters


class TokenList:
    def __init__(self, state: Searchable) -> None:
        corpus = state.corpus
        self._segments = segments = corpus.segments
        # By segment: its first row, and its first token.
        self.row_bounds = bounds_of([-(-len(each.zone) // ROW) for each in segments])
        self._bounds = bounds = self.row_bounds * ROW
        firsts = (each.tokens.bounds[:-1] + n for each, n in zip(segments, bounds, strict=False))
        # By passage: its first token, and the one after its last.
        self.first = np.concatenate([bounds[:0], *firsts])
        self.end = self.first + corpus.lengths
        self.is_first_chunk = corpus.chunks.is_first
        self.word = Column([each.tokens.word for each in segments], bounds)
        self.form = Column([each.tokens.form for each in segments], bounds)
        self.start = Column([each.tokens.start for each in segments], bounds)
        self.separator = Column([each.tokens.separator for each in segments], bounds)
        self.zone = Column([each.zone for each in segments], bounds)
        self.word_counts = [len(each.tokens.words) for each in segments]
        self.word_id = lru_cache(CACHED_IDS)(partial(_word_id, segments))
        self._firsts = bounds.tolist()
        self._texts = list(map(_segment_text, segments, self._firsts))

    def text_at(self, token: int) -> SegmentText:
        return self._texts[bisect_right(self._firsts, token) - 1]

    def in_segment(self, tokens: Array) -> Array:
        """Return each token's number within its own segment."""
        own: Array = tokens - self._bounds[self._bounds.searchsorted(tokens, "right") - 1]
        return own

    def written(self, tokens: Array) -> list[str]:
        """Return how each of these tokens is written. They are in segment order."""
        written: list[str] = []
        for index, _, own in split(tokens, self._bounds):
            segment = self._segments[index].tokens
            ids = segment.form.take(own).tolist()
            written += map({each: segment.forms[each] for each in set(ids)}.__getitem__, ids)
        return written


def _segment_text(segment: Segment, first: int) -> SegmentText:
    tokens = segment.tokens
    length_of = lru_cache(CACHED_LENGTHS)(lambda form: len(tokens.forms[form]))
    return SegmentText(first, tokens.start.data, tokens.form.data, length_of)


def _word_id(segments: Sequence[Segment], index: int, key: str) -> int:
    """Return a word's id in the segment with this index, or -1 if it lacks the word."""
    found = segments[index].tokens.words.find(key)
    return -1 if found is None else found
