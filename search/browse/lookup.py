"""Looks up an article or an act, to be read whole."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from math import ceil

import numpy as np

from lexema.corpus.citations.grammar import read_citations
from lexema.corpus.documents import LegalStatus
from lexema.corpus.errors import AmbiguousError, NotFoundError, page_slice
from lexema.corpus.legal.chunks import CHUNK
from lexema.corpus.legal.editors_notes import year_of
from lexema.corpus.legal.passages import SET_APART
from lexema.corpus.messages import _, join
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.metadata import ACT_KEY, ALIAS, INITIALS, act_key, filter_token
from lexema.corpus.segments.passage_view import PassageView
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.cleaning import clean
from lexema.corpus.text.dates import UNDATED
from lexema.indexer.schema import FILTER
from lexema.search.browse.backlinks import Subject, find_backlinks
from lexema.search.browse.passage_text import FindAct, PassageText, former_wordings
from lexema.search.matching.matcher import Matcher
from lexema.search.present.citing import with_caveat
from lexema.search.present.other_copies import OtherCopy, other_copies
from lexema.search.present.repeal_labels import act_repeal
from lexema.search.present.usual_names import in_superseded_act
from lexema.search.query.nodes import Citation, conditions, wanted
from lexema.search.results import ActsNote, Note, RepealedBy
from lexema.search.rewrite.rewriter import read_query
from lexema.search.state.act_choice import ActChooser
from lexema.search.state.searchable import Searchable

MOST_LISTED = 10  # acts, of those that a name fits
_DOUBTS = "undated_act", "other_acts", "guessed_act", "missing_article", "missing_subdivision"
_ENDED = "not_in_force"
_SET_APART = re.compile(rf"[#-]{SET_APART}(?:_\d+)?$")


@dataclass(frozen=True)
class Shown:
    """An article or an act. `text` is that of its passages in force, or of all if none is.

    When it is paged, `text` and `passages` are the page's, and the rest is about all of it.
    """

    id: str
    title: str
    citation: str
    source: str
    date: str | None
    text: str
    passages: list[PassageText]
    path: list[str]  # that all its passages share
    revoked: bool  # as a whole
    note: str | None  # on its revocation, and on any doubt that it is the act asked for
    status: str  # in-force if any of it is
    ocr: bool  # of any of it
    former: list[PassageText]  # an article's former wordings, oldest first
    copies: list[OtherCopy]
    repealed_by: RepealedBy | None  # as a whole
    superseded: bool  # a later well-known act has its act's name
    amended_by: int  # how many acts amend or revoke it, wholly or in part
    cited_by: int  # how many other passages in force cite it
    act_filter: str  # `field=value`: it keeps a search within its act
    page: int
    pages: int


def show(state: Searchable, name: str, limit: int = 0, page: int = 1) -> Shown:
    on_page = page_slice(limit, page)
    corpus, (numbers, doubts), find_act = state.corpus, look_up(state, name), act_finder(state)
    passages = list(map(corpus.passage, numbers.tolist()))
    first, texts = passages[0], [PassageText.of(state, p, find_act) for p in passages[on_page]]
    opening = PassageText.of(state, first, find_act)
    is_one = all(first.id in (CHUNK.sub("", each.id), each.wording.of) for each in passages[1:])
    levels = zip(*(each.path for each in passages), strict=False)
    in_force = not all(each.revoked for each in passages)
    former = former_wordings(corpus, first) if is_one and not first.wording.of else []
    whole_status = LegalStatus.IN_FORCE if in_force else LegalStatus.REVOKED
    links = find_backlinks(state, Subject.of(state, numbers, name), slice(0))
    repeal = (
        opening.repealed_by if is_one else act_repeal(state, state.acts.rows_of(numbers).item(0))
    )
    act_citation = with_caveat(
        state, first.act_title, repeal, in_force and in_superseded_act(first)
    )
    return Shown(
        id=first.id if is_one else first.act_id,
        title=first.title if is_one else first.act_title,
        citation=opening.citation if is_one else act_citation,
        source=first.source,
        date=first.date,
        text="\n\n".join(each.text for each in texts if not (in_force and each.revoked)),
        passages=texts,
        path=[each[0] for each in takewhile(lambda level: len(set(level)) == 1, levels)],
        revoked=not in_force,
        note=full_note(None if in_force else first.note, doubts),
        status=first.status if is_one else whole_status.value,
        ocr=any(each.ocr for each in passages),
        former=[PassageText.of(state, each, find_act) for each in former],
        copies=other_copies(corpus, first.number, is_whole=not is_one),
        repealed_by=repeal,
        superseded=in_superseded_act(first),
        amended_by=links.amended_by.total_acts,
        cited_by=links.cited_by.total_passages,
        act_filter=_act_filter(first),
        page=page,
        pages=ceil(len(passages) / limit) if limit else 1,
    )


def act_finder(state: Searchable) -> FindAct:
    """Return a function that finds the acts that notes name, and remembers them."""

    @cache
    def find_act(name: str) -> str | None:
        cited = (each.act for citation in read_citations(name) for each in citation.references)
        if not (act := next(filter(None, cited), None)) or not act.number:
            return None
        chooser = ActChooser(state)
        rows = chooser.choose(act._replace(year=str(year_of(name) or ""), date="")).meant
        if len(rows) != 1 or (year_of(name) and chooser.date(rows[0]) == UNDATED):
            return None
        return state.acts.holdings.view(state.acts.leading.item(rows[0])).act_id

    return find_act


def full_note(revocation: str | None, doubts: list[str]) -> str | None:
    return join(" ", filter(None, [revocation, *doubts])) or None


def find_passages(state: Searchable, name: str) -> Array:
    """Like `look_up`, to change them: a name that other acts have too is refused."""
    return look_up(state, name, is_strict=True)[0]


def look_up(state: Searchable, name: str, is_strict: bool = False) -> tuple[Array, list[str]]:
    """Return in order the passages that an id, an act's name or a citation stands for.

    Return also any warnings that they may not be the ones meant.
    """
    corpus, name = state.corpus, clean(name)

    def having(tokens: Sequence[str]) -> Array:
        passages = state.word_index.read(FILTER, tokens).passages
        return passages[np.argsort(corpus.rank[passages])]

    # Struck-out text has its article's own id, if nothing of that article is in force.
    own_id = _SET_APART.sub("", name)
    for document in name, name.rpartition("#")[0]:
        passages = having([filter_token("document", document)])
        views = list(map(corpus.passage, passages.tolist()))
        fits = [name in (each.id, CHUNK.sub("", each.id), each.document_id) for each in views]
        fits = fits if any(fits) else [each.id == own_id and each.revoked for each in views]
        if any(fits):
            return passages[fits], []
    notes: list[Note] = []
    passages = having([filter_token(field, name) for field in (ACT_KEY, "act_id")])
    if not len(passages):  # unlike an id, a title is that of all the act's copies
        titled = corpus.copies.completed(having([filter_token("act", name)]))
        is_sure = len(np.unique(state.acts.rows_of(titled))) == 1
        if re.search(r"[^\W_]", name) and (not is_sure or ActChooser(state).knows(name)):
            passages, notes = _cited(state, name)
        if not len(passages) and len(titled):
            passages, notes = titled, []
    if not len(passages):
        text = _("No passage, document or act is called %(name)r.", name=name)
        raise NotFoundError(join(" ", [text, *map(_with_offers, notes)]))
    passages = corpus.copies.in_best(passages)
    passages = passages[np.argsort(corpus.rank[passages])]
    firsts = np.unique(state.acts.rows_of(passages), return_index=True)[1]
    acts = [_listed(corpus, passages, first) for first in np.sort(firsts)[:MOST_LISTED].tolist()]
    offered = (each for each in notes if isinstance(each, ActsNote) and each.kind == "other_acts")
    others = [(act.title, act.id) for note in offered for act in note.acts] if is_strict else []
    if len(firsts) + len(others) > 1:
        raise _ambiguity(name, len(firsts) + len(others), acts + others)
    # An article that is in force does not show that the cited paragraph of it is not.
    kinds = (*_DOUBTS, _ENDED) if corpus.is_unrevoked[passages].any() else _DOUBTS
    return passages, [_with_offers(note) for note in notes if note.kind in kinds]


def _cited(state: Searchable, citation: str) -> tuple[Array, list[Note]]:
    """Return what a citation such as `art. 121 CP` or `Lei 8.666/93` cites, and the notes on it."""
    matcher = Matcher(state)
    query = read_query(citation, matcher)
    notes = [note for note in query.notes if note.kind in (*_DOUBTS, "missing_act", _ENDED)]
    clauses = list(wanted(query.node))
    citations = [each for each in clauses if isinstance(each, Citation) and each.targets]
    # Words that are left over do not cost an article, but they may be part of an act's name.
    if not any(each.labels for each in citations) and len(citations) < len(clauses):
        return np.zeros(0, np.int64), []
    is_cited = np.zeros(len(state.corpus.rank), bool)
    for each in [each for each in citations if each.labels] or citations:
        assert each.targets
        is_cited |= matcher.matches(each.targets.cited)
    is_pinpoint = any(each.is_pinpoint for each in citations)
    for part in conditions(query.node):
        if not is_pinpoint or not any(wanted(part)):
            is_cited &= matcher.matches(part)
    passages = np.flatnonzero(is_cited)
    if not is_pinpoint and any(each.labels for each in citations):
        is_main = state.corpus.is_in_main_part[passages]
        passages = passages[is_main] if is_main.any() else passages
    return passages, notes


def _listed(corpus: Corpus, passages: Array, first: int) -> tuple[str, str]:
    """Return an act's title, and the id of the first of its passages that were asked for."""
    view = corpus.passage(passages.item(first))
    return view.act_title or view.act_id, view.id if view.article else view.copy_id


