"""The segments of a collection, seen as one numbered list of passages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import numpy as np

from lexema.corpus.documents import Document
from lexema.corpus.legal.divisions import DivisionPath, enter
from lexema.corpus.legal.parts import Parts
from lexema.corpus.messages import _
from lexema.corpus.segments.passage_view import PassageView
from lexema.corpus.segments.segment import Segment, build_segment, plan_batches
from lexema.corpus.support.arrays import Array, bounds_of, split
from lexema.corpus.support.tables import number_strings
from lexema.corpus.support.workers import Workers
from lexema.corpus.text.language import Language

DEAD = -1


@dataclass(frozen=True)
class Corpus:
    """Passages are numbered segment after segment, as Whoosh numbers its documents.

    That numbering depends on the collection's history, so nothing that users see may depend on it.
    `rank` gives the order that a fresh build would have.
    """

    language: Language
    segments: Sequence[Segment]
    rank: Array  # by passage: its place in the collection, or DEAD if it was deleted or replaced
    files: Sequence[Path] = ()  # by segment, if they are saved

    @property
    def portable_segments(self) -> Sequence[Segment | Path]:
        """What to send a worker that needs a segment."""
        return self.files or self.segments

    @cached_property
    def bounds(self) -> Array:
        """By segment: its first passage."""
        return bounds_of([len(segment.passage_id) for segment in self.segments])

    @cached_property
    def is_live(self) -> Array:
        return np.not_equal(self.rank, DEAD)

    @cached_property
    def is_unrevoked(self) -> Array:
        """By passage: whether it is live, and nothing says that it is revoked."""
        revoked = np.concatenate([np.zeros(0, bool), *(each.is_revoked for each in self.segments)])
        is_unrevoked: Array = self.is_live & ~revoked
        return is_unrevoked

    @cached_property
    def parts(self) -> Parts:
        is_first = (segment.is_first_part for segment in self.segments)
        return Parts(np.concatenate([np.zeros(0, bool), *is_first]))

    @cached_property
    def lengths(self) -> Array:
        """By passage: how many tokens it has."""
        lengths = [np.diff(segment.tokens.bounds) for segment in self.segments]
        return np.concatenate([np.zeros(0, np.int64), *lengths])

    @cached_property
    def live_tokens(self) -> int:
        return int(self.lengths[self.is_live].sum())

    @cached_property
    def act(self) -> Array:
        """By passage: a number that the passages of one act share."""
        names = [
            f"{source}\0{act}"
            for segment in self.segments
            for source, act in zip(segment.document_source, segment.document_act, strict=True)
        ]
        return by_passage(self.segments, number_strings(names)[1])

    @cached_property
    def date(self) -> Array:
        """By passage: its document's date, like 19930621, or UNDATED."""
        dates = (segment.metadata.date for segment in self.segments)
        return by_passage(self.segments, np.concatenate([np.zeros(0, np.int32), *dates]))

    @cached_property
    def last_date(self) -> Array:
        """By passage: the same, or the end of the year or month that is all its document gives."""
        dates = (segment.metadata.last_date for segment in self.segments)
        return by_passage(self.segments, np.concatenate([np.zeros(0, np.int32), *dates]))

    def split(self, passages: Array) -> Iterator[tuple[Segment, Array]]:
        """Sorted passages by segment, numbered within it. Segments with none are left out."""
        return ((self.segments[index], own) for index, _rows, own in split(passages, self.bounds))

    def find(self, passage: int) -> tuple[Segment, int]:
        """A passage's segment, and its number there."""
        index = int(self.bounds.searchsorted(passage, "right")) - 1
        return self.segments[index], passage - self.bounds.item(index)

    def passage(self, number: int) -> PassageView:
        return PassageView(number, *self.find(number), self._path)

    def path(self, passage: int) -> DivisionPath:
        return self.passage(passage).path

    def _path(self, passage: PassageView) -> DivisionPath:
        """Where an act comes as one record an article, the earlier records' headings count too."""
        if passage.act_id == passage.document_id:
            return _own_path(passage.segment, passage.index)
        if (act := self.act.item(passage.number)) not in self._paths:
            self._paths[act] = self._follow_headings(act)
        ranks, paths = self._paths[act]
        return paths[int(ranks.searchsorted(self.rank[passage.number], "right"))]

    def _follow_headings(self, act: int) -> tuple[Array, list[DivisionPath]]:
        """The ranks at which an act's path changes, and the path before and after each."""
        sizes = (np.diff(each.passage_path.bounds) for each in self.segments)
        has_path = np.concatenate(list(sizes)) > 0
        passages = np.flatnonzero((self.act == act) & self.is_live & has_path)
        passages = passages[np.argsort(self.rank[passages])]
        opened = (_own_path(*self.find(each)) for each in passages.tolist())
        start: DivisionPath = ()
        return self.rank[passages], list(accumulate(opened, enter, initial=start))

    @cached_property
    def _paths(self) -> dict[int, tuple[Array, list[DivisionPath]]]:
        return {}


def _own_path(segment: Segment, passage: int) -> DivisionPath:
    return tuple(filter(None, segment.passage_path[passage].split("\n")))


def by_passage(segments: Sequence[Segment], by_document: Array) -> Array:
    """Each document's value, repeated for each of its passages."""
    sizes = (np.diff(segment.document_bounds) for segment in segments)
    return np.repeat(by_document, np.concatenate([np.zeros(0, np.int64), *sizes]))


def rank_passages(segments: Sequence[Segment], document_rank: Array) -> Array:
    """The `rank` of a library, given each document's place in the collection or DEAD."""
    return _ranks(by_passage(segments, document_rank))


def _ranks(place: Array) -> Array:
    order = np.argsort(place, kind="stable")[np.count_nonzero(place == DEAD) :]
    rank = np.full(len(place), DEAD, np.int32)
    rank[order] = np.arange(len(order))
    return rank


def build_corpus(documents: Sequence[Document], language: Language, workers: Workers) -> Corpus:
    runs = plan_batches([len(document.text) for document in documents], workers.count)
    segments = workers.run(
        _("Tokenising"), build_segment, [(documents[run], language) for run in runs]
    )
    return Corpus(language, segments, rank_passages(segments, np.arange(len(documents))))
