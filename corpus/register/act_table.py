"""The table of a corpus's acts: a row for each, however many documents and copies it has."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from lexema.corpus.legal.acts import Act, format_citation
from lexema.corpus.segments.corpus import Corpus, by_passage
from lexema.corpus.segments.passage_view import PassageView
from lexema.corpus.support.arrays import Array, group_ids, owners, run_bounds
from lexema.corpus.text.normaliser import fold

FULL_DATE = len("1993-06-21")


class Holdings:
    """A corpus's live passages, by copy: a document, or the records of one act in one source.

    Copies are numbered in the collection's order.
    """

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        live = np.flatnonzero(corpus.is_live)
        in_order = np.empty_like(live)
        in_order[corpus.rank[live]] = live
        act = corpus.act[in_order]
        runs = run_bounds(act)
        _, first, copy = np.unique(act[runs[:-1]], return_index=True, return_inverse=True)
        order = np.argsort(first[copy].repeat(np.diff(runs)), kind="stable")
        self._passages, self._bounds = in_order[order], run_bounds(act[order])
        self.first: Array = self._passages[self._bounds[:-1]]  # by copy: its first passage
        self.copy: Array = np.full(len(corpus.rank), -1, np.int32)  # by passage
        self.copy[in_order] = group_ids(order, self._bounds)

    def __len__(self) -> int:
        return len(self.first)

    def passages(self, copy: int) -> Array:
        """Return a copy's passages, in order."""
        return self._passages[self._bounds[copy] : self._bounds[copy + 1]]

    def view(self, copy: int) -> PassageView:
        """Return a copy's first passage."""
        return self._corpus.passage(self.first.item(copy))

    def act(self, copy: int) -> Act:
        view = self.view(copy)
        return view.segment.metadata.act(view.document)

    @cached_property
    def acts(self) -> list[Act]:
        """By copy."""
        return list(map(self.act, range(len(self))))

    def column(self, name: str) -> list[str]:
        """Return by copy its value in a column of the segments' Metadata."""
        segments = self._corpus.segments
        values = [value for each in segments for value in getattr(each.metadata, name)]
        documents = by_passage(segments, np.arange(len(values)))[self.first]
        return [values[each] for each in documents.tolist()]


@dataclass(frozen=True)
class HeldCopy:
    id: str  # see PassageView.copy_id
    source: str
    documents: list[str]
    passages: Array  # in order


@dataclass(frozen=True)
class ActRow:
    identity: Act  # as its leading copy gives it
    copies: list[HeldCopy]  # the leading one first
    articles: int  # in the leading copy


class ActTable:
    """Rows are numbered in the collection's order of their leading copies."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.holdings = corpus, Holdings(corpus)
        copies, copy = corpus.copies, self.holdings.copy
        self._shared = np.zeros(len(copies.act), np.int32)  # by row of Copies: its copy here
        self._shared[copies.copy] = copy[copies.passage]
        leader = np.arange(len(self.holdings))
        leader[self._shared] = self._shared[copies.bounds[owners(copies.bounds)]]
        # By row: its leading copy. By copy: its row.
        self.leading, self.row_of_copy = np.unique(leader, return_inverse=True)
        self._in_copies = np.full(len(self.leading), -1)  # by row: its act in Copies
        self._in_copies[self.row_of_copy[self._shared]] = copies.act

    def __len__(self) -> int:
        return len(self.leading)

    def __getitem__(self, row: int) -> ActRow:
        copies = list(map(self._held, self.copies(row)))
        return ActRow(self.holdings.act(self.leading.item(row)), copies, len(self.articles(row)))

    @cached_property
    def identities(self) -> list[Act]:
        """By row."""
        return [self.holdings.acts[each] for each in self.leading.tolist()]

    def identity(self, row: int) -> Act:
        return self.holdings.act(self.leading.item(row))

    def title(self, row: int) -> str:
        """Return an act's title, as a citation has it."""
        first = self.holdings.view(self.leading.item(row))
        return format_citation(first.act_title or first.act_id, "", "")

    def articles(self, row: int) -> list[PassageView]:
        """Return the articles of an act's leading copy, without their other wordings."""
        passages = self.passages(row)
        views = map(self.corpus.passage, passages[self.corpus.chunks.is_first[passages]].tolist())
        found = [each for each in views if each.article and not each.wording.of]
        return found[:1] + [each for last, each in pairwise(found) if not _continues(each, last)]

    def rows_of(self, passages: Array) -> Array:
        """Return the row of each live passage's act."""
        rows: Array = self.row_of_copy[self.holdings.copy[passages]]
        return rows

    def passages(self, row: int) -> Array:
        """Return in order the passages of an act's leading copy."""
        return self.holdings.passages(self.leading.item(row))

    def copies(self, row: int) -> list[int]:
        """Return an act's copies in `holdings`, the leading one first."""
        if (act := self._in_copies.item(row)) < 0:
            return [self.leading.item(row)]
        return list(self._shared[slice(*self.corpus.copies.bounds[act : act + 2])].tolist())

    def disputed(self, row: int) -> list[str]:
        """Return the labels of the articles on which an act's copies disagree."""
        act = self._in_copies.item(row)
        return self.corpus.copies.disputed[act].splitlines() if act >= 0 else []

    def _held(self, copy: int) -> HeldCopy:
        passages, first = self.holdings.passages(copy), self.holdings.view(copy)
        is_one_document = first.document_size == len(passages)
        views = [first] if is_one_document else map(self.corpus.passage, passages.tolist())
        documents = dict.fromkeys(each.document_id for each in views)
        return HeldCopy(first.copy_id, first.source, list(documents), passages)


def _continues(article: PassageView, last: PassageView) -> bool:
    """Return whether a record is a further piece of the article before it, such as its § 1º."""
    is_same = article.article == last.article and article.title != last.title
    return is_same and article.document_id != last.document_id


def may_be_same(one: Act, other: Act) -> bool:
    """Return whether nothing that is known of both tells two acts apart."""
    pairs = (one.type, other.type), (one.number, other.number), (one.issuer, other.issuer)
    is_same_date = one.date.startswith(other.date) or other.date.startswith(one.date)
    return is_same_date and all(fold(a) == fold(b) for a, b in pairs if a and b)
