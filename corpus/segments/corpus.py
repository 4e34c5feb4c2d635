"""A corpus: the segments of a collection, seen as one numbered list of passages."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from lexema.corpus.documents import Document
from lexema.corpus.legal.chunks import Chunks
from lexema.corpus.legal.parts import read_part, with_label
from lexema.corpus.messages import _
from lexema.corpus.segments.copies import Copies
from lexema.corpus.segments.document_view import DocumentView
from lexema.corpus.segments.passage_view import PassageView, Place
from lexema.corpus.segments.record_acts import follow_records
from lexema.corpus.segments.segment import Segment, build_segment, plan_batches
from lexema.corpus.support.arrays import Array, bounds_of, split
from lexema.corpus.support.tables import number_strings
from lexema.corpus.support.workers import Workers
from lexema.corpus.text.language import Language

DEAD = -1
CACHED_DOCUMENTS = 2048


@dataclass(frozen=True)
class Corpus:
    """All the passages, numbered segment after segment, as Whoosh numbers its documents.

    That numbering depends on the collection's history, so nothing that users see may depend on it.
    `rank` gives the order that a fresh build would have.
    """

    language: Language
    segments: Sequence[Segment]
    rank: Array  # by passage: its place in the collection, or DEAD if it was deleted or replaced
    files: Sequence[Path] = ()  # by segment, if they are saved
    copies: Copies = field(default_factory=Copies.of)
    _places: dict[int, tuple[Array, list[Place]]] = field(default_factory=dict, init=False)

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
        return np.logical_and(self.is_live, ~_joined((s.is_revoked for s in self.segments), bool))

    @cached_property
    def is_leading(self) -> Array:
        """By passage: whether it is live, and in the leading or only copy of its act."""
        is_leading = self.is_live.copy()
        is_leading[self.copies.following] = False
        return is_leading

    @cached_property
    def is_current(self) -> Array:
        """By passage: whether it is leading and unrevoked. Statistics count only such text."""
        return np.logical_and(self.is_leading, self.is_unrevoked)

    @cached_property
    def is_empty(self) -> Array:
        """By passage: whether it is a revoked or vetoed article with no text left."""
        return _joined((each.is_empty for each in self.segments), bool)

    @cached_property
    def chunks(self) -> Chunks:
        return Chunks(_joined((each.is_first_chunk for each in self.segments), bool))

    @cached_property
    def lengths(self) -> Array:
        """By passage: how many tokens it has."""
        return _joined((np.diff(each.tokens.bounds) for each in self.segments), np.int64)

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
        return by_passage(self.segments, _joined(dates, np.int32))

    @cached_property
    def last_date(self) -> Array:
        """By passage: its `date`, or the last day of its year or month if no day is given."""
        dates = (segment.metadata.last_date for segment in self.segments)
        return by_passage(self.segments, _joined(dates, np.int32))

    def split(self, passages: Array) -> Iterator[tuple[Segment, Array]]:
        """Yield each segment that has any of some sorted passages, with their indices in it."""
        return ((self.segments[index], own) for index, _rows, own in split(passages, self.bounds))

    def passage(self, number: int) -> PassageView:
        at = bisect_right(self.bounds.data, number) - 1
        segment, index = self.segments[at], number - self.bounds.item(at)
        document = self._document(at, bisect_right(segment.document_bounds.data, index) - 1)
        return PassageView(number, segment, index, document.index, document, self._locate)

    @cached_property
    def _document(self) -> Callable[[int, int], DocumentView]:
        """Gives a document by its segment's index and its own. Hits share the same few acts."""
        segments = self.segments  # the cache must not keep this corpus in a reference cycle
        return lru_cache(CACHED_DOCUMENTS)(lambda at, index: DocumentView(segments[at], index))

    @cached_property
    def is_in_main_part(self) -> Array:
        """By passage: whether it is in the part that a citation of its act means by default.

        That is the act's main text, or the code that it approves.
        """
        is_main = _joined(map(_is_in_main_part, self.segments), bool)
        openings = np.flatnonzero((self._numbers == 1) & self.is_live)
        openings = openings[np.argsort(self.act[openings], kind="stable")]
        restarts = openings[1:][np.diff(self.act[openings]) == 0]
        for act, restart in dict(
            zip(self.act[restarts].tolist(), restarts.tolist(), strict=True)
        ).items():
            if (view := self.passage(restart)).act_id != view.document_id:
                ranks, places = self._record_places(act)
                passages = np.flatnonzero((self.act == act) & self.is_live)
                at = ranks.searchsorted(self.rank[passages], "right") - 1
                is_main[passages] = np.array([not each.part.anchor for each in places])[at]
        return is_main

    @cached_property
    def _numbers(self) -> Array:
        return _joined((each.passage_number for each in self.segments), np.int32)

    @cached_property
    def _is_notable(self) -> Array:
        """By passage: whether it may change the part or the path of the records that follow it."""
        has_heading = self._has_any("passage_path") | self._has_any("passage_edges")
        is_notable: Array = has_heading | self._has_any("passage_part") | (self._numbers == 1)
        return is_notable

    def _has_any(self, column: str) -> Array:
        return _joined((np.diff(getattr(s, column).bounds) > 0 for s in self.segments), bool)

    def _locate(self, passage: PassageView) -> Place:
        """Return a passage's part and divisions, which its act's earlier records may open."""
        if passage.act_id == passage.document_id or not self.is_live.item(passage.number):
            place = passage.own_place
        else:
            ranks, places = self._record_places(self.act.item(passage.number))
            place = places[int(ranks.searchsorted(self.rank[passage.number], "right")) - 1]
        part = with_label(place.part, self.language.code)
        return place if part is place.part else Place(part, place.path)

    def _record_places(self, act: int) -> tuple[Array, list[Place]]:
        """Return the ranks at which the place changes in an act of records, and each new one."""
        if act not in self._places:
            passages = np.flatnonzero((self.act == act) & self.is_live)
            passages = passages[np.argsort(self.rank[passages])]
            positions = sorted({0, *np.flatnonzero(self._is_notable[passages]).tolist()})
            notable = {at: self.passage(passages.item(at)) for at in positions}
            places = follow_records(
                self._numbers[passages], notable, lambda at: self.passage(passages.item(at)).article
            )
            self._places[act] = self.rank[passages[list(places)]], list(places.values())
        return self._places[act]


