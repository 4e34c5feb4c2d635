"""Looks up an article or an act, to be read whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from lexema.corpus.errors import NotFoundError, UsageError
from lexema.corpus.legal.citing import alias_key
from lexema.corpus.legal.parts import PART
from lexema.corpus.messages import _
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.metadata import ACT_KEY, ALIAS, INITIALS, act_key, filter_token
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.cleaning import clean
from lexema.corpus.text.dates import iso_date
from lexema.corpus.text.normaliser import spelling
from lexema.corpus.text.tokens import read_words
from lexema.indexer.schema import FILTER
from lexema.search.matching.matcher import Matcher
from lexema.search.present.hits import cite, document_of
from lexema.search.query.nodes import all_of, articles_and_acts, conditions
from lexema.search.rewrite.rewriter import Rewriter
from lexema.search.state.searchable import Searchable


@dataclass(frozen=True)
class PassageText:
    id: str
    title: str
    citation: str
    text: str
    path: list[str]
    revoked: bool
    note: str | None


@dataclass(frozen=True)
class Shown:
    """An article or an act. `text` is that of its passages, without revoked ones unless all are."""

    id: str
    title: str
    citation: str
    source: str
    date: str | None
    text: str
    passages: list[PassageText]
    path: list[str]  # that all its passages share
    revoked: bool  # as a whole
    note: str | None


def find_passages(state: Searchable, name: str) -> Array:
    """In order, the passages that a passage's id, a document's id or a citation stands for."""
    corpus, name = state.corpus, clean(name)

    def having(tokens: Sequence[str]) -> Array:
        passages = state.word_index.read(FILTER, tokens).passages
        return passages[np.argsort(corpus.rank[passages])]

    for document in name, name.rpartition("#")[0]:
        passages = having([filter_token("document", document)])
        places = map(corpus.find, passages.tolist())
        ids = ((s.passage_id[own], s.document_id[document_of(s, own)]) for s, own in places)
        fits = [name in (id_, PART.sub("", id_), document) for id_, document in ids]
        if any(fits):
            return passages[fits]
    aliases, key = state.aliases, alias_key(read_words(name, corpus.language), corpus.language)
    by_field = [filter_token(field, name) for field in (ACT_KEY, "act_id", "act")]
    named = map(having, [by_field, aliases.tokens(key), aliases.initials(spelling(name))])
    passages = next(filter(len, named), passages[:0])
    if key and not len(passages):
        passages = _cited(state, name)
    if not len(passages):
        raise NotFoundError(_("No passage, document or act is called %(name)r.", name=name))
    if len(acts := acts_of(corpus, passages)) > 1:
        listed = ", ".join(list(acts)[:10])
        raise UsageError(
            _(
                "%(name)r is in %(limit)d acts. Give one of: %(acts)s.",
                name=name,
                limit=len(acts),
                acts=listed,
            )
        )
    return passages


def _cited(state: Searchable, citation: str) -> Array:
    """In order, the passages that something like `art. 121 CP` or `Lei 8.666/93` cites."""
    matcher = Matcher(state)
    node = Rewriter(state, matcher).interpret(citation, any_word=False).node
    articles, acts = articles_and_acts(node)
    cited = [each.cited for each in articles + acts if each.cited]
    if not articles and len(cited) < len(list(conditions(node))):
        return np.zeros(0, np.int64)
    passages = np.flatnonzero(matcher.matches(all_of([node, *cited])))
    if articles:  # an annex's article is meant only if the main text's does not fit
        places = map(state.corpus.find, passages.tolist())
        is_main = [not segment.passage_annex[own] for segment, own in places]
        passages = passages[is_main] if any(is_main) else passages
    return passages[np.argsort(state.corpus.rank[passages])]


def show(state: Searchable, name: str) -> Shown:
    passages = find_passages(state, name).tolist()
    texts = [passage_text(state.corpus, each) for each in passages]
    segment, own = state.corpus.find(passages[0])
    document = document_of(segment, own)
    act = segment.metadata.act_title[document]
    id_, title, citation = (
        (texts[0].id, texts[0].title, texts[0].citation)
        if all(PART.sub("", each.id) == texts[0].id for each in texts[1:])
        else (segment.document_act[document], act, act)
    )
    date = iso_date(segment.metadata.date.item(document))
    levels = zip(*(each.path for each in texts), strict=False)
    unrevoked = [each for each in texts if not each.revoked]
    whole = "\n\n".join(each.text for each in unrevoked or texts)
    return Shown(
        *(id_, title, citation, segment.document_source[document], date, whole, texts),
        path=[each[0] for each in takewhile(lambda level: len(set(level)) == 1, levels)],
        revoked=not unrevoked,
        note=None if unrevoked else texts[0].note,
    )


def passage_text(corpus: Corpus, passage: int) -> PassageText:
    segment, own = corpus.find(passage)
    return PassageText(
        segment.passage_id[own],
        segment.passage_title[own],
        cite(segment, own),
        segment.passage_text[own],
        list(corpus.path(passage)),
        segment.is_revoked.item(own),
        segment.passage_note[own] or None,
    )


def acts_of(corpus: Corpus, passages: Array) -> dict[str, str]:
    """By key: the title of each act that these passages are in."""
    acts = {}
    for segment, own in corpus.split(np.sort(passages)):
        for document in np.unique(segment.document_bounds.searchsorted(own, "right") - 1).tolist():
            key = act_key(segment.document_source[document], segment.document_act[document])
            acts[key] = segment.metadata.act_title[document]
    return acts


def default_aliases(corpus: Corpus, passage: int) -> list[str]:
    segment, own = corpus.find(passage)
    metadata, document = segment.metadata, document_of(segment, own)
    tokens = metadata.token[slice(*metadata.bounds[document : document + 2])].tolist()
    fields = f"{ALIAS}=", f"{INITIALS}="
    return [metadata.labels[each] for each in tokens if metadata.tokens[each].startswith(fields)]
