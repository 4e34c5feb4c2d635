"""Tokenises texts into arrays of token ids, offsets and separators, or a short text into words.

The scanner runs once per distinct chunk (text between spaces), not once per token; array
operations spread its findings over the texts.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import chain, compress, count, pairwise
from typing import NamedTuple

import numpy as np

from lexema.corpus.support.arrays import Array, bounds_of, members, narrow_ids, shifted
from lexema.corpus.support.tables import Strings, number_strings
from lexema.corpus.text.language import Language
from lexema.corpus.text.note_marks import NOTE_MARKS
from lexema.corpus.text.token_grammar import Scanner


class Separator(IntEnum):
    """What stands between a token and the one before it."""

    HYPHEN = 0
    SPACE = 1
    PAUSE = 2  # a comma, bracket, quote or dash: phrases cross it, extracted terms do not
    BREAK = 3  # the end of a sentence, clause or line


@dataclass(frozen=True)
class Tokens:
    """The tokens of some texts. A form is a token as written, and a word is its key.

    `form`, `word` and `start` have as few bits as they need: see `narrow_ids`.
    """

    forms: Strings  # the distinct tokens as written
    words: Strings  # their distinct keys, sorted
    form_word: Array  # by form: its word
    form: Array  # by token
    word: Array  # by token
    start: Array  # by token: its offset in its text
    separator: Array  # by token: a Separator
    bounds: Array  # by text: its first token


class Word(NamedTuple):
    form: str
    key: str
    start: int
    separator: Separator


# What a character says about the gap that it is in. The strongest one in a gap decides.
_BLANK, _LINE, _NOTE_MARK, _PAUSE, _STOP = range(5)
_TABLE_SIZE = 0x3002  # past the last white-space character; the last entry stands for all above
_WHITE = [*range(9, 14), *range(28, 33), 0x85, 0xA0, 0x1680, *range(0x2000, 0x200B)]
_WHITE += [0x2028, 0x2029, 0x202F, 0x205F, 0x3000]
_STRENGTH = np.full(_TABLE_SIZE, _PAUSE, np.uint8)
_STRENGTH[_WHITE] = _BLANK
_STRENGTH[[*map(ord, "\n\r\v\f\x85\u2028\u2029")]] = _LINE
_STRENGTH[[*map(ord, NOTE_MARKS)]] = _NOTE_MARK
_STRENGTH[[*map(ord, ".;:!?…|।॥؟؛۔։።")]] = _STOP
_IS_HYPHEN = np.zeros(_TABLE_SIZE, bool)
_IS_HYPHEN[[*map(ord, "-\u2010\u2011")]] = True


def tokenize(texts: Sequence[str], language: Language) -> Tokens:
    text = "\n".join(["", *texts, ""])
    text_starts = bounds_of([len(each) + 1 for each in texts]) + 1
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    codes = np.minimum(codes, _TABLE_SIZE - 1).astype(np.uint16)
    strength = _STRENGTH.take(codes)

    chunks, chunk, chunk_start = _cut_chunks(texts, text, strength, language.scanner)
    scans = language.scanner.scan_each(chunks)
    piece, pieces_per_chunk = members(scans.bounds, chunk)
    form = scans.reading.take(piece)
    start = np.repeat(chunk_start, pieces_per_chunk) + scans.offset.take(piece)

    forms = [written for written, _ in scans.readings]
    words, form_word = number_strings([key for _, key in scans.readings])
    end = start + np.array(list(map(len, forms)), np.int64)[form]
    is_lower = np.array([each[0].islower() for each in forms], bool).take(form)
    separator = _separators(codes, strength, start, end, is_lower)
    bounds = np.searchsorted(start, text_starts)
    separator[bounds[bounds < len(separator)]] = Separator.BREAK
    start -= np.repeat(text_starts[:-1], np.diff(bounds))
    by_token = narrow_ids(form), narrow_ids(form_word).take(form), narrow_ids(start), separator
    return Tokens(Strings.of(forms), Strings.of(words), form_word, *by_token, bounds)


def read_words(text: str, language: Language) -> list[Word]:
    """Return a short text's tokens, without the fixed cost of arrays."""
    words, end = [], None
    for start, form, key in language.scanner.scan(text):
        separator = separator_between(text, end, start, end := start + len(form))
        words.append(Word(form, key, start, separator))
    return words


