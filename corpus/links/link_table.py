"""The links of a corpus, with lookups both ways and counts for ranking."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lexema.corpus.links.act_directory import ABSENT
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, group, pair_keys, stable_sort


@dataclass(frozen=True)
class Links:
    """Some links, as columns. Acts are rows of the ActTable, and passages are of leading copies.

    An act is ABSENT if the collection lacks it. A passage is ABSENT then too, and also where the
    act is meant as a whole or lacks the cited article. A range has a link for each article.
    """

    passage: Array  # whose text has the reference
    start: Array  # the reference's offsets in that text
    end: Array
    kind: Array  # a LinkKind
    source_act: Array  # the act that cites, amends or revokes
    source: Array  # its article. It is `passage`, or that one's first chunk, unless `is_note`.
    target_act: Array
    target: Array
    is_whole: Array  # all of the target is meant: no subdivision, and no article that the act lacks
    has_reservations: Array  # a revocation with `salvo`, `no que` or the like
    is_deferred: Array  # a revocation that takes effect on a later date or event
    is_note: Array  # an editor's note says so, in the target's own text: `(Revogado pela Lei…)`

    def __len__(self) -> int:
        return len(self.kind)

    def as_written(self) -> Self:
        """Return them with an editor's note turned round, so that it leads to the act it names."""
        ends = np.stack([self.source_act, self.source, self.target_act, self.target])
        source_act, source, target_act, target = np.where(self.is_note, np.roll(ends, 2, 0), ends)
        return replace(
            self, source_act=source_act, source=source, target_act=target_act, target=target
        )


@dataclass(frozen=True)
class _Index:
    """Finds the links that have an act, or a passage of it, at one end."""

    key: Array  # sorted
    row: Array  # by key

    @classmethod
    def of(cls, act: Array, passage: Array) -> Self:
        key = (act.astype(np.int64) << 32) + passage + 1
        order = stable_sort(pair_keys(act - ABSENT, passage - ABSENT))[1]
        return cls(key[order], order.astype(np.int32))

    def rows(self, act: int, passage: int | None) -> Array:
        first = (act << 32) + (0 if passage is None else passage + 1)
        start, end = self.key.searchsorted([first, first + (1 << 32 if passage is None else 1)])
        return np.sort(self.row[start:end])


@dataclass(frozen=True)
class LinkTable:
    """Every lookup gives links in the collection's order of their references."""

    links: Links
    citing_by_act: Array  # how many other acts link to it, or to its articles, from text in force
    citing_by_passage: Array  # the same for the first chunk of each article
    by_source: _Index
    by_target: _Index

    @classmethod
    def of(cls, corpus: Corpus, links: Links, acts: int) -> Self:
        places = pair_keys(corpus.rank[links.passage], links.start)
        links = tables.take(links, stable_sort(places)[1])
        counts = ~links.is_note & corpus.is_current[links.passage]
        counted = np.flatnonzero(counts & (links.source_act != links.target_act))
        return cls(
            links,
            _count_sources(links.target_act[counted], links.source_act[counted], acts),
            _count_sources(links.target[counted], links.source_act[counted], len(corpus.rank)),
            _Index.of(links.source_act, links.source),
            _Index.of(links.target_act, links.target),
        )

    def outgoing(self, act: int, passage: int | None = None) -> Links:
        """Return what an act, or one article of it, cites, amends and revokes."""
        return tables.take(self.links, self.by_source.rows(act, passage))

    def incoming(self, act: int, passage: int | None = None) -> Links:
        """Return the links to one article; to an act and its articles; or with ABSENT, to none."""
        return tables.take(self.links, self.by_target.rows(act, passage))

    def written_in(self, corpus: Corpus, passage: int) -> Links:
        """Return the links whose references are in a passage's text, editors' notes included."""
        rank, column = corpus.rank.item, self.links.passage
        start = bisect_left(column, rank(passage), key=rank)
        return tables.take(self.links, slice(start, bisect_right(column, rank(passage), key=rank)))


def _count_sources(target: Array, source_act: Array, size: int) -> Array:
    target, source_act = target[target != ABSENT], source_act[target != ABSENT]
    order, bounds = group(pair_keys(target, source_act))
    return np.bincount(target[order[bounds[:-1]]], minlength=size).astype(np.int32)
