"""Cuts a passage's text into paragraphs, and those into stretches that each look one way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lexema.classifier.terms.term import split_token
from lexema.corpus.legal.editors_notes import closing_notes_start
from lexema.corpus.segments.passage_view import PassageView
from lexema.corpus.segments.segment import TITLE_END, Zone
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.table_rows import cell_ranges, is_row
from lexema.corpus.text.term_trie import PlainMatcher
from lexema.search.browse.defined_uses import DefinedUses
from lexema.search.browse.line_layout import Line, Pinpoint, Role, lay_out
from lexema.search.browse.passage_text import PassageText
from lexema.search.browse.written_links import Cited, find_references
from lexema.search.present.snippets import Match
from lexema.search.state.searchable import Searchable

Use = tuple[str | None, int | None]  # a validated term, a definition's number, or both


@dataclass(frozen=True)
class Stretch:
    text: str
    marks: list[list[int]]  # [start, end] in its own characters
    term: str | None  # the validated term that it is a use of
    is_struck: bool
    cited: Cited | None  # if it is a reference to something in the collection
    definition: int | None = None  # in `Opened.definitions`, if it is that term's first use
    is_label: bool = False  # of its article, paragraph or item
    is_note: bool = False  # an editor's, at the end of its line


@dataclass(frozen=True)
class Paragraph:
    role: str  # a `Role`
    indent: int
    pinpoint: Pinpoint | None  # if it opens a subdivision of its article
    stretches: list[Stretch]
    cells: list[list[Stretch]]  # if it is a table's row
    matched: int  # how many of a query's parts it has

    @property
    def is_heading(self) -> bool:
        return self.role in (Role.DIVISION, Role.NAME, Role.RUBRIC)


def cut_paragraphs(
    state: Searchable,
    passage: PassageView,
    read: PassageText,
    matches: Sequence[Match] = (),
    defined: Sequence[DefinedUses] = (),
    with_terms: bool = False,
) -> list[Paragraph]:
    """Cut the full text into lines, and those into cells and stretches."""
    segment, span, text = passage.segment, passage.token_span, read.full_text
    place = _places(passage)
    body_starts = segment.tokens.start[span][segment.zone[span] == Zone.BODY].astype(np.int64)
    lines = list(lay_out(state, passage, text, place.item(body_starts.min(initial=len(place) - 1))))
    # Each is by character. The last three have a row in `matches`, `references` and `uses`.
    is_struck, is_label, is_note = np.zeros((3, len(text)), bool)
    match_at, cited_at, use_at = np.full((3, len(text)), -1)
    for row, (start, end, _) in enumerate(matches):
        match_at[place[start:end][place[start:end] >= 0]] = row
    for start, end in read.struck:
        is_struck[start:end] = True
    references: list[Cited] = []
    for start, end, cited in find_references(state, passage, text, place[_text_start(passage) :]):
        cited_at[start:end] = len(references)
        references.append(cited)
    for start, end, _, _, label_end, _ in lines:
        is_label[start:label_end], cited_at[start:label_end] = True, -1
        if "(" in (line := text[start:end]) and not is_row(line):
            is_note[max(start + closing_notes_start(line), label_end) : end] = True
    uses: list[Use] = []
    terms = _term_uses(state, passage) if with_terms else {}
    for start, end, use in _uses(terms, defined, text, place, is_label | is_note | (cited_at >= 0)):
        use_at[start:end] = len(uses)
        uses.append(use)
    changes = np.diff(use_at) | np.diff(cited_at) | np.diff(is_struck)
    edges = np.flatnonzero(changes | np.diff(is_label) | np.diff(is_note)) + 1

    def stretch(start: int, end: int) -> Stretch:
        term, definition = uses[use_at[start]] if use_at[start] >= 0 else (None, None)
        cited = references[cited_at[start]] if cited_at[start] >= 0 else None
        marks = marked_ranges(match_at[start:end] >= 0) if matches else []
        looks = is_struck.item(start), cited, definition, is_label.item(start), is_note.item(start)
        return Stretch(text[start:end], marks, term, *looks)

    def stretches(start: int, end: int) -> list[Stretch]:
        cuts = edges[slice(*edges.searchsorted([start + 1, end]))].tolist()
        return [stretch(*pair) for pair in pairwise([start, *cuts, end])] if start < end else []

    def paragraph(line: Line) -> Paragraph:
        start, end, role, indent, _, pinpoint = line
        cells = cell_ranges(text[start:end]) if is_row(text[start:end]) else []
        by_cell = [stretches(start + first, start + last) for first, last in cells]
        rows = set(match_at[start:end].tolist()) - {-1} if matches else set()
        matched = len({matches[row][2] for row in rows})
        role = Role.TEXT if cells else role
        return Paragraph(role.value, indent, pinpoint, stretches(start, end), by_cell, matched)

    return list(map(paragraph, lines))


def marked_ranges(is_marked: Array) -> list[list[int]]:
    """Return [start, end] of each run of marked characters."""
    edges = np.flatnonzero(np.diff(is_marked, prepend=False, append=False))
    ranges: list[list[int]] = edges.reshape(-1, 2).tolist()
    return ranges


def _uses(
    terms: dict[tuple[int, int], str],
    defined: Sequence[DefinedUses],
    text: str,
    place: Array,
    is_taken: Array,
) -> Iterator[tuple[int, int, Use]]:
    """Yield the longest uses of terms, and each defined term's first, where the text is free."""
    numbers = {where: number for number, each in enumerate(defined) for where in each.spans}
    unmarked, done = set(numbers.values()), 0
    for start, end in sorted({*terms, *numbers}, key=lambda where: (where[0], -where[1])):
        first, last = place.item(start), place.item(end - 1) + 1
        term, number = terms.get((start, end)), numbers.get((start, end), -1)
        is_free = first >= done and not is_taken[first:last].any()
        is_whole = last - first == end - start and "\n" not in text[first:last]
        if is_free and is_whole and (term or number in unmarked):
            yield first, (done := last), (term, number if number in unmarked else None)
            unmarked.discard(number)


def _text_start(passage: PassageView) -> int:
    return len(passage.title + TITLE_END)


def _places(passage: PassageView) -> Array:
    """Return, by offset in `titled_text`, the offset in the full text; below 0 for the title's."""
    text_start = _text_start(passage)
    inserted = np.zeros(len(passage.titled_text) + 2, np.int64)
    for offset, piece in passage.wording.struck:
        inserted[text_start + offset] += len(piece)
    places: Array = np.arange(len(inserted)) - text_start + inserted.cumsum()
    return places[:-1]


def _term_uses(state: Searchable, passage: PassageView) -> dict[tuple[int, int], str]:
    """Return each use's term, by its start and end."""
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
    return {(start, end): term for start, end, term in sorted(uses)}
