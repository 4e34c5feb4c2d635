"""Gathers a text's candidates: blocks send their phrases and SENTA's findings to partitions."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from lexema.corpus import tables
from lexema.corpus.arrays import Array, group_rows
from lexema.corpus.work import Workshop
from lexema.extractor import senta
from lexema.extractor.blocks import Block, RunningText
from lexema.extractor.candidates import Candidates
from lexema.extractor.counting import Counted, count_ngrams
from lexema.extractor.phrases import Excerpts, cut_excerpts, group_phrases, join_excerpts
from lexema.extractor.shapes import CONTIGUOUS, END, WINDOW, spell
from lexema.extractor.shuffle import Shuffle
from lexema.extractor.stream import Mark, Stream
from lexema.extractor.usage import Usage, describe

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
        marks = spell(stream.marks, slot, shape, np.int8)
        return cls(form, role, (marks > 0) & (marks & int(Mark.HYPHENED) > 0))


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


_Parcel = tuple[Excerpts, senta.NGrams, _Writing]


def find_candidates(text: RunningText, workshop: Workshop, path: Path) -> Candidates:
    """They are saved at `path`, and mapped from there."""
    blocks, vocabulary = text.blocks, text.vocabulary
    counted = count_ngrams(blocks, vocabulary.profiles.frequency, workshop)
    least = 1 if counted.tokens <= SINGLES_UP_TO else 2
    partitions, folder = (
        max(counted.routes().findings.partitions, 1),
        workshop.new_folder("candidates"),
    )
    shuffle: Shuffle[_Parcel] = Shuffle.open(workshop, "findings", len(blocks), partitions)
    workshop.run(
        "Selecting n-grams", _send, [(counted, shuffle, least, *b) for b in enumerate(blocks)]
    )
    counted.close()
    tasks = [(shuffle, least, number, folder / str(number)) for number in range(partitions)]
    parts = [tables.load(_Part, f) for f in workshop.run("Describing phrases", _gather, tasks)]
    shuffle.close()

    is_phrase = np.concatenate([part.is_phrase for part in parts])
    phrase, other = np.cumsum(is_phrase), np.cumsum(~is_phrase) + np.count_nonzero(is_phrase)
    rows = tables.chain([*(part.phrases for part in parts), *(part.others for part in parts)])
    candidates = Candidates(
        **vars(vocabulary),
        **vars(rows),
        sorted_rows=(np.where(is_phrase, phrase, other) - 1).astype(np.int32),
        usage=tables.chain([part.usage for part in parts]),
    )
    return tables.load(Candidates, tables.save(candidates, path))


def _send(
    counted: Counted, shuffle: Shuffle[_Parcel], least: int, number: int, block: Block
) -> None:
    selection, stream, shares = (
        senta.select(counted, number),
        block.read(),
        counted.routes().findings,
    )
    writing = _Writing.at(stream, selection.slot, selection.shape)
    excerpts = cut_excerpts(block, stream, selection, shares, least, shuffle.receivers)
    routed = senta.route(selection.ngrams, shares, shuffle.receivers)
    parcels = (
        (phrases, tables.take(selection.ngrams, rows), tables.take(writing, rows))
        for phrases, rows in zip(excerpts, routed, strict=True)
    )
    shuffle.send(number, parcels)


def _gather(shuffle: Shuffle[_Parcel], least: int, partition: int, path: Path) -> Path:
    excerpts, ngrams, writings = zip(*shuffle.receive(partition), strict=True)
    phrases, usage = _describe_phrases(join_excerpts(excerpts), least)
    terms, first = senta.keep_terms(ngrams)
    others = _Rows(
        word=terms.word,
        **vars(tables.take(tables.concatenate(writings), first)),
        frequency=terms.frequency.astype(np.int32),
        expectation=terms.expectation,
        is_local_maximum=np.ones(len(first), bool),
    )
    # A phrase that SENTA found too is listed twice, the phrase first.
    order, bounds = group_rows(np.concatenate([phrases.word, others.word]).T - END)
    row = order[bounds[:-1]]
    is_phrase = row < len(phrases.word)
    part = _Part(
        replace(
            tables.take(phrases, row[is_phrase]), is_local_maximum=np.diff(bounds)[is_phrase] > 1
        ),
        tables.take(usage, row[is_phrase]),
        tables.take(others, row[~is_phrase] - len(phrases.word)),
        is_phrase,
    )
    return tables.save(part, path)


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
