"""Writes the validated terms to the term index, each as one token.

An update is incremental: old segments are searched only for new terms, and written again only if
their postings change. Where terms were only added, the lists of the others are copied as they are.
"""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, repeat
from pathlib import Path

import numpy as np

from lexema.classifier.terms.glossary import Glossary
from lexema.classifier.terms.term import split_token
from lexema.corpus.messages import _
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import Segment, Zone
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, group, owners, pair_keys, reduce_runs
from lexema.corpus.support.tables import Strings
from lexema.corpus.support.workers import Workers
from lexema.corpus.text.term_trie import GAP, NO_TERM, Trie
from lexema.indexer.bulk.term_vectors import TermPostings, TermVectors
from lexema.indexer.bulk.word_index import ZONE_WEIGHT
from lexema.indexer.codec.segment_files import extend_segment, stored_file, writing_fields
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
    renumbered = _renumbered(previous.glossary, glossary)

    def search_for(terms: Array) -> _TermSearch:
        keys = list(map(split_token, glossary.token.take(terms)))
        return Trie.of(keys, glossary.max_separator[terms]), terms

    every = np.arange(len(glossary), dtype=np.int32)
    pairs = zip(targets, corpus.segments, strict=True)
    new_text = [
        segment for target, segment in pairs if target.segment_file not in previous.segments
    ]
    in_new_text = search_for(every[_may_occur(glossary, new_text)])
    in_old_text = search_for(every[~np.isin(every, renumbered)])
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


def _renumbered(old: Glossary, new: Glossary) -> Array:
    """Return each old term's new number; NO_TERM if it is gone, or may now span other marks."""
    columns = [(each.token.utf8, each.token.bounds) for each in (old, new)]
    if all(map(np.array_equal, *columns)):
        numbers = np.arange(len(old), dtype=np.int32)
    else:
        number_of = dict(zip(new.token.encoded(), count()))
        numbers = np.fromiter(map(number_of.get, old.token.encoded(), repeat(NO_TERM)), np.int32)
    kept = np.flatnonzero(numbers != NO_TERM)
    numbers[kept[old.max_separator[kept] != new.max_separator[numbers[kept]]]] = NO_TERM
    return numbers


def _may_occur(glossary: Glossary, segments: Sequence[Segment]) -> Array:
    """Return by term whether some segments have all its words."""
    may_occur = np.full(len(glossary), bool(segments))
    if segments:
        held = {GAP.encode()}.union(*(segment.tokens.words.encoded() for segment in segments))
        is_held = np.fromiter(map(held.__contains__, glossary.words.encoded()), bool)
        may_occur[glossary.word_terms[~is_held[owners(glossary.word_bounds)]]] = False
    return may_occur


def _update_segment(
    target: TermSegment, tokens: Strings, search: _TermSearch, name: str, postings: TermPostings
) -> tuple[str, TermPostings]:
    """Return a segment's name and postings, given those so far (NO_TERM for removed terms)."""
    segment = tables.load(Segment, target.segment_file)
    found, is_kept = _match(segment, *search), postings.term != NO_TERM
    only_grows = bool(name) and is_kept.all()
    if only_grows and not len(found.term):
        return name, postings
    postings = tables.concatenate(
        [postings if only_grows else tables.take(postings, is_kept), found]
    )
    postings = tables.take(postings, np.argsort(postings.passage, kind="stable"))
    due = found if only_grows else postings
    inverted = invert(tokens, due.term, due.passage, due.weight)
    if only_grows:
        extend_segment(target.folder, name, target.name, TERMS, inverted)
    else:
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
