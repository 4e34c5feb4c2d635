"""Reads a Whoosh index's postings as arrays."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path

from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.tables import map_file
from lexema.indexer.codec.posting_blocks import read_blocks
from lexema.indexer.codec.segment_files import segment_file
from lexema.indexer.codec.term_dictionary import Dictionary
from lexema.indexer.postings import PostingList

KEPT_TOKENS = 1024  # whose decoded postings are kept, as the most recently used
READINGS = 3  # tokens that one word may stand for, as `para` or `/93`; longer lists are not kept


class IndexReader:
    """One index, whose segments are those of `corpus`. Safe to share between threads."""

    def __init__(self, folder: Path, names: Sequence[str], corpus: Corpus) -> None:
        self._segments = _Segments(folder, names, corpus)
        self._kept = lru_cache(KEPT_TOKENS)(partial(_Segments.read, self._segments))

    def read(self, field: str, tokens: Iterable[str]) -> PostingList:
        """The live passages that have any of these tokens, with their summed weights."""
        tokens = tuple(tokens)
        return (self._kept if len(tokens) <= READINGS else self._segments.read)(field, tokens)

    def weights(self, field: str, tokens: Iterable[str]) -> Array:
        """The same by passage, with 0 for all others."""
        return self.read(field, tokens).by_passage()


class _Segments:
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
