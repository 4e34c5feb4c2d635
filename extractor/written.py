"""SENTA as its paper runs it: on the text as written, with nothing normalised or left out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.work import Workshop
from lexema.extractor.routing import plan_blocks
from lexema.extractor.senta import find_terms
from lexema.extractor.shapes import BOUNDARY, END, GAP

_TOKEN = re.compile(r"\w+(?:[-'’]\w+)*|\S|\n")
_LINE_END = "\n"
CHARACTERS_PER_TOKEN = 5


@dataclass(frozen=True)
class _Block:
    file: Path  # its tokens, with ids of its own
    shared_id: Array  # by own id

    def ids(self) -> Array:
        own: Array = np.load(self.file)
        return self.shared_id.take(own)


def written_terms(texts: Sequence[str], workshop: Workshop) -> Iterator[tuple[str, int, float]]:
    """Each term, its frequency and its Mutual Expectation, highest first.

    Case is kept, punctuation marks are tokens, and no n-gram crosses a line end.
    """
    lines, folder = (
        [line for text in texts for line in text.splitlines()],
        workshop.new_folder("pieces"),
    )
    sizes = np.fromiter(map(len, lines), np.int64, len(lines)) // CHARACTERS_PER_TOKEN + 1
    tasks = [
        (_LINE_END.join([*lines[run], ""]), folder / f"{run.start}.npy")
        for run in plan_blocks(sizes, workshop.workers)
    ]
    tokenised = workshop.run("Tokenising", _tokenise, tasks)
    id_of: dict[str, int] = defaultdict(count(1).__next__, {_LINE_END: BOUNDARY})
    blocks = [
        _Block(file, np.fromiter(map(id_of.__getitem__, tokens), np.int32))
        for (_, file), (tokens, _) in zip(tasks, tokenised, strict=True)
    ]
    uses = np.zeros(len(id_of), np.int64)
    for block, (_, own_uses) in zip(blocks, tokenised, strict=True):
        uses[block.shared_id] += own_uses
    uses[BOUNDARY] = 0

    terms, names = find_terms(blocks, uses, workshop), dict(enumerate(id_of)) | {GAP: "_"}
    return (
        (
            " ".join(names[each] for each in terms.word[row].tolist() if each != END),
            terms.frequency.item(row),
            terms.expectation.item(row),
        )
        for row in np.argsort(-terms.expectation, kind="stable")
    )


def _tokenise(text: str, file: Path) -> tuple[list[str], Array]:
    """Save the text as ids, and give the token and the uses of each."""
    id_of: dict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(id_of.__getitem__, _TOKEN.findall(text)), np.int32)
    np.save(file, ids)
    return list(id_of), np.bincount(ids)