def separator_between(text: str, last_end: int | None, start: int, end: int) -> Separator:
    """Like `_separators`, for one token. `last_end` is that of the token before it, if any."""
    if last_end is None:
        return Separator.BREAK
    if (gap := text[last_end:start]) == " ":
        return Separator.SPACE
    separator, is_bare_line_end = _read_gap(gap)
    only_wraps = is_bare_line_end and text[start].islower() and text[end : end + 1] != ")"
    return Separator.SPACE if only_wraps else separator


@lru_cache(maxsize=1024)
def _read_gap(gap: str) -> tuple[Separator, bool]:
    """Return the separator that a gap is, and whether it is only a line's end."""
    codes = [min(ord(character), _TABLE_SIZE - 1) for character in gap]
    strengths = _STRENGTH[codes].tolist()
    if len(codes) == 1 and _IS_HYPHEN[codes[0]]:
        return Separator.HYPHEN, False
    if _STOP in strengths or _LINE in strengths:
        return Separator.BREAK, strengths == [_LINE]
    return Separator.PAUSE if _PAUSE in strengths else Separator.SPACE, False


def read_each(texts: Sequence[str], language: Language) -> list[list[Word]]:
    tokens = tokenize(texts, language)
    forms, keys = list(tokens.forms), list(tokens.words)
    columns = (tokens.form, tokens.word, tokens.start, tokens.separator)
    words = [
        Word(forms[form], keys[word], start, Separator(separator))
        for form, word, start, separator in zip(*(c.tolist() for c in columns), strict=True)
    ]
    return [words[first:end] for first, end in pairwise(tokens.bounds.tolist())]


def _cut_chunks(
    texts: Sequence[str], text: str, strength: Array, scanner: Scanner
) -> tuple[list[str], Array, Array]:
    """Return the distinct chunks; and for each chunk of the text, which it is and its offset.

    Neighbours that the scanner may need to see together are one chunk.
    """
    is_white = strength <= _LINE
    edges = np.flatnonzero(is_white[1:] != is_white[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    ids: dict[str, int] = defaultdict(count().__next__)
    # Text by text, the strings are used and freed while they are still in the processor's cache.
    written = chain.from_iterable(map(str.split, texts))
    chunk = np.fromiter(map(ids.__getitem__, written), np.int64, len(starts))

    binds = scanner.binds(ids).take(chunk)
    after_space = (starts - shifted(ends, -1, 0) == 1) & (strength[starts - 1] == _BLANK)
    tied_back = binds & shifted(binds, -1, False) & after_space
    tied_on = shifted(tied_back, 1, False)
    firsts, lasts = np.flatnonzero(tied_on & ~tied_back), np.flatnonzero(tied_back & ~tied_on)
    spans = zip(starts[firsts].tolist(), ends[lasts].tolist(), strict=True)
    chunk[firsts] = [ids[text[start:end]] for start, end in spans]

    # A chunk that only ever occurs tied to others must leave no forms behind.
    chunk, starts = chunk[~tied_back], starts[~tied_back]
    is_used = np.zeros(len(ids), bool)
    is_used[chunk] = True
    return list(compress(ids, is_used.tolist())), (np.cumsum(is_used) - 1)[chunk], starts


def _separators(codes: Array, strength: Array, start: Array, end: Array, is_lower: Array) -> Array:
    """Return each token's Separator. The first two arrays are by character, the rest by token."""
    gap_start = shifted(end, -1, 0)
    gap_size = start - gap_start
    separator = np.full(len(start), Separator.SPACE, np.uint8)
    marked = np.flatnonzero((gap_size > 1) | ((gap_size == 1) & (strength[gap_start] > _BLANK)))
    gaps = np.stack([gap_start[marked], start[marked]], axis=1).reshape(-1)
    strongest = np.maximum.reduceat(strength, gaps)[::2]
    has_line_end = np.logical_or.reduceat(strength == _LINE, gaps)[::2]
    separator[marked[strongest == _PAUSE]] = Separator.PAUSE
    separator[marked[(strongest == _STOP) | has_line_end]] = Separator.BREAK
    is_hyphen = (gap_size[marked] == 1) & _IS_HYPHEN[codes[gap_start[marked]]]
    separator[marked[is_hyphen]] = Separator.HYPHEN
    # A bare line end before a lower-case word, other than an item's `a)`, only wraps the line.
    after_line_end = np.flatnonzero((separator == Separator.BREAK) & (strength[start - 1] == _LINE))
    after_line_end = after_line_end[after_line_end > 0]
    is_bare = start[after_line_end] - end[after_line_end - 1] == 1
    is_item = codes[end[after_line_end]] == ord(")")
    separator[after_line_end[is_bare & is_lower[after_line_end] & ~is_item]] = Separator.SPACE
    return separator
