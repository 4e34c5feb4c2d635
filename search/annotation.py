"""Cuts a passage's text into paragraphs, with its validated terms and a query's matches."""

import re
from dataclasses import dataclass, replace

import numpy as np

from lexema.classifier.terms import split_token
from lexema.corpus.arrays import Array
from lexema.corpus.matching import Trie
from lexema.corpus.segment import TITLE_END, Zone
from lexema.corpus.tokens import Tokens
from lexema.search.snippets import Match
from lexema.search.state import Searchable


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
    segment, own = state.library.find(passage)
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
    glossary, held = state.glossary, state.vectors.holdings(passage, passage + 1).term
    if not len(held):
        return []
    keys = [split_token(glossary.token[each]) for each in held.tolist()]
    term, first = Trie.of(keys, glossary.loosest_join[held]).match(tokens)
    last = first + np.array(list(map(len, keys)))[term] - 1
    columns = tokens.start[first], tokens.start[last], tokens.form[last], held[term]
    uses = (
        (start, last_start + len(tokens.forms[form]), glossary.text[number])
        for start, last_start, form, number in zip(*(c.tolist() for c in columns), strict=True)
    )
    return sorted(uses, key=lambda use: (-use[0], use[1], use[2]))


def _cut(tokens: Tokens, span: slice) -> Tokens:
    form, word, start, join = (
        each[span] for each in (tokens.form, tokens.word, tokens.start, tokens.join)
    )
    bounds = np.array([0, len(form)])
    return replace(tokens, form=form, word=word, start=start, join=join, bounds=bounds)


def _runs(is_set: Array) -> list[list[int]]:
    edges = np.flatnonzero(np.diff(is_set, prepend=False, append=False))
    runs: list[list[int]] = edges.reshape(-1, 2).tolist()
    return runs
