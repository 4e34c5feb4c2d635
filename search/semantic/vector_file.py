"""The file of a model's passage vectors, each kept by the digest of its text.

It is a row after a row, with no header, and new rows are appended. So a writer may be killed at
any point: a row that was cut short is ignored, and then overwritten.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import xxhash

from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import TITLE_END
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.disk import put_in_place

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATTERN = "*.vectors"  # the stem is the number of dimensions


def passage_digests(corpus: Corpus) -> Array:
    """Return by passage the digest of its `titled_text`."""
    joint = TITLE_END.encode()
    digests = (
        xxhash.xxh3_64_intdigest(title + joint + text)
        for each in corpus.segments
        for title, text in zip(
            each.passage_title.encoded(), each.passage_text.unpacked().encoded(), strict=True
        )
    )
    return np.fromiter(digests, np.uint64, len(corpus.rank))


def find_vector_file(folder: Path) -> Path | None:
    return next(folder.glob(PATTERN), None)


def read_rows(file: Path | None) -> Array:
    """Return the rows. A row's vector is its `bytes` times its `scale`."""
    if file is None:
        return np.zeros(0, _row_type(1))
    data, row_type = file.read_bytes(), _row_type(int(file.stem))
    return np.frombuffer(data, row_type, len(data) // row_type.itemsize)


def append_rows(folder: Path, digests: Array, vectors: Array) -> None:
    rows = np.zeros(len(digests), _row_type(vectors.shape[1]))
    rows["digest"], rows["scale"] = digests, np.abs(vectors).max(axis=1) / 127
    rows["bytes"] = np.rint(vectors / rows["scale"][:, None])
    with (folder / PATTERN.replace("*", str(vectors.shape[1]))).open("ab") as file:
        file.truncate(file.tell() - file.tell() % rows.itemsize)
        file.write(rows.tobytes())


def vectors_lock(home: Path) -> "BaseFileLock":
    """Whoever changes any model's vectors holds it. Readers need none."""
    from filelock import FileLock

    return FileLock(home / "vectors.lock")


def forget_vectors(home: Path, corpus: Corpus) -> None:
    """Delete the vectors of the texts that the collection no longer has."""
    with vectors_lock(home):
        keep_only(home, passage_digests(corpus)[corpus.is_live])


def keep_only(home: Path, digests: Array) -> None:
    for file in home.glob(f"*/{PATTERN}"):
        _keep_rows(file, digests)


def _keep_rows(file: Path, digests: Array) -> None:
    """Rewrite the file with only the rows of these digests, unless it has nothing else."""
    rows, draft = read_rows(file), file.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    kept = rows[np.isin(rows["digest"], digests)]
    if kept.nbytes != file.stat().st_size:
        draft.write_bytes(kept.tobytes())
        put_in_place(draft, file)


def _row_type(dimensions: int) -> np.dtype[np.void]:
    return np.dtype([("digest", "<u8"), ("scale", "<f4"), ("bytes", "i1", (dimensions,))])
