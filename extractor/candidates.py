"""A corpus's term candidates: its word-edged phrases, and what SENTA finds beside them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexema.corpus import tables
from lexema.corpus.arrays import Array, group_rows
from lexema.corpus.library import Library
from lexema.corpus.tables import Strings
from lexema.corpus.work import Workshop, together
from lexema.extractor.phrases import find_phrases
from lexema.extractor.profiles import Profiles, profile_words
from lexema.extractor.senta import Spans, find_terms
from lexema.extractor.shapes import CONTIGUOUS, END, GAP, WINDOW, spell
from lexema.extractor.stream import Mark, Stream, build_stream
from lexema.extractor.usage import Usage


@dataclass(frozen=True)
class Candidates:
    """The phrases come first, in the order of `usage`; then the n-grams that only SENTA found."""

    words: Strings
    forms: Strings
    word: Array  # by [candidate, slot], with GAP and END
    form: Array  # by [candidate, slot]: as it is naturally written
    role: Array  # by [candidate, slot]
    hyphened: Array  # by [candidate, slot]
    frequency: Array
    expectation: Array  # Mutual Expectation
    is_local_maximum: Array
    sorted_rows: Array  # the candidates in the order of their words
    usage: Usage
    profiles: Profiles

    def __len__(self) -> int:
        return len(self.frequency)

    def keys(self, rows: Array) -> Iterator[list[str]]:
        """Each candidate's words; a gap is an empty string."""
        return _names(self.words, self.word[rows], "")

    def texts(self, rows: Array) -> Iterator[str]:
        forms = _names(self.forms, self.form[rows], "_")
        return map(_write, forms, self.hyphened[rows].tolist())

    def find(self, keys: Sequence[str]) -> int | None:
        """The candidate with these words."""
        ids = [self.words.find(key) if key else GAP for key in keys]
        if None in ids or len(ids) > WINDOW:
            return None
        wanted = ids + [END] * (WINDOW - len(ids))
        index = bisect_left(self.sorted_rows, wanted, key=lambda row: self.word[row].tolist())
        rows = self.sorted_rows[index : index + 1].tolist()
        return rows[0] if rows and self.word[rows[0]].tolist() == wanted else None

    def find_all(self, phrases: Sequence[Sequence[str]]) -> Array:
        """By phrase: what `find` gives, or -1. All are bisected together."""
        if len(phrases) < 100 or not len(self):
            rows = map(self.find, phrases)
            return np.array([-1 if row is None else row for row in rows], np.int64)
        unknown = len(self.words)
        ids = ((key, self.words.find(key)) for key in set().union(*phrases))
        id_of = {key: word for key, word in ids if word is not None} | {"": GAP}
        wanted = np.full((len(phrases), WINDOW), END)
        for own, keys in zip(wanted, phrases, strict=True):
            own[: len(keys)] = (
                [id_of.get(k, unknown) for k in keys] if len(keys) <= WINDOW else unknown
            )
        each = np.arange(len(phrases))
        low, high = np.zeros_like(each), np.full_like(each, len(self) - 1)
        while (low < high).any():
            middle = (low + high) // 2
            difference = self.word[self.sorted_rows[middle]] - wanted
            is_before = difference[each, (difference != 0).argmax(axis=1)] < 0
            low, high = (
                np.where(is_before, np.minimum(middle + 1, high), low),
                np.where(is_before, high, middle),
            )
        found = self.sorted_rows[low]
        return np.where((self.word[found] == wanted).all(axis=1), found, -1)


def extract_candidates(library: Library, workshop: Workshop) -> Candidates:
    return find_candidates(save_stream(library, workshop), workshop)


def save_stream(library: Library, workshop: Workshop) -> Path:
    return tables.save(build_stream(library), workshop.scratch / "stream")


def find_candidates(stream_file: Path, workshop: Workshop) -> Candidates:
    stream = tables.load(Stream, stream_file)
    usage = find_phrases(stream, stream_file, workshop)
    tables.release_pages()
    # Partitions depend on word counts alone, so this order is the same in every build.
    probes = Spans(usage.position, usage.length)
    selected, profiles = together(
        lambda: find_terms(stream.word, workshop, probes), lambda: profile_words(stream)
    )
    ngrams, expectation = selected

    tables.release_pages()
    position = np.concatenate([usage.position, ngrams.position])
    shape = np.concatenate([CONTIGUOUS[usage.length], ngrams.shape])
    word = spell(stream.word, position, shape)
    order, bounds = group_rows(word.T - END)
    # A phrase that SENTA found too is listed twice, the phrase first.
    firsts, lasts = order[bounds[:-1]], order[bounds[1:] - 1]
    is_local_maximum = np.zeros(len(position), bool)
    is_local_maximum[firsts] = lasts >= len(usage.position)
    kept = np.sort(firsts)
    position, shape = position[kept], shape[kept]
    form, role = together(
        lambda: spell(stream.form, position, shape),
        lambda: spell(stream.role, position, shape).astype(np.int8),
    )
    marks = spell(stream.marks, position, shape)
    return Candidates(
        words=stream.words,
        forms=stream.forms,
        word=word[kept],
        form=form,
        role=role,
        hyphened=(marks > 0) & (marks & int(Mark.HYPHENED) > 0),
        frequency=np.concatenate([usage.frequency, ngrams.frequency.astype(np.int32)])[kept],
        expectation=np.concatenate([expectation, ngrams.expectation])[kept],
        is_local_maximum=is_local_maximum[kept],
        sorted_rows=np.searchsorted(kept, firsts).astype(np.int32),
        usage=usage,
        profiles=profiles,
    )


def _names(strings: Strings, spelt: Array, gap: str) -> Iterator[list[str]]:
    used = np.unique(spelt[spelt >= 0]).tolist()
    name = {each: strings[each] for each in used} | {GAP: gap}
    return ([name[each] for each in row if each != END] for row in spelt.tolist())


def _write(forms: list[str], hyphened: Iterable[bool]) -> str:
    text = forms[0]
    for form, has_hyphen in zip(forms[1:], list(hyphened)[1:], strict=False):
        text += "-" if has_hyphen and text[-1] != "_" else "" if text[-1] in "'’" else " "
        text += form
    return text
