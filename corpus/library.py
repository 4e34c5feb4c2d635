"""The segments of a collection, seen as one numbered list of passages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from lexema.corpus.arrays import Array, bounds_of
from lexema.corpus.documents import Document
from lexema.corpus.language import Language
from lexema.corpus.segment import Segment, build_segment, plan_batches
from lexema.corpus.tables import number_strings
from lexema.corpus.work import Workshop

DEAD = -1


@dataclass(frozen=True)
class Library:
    """Passages are numbered segment after segment, as Whoosh numbers its documents.

    That numbering depends on the collection's history, so nothing that users see may depend on it.
    `rank` gives the order that a fresh build would have.
    """

    language: Language
    segments: Sequence[Segment]
    rank: Array  # by passage: its place in the collection, or DEAD if it was deleted or replaced

    @cached_property
    def bounds(self) -> Array:
        """By segment: its first passage."""
        return bounds_of([len(segment.passage_id) for segment in self.segments])

    @cached_property
    def is_live(self) -> Array:
        return np.not_equal(self.rank, DEAD)

    @cached_property
    def lengths(self) -> Array:
        """By passage: how many tokens it has."""
        lengths = [np.diff(segment.tokens.bounds) for segment in self.segments]
        return np.concatenate([np.zeros(0, np.int64), *lengths])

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

    def split(self, passages: Array) -> Iterator[tuple[Segment, Array]]:
        """Sorted passages by segment, numbered within it. Segments with none are left out."""
        cuts = passages.searchsorted(self.bounds).tolist()
        for index, (first, end) in enumerate(pairwise(cuts)):
            if first < end:
                yield self.segments[index], passages[first:end] - self.bounds[index]

    def find(self, passage: int) -> tuple[Segment, int]:
        """A passage's segment, and its number there."""
        index = int(self.bounds.searchsorted(passage, "right")) - 1
        return self.segments[index], passage - self.bounds.item(index)


def by_passage(segments: Sequence[Segment], by_document: Array) -> Array:
    """Each document's value, repeated for each of its passages."""
    sizes = (np.diff(segment.document_bounds) for segment in segments)
    return np.repeat(by_document, np.concatenate([np.zeros(0, np.int64), *sizes]))


def rank_passages(segments: Sequence[Segment], document_rank: Array) -> Array:
    """The `rank` of a library, given each document's place in the collection or DEAD."""
    place = by_passage(segments, document_rank)
    order = np.argsort(place, kind="stable")[np.count_nonzero(place == DEAD) :]
    rank = np.full(len(place), DEAD, np.int32)
    rank[order] = np.arange(len(order))
    return rank


def build_library(documents: Sequence[Document], language: Language, workshop: Workshop) -> Library:
    runs = plan_batches([len(document.text) for document in documents], workshop.workers)
    segments = workshop.run(
        "Tokenising", build_segment, [(documents[run], language) for run in runs]
    )
    return Library(language, segments, rank_passages(segments, np.arange(len(documents))))
