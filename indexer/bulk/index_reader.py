"""Reads a Whoosh index's postings as arrays."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from mmap import mmap
from pathlib import Path

from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.tables import map_file
from lexema.indexer.codec.segment_files import segment_file
from lexema.indexer.codec.term_dictionary import Dictionary
from lexema.indexer.codec.term_infos import read_postings
from lexema.indexer.postings import PostingList

CACHED_LISTS = 1024  # the most recently used posting lists stay decoded
MOST_CACHED_TOKENS = 3  # in one cached list; one word may stand for so many, as `para` or `/93`
_Segment = tuple[Dictionary, mmap, int]  # its dictionary, its postings, and its first passage


class IndexReader:
    """One index, whose segments are those of `corpus`. Safe to share between threads."""

    def __init__(self, folder: Path, names: Sequence[str], corpus: Corpus) -> None:
        dictionaries = [Dictionary(segment_file(folder, name, "trm")) for name in names]
        postings = [map_file(segment_file(folder, name, "pst")) for name in names]
        segments = list(zip(dictionaries, postings, corpus.bounds[:-1].tolist(), strict=True))
        # A cached method would make a reference cycle, which keeps the files mapped after closing.
        self._read = partial(_read, segments, corpus.is_live, not corpus.is_live.all())
        self._cached = lru_cache(CACHED_LISTS)(self._read)

    def read(self, field: str, tokens: Iterable[str]) -> PostingList:
        """Return the live passages that have any of these tokens, with their summed weights."""
        tokens = tuple(tokens)
        read = self._cached if len(tokens) <= MOST_CACHED_TOKENS else self._read
        return read(field, tokens)


def _read(
    segments: list[_Segment], is_live: Array, has_dead: bool, field: str, tokens: tuple[str, ...]
) -> PostingList:
    encoded = sorted(token.encode() for token in tokens)
    passages, weights = read_postings(
        (postings, info, first)
        for dictionary, postings, first in segments
        for info in dictionary.values(field, encoded)
    )
    if has_dead:
        kept = is_live[passages]
        passages, weights = passages[kept], weights[kept]
    make = PostingList.summed if len(tokens) > 1 else PostingList
    return make(passages, weights, len(is_live))
