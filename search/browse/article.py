"""Opens one passage for reading: with its terms and a query's matches marked, within its act."""

import re
from dataclasses import dataclass, replace

import numpy as np

from lexema.classifier.terms.term import split_token
from lexema.corpus.segments.passage_view import PassageView
from lexema.corpus.segments.segment import TITLE_END, Zone
from lexema.corpus.text.term_trie import PlainMatcher
from lexema.search.browse.contents import Contents, ContentsEntry
from lexema.search.browse.lookup import PassageText, full_note, look_up
from lexema.search.matching.matcher import Matcher
from lexema.search.present.snippets import Match, find_matches
from lexema.search.query.nodes import Node, Phrase
from lexema.search.query.parser import parse_refinements
from lexema.search.rewrite.rewriter import read_query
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
    """Open the passage with this name; of several, the first that is not revoked."""
    corpus, (named, doubts) = state.corpus, look_up(state, name)
    passage = corpus.passage(named.item(corpus.is_unrevoked[named].argmax()))
    contents = state.of_text(Contents, corpus.act.item(passage.number))
    place = contents.passages.index(passage.number)
    return Opened(
        **vars(replace(PassageText.of(passage), note=full_note(passage.note, doubts))),
        act=passage.act_title or passage.act_id,
        article=passage.article,
        source=passage.source,
        date=passage.date,
        paragraphs=_paragraphs(state, passage, _matches(state, passage.number, request)),
        outline=contents.unfolded(place),
        previous=contents.entry(place - 1) if place else None,
        next=contents.entry(place + 1) if place + 1 < len(contents.passages) else None,
    )


def _matches(state: Searchable, passage: int, request: Request) -> list[Match]:
    matcher, language = Matcher(state), state.corpus.language
    nodes: list[Node] = []
    if request.query:
        nodes.append(read_query(request.query, matcher, request.any_word).node)
    terms = parse_refinements(request.refine, state.thesaurus, language, matcher.budget)
    nodes += map(Phrase.of_term, terms)
    return find_matches(matcher, np.array([passage]), nodes)[passage]


def _paragraphs(state: Searchable, passage: PassageView, matches: list[Match]) -> list[Paragraph]:
    """Cut the text into lines, and those at each term. Offsets are in `titled_text`."""
    segment, span, text = passage.segment, passage.token_span, passage.titled_text
    text_start = len(passage.title + TITLE_END)
    body_start = segment.tokens.start[span][segment.zone[span] == Zone.BODY].min(initial=len(text))
    is_marked = np.zeros(len(text), bool)
    for start, end, _ in matches:
        is_marked[start:end] = True
    uses = [each for each in _term_uses(state, passage) if each[0] >= text_start]

    def stretch(start: int, end: int, term: str | None = None) -> Stretch:
        edges = np.flatnonzero(np.diff(is_marked[start:end], prepend=False, append=False))
        return Stretch(text[start:end], edges.reshape(-1, 2).tolist(), term)

    paragraphs = []
    for line in re.compile(r"\S.*").finditer(text, text_start):
        stretches, (done, line_end) = [], line.span()
        while uses and uses[-1][0] < line_end:
            start, end, term = uses.pop()
            if start >= done and end <= line_end:
                stretches += [stretch(done, start), stretch(start, end, term)]
                done = end
        stretches.append(stretch(done, line_end))
        paragraphs.append(Paragraph(bool(line_end < body_start), [s for s in stretches if s.text]))
    return paragraphs


def _term_uses(state: Searchable, passage: PassageView) -> list[tuple[int, int, str]]:
    """Return each use's start, end and term. Popping gives them from the left, longest first."""
    glossary, tokens, span = state.glossary, passage.segment.tokens, passage.token_span
    terms = state.vectors.postings(passage.number, passage.number + 1).term
    keys = map(split_token, glossary.token.take(terms))
    matcher = PlainMatcher(keys, glossary.max_separator[terms].tolist())
    found = matcher.match([*tokens.words.take(tokens.word[span])], tokens.separator[span].tolist())
    starts, forms = tokens.start[span].tolist(), tokens.form[span].tolist()
    uses = (
        (starts[first], starts[last] + len(tokens.forms[forms[last]]), glossary.text[terms.item(n)])
        for n, first, last in found
    )
    return sorted(uses, key=lambda use: (-use[0], use[1], use[2]))
