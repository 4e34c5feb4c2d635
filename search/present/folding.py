"""Folds the hits that say the same under the first of them."""

from collections.abc import Iterator

import numpy as np
from xxhash import xxh3_64_intdigest

from lexema.corpus.legal.parts import CLOSING
from lexema.corpus.repeals.repeal_table import NO_REPEAL
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import Segment
from lexema.corpus.support.arrays import Array, split
from lexema.search.present.snippets import body_start
from lexema.search.present.usual_names import headline, is_superseded
from lexema.search.results import FoldedHit
from lexema.search.state.searchable import Searchable

MOST_LISTED = 20  # under one hit
LONGEST_CLOSING = 400  # characters; a longer one may hold a table or an annex
UNPACKED_FROM = 0.2  # of a segment's passages: for more, unpacking all its texts is quicker


class Folding:
    """Hits in groups. Those of a group have one text, and are all in force or alike not."""

    def __init__(self, state: Searchable, passages: Array) -> None:
        """`passages` are all the hits, in order."""
        self._state, self._passages = state, passages
        keys = state.of_text(_text_keys)
        unread = np.sort(passages[keys[passages] == 0])
        keys[unread] = np.fromiter(_read_keys(state.corpus, unread), np.uint64, len(unread))
        # Repeals are no part of the kept keys, since a curator's decision or the day changes them.
        own = keys[passages] << 2 | _repeal_kinds(state, passages)
        _, firsts, group = np.unique(own, return_index=True, return_inverse=True)
        self._leader = firsts[group]  # by hit
        self.leaders: Array = np.sort(firsts)  # indices of the hits that are shown

    def folded_under(self, leaders: Array) -> dict[str, list[object]]:
        """Return the attributes `folded` and `folded_total` of each of these hits."""
        order = np.argsort(self._leader, kind="stable")
        starts, ends = (self._leader[order].searchsorted(leaders, s) for s in ("left", "right"))
        groups = [self._passages[order[a + 1 : b]] for a, b in zip(starts, ends, strict=True)]
        return {
            "folded": [list(map(self._describe, each[:MOST_LISTED].tolist())) for each in groups],
            "folded_total": list(map(len, groups)),
        }

    def _describe(self, number: int) -> FoldedHit:
        passage = self._state.corpus.passage(number)
        return FoldedHit(passage.id, headline(self._state, passage))


def _text_keys(state: Searchable) -> Array:
    """By passage: its key from `_read_keys`, or 0 until it is first a hit."""
    return np.zeros(len(state.corpus.rank), np.uint64)


def _read_keys(corpus: Corpus, passages: Array) -> Iterator[int]:
    """Yield for each of some sorted passages a hash of its body and of how it stands."""
    for index, rows, own in split(passages, corpus.bounds):
        segment, numbers = corpus.segments[index], passages[rows]
        columns = (
            numbers.tolist(),
            _bodies(segment, own),
            segment.passage_status.take(own).encoded(),
            (2 * _is_superseded(segment, own) + corpus.is_leading[numbers]).tolist(),
            corpus.chunks.is_cut[numbers].tolist(),
        )
        for number, body, status, standing, is_cut in zip(*columns, strict=True):
            if not body or is_cut:
                yield number + 1  # not all of its text is here to compare
            else:
                yield xxh3_64_intdigest(status + b" " + body.encode().lower(), standing)


def _bodies(segment: Segment, passages: Array) -> Iterator[str]:
    """Yield the texts of sorted passages without their headings, labels and signatures."""
    are_many = len(passages) > UNPACKED_FROM * len(segment.passage_text)
    texts = segment.passage_text.unpacked() if are_many else segment.passage_text
    titles, labels = segment.passage_title.take(passages), segment.passage_article.take(passages)
    for index, title, label in zip(passages.tolist(), titles, labels, strict=True):
        text = texts[index]
        body = text[body_start(segment, index, title, text) :].removeprefix(label).strip(" \n.-–")
        yield _unsigned(body) if label and "\n" in body else body


def _is_superseded(segment: Segment, passages: Array) -> Array:
    """By passage: whether a later well-known act has the name of its own."""
    metadata, document = segment.metadata, segment.document_bounds.searchsorted(passages, "right")
    documents, own = np.unique(document - 1, return_inverse=True)
    is_old = np.diff(metadata.act_names.bounds)[documents] > 0
    is_old[is_old] = [is_superseded(metadata.act(each)) for each in documents[is_old].tolist()]
    by_passage: Array = is_old[own]
    return by_passage


def _unsigned(text: str) -> str:
    """Return an article without the date and signatures that follow the last one of an act."""
    lines, end, size = text.split("\n"), 0, 0
    # From the end, so that most lines of an article that is not signed are never tried.
    for number in range(len(lines) - 1, 0, -1):
        size += len(lines[number])
        if size > LONGEST_CLOSING and not end:
            break
        if CLOSING.match(lines[number]):
            end = number if size <= LONGEST_CLOSING else 0
    return "\n".join(lines[:end]) if end else text


def _repeal_kinds(state: Searchable, passages: Array) -> Array:
    """By passage: 0 if no act repeals it, 1 if one will, and 2 if one has."""
    is_labelled = state.repeals.by_passage[passages] != NO_REPEAL
    kinds: Array = is_labelled.astype(np.uint64) + state.repeals.is_repealed[passages]
    return kinds
