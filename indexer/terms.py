"""Writes the validated terms to the term index, each as one token, and lists them by passage."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexema.classifier.glossary import Glossary
from lexema.classifier.terms import split_token
from lexema.corpus import tables
from lexema.corpus.arrays import Array, bounds_of, members, owners, stable_sort
from lexema.corpus.library import Library
from lexema.corpus.matching import Trie
from lexema.corpus.segment import Segment, Zone
from lexema.corpus.work import Workshop
from lexema.indexer.files import stored_file, write_fields
from lexema.indexer.postings import invert
from lexema.indexer.schema import TERMS
from lexema.indexer.words import ZONE_WEIGHT


@dataclass(frozen=True)
class TermVectors:
    """The term index turned around, to count every term among a set of hits at once."""

    bounds: Array  # by passage
    term: Array
    is_own: Array  # whether the passage has the term outside its borrowed title
    frequency: Array  # by term: its occurrences in live passages, outside borrowed titles
    passages: Array  # by term: the live passages that hold it

    def count(self, passages: Array) -> tuple[Array, Array]:
        """By term: how many of these passages hold it, and how many do so in their own text."""
        held = members(self.bounds, passages)[0]
        counts = np.bincount(
            2 * self.term[held] + self.is_own[held], minlength=2 * len(self.passages)
        )
        return counts[::2] + counts[1::2], counts[1::2]


@dataclass(frozen=True)
class TermSegment:
    """Where one segment of the term index comes from, and goes."""

    segment_file: Path
    stored_file: Path  # the word index's
    folder: Path
    name: str


def write_terms(
    glossary: Glossary, library: Library, targets: Sequence[TermSegment], workshop: Workshop
) -> TermVectors:
    trie = Trie.of(list(map(split_token, glossary.token)), glossary.loosest_join)
    live = np.split(library.is_live, library.bounds[1:-1])
    tasks = [(trie, glossary.token, *each) for each in zip(targets, live, strict=False)]
    parts = workshop.run("Indexing terms", _write_segment, tasks)
    nothing = np.zeros(len(glossary), np.int64)
    return TermVectors(
        bounds_of(np.concatenate([nothing[:0], *(np.diff(part.bounds) for part in parts)])),
        np.concatenate([np.zeros(0, np.int32), *(part.term for part in parts)]),
        np.concatenate([np.zeros(0, bool), *(part.is_own for part in parts)]),
        sum((part.frequency for part in parts), nothing),
        sum((part.passages for part in parts), nothing),
    )


def _write_segment(
    trie: Trie, names: tables.Strings, target: TermSegment, is_live: Array
) -> TermVectors:
    segment = tables.load(Segment, target.segment_file)
    term, start = trie.match(segment.tokens)
    start, order = stable_sort(start)
    passage = owners(segment.tokens.bounds)[start]
    live = np.flatnonzero(is_live[passage])
    term, passage, zone = term[order[live]], passage[live], segment.zone[start[live]]

    postings = invert(list(names), term, passage, ZONE_WEIGHT[zone])
    write_fields(
        target.folder, target.name, {TERMS: postings}, TERMS, np.diff(segment.tokens.bounds)
    )
    shutil.copyfile(target.stored_file, stored_file(target.folder, target.name))

    posting_term = np.unique(term)[owners(postings.bounds)]
    by_passage = stable_sort(postings.passage)[1]
    return TermVectors(
        bounds_of(np.bincount(postings.passage, minlength=len(is_live))),
        posting_term[by_passage],
        postings.weight[by_passage] >= ZONE_WEIGHT[Zone.BODY],
        np.bincount(term[zone != Zone.BORROWED], minlength=len(names)),
        np.bincount(posting_term, minlength=len(names)),
    )
