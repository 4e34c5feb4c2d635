"""Writes the validated terms to the term index, each as one token.

An update is incremental: old segments are searched only for new terms, and written again only if
their postings change.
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
from lexema.indexer.codec.segment_files import stored_file, writing_fields
from lexema.indexer.postings import invert
from lexema.indexer.schema import TERMS

_TermSearch = tuple[Trie, Array]  # a trie, and the glossary's number for each of its terms


@dataclass(frozen=True)
class TermSegment:
    """One segment of the term index: its input files, and its folder and name if it is written."""

    segment_file: Path
    stored_file: Path  # the word index's
    folder: Path
    name: str


@dataclass(frozen=True)
class PreviousIndex:
    """What the term index holds before an update."""

    glossary: Glossary
    segments: Mapping[Path, tuple[str, TermPostings]]  # by segment file: its name and postings


def write_terms(
    glossary: Glossary,
    corpus: Corpus,
    targets: Sequence[TermSegment],
    workers: Workers,
    previous: PreviousIndex | None = None,
) -> tuple[list[str], TermVectors]:
    """Update the term index. Return its segments' names, some maybe old, and its vectors."""
    previous = previous or PreviousIndex(glossary, {})
    identities = glossary.identities()
    number_of = {identity: number for number, identity in enumerate(identities)}
    old_terms = previous.glossary.identities()
    renumbered = np.array([number_of.get(each, NO_TERM) for each in old_terms], np.int32)

    def search_for(terms: Array) -> _TermSearch:
        keys = [split_token(identities[term][0]) for term in terms.tolist()]
        return Trie.of(keys, glossary.max_separator[terms]), terms

    every = np.arange(len(glossary), dtype=np.int32)
    has_new_text = any(target.segment_file not in previous.segments for target in targets)
    in_new_text = search_for(every if has_new_text else every[:0])
    in_old_text = search_for(np.setdiff1d(every, renumbered))
    tasks = []
    for target in targets:
        name, postings = previous.segments.get(target.segment_file, ("", TermPostings.none()))
        postings = replace(postings, term=renumbered[postings.term])
        tasks.append((target, glossary.token, in_old_text if name else in_new_text, name, postings))
    written = workers.run(_("Indexing terms"), _update_segment, tasks)
    parts = [
        replace(postings, passage=postings.passage + first)
        for (_, postings), first in zip(written, corpus.bounds.tolist(), strict=False)
    ]
    return [name for name, _ in written], TermVectors.of(parts, corpus, len(glossary))


def _update_segment(
    target: TermSegment, tokens: Strings, search: _TermSearch, name: str, postings: TermPostings
) -> tuple[str, TermPostings]:
    """Return a segment's name and postings, given those so far (NO_TERM for removed terms)."""
    segment = tables.load(Segment, target.segment_file)
    found, is_kept = _match(segment, *search), postings.term != NO_TERM
    if name and not len(found.term) and is_kept.all():
        return name, postings
    postings = tables.concatenate([tables.take(postings, is_kept), found])
    postings = tables.take(postings, np.argsort(postings.passage, kind="stable"))
    inverted = invert(tokens, postings.term, postings.passage, postings.weight)
    lengths = np.diff(segment.tokens.bounds)
    with writing_fields(target.folder, target.name, TERMS, lengths) as fields:
        fields.add(TERMS, inverted)
    shutil.copyfile(target.stored_file, stored_file(target.folder, target.name))
    return target.name, postings


def _match(segment: Segment, trie: Trie, in_glossary: Array) -> TermPostings:
    if not len(in_glossary):
        return TermPostings.none()
    term, start = trie.match(segment.tokens)
    passage = (segment.tokens.bounds.searchsorted(start, "right") - 1).astype(np.int32)
    order, bounds = group(pair_keys(passage, term))
    first, zone = order[bounds[:-1]], segment.zone[start[order]]
    return TermPostings(
        passage[first],
        in_glossary[term[first]],
        reduce_runs(np.add, ZONE_WEIGHT[zone], bounds, np.float32),
        reduce_runs(np.add, zone != int(Zone.BORROWED), bounds, np.int32),
    )
