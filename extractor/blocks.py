"""A library's running text, in blocks that any worker can read from the scratch folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexema.corpus import tables
from lexema.corpus.arrays import Array, bounds_of, owners
from lexema.corpus.library import Library
from lexema.corpus.work import Workshop
from lexema.extractor.layout import Numbering, Piece, lay_out_segment
from lexema.extractor.routing import plan_blocks
from lexema.extractor.shapes import WINDOW
from lexema.extractor.stream import Role, Stream
from lexema.extractor.vocabulary import Vocabulary, unite_pieces

_PADDING = Stream(
    np.zeros(WINDOW, np.int32),
    np.zeros(WINDOW, np.int32),
    np.full(WINDOW, Role.BREAK, np.uint8),
    np.zeros(WINDOW, np.uint8),
)


@dataclass(frozen=True)
class Block:
    """Whole passages that follow each other in the collection."""

    runs: list[tuple[Path, slice]]  # the slots that it takes from each piece
    first_passage: int
    sizes: Array  # by passage: its slots
    act: Array  # by passage

    def read(self) -> Stream:
        """Its slots, with WINDOW boundaries before and after them."""
        return tables.concatenate([_PADDING, *self._read_runs(), _PADDING])

    def ids(self) -> Array:
        return self.read().word

    def passages(self, slots: Array) -> tuple[Array, Array]:
        """The passage and the act that each of these slots is in."""
        own = owners(bounds_of(self.sizes)).take(slots - WINDOW)
        return own + self.first_passage, self.act.take(own)

    def _read_runs(self) -> Iterator[Stream]:
        files = {file for file, _ in self.runs}
        pieces = {file: tables.load(Piece, file) for file in files}
        numberings = {file: tables.load(Numbering, _numbering_file(file)) for file in files}
        return (numberings[file].stream(pieces[file], slots) for file, slots in self.runs)


@dataclass(frozen=True)
class RunningText:
    """It lasts as long as the workshop that it was laid out in."""

    vocabulary: Vocabulary
    blocks: list[Block]

    def opening(self, slots: int) -> Block:
        """The first passages, as one block of about this size."""
        sizes = np.concatenate([block.sizes for block in self.blocks])
        kept = int(bounds_of(sizes)[:-1].searchsorted(slots))
        left, runs = int(sizes[:kept].sum()), []
        for file, run in (run for block in self.blocks for run in block.runs):
            if taken := min(left, run.stop - run.start):
                runs.append((file, slice(run.start, run.start + taken)))
                left -= taken
        return Block(runs, 0, sizes[:kept], np.concatenate([b.act for b in self.blocks])[:kept])


def lay_out(library: Library, workshop: Workshop) -> RunningText:
    """Unrevoked passages in the collection's order, so the result is that of a fresh build."""
    folder, is_wanted = workshop.new_folder("pieces"), library.is_unrevoked
    tasks = [
        (source, is_wanted[first:end], library.language, folder / str(number))
        for number, (source, (first, end)) in enumerate(
            zip(library.portable_segments, pairwise(library.bounds), strict=True)
        )
    ]
    files = workshop.run("Laying out the text", lay_out_segment, tasks)
    vocabulary, numberings = unite_pieces(files)
    for file, numbering in zip(files, numberings, strict=True):
        tables.save(numbering, _numbering_file(file))

    order = np.argsort(library.rank[is_wanted])
    piece = owners(library.bounds)[is_wanted][order]
    bounds = [tables.load(Piece, file).bounds.copy() for file in files]
    start = np.concatenate([np.zeros(0, np.int64), *(each[:-1] for each in bounds)])[order]
    end = np.concatenate([np.zeros(0, np.int64), *(each[1:] for each in bounds)])[order]
    sizes, act = end - start, library.act[is_wanted][order]
    blocks = [
        Block(_runs(files, piece[own], start[own], end[own]), own.start, sizes[own], act[own])
        for own in plan_blocks(sizes, workshop.workers)
    ]
    return RunningText(vocabulary, blocks)


def _runs(files: list[Path], piece: Array, start: Array, end: Array) -> list[tuple[Path, slice]]:
    """Passages that lie side by side in a piece are read as one."""
    cuts = np.flatnonzero((piece[1:] != piece[:-1]) | (start[1:] != end[:-1])) + 1
    runs = pairwise([0, *cuts.tolist(), len(piece)]) if len(piece) else ()
    return [(files[piece[a]], slice(start.item(a), end.item(b - 1))) for a, b in runs]


def _numbering_file(piece_file: Path) -> Path:
    return piece_file.with_suffix(".numbering")
