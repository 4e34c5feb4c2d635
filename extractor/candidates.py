"""A corpus's term candidates: its phrases, and the other n-grams that SENTA selects."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from lexema.corpus.support.arrays import Array
from lexema.corpus.support.packed import Packable
from lexema.corpus.support.tables import Strings
from lexema.extractor.phrases.usage import Usage
from lexema.extractor.shapes import END, GAP, WINDOW
from lexema.extractor.stream.token_stream import Vocabulary

BULK_FROM = 100  # fewer phrases are quicker to find one by one
_NGRAM = np.dtype([(str(offset), np.int32) for offset in range(WINDOW)])  # sorts word by word


@dataclass(frozen=True)
class Surface:
    """How n-grams are written. Each array is by [n-gram, offset]."""

    form: Packable
    role: Packable
    hyphened: Packable


@dataclass(frozen=True)
class CandidateRows(Surface):
    """One row per candidate, in its natural form."""

    word: Array  # by [candidate, offset], with GAP and END
    frequency: Array
    expectation: Array  # Mutual Expectation
    is_local_maximum: Array


@dataclass(frozen=True)
class Candidates(CandidateRows, Vocabulary):
    """A corpus's candidates. The phrases come first, in the order of `usage`, then the rest."""

    sorted_rows: Array  # the candidates in the order of their words
    usage: Usage

    def __len__(self) -> int:
        return len(self.frequency)

    @property
    def phrases(self) -> int:
        return len(self.usage.length)

    def keys(self, rows: Array) -> Iterator[list[str]]:
        """Yield each candidate's word keys; a gap is an empty string."""
        return _decode(self.words, self.word[rows], "")

    def texts(self, rows: Array) -> Iterator[str]:
        forms = _decode(self.forms, self.form[rows], "_")
        return map(_join_forms, forms, self.hyphened[rows].tolist())

    def find(self, keys: Sequence[str]) -> int | None:
        """Return the row of the candidate with these word keys, if there is one."""
        wanted = _ngram(keys, self.words.find)
        index = bisect_left(self.sorted_rows, wanted, key=lambda row: self.word[row].tolist())
        rows = self.sorted_rows[index : index + 1].tolist()
        return rows[0] if rows and self.word[rows[0]].tolist() == wanted else None

    def find_all(self, phrases: Sequence[Sequence[str]]) -> Array:
        """Return the row of each phrase, given as word keys; -1 for one that is no candidate."""
        if len(phrases) < BULK_FROM or not len(self):
            rows = map(self.find, phrases)
            return np.array([-1 if row is None else row for row in rows], np.int64)
        id_of = cache(self.words.find)
        wanted = np.array([_ngram(keys, id_of) for keys in phrases], np.int32)
        ngrams = self.word.view(_NGRAM).ravel()
        index = ngrams.searchsorted(wanted.view(_NGRAM).ravel(), sorter=self.sorted_rows)
        found = self.sorted_rows.take(index, mode="clip")
        return np.where((self.word[found] == wanted).all(axis=1), found, -1)


def _ngram(keys: Sequence[str], id_of: Callable[[str], int | None]) -> list[int]:
    """Return word keys as ids, padded with END. If too long or unknown, all END: no candidate."""
    ids = [each for key in keys if (each := id_of(key) if key else GAP) is not None]
    is_possible = len(ids) == len(keys) <= WINDOW
    return ids + [END] * (WINDOW - len(ids)) if is_possible else [END] * WINDOW


def _decode(strings: Strings, ids: Array, gap: str) -> Iterator[list[str]]:
    used = np.unique(ids[ids >= 0]).tolist()
    name = {each: strings[each] for each in used} | {GAP: gap}
    return ([name[each] for each in row if each != END] for row in ids.tolist())


def _join_forms(forms: list[str], hyphened: Iterable[bool]) -> str:
    text = forms[0]
    for form, has_hyphen in zip(forms[1:], list(hyphened)[1:], strict=False):
        if has_hyphen and text[-1] != "_":
            text += "-"
        elif text[-1] not in "'’":
            text += " "
        text += form
    return text
