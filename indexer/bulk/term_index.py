"""Writes the validated terms to the term index, each as one token.

Only terms that a segment has not been searched for are matched, and only segments whose tokens
change are written again.
"""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from lexema.classifier.terms.glossary import Glossary
from lexema.classifier.terms.term import split_token
from lexema.corpus.messages import _
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import Segment, Zone
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, group, pair_keys, reduce_runs
from lexema.corpus.support.tables import Strings
from lexema.corpus.support.workers import Workers
from lexema.corpus.text.term_trie import NO_TERM, Trie
from lexema.indexer.bulk.term_vectors import TermPostings, TermVectors
from lexema.indexer.bulk.word_index import ZONE_WEIGHT
from lexema.indexer.codec.segment_files import stored_file, write_fields
from lexema.indexer.postings import invert
from lexema.indexer.schema import TERMS


@dataclass(frozen=True)
class TermSegment:
    """Where one segment of the term index comes from, and goes."""

    segment_file: Path
    stored_file: Path  # the word index's
    folder: Path
    name: str


@dataclass(frozen=True)
class PreviousIndex:
    """What the term index holds so far."""

    glossary: Glossary
    segments: Mapping[
        Path, tuple[str, TermPostings]
    ]  # by segment file: its name there, and its terms


@dataclass(frozen=True)
class _Wanted:
    trie: Trie
    term: Array  # by term of the trie: its number in the glossary


def write_terms(
    glossary: Glossary,
    corpus: Corpus,
    targets: Sequence[TermSegment],
    workers: Workers,
    earlier: PreviousIndex | None = None,
) -> tuple[list[str], TermVectors]:
    """The names of the index's segments, which may be earlier ones, and its vectors."""
    earlier = earlier or PreviousIndex(glossary, {})
    identities = glossary.identities()
    number_of = {identity: number for number, identity in enumerate(identities)}
    renumbered = np.array(
        [number_of.get(i, NO_TERM) for i in earlier.glossary.identities()], np.int32
    )

    def wanted(terms: Array) -> _Wanted:
        keys = [split_token(identities[term][0]) for term in terms.tolist()]
        return _Wanted(Trie.of(keys, glossary.max_separator[terms]), terms)

    every = np.arange(len(glossary), dtype=np.int32)
    has_new_text = any(target.segment_file not in earlier.segments for target in targets)
    in_new_text, in_old_text = (
        wanted(every if has_new_text else every[:0]),
        wanted(np.setdiff1d(every, renumbered)),
    )
    tasks = []
    for target in targets:
        name, held = earlier.segments.get(target.segment_file, ("", TermPostings.none()))
        held = replace(held, term=renumbered[held.term])
        tasks.append((target, glossary.token, in_old_text if name else in_new_text, name, held))
    written = workers.run(_("Indexing terms"), _update_segment, tasks)
    parts = [
        replace(held, passage=held.passage + first)
        for (_, held), first in zip(written, corpus.bounds.tolist(), strict=False)
    ]
    return [name for name, _ in written], TermVectors.of(parts, corpus, len(glossary))


def _update_segment(
    target: TermSegment, tokens: Strings, wanted: _Wanted, name: str, held: TermPostings
) -> tuple[str, TermPostings]:
    """`name` and `held` are what the segment has so far, with NO_TERM for terms that are gone."""
    segment = tables.load(Segment, target.segment_file)
    found, is_kept = _find(segment, wanted), held.term != NO_TERM
    if name and not len(found.term) and is_kept.all():
        return name, held
    held = tables.concatenate([tables.take(held, is_kept), found])
    held = tables.take(held, np.argsort(held.passage, kind="stable"))
    postings = invert(tokens, held.term, held.passage, held.weight)
    lengths = np.diff(segment.tokens.bounds)
    write_fields(target.folder, target.name, {TERMS: postings}, TERMS, lengths)
    shutil.copyfile(target.stored_file, stored_file(target.folder, target.name))
    return target.name, held


def _find(segment: Segment, wanted: _Wanted) -> TermPostings:
    if not len(wanted.term):
        return TermPostings.none()
    term, start = wanted.trie.match(segment.tokens)
    passage = (segment.tokens.bounds.searchsorted(start, "right") - 1).astype(np.int32)
    order, bounds = group(pair_keys(passage, term))
    first, zone = order[bounds[:-1]], segment.zone[start[order]]
    return TermPostings(
        passage[first],
        wanted.term[term[first]],
        reduce_runs(np.add, ZONE_WEIGHT[zone], bounds, np.float32),
        reduce_runs(np.add, zone != int(Zone.BORROWED), bounds, np.int32),
    )
