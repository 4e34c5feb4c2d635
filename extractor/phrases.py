"""Word-edged phrases: runs of words that start and end with a content word."""

from pathlib import Path

import numpy as np

from lexema.corpus import tables
from lexema.corpus.arrays import Array, group, owners, pair_keys, shifted, stable_sort
from lexema.corpus.language import Kind
from lexema.corpus.work import Workshop
from lexema.extractor.counting import partition_words
from lexema.extractor.shapes import WINDOW
from lexema.extractor.stream import ROLES, Mark, Stream
from lexema.extractor.usage import Usage, describe

PARTITION_SIZE = 1 << 18
# In a larger corpus, a phrase that occurs once is too weak a candidate to be worth its memory.
SINGLES_UP_TO = 3_000_000

INSIDE = (Kind.CONTENT, Kind.ARTICLE, Kind.OF, Kind.PREPOSITION, Kind.CONJUNCTION, Kind.ADVERB)
_MAY_BE_INSIDE = np.isin(np.arange(ROLES), INSIDE)


def find_phrases(stream: Stream, stream_file: Path, workshop: Workshop) -> Usage:
    """Every phrase of two to WINDOW words that splits no hyphenated compound."""
    opens = (stream.role == Kind.CONTENT) & ~stream.has(Mark.HYPHENED)
    starts = np.flatnonzero(opens & shifted(_MAY_BE_INSIDE[stream.role], 1, False))
    first_word = stream.word[starts]
    partition, order = stable_sort(partition_words(first_word, PARTITION_SIZE)[first_word])
    parts = np.split(starts[order].astype(np.uint32), np.flatnonzero(np.diff(partition)) + 1)
    min_frequency = 1 if len(stream.word) <= SINGLES_UP_TO else 2
    tasks = [(stream_file, part, min_frequency) for part in parts]
    return tables.concatenate(workshop.run("Finding phrases", _phrases_from, tasks))


def _phrases_from(stream_file: Path, starts: Array, min_frequency: int) -> Usage:
    """The phrases at `starts`, which must hold all the starts of each of their first words."""
    stream = tables.load(Stream, stream_file)
    position = starts.astype(np.intp)
    prefix = stream.word[position]
    found = []
    for length in range(2, WINDOW + 1):
        fits = np.flatnonzero(_MAY_BE_INSIDE[stream.role[length - 1 :][position]])
        position = position[fits]
        order, bounds = group(pair_keys(prefix[fits], stream.word[length - 1 :][position]))
        position, prefix = _frequent(position[order], owners(bounds), min_frequency)
        closes = stream.role[length - 1 :][position] == Kind.CONTENT
        closes &= ~stream.has(Mark.HYPHENED, position + length)
        found.append(
            describe(stream, *_frequent(position[closes], prefix[closes], min_frequency), length)
        )
    return tables.concatenate(found)


def _frequent(position: Array, phrase: Array, min_frequency: int) -> tuple[Array, Array]:
    kept = np.flatnonzero(np.bincount(phrase)[phrase] >= min_frequency)
    return position[kept], phrase[kept]
