"""A very long passage is cut into chunks, so that a hit points at something that can be read.

A search still takes it as a whole: its chunks are neighbours, and their tokens run on unbroken.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lexema.corpus.documents import Passage
from lexema.corpus.support.arrays import Array

LONGEST_PASSAGE = 30_000  # characters
CHUNK = re.compile(r"[#-]part-\d+$")
# A line end in a wrapped sentence does not count, nor does the stop of an abbreviation.
_LINE_END = r"(?<=[;:\n])\n|(?<=[^\W\d]{6}\.)\n|\n(?=[\W\dA-ZÀ-ÝΑ-ΩА-Я\u0590-\uffff])"
_SENTENCE_END = rf"(?<=[^\W\d]{{6}}[.!?])\s(?=[A-ZÀ-Ý][a-zà-ÿ ])|(?<=;) |{_LINE_END}"


class LaterChunk(Passage):
    """A chunk after the first. It shows its passage's title, but has none of the title's tokens."""


class Chunks:
    """Which of a corpus's passages are chunks of one whole. An uncut one is its own first chunk."""

    def __init__(self, is_first: Array) -> None:
        bounds = np.flatnonzero(np.append(is_first, True))
        sizes = np.diff(bounds)
        # Each is by passage. `first` and `end` bound the chunks of its whole.
        self.is_first, self.is_cut = is_first, (sizes > 1).repeat(sizes)
        self.first, self.end = bounds[:-1].repeat(sizes), bounds[1:].repeat(sizes)

    def completed(self, passages: Array) -> Array:
        """Return sorted passages, with all the other chunks of those that are cut."""
        is_cut = self.is_cut.take(passages)
        if not len(cut := passages.compress(is_cut)):
            return passages
        firsts = set(self.first.take(cut).tolist())
        chunks = {chunk for first in firsts for chunk in range(first, self.end.item(first))}
        if not (missing := chunks.difference(cut.tolist())):
            return passages
        completed = np.concatenate([passages, sorted(missing)])
        completed.sort(kind="stable")
        return completed


def cut_passage(passage: Passage, joiner: str) -> Iterator[Passage]:
    """Yield a passage's chunks. After the first, ids end in `joiner` and `part-2`, `part-3`..."""
    later = replace(LaterChunk(**vars(passage)), borrowed=len(passage.title), heading=0)
    for number, text in enumerate(_pieces(passage.text), 1):
        if number == 1:
            yield replace(passage, text=text)
        else:
            yield replace(later, id=f"{passage.id}{joiner}part-{number}", text=text)


def _pieces(text: str) -> Iterator[str]:
    """Cut a text at the last line end that fits, else at a sentence's end; never in a phrase."""
    start, line_end, sentence_end = 0, re.compile(_LINE_END), re.compile(_SENTENCE_END)
    while len(text) - start > LONGEST_PASSAGE:
        half = start + LONGEST_PASSAGE // 2
        line_ends = list(line_end.finditer(text, half, start + LONGEST_PASSAGE))
        if not (found := line_ends[-1] if line_ends else sentence_end.search(text, half)):
            break
        if piece := text[start : found.start()].rstrip():
            yield piece
        start = found.end()
    if rest := text[start:].rstrip():
        yield rest
