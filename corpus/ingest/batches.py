"""Reads many files, on all cores when that pays."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain

from lexema.corpus.errors import WorkerError
from lexema.corpus.messages import _
from lexema.corpus.readers.dispatch import File, read_files
from lexema.corpus.readers.formats import format_of
from lexema.corpus.readers.items import Item, TransientProblem
from lexema.corpus.readers.records.columns import Columns
from lexema.corpus.support.workers import open_workers

BATCH_COST = 2_000_000
FILE_COST = 2_000  # what a file costs besides its bytes, in bytes of plain text
MOST_ZIP_BATCHES = 24  # each batch reads its zip's whole list of files again

_SPEED_UP = 10  # of reading plain text, over the work by which a pool of workers is sized


def read_all(files: Sequence[File], named: Columns) -> Iterator[list[Item]]:
    """Yield each file's items, in order. Only a few batches are in memory at a time."""
    batches = deque(_batches(files))
    # Workers start and load the tokeniser while the files are read.
    with open_workers(sum(file.size for file in files)) as workers:
        workers.preload("lexema.corpus.segments.segment")
    while batches:
        cost = sum(map(_cost, chain(*batches))) if len(batches) > 1 else 0
        try:
            with open_workers(cost // _SPEED_UP) as workers:
                for contents in workers.stream(read_files, [(each, named) for each in batches]):
                    batches.popleft()
                    yield from contents
        except WorkerError:
            yield from (read_alone(file, named) for file in batches.popleft())


def read_alone(file: File, named: Columns) -> list[Item]:
    """Read a file in a process of its own, so that a crash of its reader is only its problem."""
    try:
        with open_workers(1 << 62) as workers:
            return workers.run("", read_files, [([file], named)])[0][0]
    except WorkerError:
        return [TransientProblem(file.place, _("damaged or too large: its reader crashed"))]


def _cost(file: File) -> int:
    return FILE_COST + file.size * format_of(file.name).byte_cost


def _batches(files: Sequence[File]) -> Iterator[list[File]]:
    zipped = sum(_cost(file) for file in files if file.member)
    batch: list[File] = []
    cost, enough = 0, max(BATCH_COST, zipped // MOST_ZIP_BATCHES)
    for file in files:
        batch.append(file)
        cost += _cost(file)
        if cost >= enough:
            yield batch
            batch, cost = [], 0
    if batch:
        yield batch
