"""Opens an act: what it is, whether it is in force, its outline, and a piece of its text."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from lexema.corpus.legal.own_names import summary_of
from lexema.corpus.legal.patterns import ANY_LABEL
from lexema.corpus.segments.metadata import filter_token
from lexema.corpus.segments.passage_view import PassageView
from lexema.indexer.schema import FILTER
from lexema.search.browse.article import LINKING_ACTS
from lexema.search.browse.backlinks import Backlinks, Subject, find_backlinks
from lexema.search.browse.contents import ContentsEntry, locate, passage_anchor, passage_label
from lexema.search.browse.line_layout import Role
from lexema.search.browse.lookup import act_finder, full_note, look_up
from lexema.search.browse.paragraphs import Paragraph, cut_paragraphs
from lexema.search.browse.passage_text import FindAct, PassageText, former_wordings
from lexema.search.present.citing import with_caveat
from lexema.search.present.other_copies import OtherCopy, other_copies
from lexema.search.present.repeal_labels import act_repeal
from lexema.search.present.usual_names import is_superseded, rubric, usual_name
from lexema.search.results import RepealedBy
from lexema.search.state.searchable import Searchable

PIECE_TOKENS = 6000  # about 40 kB of text


@dataclass(frozen=True)
class ActPassage(PassageText):
    anchor: str  # unique in its act
    label: str
    heading: str  # its label and rubric, if its text lacks them, as a record's may
    divisions: list[str]  # that it opens, if its text lacks their headings
    headings: list[Paragraph]  # of the divisions that it opens, which outlast it
    paragraphs: list[Paragraph]  # the rest
    former: int  # how many former wordings it has


@dataclass(frozen=True)
class OpenedAct:
    id: str  # of this copy
    name: str  # what it is usually called
    title: str
    citation: str  # it says if a later act repeals it
    summary: str | None
    names: list[str]
    issuer: str | None
    date: str | None
    source: str
    language: str
    articles: int
    revoked: bool  # as a whole
    note: str | None  # on its revocation, and on any doubt that it is the act asked for
    repealed_by: RepealedBy | None  # as a whole
    is_superseded: bool  # a later well-known act has its name
    copies: list[OtherCopy]
    filter: dict[str, str]  # that keeps a search to it
    backlinks: Backlinks
    outline: list[ContentsEntry]
    passages: list[ActPassage]  # of this piece
    opens_at: int  # in `passages`: the one that was named
    piece: int  # from 1
    pieces: int
    previous: ContentsEntry | None  # the first passage of the piece before
    next: ContentsEntry | None


@dataclass(frozen=True)
class Outline:
    entries: list[ContentsEntry]
    language: str


def outline_at(state: Searchable, name: str) -> Outline:
    contents, place = locate(state, look_up(state, name)[0].item(0))
    return Outline(contents.unfolded(place), state.corpus.language.code)


def open_act(state: Searchable, name: str, is_whole: bool = False) -> OpenedAct:
    """Open the act with this name at its start, or that of a passage at the piece that has it."""
    corpus, table, (named, doubts) = state.corpus, state.acts, look_up(state, name)
    contents, place = locate(state, named.item(0))
    # A piece starts where the text before it fills a further PIECE_TOKENS.
    lengths = corpus.lengths[contents.passages]
    filled = (lengths.cumsum() - lengths) // PIECE_TOKENS
    starts = [0] if is_whole else np.unique(filled, return_index=True)[1].tolist()
    piece = bisect_right(starts, place)
    places = range(starts[piece - 1], [*starts, len(lengths)][piece])

    views, find_act = contents.views, act_finder(state)
    first, row = views[0], table.rows_of(named).item(0)
    identity, repeal = first.segment.metadata.act(first.document), act_repeal(state, row)
    is_revoked = not corpus.is_unrevoked[contents.passages].any()
    title = first.act_title or first.act_id
    return OpenedAct(
        id=first.copy_id,
        name=usual_name(state, first),
        title=title,
        citation=with_caveat(state, title, repeal, not is_revoked and is_superseded(identity)),
        summary=None if first.article else summary_of(first.text) or None,
        names=identity.names,
        issuer=identity.issuer or None,
        date=first.date,
        source=first.source,
        language=corpus.language.code,
        articles=state.of_text(_article_count, row),
        revoked=is_revoked,
        note=full_note(first.note if is_revoked else None, doubts),
        repealed_by=repeal,
        is_superseded=is_superseded(identity),
        copies=other_copies(corpus, first.number, is_whole=True),
        filter=_own_filter(state, first, row),
        backlinks=find_backlinks(state, Subject(row), slice(LINKING_ACTS)),
        outline=contents.unfolded(place),
        passages=[_passage(state, views[n], views[n - 1] if n else None, find_act) for n in places],
        opens_at=place - places.start,
        piece=piece,
        pieces=len(starts),
        previous=contents.entry(starts[piece - 2]) if piece > 1 else None,
        next=contents.entry(places.stop) if piece < len(starts) else None,
    )


def _article_count(state: Searchable, row: int) -> int:
    return len(state.acts.articles(row))


def _own_filter(state: Searchable, first: PassageView, row: int) -> dict[str, str]:
    """Return a filter by the act's title, unless that would search another act or copy."""
    is_file, title = first.act_id == first.document_id, first.fields.get("act") or first.act_title
    titled = state.word_index.read(FILTER, [filter_token("act", title)]).passages
    is_own = first.number in titled and (state.acts.rows_of(titled) == row).all()
    if is_own and state.corpus.is_leading[first.number]:
        return {"act": str(title)}
    return {"document": first.document_id} if is_file else {"act": title, "source": first.source}


def _passage(
    state: Searchable, view: PassageView, before: PassageView | None, find_act: FindAct
) -> ActPassage:
    text = PassageText.of(state, view, find_act)
    paragraphs, label = cut_paragraphs(state, view, text), passage_label(view)
    is_record = view.act_id != view.document_id and view.segment.is_first_chunk[view.index]
    openings = (each.stretches[0] for each in paragraphs)
    has_label = any(each.is_label and ANY_LABEL.match(each.text) for each in openings)
    heading = " - ".join(dict.fromkeys(filter(None, [label, rubric(view)])))
    levels = zip(view.path, before.path if before else (), strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], levels)))
    # A heading that is printed above a revoked article is stored with a later one of its division.
    may_lack_headings = is_record or (view.article and view.revoked)
    has_headings = not may_lack_headings or any(each.role == Role.DIVISION for each in paragraphs)
    is_shown = before and before.revoked and view.path and before.path == view.path
    above = len(list(takewhile(lambda each: each.role in (Role.DIVISION, Role.NAME), paragraphs)))
    above = above if view.article else 0
    return ActPassage(
        **vars(text),
        anchor=passage_anchor(view),
        label=label,
        heading=heading if is_record and not has_label else "",
        divisions=[] if has_headings else list(view.path[shared:]),
        headings=[] if is_shown else paragraphs[:above],
        paragraphs=paragraphs[above:],
        former=len(former_wordings(state.corpus, view)) if view.article else 0,
    )
