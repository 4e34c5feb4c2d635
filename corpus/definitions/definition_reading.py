"""Reads a segment's passages into its table of definitions."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from lexema.corpus.definitions.cues import Cue, find_cues, passages_headed_by
from lexema.corpus.definitions.defining_sentences import DefinitionReader, Found
from lexema.corpus.definitions.definition_grammar import Grammar, grammars
from lexema.corpus.definitions.segment_definitions import Places, SegmentDefinitions
from lexema.corpus.legal.chunks import Chunks
from lexema.corpus.links.segment_links import table_of
from lexema.corpus.segments.segment import TITLE_END, Segment, Zone
from lexema.corpus.support.arrays import owners
from lexema.corpus.support.tables import Strings


def find_definitions(segment: Segment) -> SegmentDefinitions:
    found = list(_read_segment(segment))
    rows = [
        (passage, *each.name[1:], each.start, each.end, each.scope, each.form, each.is_quoted)
        for passage, each in found
    ]
    return SegmentDefinitions(
        table_of(Places, rows),
        Strings.of(each.name.term for _, each in found),
        Strings.of(each.scope_words for _, each in found),
    )


def _read_segment(segment: Segment) -> Iterator[tuple[int, Found]]:
    chunks = Chunks(segment.is_first_chunk)
    first, end = chunks.first.tolist(), chunks.end.tolist()
    cues: dict[int, list[Cue]] = defaultdict(list)  # by the first chunk of a passage
    for cue in find_cues(segment, [each for grammar in grammars() for each in grammar.wordings]):
        cues[first[cue.passage]].append(cue)
    epigraphs: dict[int, list[Grammar]] = defaultdict(list)
    for grammar in grammars():
        for passage in passages_headed_by(segment, grammar.entries("epigraph_cues")):
            epigraphs[passage].append(grammar)
    # A document that is not divided may be a single provision.
    is_whole = np.diff(segment.document_bounds)[owners(segment.document_bounds)] == 1
    is_article = (is_whole | (np.diff(segment.passage_article.bounds) > 0)).tolist()
    passage_text = segment.passage_text.unpacked()
    for passage in sorted({*cues, *epigraphs}):
        # A list may go on in later chunks, so they are read as one text.
        texts = [passage_text[each] for each in range(passage, end[passage])]
        starts = [0, *accumulate(len(text) + 1 for text in texts)]
        title, text = segment.passage_title[passage], "\n".join(texts)
        reader, before_text = DefinitionReader(text, is_article[passage]), len(title + TITLE_END)
        for chunk, start, wording in cues[passage]:
            reader.read(starts[chunk - passage] + start - before_text, wording)
        for grammar in epigraphs.get(passage, ()):
            body = max(_body_start(segment, passage) - before_text, 0)
            reader.read_epigraph(f"{title}\n{text[:body]}", body, grammar)
        for offset in sorted(reader.found):
            chunk = bisect_right(starts, offset) - 1
            yield passage + chunk, _within(reader.found[offset], starts[chunk], len(texts[chunk]))


def _within(found: Found, start: int, length: int) -> Found:
    """Return a definition with its offsets in the chunk that has its term, and cut to it."""
    name = found.name._replace(start=found.name.start - start, end=found.name.end - start)
    return found._replace(
        name=name, start=max(found.start - start, 0), end=min(found.end - start, length)
    )


def _body_start(segment: Segment, passage: int) -> int:
    """Return the offset of a passage's first word below its headings, in its title and text."""
    first, end = segment.tokens.bounds[passage : passage + 2].tolist()
    token = first + int(segment.zone[first:end].searchsorted(Zone.BODY))
    return int(segment.tokens.start[min(token, end - 1)])
