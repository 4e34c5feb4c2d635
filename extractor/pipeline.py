"""Gathers a text's candidates: blocks send their phrases and SENTA's findings to partitions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from lexema.corpus.messages import _
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.disk import save_whole
from lexema.corpus.support.workers import Workers
from lexema.extractor.candidates import Candidates
from lexema.extractor.parallel.shuffle import Shuffle
from lexema.extractor.phrases.occurrences import (
    Excerpts,
    block_occurrences,
    cut_excerpts,
    group_phrases,
    join_excerpts,
)
from lexema.extractor.phrases.usage import Usage, describe
from lexema.extractor.senta import local_maxima
from lexema.extractor.senta.counting import Counted, count_ngrams
from lexema.extractor.shapes import CONTIGUOUS, WINDOW, group_ngrams, spell
from lexema.extractor.stream.blocks import Block, CorpusStream
from lexema.extractor.stream.token_stream import Stream, TokenFlag

# In a larger corpus, a phrase that occurs once is too weak a candidate to be worth its memory.
SINGLES_UP_TO = 2_600_000


@dataclass(frozen=True)
class _Writing:
    """How n-grams are written, by [n-gram, slot]."""

    form: Array
    role: Array
    hyphened: Array

    @classmethod
    def at(cls, stream: Stream, slot: Array, shape: Array) -> "_Writing":
        form, role = spell(stream.form, slot, shape), spell(stream.role, slot, shape, np.int8)
        marks = spell(stream.marks, slot, shape, np.int8)  # negative where there is no word
        return cls(form, role, (marks > 0) & (marks & int(TokenFlag.HYPHENED) > 0))


@dataclass(frozen=True)
class _Rows:
    """Candidates, with the columns that `Candidates` has for all of them."""

    word: Array
    form: Array
    role: Array
    hyphened: Array
    frequency: Array
    expectation: Array
    is_local_maximum: Array


@dataclass(frozen=True)
class _Part:
    """One partition's candidates. Each kind is in the order of its words."""

    phrases: _Rows
    usage: Usage
    others: _Rows
    is_phrase: Array  # by candidate of both kinds, in that order


_Parcel = tuple[Excerpts, local_maxima.NGrams, _Writing]


def find_candidates(text: CorpusStream, workers: Workers, path: Path) -> Candidates:
    """They are saved at `path`, and mapped from there."""
    blocks, vocabulary = text.blocks, text.vocabulary
    counted = count_ngrams(blocks, vocabulary.profiles.frequency, workers)
    least = 1 if counted.tokens <= SINGLES_UP_TO else 2
    shuffle: Shuffle[_Parcel] = local_maxima.open_findings(counted, len(blocks), workers)
    sending = [(counted, shuffle, least, number, block) for number, block in enumerate(blocks)]
    workers.run(_("Selecting n-grams"), _send, sending)
    counted.close()
    folder = workers.new_folder("candidates")
    gathering = [(shuffle, least, n, folder / str(n)) for n in range(shuffle.receivers)]
    files = workers.run(_("Describing phrases"), _gather, gathering)
    shuffle.close()

    parts = [tables.load(_Part, file) for file in files]
    rows = tables.chain([part.phrases for part in parts] + [part.others for part in parts])
    candidates = Candidates(
        **vars(vocabulary),
        **vars(rows),
        sorted_rows=_phrases_first(np.concatenate([part.is_phrase for part in parts])),
        usage=tables.chain([part.usage for part in parts]),
    )
    return tables.load(Candidates, tables.save(candidates, path))


def _phrases_first(is_phrase: Array) -> Array:
    """Each candidate's row, once the phrases are moved in front of the others."""
    phrases_so_far = np.cumsum(is_phrase)
    others_so_far = np.cumsum(~is_phrase) + np.count_nonzero(is_phrase)
    return (np.where(is_phrase, phrases_so_far, others_so_far) - 1).astype(np.int32)


def _send(
    counted: Counted, shuffle: Shuffle[_Parcel], least: int, number: int, block: Block
) -> None:
    gapless = local_maxima.Gapless.blank(counted.clauses(number))
    selection = local_maxima.select(counted, number, gapless)
    stream, shares = block.read(), counted.routes().findings
    writing = _Writing.at(stream, selection.slot, selection.shape)
    found = block_occurrences(block, stream, gapless, least)
    excerpts = cut_excerpts(stream, found, shares, shuffle.receivers)
    routed = local_maxima.route(selection.ngrams, shares, shuffle.receivers)
    parcels = (
        (phrases, tables.take(selection.ngrams, rows), tables.take(writing, rows))
        for phrases, rows in zip(excerpts, routed, strict=True)
    )
    shuffle.send(number, parcels)


def _gather(shuffle: Shuffle[_Parcel], least: int, partition: int, path: Path) -> Path:
    excerpts, ngrams, writings = zip(*shuffle.receive(partition), strict=True)
    phrases, usage = _describe_phrases(join_excerpts(excerpts), least)
    return save_whole(_unite(phrases, usage, _describe_terms(ngrams, writings)), path)


def _unite(phrases: _Rows, usage: Usage, terms: _Rows) -> _Part:
    """A phrase that is one of SENTA's terms too is listed once, as a phrase."""
    order, bounds = group_ngrams(np.concatenate([phrases.word, terms.word]))
    first, is_both = order[bounds[:-1]], np.diff(bounds) > 1  # by distinct n-gram
    is_phrase = first < len(phrases.word)
    phrase_rows, term_rows = first[is_phrase], first[~is_phrase] - len(phrases.word)
    return _Part(
        phrases=replace(tables.take(phrases, phrase_rows), is_local_maximum=is_both[is_phrase]),
        usage=tables.take(usage, phrase_rows),
        others=tables.take(terms, term_rows),
        is_phrase=is_phrase,
    )


def _describe_terms(ngrams: Sequence[local_maxima.NGrams], writings: Sequence[_Writing]) -> _Rows:
    """SENTA's terms, each written as where it first occurs."""
    terms, first = local_maxima.keep_terms(ngrams)
    return _Rows(
        word=terms.word,
        **vars(tables.take(tables.concatenate(writings), first)),
        frequency=terms.frequency.astype(np.int32),
        expectation=terms.expectation,
        is_local_maximum=np.ones(len(first), bool),
    )


def _describe_phrases(excerpts: Excerpts, least: int) -> tuple[_Rows, Usage]:
    usages, naturals = [], []
    for length in range(2, WINDOW + 1):
        found, bounds = group_phrases(excerpts, length, least)
        usage, natural = describe(excerpts.stream, found, bounds, length)
        usages.append(usage)
        naturals.append(tables.take(found, natural))
    usage, found = tables.concatenate(usages), tables.concatenate(naturals)
    shape = CONTIGUOUS[found.length]
    rows = _Rows(
        word=spell(excerpts.stream.word, found.slot, shape),
        **vars(_Writing.at(excerpts.stream, found.slot, shape)),
        frequency=usage.frequency,
        expectation=found.expectation,
        is_local_maximum=np.zeros(len(shape), bool),
    )
    return rows, usage