def build_corpus(documents: Sequence[Document], language: Language, workers: Workers) -> Corpus:
    runs = plan_batches([len(document.text) for document in documents], workers.count)
    batches = [(documents[run], language) for run in runs]
    segments = workers.run(_("Tokenising"), build_segment, batches)
    return Corpus(language, segments, rank_passages(segments, np.arange(len(documents))))


def by_passage(segments: Sequence[Segment], by_document: Array) -> Array:
    """Return each document's value, repeated for each of its passages."""
    return by_document.repeat(_joined((np.diff(s.document_bounds) for s in segments), np.int64))


def rank_passages(segments: Sequence[Segment], document_rank: Array) -> Array:
    """Return a corpus's `rank`, given each document's place in the collection or DEAD."""
    place = by_passage(segments, document_rank)
    order = np.argsort(place, kind="stable")[np.count_nonzero(place == DEAD) :]
    rank = np.full(len(place), DEAD, np.int32)
    rank[order] = np.arange(len(order))
    return rank


def _is_in_main_part(segment: Segment) -> Array:
    is_main: Array = np.diff(segment.passage_part.bounds) == 0
    others = np.flatnonzero(~is_main)
    is_main[others] = [not read_part(each).anchor for each in segment.passage_part.take(others)]
    return is_main


def _joined(by_segment: Iterable[Array], dtype: type) -> Array:
    return np.concatenate([np.zeros(0, dtype), *by_segment])
