"""An act's table of contents, unfolded along the way to one of its passages."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import ceil, sqrt

import numpy as np

from lexema.corpus.documents import LegalStatus
from lexema.corpus.legal.chunks import CHUNK
from lexema.corpus.legal.divisions import DivisionPath
from lexema.corpus.messages import _, join
from lexema.corpus.segments.passage_view import PassageView
from lexema.search.browse.passage_text import own_passage
from lexema.search.present.repeal_labels import passage_repeal
from lexema.search.results import RepealedBy
from lexema.search.state.searchable import Searchable

MOST_ENTRIES = 60  # side by side; more are gathered into runs
FEW_DIVISIONS = 2  # an act with no more, like a general and a special part, has them all unfolded


@dataclass(frozen=True)
class ContentsEntry:
    """A passage, or a division with the id of its first passage."""

    id: str
    label: str  # empty for a whole document that is no article
    is_division: bool
    revoked: bool
    is_current: bool = False  # it is, or holds, the passage that is being read
    entries: list["ContentsEntry"] = field(default_factory=list)  # of an unfolded division
    status: str = LegalStatus.IN_FORCE.value
    anchor: str = ""  # of its passage, in the act's whole text
    articles: str = ""  # the numbers of a division's first and last: `1º–78`
    repealed_by: RepealedBy | None = None  # of an article, unless its whole act is repealed


class Contents:
    """One act's contents. A place is an index in `passages`, which are the act's, in order."""

    def __init__(self, state: Searchable, act: int) -> None:
        self.views, self.passages, self._paths = state.of_text(_reading_order, act)
        self._is_unrevoked = state.corpus.is_unrevoked[self.passages]
        self._state = state

    def entry(self, place: int, is_current: bool = False) -> ContentsEntry:
        view = self.views[place]
        label, chunk = passage_label(view), CHUNK.search(view.id)
        if chunk and not view.segment.is_first_chunk[view.index]:
            piece = _("part %(number)s", number=chunk[0].rpartition("-")[2])
            label = join(", ", filter(None, [label, piece]))
        repeal = None if view.revoked else passage_repeal(self._state, view.number)
        return ContentsEntry(
            id=view.id,
            label=label,
            is_division=False,
            revoked=view.revoked,
            is_current=is_current,
            status=view.status,
            anchor=passage_anchor(view),
            repealed_by=repeal if repeal and not repeal.whole_act else None,
        )

    def unfolded(self, current: int) -> list[ContentsEntry]:
        return self._entries(range(len(self.passages)), 0, current)

    def _entries(self, places: range, depth: int, current: int) -> list[ContentsEntry]:
        groups = self._groups(places, depth)
        if len(groups) <= MOST_ENTRIES:
            divisions = sum(len(self._paths[each[0]]) > depth for each in groups)
            is_open = not depth and divisions <= FEW_DIVISIONS
            return [self._entry_for(each, depth, current, is_open) for each in groups]
        size = max(MOST_ENTRIES // 2, ceil(sqrt(len(groups))))
        runs = []
        for run in (groups[start : start + size] for start in range(0, len(groups), size)):
            own = range(run[0].start, run[-1].stop)
            label = " – ".join(self.views[end].article or str(end + 1) for end in (own[0], own[-1]))
            inner = (
                [self._entry_for(each, depth, current) for each in run] if current in own else []
            )
            runs.append(self._division(own, label, inner, current))
        return runs

    def _groups(self, places: range, depth: int) -> list[range]:
        """Return the places of each division at this depth, and of each passage outside them."""
        runs = groupby(places, lambda place: self._paths[place][depth : depth + 1] or place)
        return [range(own[0], own[-1] + 1) for own in (list(run) for _, run in runs)]

    def _entry_for(
        self, places: range, depth: int, current: int, is_open: bool = False
    ) -> ContentsEntry:
        path = self._paths[places[0]]
        if len(path) <= depth:
            return self.entry(places[0], current in places)
        is_open = current in places or (is_open and len(places) > 1)
        inner = self._entries(places, depth + 1, current) if is_open else []
        division = self._division(places, path[depth], inner, current)
        return replace(division, articles=self._span(places))

    def _span(self, places: range) -> str:
        labels = (filter(None, (self.views[n].article for n in p)) for p in (places, places[::-1]))
        ends = (re.sub(r"^\D+(?=\d)", "", next(each, "")) for each in labels)
        return "–".join(dict.fromkeys(ends))

    def _division(
        self, places: range, label: str, entries: list[ContentsEntry], current: int
    ) -> ContentsEntry:
        is_unrevoked = self._is_unrevoked[places.start : places.stop]
        first = self.entry(places[is_unrevoked.argmax()])
        return replace(
            first,
            label=label,
            is_division=True,
            is_current=current in places,
            entries=entries,
            repealed_by=None,
        )


def _reading_order(
    state: Searchable, act: int
) -> tuple[list[PassageView], list[int], list[DivisionPath]]:
    """Return an act's passages in order, with their numbers and the divisions above each."""
    corpus = state.corpus
    passages = np.flatnonzero((corpus.act == act) & corpus.is_live)
    every = map(corpus.passage, passages[np.argsort(corpus.rank[passages])].tolist())
    # Former wordings and revoked paragraphs are shown with their article.
    views = [each for each in every if not each.wording.of]
    return views, [each.number for each in views], [each.path for each in views]


def locate(state: Searchable, passage: int) -> tuple[Contents, int]:
    """Return the contents of a passage's act, and the place there of it or of its article."""
    corpus = state.corpus
    contents = Contents(state, corpus.act.item(passage))
    return contents, contents.passages.index(own_passage(corpus, corpus.passage(passage)).number)


def passage_anchor(passage: PassageView) -> str:
    """Return what tells a passage from the others of its act: `art-5`, or a record's id."""
    is_file = passage.act_id == passage.document_id
    own = passage.id.removeprefix(passage.document_id + "#") if is_file else passage.id
    return re.sub(r"[^\w.-]", "_", own)


def passage_label(passage: PassageView) -> str:
    """Return an article's label, or what else the passage is: a preamble, a part's opening."""
    if passage.article:
        return passage.article
    anchor = passage.id.removeprefix(passage.document_id)
    if anchor.startswith("#preamble"):
        return _("Preamble")
    if anchor.startswith("#closing"):
        return _("Date and signatures")
    part = passage.part
    return (
        part.label or part.name or (passage.title if passage.act_id != passage.document_id else "")
    )
