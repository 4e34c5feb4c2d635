"""SENTA as its paper runs it: on the text as written, with nothing normalised or left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from lexema.corpus.messages import _
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, bounds_of, number_as_seen
from lexema.corpus.support.disk import drafting
from lexema.corpus.support.workers import Workers
from lexema.extractor.parallel import plan_blocks
from lexema.extractor.senta.local_maxima import NGrams, find_terms
from lexema.extractor.shapes import BOUNDARY, END, GAP

_TOKEN = re.compile(r"\w+(?:[-'’]\w+)*|\S|\n")
_LINE_END = "\n"
CHARACTERS_PER_TOKEN = 5
DECODED_AT_ONCE = 1000  # terms: a caller may want only the first few


@dataclass(frozen=True)
class _Block:
    file: Path  # its text, in ids of its own
    global_id: Array  # by own id

    def ids(self) -> Array:
        own: Array = np.load(self.file)
        return self.global_id.take(own)


def written_terms(texts: Sequence[str], workers: Workers) -> Iterator[tuple[str, int, float]]:
    """Return each term, its frequency and its Mutual Expectation, highest first.

    Case is kept, punctuation marks are tokens, and no n-gram crosses a line end. A line is never
    split between blocks, so one process must hold the longest.
    """
    lines = [line for text in texts for line in text.splitlines()]
    sizes = np.fromiter(map(len, lines), np.int64, len(lines)) // CHARACTERS_PER_TOKEN + 1
    folder = workers.new_folder("pieces")
    tasks = [
        (_LINE_END.join([*lines[run], ""]), folder / f"{run.start}.npy")
        for run in plan_blocks(sizes, workers.count)
    ]
    vocabularies, counts = zip(*workers.run(_("Tokenising"), _tokenise, tasks), strict=True)
    # The line end comes first, to get the boundary's id.
    tokens, ids = number_as_seen(chain([_LINE_END], *vocabularies))
    frequency = np.bincount(ids[1:], np.concatenate(counts), len(tokens)).astype(np.int64)
    frequency[BOUNDARY] = 0
    by_block = np.split(ids[1:], bounds_of(list(map(len, vocabularies)))[1:-1])
    blocks = [_Block(file, own) for (_text, file), own in zip(tasks, by_block, strict=True)]
    return _decoded(find_terms(blocks, frequency, workers), tokens)


def _tokenise(text: str, file: Path) -> tuple[list[str], Array]:
    """Save a block's text as ids of its own. Return by id its token and frequency."""
    tokens, ids = number_as_seen(_TOKEN.findall(text))
    with drafting(file) as draft:
        np.save(draft, ids)
    return tokens, np.bincount(ids)


def _decoded(terms: NGrams, tokens: list[str]) -> Iterator[tuple[str, int, float]]:
    names = np.array([*tokens, "", ""], object)
    names[GAP], names[END] = "_", ""
    order = np.argsort(-terms.expectation, kind="stable")
    for start in range(0, len(order), DECODED_AT_ONCE):
        some = tables.take(terms, order[start : start + DECODED_AT_ONCE])
        texts = map(str.rstrip, map(" ".join, names[some.word].tolist()))
        yield from zip(texts, some.frequency.tolist(), some.expectation.tolist(), strict=True)
