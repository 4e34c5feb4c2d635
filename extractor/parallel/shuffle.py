"""A map-reduce shuffle: each task of one step sends to each task of the next, through files."""

import pickle
import shutil
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Generic, Self, TypeVar

import numpy as np

from lexema.corpus.support.arrays import Array, stable_sort
from lexema.corpus.support.disk import drafting
from lexema.corpus.support.workers import Workers

Payload = TypeVar("Payload")
_EXTENT = struct.Struct("<qq")


@dataclass(frozen=True)
class Shuffle(Generic[Payload]):
    """Each sender writes one file: the offset and size of each payload, and then their pickles."""

    folder: Path
    senders: int
    receivers: int

    @classmethod
    def open(cls, workers: Workers, name: str, senders: int, receivers: int) -> Self:
        return cls(workers.new_folder(name), senders, receivers)

    def close(self) -> None:
        """Delete the files, once every receiver is done."""
        shutil.rmtree(self.folder, ignore_errors=True)

    def send(self, sender: int, payloads: Iterable[Payload]) -> None:
        """Write one payload for each receiver, in their order."""
        extents = []
        with drafting(self.folder / str(sender)) as draft, draft.open("wb") as file:
            file.seek(self.receivers * _EXTENT.size)
            for payload in payloads:
                start = file.tell()
                size = file.write(pickle.dumps(payload, protocol=5))
                extents.append(_EXTENT.pack(start, size))
            file.seek(0)
            file.write(b"".join(extents))

    def receive(self, receiver: int) -> Iterator[Payload]:
        """Yield one payload from each sender, in their order."""
        for sender in range(self.senders):
            with (self.folder / str(sender)).open("rb") as file:
                file.seek(receiver * _EXTENT.size)
                start, size = _EXTENT.unpack(file.read(_EXTENT.size))
                file.seek(start)
                yield pickle.loads(file.read(size))


def rows_by_receiver(receiver: Array, receivers: int) -> list[Array]:
    """Return for each receiver the rows that go to it, in order. `receiver` is by row."""
    ordered, order = stable_sort(receiver)
    bounds = ordered.searchsorted(np.arange(receivers + 1))
    return [order[start:end] for start, end in pairwise(bounds)]
