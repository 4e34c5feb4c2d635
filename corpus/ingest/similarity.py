"""How much two texts resemble each other, by the words and pairs of words that they share."""

import json
import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from lexema.corpus.text.normaliser import fold

_SAMPLE = 2_000  # characters from each end of a long text
_STEM = 6  # letters of a word that count
_FEATURES = 1 << 22
_BATCH = 500


class Summary(NamedTuple):
    wording: str  # a digest of the heading and the text, without fields or struck ranges
    numbers: str  # those of the heading: "Lei 12" is no edit of "Lei 13", however like it


@dataclass(eq=False)
class ComparedText:
    """One version of a document or an article."""

    id: str  # "" if it is numbered by its place, and so says nothing of what it is
    file: str
    digest: str
    read: Callable[[], tuple[str, str]]  # its heading and text

    @cached_property
    def summary(self) -> Summary:
        heading, text = self.read()
        wording = blake2b(f"{heading}\0{text}".encode(), digest_size=16).hexdigest()
        return Summary(wording, " ".join(re.findall(r"\d+", heading)))

    def features(self) -> list[int]:
        text = "\n".join(self.read())
        sample = text if len(text) <= 2 * _SAMPLE else f"{text[:_SAMPLE]} {text[-_SAMPLE:]}"
        words = re.findall(rf"\b\w{{1,{_STEM}}}", fold(sample))
        grams = {*words, *map(" ".join, pairwise(words))}
        return sorted({zlib.crc32(gram.encode()) % _FEATURES for gram in grams})

    def trace(self, exact_only: bool = False) -> str:
        """Enough to know the text again, without keeping it; and its edits, unless `exact_only`."""
        features = [] if exact_only else self.features()
        known = {"id": self.id, "file": self.file, "digest": self.digest}
        return json.dumps(known | {"summary": self.summary, "features": features})


class LostText(ComparedText):
    """A text that is gone, known by its trace. Format 1 kept no more of one than its id."""

    def __init__(self, trace: str) -> None:
        known = json.loads(trace)
        id_ = known["id"] if "digest" in known or not re.search(r"[:_]\d+$", known["id"]) else ""
        super().__init__(id_, known.get("file", ""), known.get("digest", ""), lambda: ("", ""))
        self.summary = Summary(*known.get("summary", ("", "")))
        self._features: list[int] = known.get("features", [])

    def features(self) -> list[int]:
        return self._features


def likeness(one: ComparedText, other: ComparedText) -> float:
    """The cosine of their features: 0 if they share none, and 1 if all."""
    ours, theirs = set(one.features()), other.features()
    return float(len(ours.intersection(theirs)) / max(len(ours) * len(theirs), 1) ** 0.5)


def two_nearest(
    texts: Sequence[ComparedText], pool: Sequence[ComparedText]
) -> list[list[tuple[float, ComparedText]]]:
    """For each text, the two wordings in `pool` that are most like it, with their `likeness`."""
    nearest: list[list[tuple[float, ComparedText]]] = [[] for _ in texts]
    if not texts or not pool:
        return nearest
    pool = list({each.summary.wording: each for each in pool}.values())
    wanted = _vectors(texts).T.tocsr()
    for start in range(0, len(pool), _BATCH):
        scores = (_vectors(pool[start : start + _BATCH]) @ wanted).toarray().T
        for best, row in zip(nearest, scores, strict=True):
            best += [(row.item(n), pool[start + n]) for n in np.argsort(-row, kind="stable")[:2]]
            best[:] = sorted(best, key=lambda pair: -pair[0])[:2]
    return nearest


def _vectors(texts: Sequence[ComparedText]) -> Any:
    from scipy.sparse import csr_array

    features = [each.features() for each in texts]
    sizes = np.array(list(map(len, features)))
    weights = np.repeat(np.maximum(sizes, 1) ** -0.5, sizes)
    columns = np.fromiter(chain.from_iterable(features), np.int32)
    return csr_array((weights, columns, np.append(0, sizes.cumsum())), (len(texts), _FEATURES))
