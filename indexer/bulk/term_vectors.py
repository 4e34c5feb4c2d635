"""Term vectors (a forward index): each passage's terms, to count them among hits at once."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, members, owners, pair_keys, run_bounds


@dataclass(frozen=True)
class TermPostings:
    """One row for each term that a passage holds."""

    passage: Array
    term: Array
    weight: Array
    uses: Array  # occurrences outside the borrowed title

    @classmethod
    def none(cls) -> Self:
        return cls(*(np.zeros(0, kind) for kind in (np.int32, np.int32, np.float32, np.int32)))


@dataclass(frozen=True)
class TermVectors:
    bounds: Array  # by passage, into the next four
    term: Array
    weight: Array
    uses: Array
    is_repeat: Array  # the term is counted in another chunk of the same long passage
    frequency: Array  # by term: its uses in current passages (see Corpus)
    passages: Array  # by term: the current passages that hold it
    live_passages: Array  # by term: those and the revoked ones

    @classmethod
    def of(cls, parts: list[TermPostings], corpus: Corpus, terms: int) -> Self:
        """Build them from each segment's postings, in passage order and numbered as in `corpus`."""
        postings = tables.concatenate([TermPostings.none(), *parts])
        passages = np.arange(len(corpus.rank) + 1, dtype=postings.passage.dtype)
        bounds, is_repeat = postings.passage.searchsorted(passages), _repeats(postings, corpus)
        # Nearly all rows count, so it is quicker to count them all, and take off the others.
        term = postings.term.astype(np.intp)
        others = members(bounds, np.flatnonzero(~corpus.is_current))[0]
        frequency = np.bincount(term, postings.uses, terms).astype(np.int64)
        frequency -= np.bincount(term[others], postings.uses[others], terms).astype(np.int64)
        held = np.bincount(term, minlength=terms) - np.bincount(term[is_repeat], minlength=terms)
        others = others[~is_repeat[others]]
        following = others[~corpus.is_leading[postings.passage[others]]]
        return cls(
            bounds,
            postings.term,
            postings.weight,
            postings.uses,
            is_repeat,
            frequency,
            held - np.bincount(term[others], minlength=terms),
            held - np.bincount(term[following], minlength=terms),
        )

    def postings(self, first: int, end: int) -> TermPostings:
        """Return the postings of a range of passages, renumbered from 0."""
        bounds = self.bounds[first : end + 1]
        rows = slice(bounds[0], bounds[-1])
        return TermPostings(owners(bounds), self.term[rows], self.weight[rows], self.uses[rows])


def _repeats(postings: TermPostings, corpus: Corpus) -> Array:
    """Return by row whether another chunk of its passage uses the term at least as often."""
    is_repeat: Array = corpus.chunks.is_cut.take(postings.passage)
    rows = np.flatnonzero(is_repeat)
    keys = pair_keys(corpus.chunks.first[postings.passage[rows]], postings.term[rows])
    order = np.lexsort((-postings.uses[rows], keys))
    is_repeat[rows[order[run_bounds(keys[order])[:-1]]]] = False
    return is_repeat
