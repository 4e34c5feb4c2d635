"""Finds the references in a text that is being read, and what each leads to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexema.corpus.links.act_directory import ABSENT
from lexema.corpus.segments.passage_view import PassageView
from lexema.corpus.support.arrays import Array
from lexema.search.browse.backlinks import act_id, in_leading_copy
from lexema.search.browse.passage_text import set_apart
from lexema.search.present.citing import cite
from lexema.search.state.searchable import Searchable


@dataclass(frozen=True)
class Cited:
    """The article or act that a reference leads to."""

    id: str
    citation: str
    is_act: bool = False


def find_references(
    state: Searchable, passage: PassageView, full_text: str, place: Array
) -> Iterator[tuple[int, int, Cited]]:
    """Yield the start and end in `full_text` of each reference to something in the collection.

    `place` gives the offset there of each offset in the passage's own text.
    """
    for start, end, cited in _written_in(state, passage.number):
        yield place.item(start), place.item(end - 1) + 1, cited
    # Revoked paragraphs are passages of their own, and only the leading copy has links. Their
    # references are found by the lines that hold them.
    corpus = state.corpus
    if not passage.wording.struck and corpus.is_leading[passage.number]:
        return
    family = np.array([passage.number, *(each.number for each in set_apart(corpus, passage))])
    by_line: dict[str, list[tuple[int, int, Cited]]] = {}
    for other in set(in_leading_copy(corpus, family).tolist()) - {passage.number}:
        text = corpus.passage(other).text + "\n"
        for start, end, cited in _written_in(state, other):
            first = text.rfind("\n", 0, start) + 1
            line = text[first : text.index("\n", end)]
            by_line.setdefault(line, []).append((start - first, end - first, cited))
    for found in re.finditer(".+", full_text):
        for start, end, cited in by_line.get(found[0], ()):
            yield found.start() + start, found.start() + end, cited


def _written_in(state: Searchable, passage: int) -> Iterator[tuple[int, int, Cited]]:
    """A range leads to its first article, and one that its own act lacks leads nowhere."""
    corpus, table = state.corpus, state.acts
    links = state.links.written_in(corpus, passage).as_written()
    rows = np.unique(links.start, return_index=True)[1]
    columns = links.start, links.end, links.source_act, links.target_act, links.target
    for start, end, own, act, target in np.stack(columns, axis=1)[rows].tolist():
        if target != ABSENT:
            view = corpus.passage(target)
            yield start, end, Cited(view.id, cite(state, view))
        elif act not in (ABSENT, own):
            yield start, end, Cited(act_id(state, act), table.title(act), is_act=True)
