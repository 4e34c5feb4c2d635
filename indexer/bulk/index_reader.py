"""Reads a Whoosh index's postings as arrays."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.tables import map_file
from lexema.indexer.codec.posting_blocks import read_blocks
from lexema.indexer.codec.segment_files import segment_file
from lexema.indexer.codec.term_dictionary import Dictionary
from lexema.indexer.postings import PostingList

CACHED_LISTS = 1024  # the most recently used posting lists stay decoded
MOST_CACHED_TOKENS = 3  # in one cached list; one word may stand for so many, as `para` or `/93`


class IndexReader:
    """One index, whose segments are those of `corpus`. Safe to share between threads."""

    def __init__(self, folder: Path, names: Sequence[str], corpus: Corpus) -> None:
        self._segments = _Segments(folder, names, corpus)
        self._cached = lru_cache(CACHED_LISTS)(self._segments.read)

    def read(self, field: str, tokens: Iterable[str]) -> PostingList:
        """Return the live passages that have any of these tokens, with their summed weights."""
        tokens = tuple(tokens)
        read = self._cached if len(tokens) <= MOST_CACHED_TOKENS else self._segments.read
        return read(field, tokens)


class _Segments:
    """The mapped files. Apart from `IndexReader`, so that its cache makes no reference cycle."""

    def __init__(self, folder: Path, names: Sequence[str], corpus: Corpus) -> None:
        self._dictionaries = [Dictionary(segment_file(folder, name, "trm")) for name in names]
        self._postings = [map_file(segment_file(folder, name, "pst")) for name in names]
        self._firsts = corpus.bounds[:-1].tolist()
        self._is_live, self._has_dead = corpus.is_live, not corpus.is_live.all()

    def read(self, field: str, tokens: tuple[str, ...]) -> PostingList:
        encoded = sorted(token.encode() for token in tokens)
        segments = zip(self._dictionaries, self._postings, self._firsts, strict=True)
        passages, weights = read_blocks(
            (postings, info, first)
            for dictionary, postings, first in segments
            for info in dictionary.values(field, encoded)
        )
        if self._has_dead:
            is_live = self._is_live[passages]
            passages, weights = passages[is_live], weights[is_live]
        make = PostingList.summed if len(tokens) > 1 else PostingList
        return make(passages, weights, len(self._is_live))
