"""Describes passages: where they are from, how to cite them, and why they matched."""

import json
import re
from collections.abc import Iterator, Sequence

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.dates import iso_date
from lexema.corpus.library import Library, by_passage
from lexema.corpus.segment import TITLE_END, Segment
from lexema.search.matcher import Matcher
from lexema.search.nodes import Node
from lexema.search.results import Hit
from lexema.search.snippets import Match, find_matches, make_snippet

BATCH = 500


def describe_hits(
    matcher: Matcher, passages: Array, scores: Array, nodes: Sequence[Node]
) -> Iterator[Hit]:
    for start in range(0, len(passages), BATCH):
        batch = passages[start : start + BATCH]
        excerpt = matcher.excerpt(np.sort(batch))
        matches = dict(zip(excerpt.passages.tolist(), find_matches(excerpt, nodes), strict=True))
        for passage, score in zip(batch.tolist(), scores[start:].tolist(), strict=False):
            yield _hit(matcher.library, passage, score, matches[passage])


def field_names(library: Library, passages: Array) -> list[str]:
    """Those that these passages' documents have, in the order that they first appear."""
    numbers = np.arange(sum(len(each.document_id) for each in library.segments))
    documents = by_passage(library.segments, numbers)[passages]
    firsts = np.sort(np.unique(documents, return_index=True)[1])
    names: dict[str, None] = {}
    for segment, passage in map(library.find, passages[firsts].tolist()):
        names |= dict.fromkeys(json.loads(segment.document_fields[document_of(segment, passage)]))
    return list(names)


def document_of(segment: Segment, passage: int) -> int:
    return int(segment.document_bounds.searchsorted(passage, "right")) - 1


def cite(segment: Segment, passage: int) -> str:
    """`Código Penal, art. 121`."""
    document = document_of(segment, passage)
    act = segment.metadata.act_title[document] or segment.document_id[document]
    if act.replace("º", "").isupper():  # Unicode counts º as a small letter
        act = re.sub(
            r"\b(?:De\b|Nº|N\.º|N°)(?: [^\W\d]+(?= De))?", lambda m: m[0].lower(), act.title()
        )
    act = ", ".join(filter(None, [act, segment.passage_annex[passage]]))
    article = segment.passage_article[passage]
    return f"{act}, {article[:3].lower()}{article[3:].replace('IGO', 'igo')}" if article else act


def _hit(library: Library, number: int, score: float, matches: list[Match]) -> Hit:
    segment, passage = library.find(number)
    document, title = document_of(segment, passage), segment.passage_title[passage]
    snippet, marks = make_snippet(segment.passage_text[passage], len(title + TITLE_END), matches)
    return Hit(
        id=segment.passage_id[passage],
        document=segment.document_id[document],
        source=segment.document_source[document],
        title=title,
        citation=cite(segment, passage),
        date=iso_date(segment.metadata.date.item(document)),
        score=score,
        snippet=snippet,
        marks=marks,
        fields=json.loads(segment.document_fields[document]),
        path=list(library.path(number)),
        revoked=segment.is_revoked.item(passage),
        note=segment.passage_note[passage] or None,
    )
