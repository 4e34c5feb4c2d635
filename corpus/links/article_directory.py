"""Finds the passage of an article, in a part of an act."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexema.corpus.links.act_directory import ABSENT
from lexema.corpus.links.codes import ARTICLE_BITS, DEFAULT_PART, FIRST_UNORDERED, LARGEST_PART
from lexema.corpus.links.corpus_links import CorpusLinks
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.arrays import Array, locate, ranges, run_bounds

_CODE = (1 << ARTICLE_BITS) - 1


@dataclass(frozen=True)
class ArticleDirectory:
    """The parts of all acts are numbered together. Only leading copies have any."""

    part_key: Array  # sorted: an act's row with a part's code
    part: Array  # by `part_key`. A part may have DEFAULT_PART and LARGEST_PART as further keys.
    opening: Array  # by part: its first passage
    size: Array  # by part: how many articles it has
    article_key: Array  # sorted: a part with an article's code
    passage: Array  # by `article_key`: the article's wording in force, or else its last

    @classmethod
    def of(cls, corpus: Corpus, found: CorpusLinks) -> Self:
        passages = np.flatnonzero(found.act != ABSENT)
        passages = passages[np.argsort(corpus.rank[passages])]
        keys = _joined(found.act[passages], found.parts.code[passages])
        own_key, first = np.unique(keys, return_index=True)
        opening = passages[first]

        owner = found.articles.owner
        part = own_key.searchsorted(_joined(found.act[owner], found.parts.code[owner]))
        key = _joined(part, found.articles.code)
        worse = corpus.rank[owner], ~corpus.is_unrevoked[owner], found.is_former[owner]
        best = np.lexsort([*worse, key])
        best = best[run_bounds(key[best])[:-1]]
        size = np.bincount(part[best], minlength=len(opening))

        act, rank = found.act[opening], corpus.rank[opening]
        default = _best_by_act(act, rank, ~corpus.is_in_main_part[opening])
        largest = _best_by_act(act, rank, -size, found.parts.is_named[opening])
        further = _joined(act[default], DEFAULT_PART), _joined(act[largest], LARGEST_PART)
        part_key = np.concatenate([own_key, *further])
        order = np.argsort(part_key)
        parts = np.concatenate([np.arange(len(opening)), default, largest])[order]
        return cls(part_key[order], parts, opening, size, key[best], owner[best])

    def parts(self, act: Array, code: Array) -> Array:
        """Return the part that each act has under a code, or ABSENT."""
        keys = _joined(act, code)
        bounds = run_bounds(keys)  # neighbours mostly ask for the same
        at, is_found = locate(self.part_key, keys[bounds[:-1]])
        parts = np.full(len(at), ABSENT)
        parts[is_found] = self.part[at[is_found]]
        return parts.repeat(np.diff(bounds))

    def find(self, act: Array, code: Array, first: Array, last: Array) -> tuple[Array, Array]:
        """Like `articles`, for the parts that some acts have under some codes.

        A bare citation of a short decree may mean an article of the long text that it approves.
        """
        index, passage = self.articles(self.parts(act, code), first, last)
        is_missing = np.bincount(index, minlength=len(act)) == 0
        rest = np.flatnonzero(is_missing & (code == DEFAULT_PART))
        largest = self.parts(act[rest], np.full(len(rest), LARGEST_PART))
        more, others = self.articles(largest, first[rest], last[rest])
        return np.concatenate([index, rest[more]]), np.concatenate([passage, others])

    def has_later(self, part: Array, code: Array) -> Array:
        """Return whether each part has a numbered article after the one with a code."""
        end = self.article_key.searchsorted(_joined(part, FIRST_UNORDERED))
        return np.less(self.article_key.searchsorted(_joined(part, code), "right"), end)

    def articles(self, part: Array, first: Array, last: Array) -> tuple[Array, Array]:
        """Return pairs of an index and a passage, for each part's articles between two codes."""
        start, is_found = locate(self.article_key, _joined(part, first))
        sizes, spans = is_found.astype(np.int64), np.flatnonzero(first != last)
        start[spans] = self.article_key.searchsorted(_joined(part[spans], first[spans]))
        end = self.article_key.searchsorted(_joined(part[spans], last[spans]), "right")
        sizes[spans] = end - start[spans]
        index, passage = np.arange(len(part)).repeat(sizes), self.passage[ranges(start, sizes)]
        # `Arts. 8º a 11 (Vetados)` is one passage.
        is_new = np.append(True, (np.diff(index) != 0) | (np.diff(passage) != 0))[: len(index)]
        return index[is_new], passage[is_new]


def _joined(major: Array, code: Array | int) -> Array:
    return (major.astype(np.int64) << ARTICLE_BITS) | (code & _CODE)


def _best_by_act(act: Array, *worse: Array) -> Array:
    """Return the index of each act's best item. The last of `worse` weighs most."""
    order = np.lexsort([*worse, act])
    best: Array = order[run_bounds(act[order])[:-1]]
    return best
