"""A library's running text, in blocks that any worker can read from the scratch folder."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexema.corpus.messages import _
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, bounds_of, owners
from lexema.corpus.support.workers import Workers
from lexema.extractor.parallel.partitioning import plan_blocks
from lexema.extractor.shapes import BOUNDARY, WINDOW
from lexema.extractor.stream.pieces import StreamPiece, WordNumbering, lay_out_segment
from lexema.extractor.stream.token_stream import Role, Stream
from lexema.extractor.stream.vocabulary import Vocabulary, unite_pieces

Run = tuple[Path, slice]
"""Some slots of a piece."""

_PADDING = Stream(
    word=np.full(WINDOW, BOUNDARY, np.int32),
    form=np.full(WINDOW, BOUNDARY, np.int32),
    role=np.full(WINDOW, Role.BREAK, np.uint8),
    marks=np.zeros(WINDOW, np.uint8),
)


@dataclass(frozen=True)
class Block:
    """Whole passages that follow each other in the collection."""

    runs: list[Run]
    first_passage: int
    sizes: Array  # by passage: its slots
    act: Array  # by passage: the first passage of its act

    def read(self) -> Stream:
        """Its slots, with WINDOW boundaries before and after them."""
        return _read_runs(self.runs)

    def ids(self) -> Array:
        return self.read().word

    def passages(self, slots: Array) -> tuple[Array, Array]:
        """The passage and the act that each of these slots is in."""
        own = owners(bounds_of(self.sizes)).take(slots - WINDOW)
        return own + self.first_passage, self.act.take(own)


@dataclass(frozen=True)
class CorpusStream:
    """It lasts as long as the workshop that it was laid out in."""

    vocabulary: Vocabulary
    blocks: list[Block]

    def opening(self, slots: int) -> Stream:
        """The first passages, with about this many slots in all."""
        sizes = np.concatenate([block.sizes for block in self.blocks])
        kept = int(bounds_of(sizes)[:-1].searchsorted(slots))
        left, runs = int(sizes[:kept].sum()), []
        for block in self.blocks:
            for file, run in block.runs:
                if taken := min(left, run.stop - run.start):
                    runs.append((file, slice(run.start, run.start + taken)))
                    left -= taken
        return _read_runs(runs)


@dataclass(frozen=True)
class _Places:
    """One row per passage: its piece, and its slots there."""

    piece: Array
    start: Array
    end: Array


def build_stream(corpus: Corpus, workers: Workers) -> CorpusStream:
    """Unrevoked passages in the collection's order, so the result is that of a fresh build."""
    is_wanted = corpus.is_unrevoked
    files = _lay_out_pieces(corpus, is_wanted, workers)
    vocabulary, numberings = unite_pieces(files)
    for file, numbering in zip(files, numberings, strict=True):
        tables.save(numbering, _numbering_file(file))

    order = np.argsort(corpus.rank[is_wanted])
    places = tables.take(_find_places(files), order)
    sizes, act = places.end - places.start, _first_of_each(corpus.act[is_wanted][order])
    blocks = [
        Block(_runs(files, tables.take(places, own)), own.start, sizes[own], act[own])
        for own in plan_blocks(sizes, workers.count)
    ]
    return CorpusStream(vocabulary, blocks)


def _lay_out_pieces(corpus: Corpus, is_wanted: Array, workers: Workers) -> list[Path]:
    folder, tasks = workers.new_folder("pieces"), []
    for number, source in enumerate(corpus.portable_segments):
        first, end = corpus.bounds[number : number + 2]
        tasks.append((source, is_wanted[first:end], corpus.language, folder / str(number)))
    return workers.run(_("Laying out the text"), lay_out_segment, tasks)


def _find_places(files: list[Path]) -> _Places:
    """Piece after piece."""
    none = np.zeros(0, np.int64)
    places = [_Places(none, none, none)]
    for number, file in enumerate(files):
        bounds = tables.load(StreamPiece, file).bounds.copy()  # so that the file is closed
        places.append(_Places(np.full(len(bounds) - 1, number), bounds[:-1], bounds[1:]))
    return tables.concatenate(places)


def _first_of_each(values: Array) -> Array:
    """For each value, the first index that has it."""
    _, first, which = np.unique(values, return_index=True, return_inverse=True)
    firsts: Array = first.astype(np.int32)[which]
    return firsts


def _runs(files: list[Path], places: _Places) -> list[Run]:
    """Passages that lie side by side in a piece are read as one."""
    piece, start, end = places.piece, places.start, places.end
    if not len(piece):
        return []
    cuts = np.flatnonzero((piece[1:] != piece[:-1]) | (start[1:] != end[:-1])) + 1
    return [
        (files[piece[first]], slice(start.item(first), end.item(after - 1)))
        for first, after in pairwise([0, *cuts.tolist(), len(piece)])
    ]


def _read_runs(runs: list[Run]) -> Stream:
    files = {file for file, _ in runs}
    pieces = {file: tables.load(StreamPiece, file) for file in files}
    numberings = {file: tables.load(WordNumbering, _numbering_file(file)) for file in files}
    streams = [numberings[file].stream(pieces[file], slots) for file, slots in runs]
    return tables.concatenate([_PADDING, *streams, _PADDING])


def _numbering_file(piece_file: Path) -> Path:
    return piece_file.with_suffix(".numbering")
