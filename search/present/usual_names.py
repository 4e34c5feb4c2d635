"""Names a passage as a lawyer would: `Código Civil, art. 186`, for `Lei nº 10.406, de…`.

An act that may not be the current one of its name has its year too: `Código Eleitoral (1950)`.
"""

import re
from collections import defaultdict
from functools import cache, lru_cache

import numpy as np

from lexema.corpus.documents import Part, PartKind
from lexema.corpus.legal.acts import Act, format_citation
from lexema.corpus.legal.patterns import lazy_pattern
from lexema.corpus.legal.popular_names import PopularAct, acts_called, is_abbreviation
from lexema.corpus.segments.corpus import by_passage
from lexema.corpus.segments.passage_view import PassageView
from lexema.search.present.repeal_labels import passage_repeal
from lexema.search.state.searchable import Searchable

CACHED_ACTS = 1024
_YEAR = re.compile(r"\b\d{4}\b")
# Reads a label, a NUL and a title that has the label. So no pattern is compiled for each label.
_AFTER_LABEL = re.compile(r"([^\0]+)\0(?:.*?, )??\1(?![\w.]*\w)(.*)", re.I | re.S)
_APPROVED_TEXT = lazy_pattern(r"(?:{code_titles}|{part_titles})\b", re.I)


def usual_name(state: Searchable, passage: PassageView) -> str:
    """Return what a passage's act is usually called; or else its title."""
    if not (act := passage.named_act):
        return passage.act_title or passage.document_id
    is_listed = _listed(act) is not None
    # A title with no number is a name already, and may say more than its first words.
    name = act.name if act.number or is_listed else act.title
    # Only the list tells whether a numbered act has a successor that the collection lacks.
    may_be_old = (act.number and not is_listed) or is_superseded(act) or _has_ended(state, passage)
    if not may_be_old or _YEAR.search(name):
        return name
    return f"{name} ({act.year})" if act.year else act.title


def headline(state: Searchable, passage: PassageView) -> str:
    """Return the act's usual name and the article. It does not say if that is in force."""
    name, part = usual_name(state, passage), passage.part
    if part.kind is PartKind.NAMED:
        is_current = acts_called(name) and not _YEAR.search(name)
        return format_citation("" if is_current else name, part.label, passage.article)
    if name == passage.act_title or part.kind is PartKind.ENACTING:
        return passage.bare_citation
    label = part.label
    if _APPROVED_TEXT.match(name):
        # A regulation's or a treaty's name is not that of the decree that approves it.
        named = state.of_text(_main_part, state.corpus.act.item(passage.number))
        if part == named:
            label = "" if passage.article else label
        elif part.kind is PartKind.MAIN:
            return passage.bare_citation
    return format_citation(name, label, passage.article)


def rubric(passage: PassageView) -> str:
    """Return what a passage's title adds to its act and its article: `Homicídio simples`."""
    title, act = passage.title, passage.act_title
    label = passage.article or passage.annex
    if label and (found := _AFTER_LABEL.match(f"{label}\0{title}")):
        return found[2].lstrip(" ,.-–")
    if act and title.casefold().startswith(act.casefold()):
        return title[len(act) :].lstrip(" ,.-–")
    return "" if passage.act_id == passage.document_id else title


def names_by_title(state: Searchable) -> dict[str, str]:
    """Return the usual names that are not their acts' titles, if a title has only one."""
    corpus, names = state.corpus, defaultdict(set)
    if not corpus.segments:
        return {}
    sizes = np.concatenate([np.diff(each.metadata.act_names.bounds) for each in corpus.segments])
    named = np.flatnonzero(by_passage(corpus.segments, sizes > 0) & corpus.is_live)
    for number in named[np.unique(corpus.act[named], return_index=True)[1]].tolist():
        passage = corpus.passage(number)
        names[passage.act_title].add(usual_name(state, passage))
    return {title: min(own) for title, own in names.items() if len(own) == 1 and title not in own}


@lru_cache(CACHED_ACTS)
def is_superseded(act: Act) -> bool:
    """Return whether the list of well-known acts has a later one of its name and country."""
    if own := _listed(act):
        return _has_successor(own)
    namesakes = acts_called(act.name)
    return any(_has_successor(each) for each in namesakes if each.date[:4] == act.date[:4])


def in_superseded_act(passage: PassageView) -> bool:
    return (act := passage.named_act) is not None and is_superseded(act)


@lru_cache(CACHED_ACTS)
def _listed(act: Act) -> PopularAct | None:
    """Return the act's own entry in the list, if it is known by a name from there."""
    wanted = act.type, act.number, act.date[:4]
    own = (e for e in acts_called(act.name) if (e.type, e.number, e.date[:4]) == wanted)
    return next((each for each in own if set(each.names) <= set(act.names)), None)


@cache
def _has_successor(act: PopularAct) -> bool:
    namesakes = (e for name in act.names if not is_abbreviation(name) for e in acts_called(name))
    return any(e.jurisdiction == act.jurisdiction and e.date > act.date for e in namesakes)


def _has_ended(state: Searchable, passage: PassageView) -> bool:
    """Return whether a passage's act is repealed or revoked as a whole."""
    if (label := passage_repeal(state, passage.number)) and label.whole_act:
        return not label.deferred
    corpus = state.corpus
    return passage.revoked and state.of_text(_is_all_revoked, corpus.act.item(passage.number))


def _is_all_revoked(state: Searchable, act: int) -> bool:
    return not state.corpus.is_unrevoked[state.corpus.act == act].any()


def _main_part(state: Searchable, act: int) -> Part:
    """Return the part that has the middle of an act, as any that is most of it does."""
    corpus = state.corpus
    own = np.flatnonzero((corpus.act == act) & corpus.is_live)
    part = corpus.passage(own.item(np.argsort(corpus.rank[own])[len(own) // 2])).part
    return Part() if part.kind is PartKind.NAMED else part
