"""A passage as it is read: with its status, its struck-out text, and its other wordings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, takewhile

from lexema.corpus.documents import LegalStatus
from lexema.corpus.legal.editors_notes import year_of
from lexema.corpus.legal.struck import in_place
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.passage_view import PassageView
from lexema.search.present.citing import cite
from lexema.search.present.repeal_labels import passage_repeal
from lexema.search.results import RepealedBy
from lexema.search.state.searchable import Searchable

FindAct = Callable[[str], str | None]  # gives the id of the act with a name, if there is one


@dataclass(frozen=True)
class NamedAct:
    """An act that an editor's note names."""

    name: str
    year: int | None
    id: str | None  # if the collection has it


@dataclass(frozen=True)
class PassageText:
    id: str
    title: str
    citation: str
    text: str  # of a passage in force, only what is in force
    path: list[str]
    revoked: bool  # anything but in force
    note: str | None
    status: str  # in-force, former, revoked or vetoed
    ocr: bool
    full_text: str  # `text`, with the revoked paragraphs and struck words in their places
    struck: list[list[int]]  # [start, end] of those in `full_text`
    wording_of: str | None  # its article's id, if it is a former wording or a revoked part
    given_by: NamedAct | None
    ended_by: NamedAct | None  # the act that replaced or revoked it
    repealed_by: RepealedBy | None

    @classmethod
    def of(cls, state: Searchable, view: PassageView, find_act: FindAct) -> "PassageText":
        def named(act: str) -> NamedAct | None:
            return NamedAct(act, year_of(act) or None, find_act(act)) if act else None

        wording, text = view.wording, view.text
        full_text, struck = in_place(text, wording.struck)
        return cls(
            id=view.id,
            title=view.title,
            citation=cite(state, view),
            text=text,
            path=list(view.path),
            revoked=view.revoked,
            note=view.note,
            status=view.status,
            ocr=view.ocr,
            full_text=full_text,
            struck=struck,
            wording_of=wording.of or None,
            given_by=named(wording.given_by),
            ended_by=named(wording.ended_by),
            repealed_by=passage_repeal(state, view.number),
        )


def own_passage(corpus: Corpus, passage: PassageView) -> PassageView:
    """Return the article's own passage, given it or any that is set apart from it."""
    own = passage.wording.of or passage.id
    return next(each for each in map(corpus.passage, count(passage.number, -1)) if each.id == own)


def set_apart(corpus: Corpus, passage: PassageView) -> Iterator[PassageView]:
    """Yield what follows an article's own passage: chunks, revoked parts and former wordings."""
    own, segment = own_passage(corpus, passage), passage.segment
    later = segment.document_bounds.item(own.document + 1) - own.index
    return takewhile(
        lambda each: each.wording.of == own.id or not segment.is_first_chunk[each.index],
        map(corpus.passage, range(own.number + 1, own.number + later)),
    )


def former_wordings(corpus: Corpus, passage: PassageView) -> list[PassageView]:
    """Return the former wordings of a passage's article, oldest first, with all their chunks."""
    former = [each for each in set_apart(corpus, passage) if each.status == LegalStatus.FORMER]
    # One whose notes give no year stays after the one that is printed before it.
    years, year = {}, 0
    for each in former:
        wording = each.wording
        year = years[each] = year_of(wording.ended_by) or max(year, year_of(wording.given_by))
    return sorted(former, key=years.__getitem__)
