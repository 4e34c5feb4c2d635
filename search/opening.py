"""Opens one passage within its act, for someone who came to it from a search."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexema.corpus.dates import iso_date
from lexema.search.annotation import Paragraph, annotate
from lexema.search.contents import Contents, Entry
from lexema.search.hits import document_of
from lexema.search.interpretation import Interpreter
from lexema.search.matcher import Matcher
from lexema.search.nodes import Node, Phrase
from lexema.search.reading import PassageText, find_passages, passage_text
from lexema.search.searcher import Request
from lexema.search.snippets import Match, find_matches
from lexema.search.state import Searchable
from lexema.search.thesaurus import read_refinement


@dataclass(frozen=True)
class Opened(PassageText):
    act: str
    article: str  # its label; empty if it is no article
    source: str
    date: str | None
    paragraphs: list[Paragraph]
    outline: list[Entry]
    previous: Entry | None
    next: Entry | None


def open_passage(state: Searchable, name: str, request: Request) -> Opened:
    """Where the name stands for several passages, the first unrevoked one is opened."""
    library, named = state.library, find_passages(state, name)
    passage = named.item(library.is_unrevoked[named].argmax())
    if (act := library.act.item(passage)) not in state.contents:
        state.contents[act] = Contents(library, act)
    contents = state.contents[act]
    place = contents.passages.index(passage)
    segment, own = library.find(passage)
    document = document_of(segment, own)
    return Opened(
        **vars(passage_text(library, passage)),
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
        reading = Interpreter(state, matcher).interpret(request.query, request.any_word)
        nodes = [reading.node, *nodes]
    return find_matches(matcher, np.array([passage]), nodes)[passage]
