"""Cuts a passage's text into paragraphs, with its validated terms and a query's matches.

Opens one passage within its act, for someone who came to it from a search.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexema.classifier.terms.term import split_token
from lexema.corpus.segments.segment import TITLE_END, Zone
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.dates import iso_date
from lexema.corpus.text.term_trie import Trie
from lexema.corpus.text.tokens import Tokens
from lexema.search.browse.contents import Contents, ContentsEntry
from lexema.search.browse.lookup import PassageText, find_passages, passage_text
from lexema.search.matching.matcher import Matcher
from lexema.search.present.hits import document_of
from lexema.search.present.snippets import Match, find_matches
from lexema.search.query.nodes import Node, Phrase
from lexema.search.rewrite.rewriter import Rewriter
from lexema.search.rewrite.synonyms import read_refinement
from lexema.search.searcher import Request
from lexema.search.state.searchable import Searchable


@dataclass(frozen=True)
class Stretch:
    text: str
    marks: list[list[int]]  # [start, end] in its own characters
    term: str | None  # the validated term that it is a use of


@dataclass(frozen=True)
class Paragraph:
    is_heading: bool
    stretches: list[Stretch]


def annotate(state: Searchable, passage: int, matches: list[Match]) -> list[Paragraph]:
    """Offsets are in the title and text together, as those of tokens and matches are."""
    segment, own = state.corpus.find(passage)
    title = segment.passage_title[own] + TITLE_END
    text = title + segment.passage_text[own]
    span = slice(*segment.tokens.bounds[own : own + 2])
    tokens = _cut(segment.tokens, span)
    body = tokens.start[segment.zone[span] == Zone.BODY].min(initial=len(text))
    is_marked = np.zeros(len(text), bool)
    for start, end, _ in matches:
        is_marked[start:end] = True
    uses = [each for each in _uses(state, passage, tokens) if each[0] >= len(title)]

    def stretch(start: int, end: int, term: str | None = None) -> Stretch:
        return Stretch(text[start:end], _runs(is_marked[start:end]), term)

    paragraphs = []
    for line in re.compile(r"\S.*").finditer(text, len(title)):
        stretches, (done, line_end) = [], line.span()
        while uses and uses[-1][0] < line_end:
            start, end, term = uses.pop()
            if start >= done and end <= line_end:
                stretches += [stretch(done, start), stretch(start, end, term)]
                done = end
        stretches.append(stretch(done, line_end))
        paragraphs.append(Paragraph(bool(line_end < body), [s for s in stretches if s.text]))
    return paragraphs


def _uses(state: Searchable, passage: int, tokens: Tokens) -> list[tuple[int, int, str]]:
    """Start, end and term. Popping gives them from the left, the longest first."""
    glossary, held = state.glossary, state.vectors.postings(passage, passage + 1).term
    if not len(held):
        return []
    keys = [split_token(glossary.token[each]) for each in held.tolist()]
    term, first = Trie.of(keys, glossary.max_separator[held]).match(tokens)
    last = first + np.array(list(map(len, keys)))[term] - 1
    columns = tokens.start[first], tokens.start[last], tokens.form[last], held[term]
    uses = (
        (start, last_start + len(tokens.forms[form]), glossary.text[number])
        for start, last_start, form, number in zip(*(c.tolist() for c in columns), strict=True)
    )
    return sorted(uses, key=lambda use: (-use[0], use[1], use[2]))


def _cut(tokens: Tokens, span: slice) -> Tokens:
    form, word, start, join = (
        each[span] for each in (tokens.form, tokens.word, tokens.start, tokens.separator)
    )
    bounds = np.array([0, len(form)])
    return replace(tokens, form=form, word=word, start=start, separator=join, bounds=bounds)


def _runs(is_set: Array) -> list[list[int]]:
    edges = np.flatnonzero(np.diff(is_set, prepend=False, append=False))
    runs: list[list[int]] = edges.reshape(-1, 2).tolist()
    return runs


@dataclass(frozen=True)
class Opened(PassageText):
    act: str
    article: str  # its label; empty if it is no article
    source: str
    date: str | None
    paragraphs: list[Paragraph]
    outline: list[ContentsEntry]
    previous: ContentsEntry | None
    next: ContentsEntry | None


def open_passage(state: Searchable, name: str, request: Request) -> Opened:
    """Where the name stands for several passages, the first unrevoked one is opened."""
    corpus, named = state.corpus, find_passages(state, name)
    passage = named.item(corpus.is_unrevoked[named].argmax())
    if (act := corpus.act.item(passage)) not in state.contents:
        state.contents[act] = Contents(corpus, act)
    contents = state.contents[act]
    place = contents.passages.index(passage)
    segment, own = corpus.find(passage)
    document = document_of(segment, own)
    return Opened(
        **vars(passage_text(corpus, passage)),
        act=segment.metadata.act_title[document] or segment.document_act[document],
        article=segment.passage_article[own],
        source=segment.document_source[document],
        date=iso_date(segment.metadata.date.item(document)),
        paragraphs=annotate(state, passage, _matches(state, passage, request)),
        outline=contents.unfolded(place),
        previous=contents.entry(place - 1) if place else None,
        next=contents.entry(place + 1) if place + 1 < len(contents.passages) else None,
    )


def _matches(state: Searchable, passage: int, request: Request) -> list[Match]:
    matcher = Matcher(state)
    nodes: Sequence[Node] = [Phrase.of_term(read_refinement(t, state)) for t in request.refine]
    if request.query:
        reading = Rewriter(state, matcher).interpret(request.query, request.any_word)
        nodes = [reading.node, *nodes]
    return find_matches(matcher, np.array([passage]), nodes)[passage]
