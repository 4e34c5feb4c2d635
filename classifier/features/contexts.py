"""Syntactic contexts: the verbs and nouns that govern each head word (the paper's space Λ)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np

from lexema.corpus.support.arrays import (
    Array,
    bounds_of,
    count_values,
    group,
    pair_keys,
    reduce_runs,
)
from lexema.corpus.support.tables import Strings

if TYPE_CHECKING:
    from scipy import sparse

HEAD_FREQUENCY = "head_frequency"  # the one feature in the paper's other space, Φ
FEWEST_HEADS = 3  # a context of fewer heads would only identify those heads


class Relation(IntEnum):
    SUBJECT = 0
    OBJECT = 1
    VERB_MODIFIER = 2  # through a preposition
    NOUN_MODIFIER = 3  # likewise


@dataclass(frozen=True)
class Observations:
    """A table of how head words are governed. An ambiguous occurrence has a row per reading."""

    word: Array  # the head
    relation: Array
    lemma: Array  # of the governor
    plausibility: Array

    def summed(self) -> "Observations":
        """Merge equal readings, and sort them by word, relation and lemma."""
        order, bounds = group(pair_keys(pair_keys(self.word, self.relation), self.lemma))
        first = order[bounds[:-1]]
        total = reduce_runs(np.add, self.plausibility[order], bounds)
        return Observations(self.word[first], self.relation[first], self.lemma[first], total)


@dataclass(frozen=True)
class Contexts:
    """The share of each context in each word's uses, as a sparse matrix with a row per word."""

    lemmas: Strings  # sorted
    bounds: Array  # by word: its first entry
    column: Array  # by entry: a relation and a lemma; see `name`
    share: Array  # by entry

    def name(self, column: int) -> tuple[Relation, str]:
        relation, lemma = divmod(column, len(self.lemmas))
        return Relation(relation), self.lemmas[lemma]

    def vectors(self, words: Array) -> "sparse.csr_array":
        """Return the shares by [word, column]."""
        from scipy import sparse

        shape = len(self.bounds) - 1, len(Relation) * len(self.lemmas)
        return sparse.csr_array((self.share, self.column, self.bounds), shape)[words]

    def commonest(self, word: int, limit: int) -> list[tuple[Relation, str, float]]:
        start, end = self.bounds[word : word + 2]
        entries = start + np.argsort(-self.share[start:end], kind="stable")[:limit]
        return [(*self.name(self.column.item(each)), self.share.item(each)) for each in entries]


def pool_contexts(seen: Observations, lemmas: Sequence[str], words: int) -> Contexts:
    """Sum each head's readings and normalise them. `lemmas` are sorted."""
    seen = seen.summed()
    is_used = count_values(seen.lemma, len(lemmas)) > 0
    used = [lemmas[each] for each in np.flatnonzero(is_used).tolist()]
    index_in_used = np.cumsum(is_used) - 1
    column = seen.relation.astype(np.int32) * len(used) + index_in_used[seen.lemma]
    share = seen.plausibility / np.bincount(seen.word, seen.plausibility)[seen.word]
    bounds = bounds_of(count_values(seen.word, words)).astype(np.int32)
    return Contexts(Strings.of(used), bounds, column.astype(np.int32), share.astype(np.float32))


def no_contexts(words: int) -> Contexts:
    none = np.zeros(0, np.int32)
    return pool_contexts(Observations(none, none, none, none), [], words)


def shared_columns(vectors: "sparse.csr_array", heads: Array) -> Array:
    """Return the columns that at least FEWEST_HEADS of these heads have."""
    distinct = vectors[np.unique(heads, return_index=True)[1]]
    return np.flatnonzero(count_values(distinct.indices, vectors.shape[1]) >= FEWEST_HEADS)
