"""What amends and what cites an article or an act, gathered by act."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from lexema.corpus.citations.grammar import read_citations
from lexema.corpus.legal.editors_notes import year_of
from lexema.corpus.links.act_directory import ABSENT
from lexema.corpus.links.clauses import LinkKind
from lexema.corpus.links.link_table import Links
from lexema.corpus.messages import join
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.cleaning import clean
from lexema.search.browse.contents import passage_label
from lexema.search.present.citing import cite
from lexema.search.present.repeal_labels import act_repeal, passage_repeal
from lexema.search.present.usual_names import is_superseded
from lexema.search.results import RepealedBy
from lexema.search.state.searchable import Searchable


class Subject(NamedTuple):
    """An act, or some of its passages, whose links are wanted."""

    act: int  # its row in the ActTable
    passages: Array | None = None  # in any one copy. None is for the whole act.

    @classmethod
    def of(cls, state: Searchable, passages: Array, name: str) -> Self:
        """Return the subject of the passages that `look_up` found for a name."""
        corpus, holdings = state.corpus, state.acts.holdings
        first = corpus.passage(passages.item(0))
        is_all = len(passages) >= len(holdings.passages(holdings.copy.item(first.number)))
        # A collection may hold just one article of an act.
        is_article = first.article and corpus.chunks.is_first[passages].sum() == 1
        is_act = is_all and (clean(name) == first.copy_id or not is_article)
        return cls(state.acts.rows_of(passages).item(0), None if is_act else passages)

    def is_target(self, corpus: Corpus, links: Links) -> Array:
        """Return by link whether it leads to the subject, or to an article of it."""
        if self.passages is None:
            return np.equal(links.target_act, self.act)
        return np.isin(links.target, corpus.chunks.first[in_leading_copy(corpus, self.passages)])

    def is_source(self, corpus: Corpus, links: Links) -> Array:
        if self.passages is None:
            return np.equal(links.source_act, self.act)
        return np.isin(links.source, in_leading_copy(corpus, self.passages))


def act_id(state: Searchable, act: int) -> str:
    return state.acts.holdings.view(state.acts.leading.item(act)).copy_id


def in_leading_copy(corpus: Corpus, passages: Array) -> Array:
    """Return the passages of the same provisions in the copy that has the links."""
    copies, is_leading = corpus.copies, corpus.is_leading
    if is_leading[passages].all():
        return passages
    provisions = copies.provision[copies.passage.searchsorted(passages)]
    same: Array = copies.passage[np.isin(copies.provision, provisions) & is_leading[copies.passage]]
    return same


@dataclass(frozen=True)
class LinkingPassage:
    id: str
    label: str  # within its act; empty for a whole document that is no article
    revoked: bool
    repealed_by: RepealedBy | None = None


@dataclass(frozen=True)
class LinkingAct:
    id: str | None  # None if the collection lacks it, and an editor's note names it
    title: str
    is_own: bool  # the subject is in it
    revokes: bool  # all or part of the subject
    passages: list[LinkingPassage]
    repealed_by: RepealedBy | None = None  # if a later act repeals all of it
    superseded: bool = False  # a later well-known act has its name


@dataclass(frozen=True)
class LinkingActs:
    """A page of acts: the subject's own first, then the newest."""

    acts: list[LinkingAct]
    total_acts: int
    total_passages: int


@dataclass(frozen=True)
class Backlinks:
    id: str  # of the subject
    citation: str
    is_act: bool
    language: str
    amended_by: LinkingActs  # those that revoke it too
    cited_by: LinkingActs  # only from text in force


def find_backlinks(state: Searchable, subject: Subject, shown: slice) -> Backlinks:
    """Return the totals, and the acts that `shown` selects in each list."""
    corpus, (act, passages) = state.corpus, subject
    links = state.links.incoming(act)
    links = tables.take(links, subject.is_target(corpus, links) & ~subject.is_source(corpus, links))
    first = None if passages is None else corpus.passage(passages.item(0))
    name = (first.id, cite(state, first)) if first else (act_id(state, act), state.acts.title(act))
    changes = links.kind != LinkKind.CITES
    cites = ~changes & corpus.is_unrevoked[links.passage]
    lists = (_by_act(state, tables.take(links, each), act, shown) for each in (changes, cites))
    return Backlinks(*name, passages is None, corpus.language.code, *lists)


def _by_act(state: Searchable, links: Links, own: int, shown: slice) -> LinkingActs:
    corpus, table = state.corpus, state.acts
    rows = np.unique(links.source_act[links.source_act != ABSENT])
    dates = corpus.date[table.holdings.first[table.leading[rows]]]
    absent = _absent_acts(corpus, tables.take(links, links.source_act == ABSENT))
    years = np.array([year_of(each.title) for each in absent], np.int64)
    is_other = np.append(rows != own, np.ones(len(absent), bool))
    order = np.lexsort([-np.append(dates, years * 10_000), is_other])

    def held(row: int) -> LinkingAct:
        its = tables.take(links, links.source_act == row)
        sources = np.unique(its.source[its.source != ABSENT])
        views = map(corpus.passage, sources[np.argsort(corpus.rank[sources])].tolist())
        passages = [
            LinkingPassage(
                each.id,
                join(", ", dict.fromkeys(filter(None, [each.annex, passage_label(each)]))),
                each.revoked,
                None if each.revoked else passage_repeal(state, each.number),
            )
            for each in views
        ]
        revokes = bool((its.kind == LinkKind.REVOKES).any())
        name, label = (act_id(state, row), table.title(row)), act_repeal(state, row)
        superseded = is_superseded(table.identity(row))
        return LinkingAct(*name, row == own, revokes, passages, label, superseded)

    acts = [
        held(rows.item(at)) if at < len(rows) else absent[at - len(rows)]
        for at in order[shown].tolist()
    ]
    return LinkingActs(acts, len(order), len(np.unique(links.source[links.source != ABSENT])))


def _absent_acts(corpus: Corpus, notes: Links) -> list[LinkingAct]:
    """Return the acts that editors' notes name, each once however it is spelt."""
    revokes: dict[str, bool] = defaultdict(bool)  # by spelling
    columns = notes.passage, notes.start, notes.end, notes.kind == LinkKind.REVOKES
    for passage, start, end, is_revocation in zip(*(c.tolist() for c in columns), strict=True):
        revokes[" ".join(corpus.passage(passage).text[start:end].split())] |= is_revocation
    spellings = defaultdict(list)  # by type and number
    for name in revokes:
        cited = [each.references[-1].act for each in read_citations(name)]
        key = (cited[0].type, cited[0].number) if cited and cited[0].number else (name, "")
        spellings[key].append(name)
    return [
        LinkingAct(None, max(names, key=year_of), False, any(map(revokes.get, names)), [])
        for names in spellings.values()
    ]