def _ambiguity(name: str, count: int, acts: list[tuple[str, str]]) -> AmbiguousError:
    summary = _("%(name)r is in %(limit)d acts.", name=name, limit=count)
    listed = "; ".join(f"{title} ({own_id})" for title, own_id in acts)
    text = join(" ", [summary, _("Give one of: %(acts)s.", acts=listed)])
    return AmbiguousError(text, summary, acts)


def _with_offers(note: Note) -> str:
    if not isinstance(note, ActsNote) or not note.acts:
        return note.text
    titles = "; ".join(each.title for each in note.acts)
    return join(" ", [note.text, _("See also: %(acts)s.", acts=titles)])


def acts_of(corpus: Corpus, passages: Array) -> dict[str, str]:
    """Return, by key, the title of each act that these passages are in."""
    acts = {}
    for segment, own in corpus.split(np.sort(passages)):
        for document in np.unique(segment.document_bounds.searchsorted(own, "right") - 1).tolist():
            key = act_key(segment.document_source[document], segment.document_act[document])
            acts[key] = segment.metadata.act_title[document]
    return acts


def default_aliases(corpus: Corpus, passage: int) -> list[str]:
    return _values(corpus.passage(passage), ALIAS, INITIALS)


def _act_filter(view: PassageView) -> str:
    """An act is one document, or else the records that share a value of `act`."""
    shared = _values(view, "act") if view.act_id != view.document_id else []
    return f"act={shared[0]}" if shared else f"document={view.document_id}"


def _values(view: PassageView, *names: str) -> list[str]:
    """Return the values that a passage's document has in some fields."""
    metadata, document = view.segment.metadata, view.document
    tokens = metadata.token[slice(*metadata.bounds[document : document + 2])].tolist()
    fields = tuple(f"{name}=" for name in names)
    return [metadata.labels[each] for each in tokens if metadata.tokens[each].startswith(fields)]
