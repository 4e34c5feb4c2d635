"""Passes parcels from every task of one step to every task of the next, through shared files."""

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

Parcel = TypeVar("Parcel")
_EXTENT = struct.Struct("<qq")


@dataclass(frozen=True)
class Shuffle(Generic[Parcel]):
    """Each sender has one file: where each receiver's parcel lies in it, and then the parcels."""

    folder: Path
    senders: int
    receivers: int

    @classmethod
    def open(cls, workers: Workers, name: str, senders: int, receivers: int) -> Self:
        return cls(workers.new_folder(name), senders, receivers)

    def close(self) -> None:
        """Free its space, once every receiver is done."""
        shutil.rmtree(self.folder, ignore_errors=True)

    def send(self, sender: int, parcels: Iterable[Parcel]) -> None:
        """One parcel for each receiver."""
        extents = []
        with drafting(self.folder / str(sender)) as draft, draft.open("wb") as file:
            file.seek(self.receivers * _EXTENT.size)
            for parcel in parcels:
                start = file.tell()
                size = file.write(pickle.dumps(parcel, protocol=5))
                extents.append(_EXTENT.pack(start, size))
            file.seek(0)
            file.write(b"".join(extents))

    def receive(self, receiver: int) -> Iterator[Parcel]:
        """One parcel from each sender, in their order."""
        for sender in range(self.senders):
            with (self.folder / str(sender)).open("rb") as file:
                file.seek(receiver * _EXTENT.size)
                start, size = _EXTENT.unpack(file.read(_EXTENT.size))
                file.seek(start)
                yield pickle.loads(file.read(size))


def rows_by_receiver(receiver: Array, receivers: int) -> list[Array]:
    """The rows that go to each receiver, in their own order."""
    ordered, order = stable_sort(receiver)
    bounds = ordered.searchsorted(np.arange(receivers + 1))
    return [order[start:end] for start, end in pairwise(bounds)]
