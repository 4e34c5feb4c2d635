"""Writes Whoosh's segment files and its table of contents (TOC)."""

import pickle
import shutil
import struct
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import compress, pairwise
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from whoosh.codec.whoosh3 import W3Codec, W3Segment
from whoosh.filedb.filestore import FileStorage
from whoosh.index import TOC

from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.tables import Strings
from lexema.indexer.codec.term_dictionary import Dictionary, write_dictionary
from lexema.indexer.codec.term_infos import length_bytes, write_postings
from lexema.indexer.postings import Postings

INDEX_NAME = "MAIN"
# The start of a zlib stream of one uncompressed block, then its size, and the size's complement.
_UNCOMPRESSED = struct.Struct("<3shh")


def segment_file(folder: Path, name: str, ending: str) -> Path:
    return folder / f"{INDEX_NAME}_{name}.{ending}"


def stored_file(folder: Path, name: str) -> Path:
    return segment_file(folder, name, "_stored.col")


def write_ids(folder: Path, name: str, ids: Strings) -> None:
    """Write the column of stored fields: the records, their sizes, and the type of those."""
    records = list(map(_stored_record, ids.encoded()))
    sizes = np.fromiter(map(len, records), ">i4", len(records))
    kind = "B" if sizes.max(initial=0) <= 0xFF else "i"
    parts = *records, sizes.astype(f">{kind}").tobytes(), kind.encode()
    stored_file(folder, name).write_bytes(b"".join(parts))


def _stored_record(id_: bytes) -> bytes:
    """Return `{"id": id}` pickled, in zlib's format."""
    if len(id_) > 0xFF:
        return zlib.compress(pickle.dumps({"id": id_.decode()}, 2))
    # A short record gains nothing from compression, and zlib is slow to set up.
    data = b"}\x8c\x02id\x8c%c%bs." % (len(id_), id_)
    return (
        _UNCOMPRESSED.pack(b"x\x01\x01", len(data), ~len(data))
        + data
        + zlib.adler32(data).to_bytes(4)
    )


class FieldWriter:
    """Writes a segment's fields to its posting file, and gathers their tokens' term infos."""

    def __init__(self, posting_file: BinaryIO, length_byte: Array) -> None:
        self._file, self._length_byte = posting_file, length_byte
        self.infos: dict[str, dict[bytes, bytes]] = {}  # by field and token

    def add(self, field: str, postings: Postings) -> None:
        infos = write_postings(self._file, postings, self._length_byte)
        self.infos.setdefault(field, {}).update(zip(postings.tokens.encoded(), infos, strict=True))

    def share(self, field: str, tokens: Strings, other_field: str, others: Strings) -> Array:
        """Give tokens the blocks of another field's, one for one. Return which had one to share.

        An inlined list is better written again, without its positions.
        """
        infos = list(map(self.infos[other_field].__getitem__, others.encoded()))
        has_block = [not info[0] for info in infos]
        pairs = zip(tokens.encoded(), infos, strict=True)
        self.infos.setdefault(field, {}).update(compress(pairs, has_block))
        return np.array(has_block, bool)


@contextmanager
def writing_fields(folder: Path, name: str, scored: str, lengths: Array) -> Iterator[FieldWriter]:
    """Write a segment's postings. `lengths` are those of the `scored` field, by passage."""
    length_byte = length_bytes(lengths)
    segment_file(folder, name, f"_{scored}_len.col").write_bytes(length_byte.tobytes())
    with segment_file(folder, name, "pst").open("wb", buffering=1 << 20) as posting_file:
        posting_file.write(b"W3Ps")  # an empty file could not be mapped
        yield (writer := FieldWriter(posting_file, length_byte))
    write_dictionary(segment_file(folder, name, "trm"), writer.infos)


def extend_segment(folder: Path, source: str, name: str, field: str, postings: Postings) -> None:
    """Write a segment that has another's postings, and those of new tokens in its scored field."""
    for ending in "pst", f"_{field}_len.col":
        shutil.copyfile(segment_file(folder, source, ending), segment_file(folder, name, ending))
    length_byte = np.fromfile(segment_file(folder, name, f"_{field}_len.col"), np.uint8)
    with segment_file(folder, name, "pst").open("ab") as posting_file:
        (writer := FieldWriter(posting_file, length_byte)).add(field, postings)
    dictionary = Dictionary(segment_file(folder, source, "trm"))
    dictionary.write_extended(segment_file(folder, name, "trm"), field, writer.infos[field])


def write_toc(folder: Path, schema: Any, scored: str, names: Iterable[str], corpus: Corpus) -> Path:
    """Commit the segments with these names, which hold `corpus`, for `open_dir` to see."""
    listed = []
    for name, (first, end) in zip(names, pairwise(corpus.bounds), strict=True):
        lengths = corpus.lengths[first:end]
        # Stock queries, like Lexema's by default, find no revoked text.
        deleted = set(np.flatnonzero(~corpus.is_current[first:end]).tolist()) or None
        listed.append(W3Segment(W3Codec(), INDEX_NAME, len(lengths), name, deleted))
        listed[-1]._fieldlengths = {scored: int(lengths.sum())}
    storage = FileStorage(str(folder))
    generation = TOC._latest_generation(storage, INDEX_NAME) + 1
    TOC(schema, listed, generation).write(storage, INDEX_NAME)
    return folder / str(TOC._filename(INDEX_NAME, generation))
