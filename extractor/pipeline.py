"""The extraction pipeline: map-reduce from a corpus's segments to its term candidates.

Candidates are phrases (a content word at each end) and SENTA's n-grams. The steps are:

1. Stream (`stream.pieces`, per segment). The unrevoked text becomes an array of word ids, with a
   boundary at each punctuation mark. For a language that is not built in, `stream.function_words`
   has inferred its function words first.
2. Number (`stream.vocabulary`, `stream.blocks`, once). Each word gets one id and a profile. The
   stream is cut into blocks of whole passages, so one process must hold the longest passage.
3. Count (`senta.counting`, per block and then per partition). A window of 7 words at each position
   is shuffled by first word. Its frequencies in all 64 `shapes` are shuffled back to its block.
4. Select (`_map_block`, per block). SENTA's local maxima (`senta.local_maxima`), and the phrases
   with their contexts (`phrases.occurrences`), are range-partitioned by their first two words.
5. Describe (`_reduce_partition`, per partition). Occurrences become candidates with their
   statistics (`phrases.usage`). The partitions are in word order, so they are just concatenated.

No process holds the whole text, and no result depends on the number of blocks or partitions. Tasks
talk through files that they write atomically, so a cluster may run one twice.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from lexema.corpus.messages import _
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.workers import Workers
from lexema.extractor.candidates import CandidateRows, Candidates, Surface
from lexema.extractor.parallel import Shuffle
from lexema.extractor.phrases.occurrences import (
    PhraseContexts,
    block_occurrences,
    concatenate_contexts,
    group_phrases,
    partition_contexts,
)
from lexema.extractor.phrases.usage import Usage, describe
from lexema.extractor.senta import local_maxima
from lexema.extractor.senta.counting import NGramCounts, count_ngrams
from lexema.extractor.shapes import CONTIGUOUS, WINDOW, group_ngrams, ngram_values
from lexema.extractor.stream.blocks import Block, CorpusStream
from lexema.extractor.stream.token_stream import Stream, TokenFlag

# In a larger corpus, a phrase that occurs once is too weak a candidate to be worth its memory.
SINGLES_UP_TO = 2_600_000


@dataclass(frozen=True)
class _Partition:
    """One partition's candidates: phrases, and SENTA's other terms. Each is in word order."""

    phrases: CandidateRows
    usage: Usage
    others: CandidateRows
    is_phrase: Array  # by candidate, with both kinds together in word order


_Payload = tuple[PhraseContexts, local_maxima.NGrams, Surface]


def find_candidates(text: CorpusStream, workers: Workers, path: Path) -> Candidates:
    """Run steps 3 to 5. The candidates are saved at `path`, and mapped from there."""
    blocks, vocabulary = text.blocks, text.vocabulary
    counts = count_ngrams(blocks, vocabulary.profiles.frequency, workers)
    least = 1 if counts.tokens <= SINGLES_UP_TO else 2
    shuffle = local_maxima.map_blocks(partial(_map_block, least), counts, blocks, workers)
    folder = workers.new_folder("candidates")
    reduce_tasks = [(shuffle, least, n, folder / str(n)) for n in range(shuffle.receivers)]
    files = workers.run(_("Describing phrases"), _reduce_partition, reduce_tasks)
    shuffle.close()

    parts = [tables.load(_Partition, file) for file in files]
    rows = tables.chain([part.phrases for part in parts] + [part.others for part in parts])
    candidates = Candidates(
        **vars(vocabulary),
        **vars(rows),
        sorted_rows=_phrases_first(np.concatenate([part.is_phrase for part in parts])),
        usage=tables.chain([part.usage for part in parts]),
    )
    return tables.load(Candidates, tables.save(candidates, path))


def _surface(stream: Stream, position: Array, shape: Array) -> Surface:
    form = ngram_values(stream.form, position, shape)
    role = ngram_values(stream.role, position, shape, np.int8)
    flags = ngram_values(stream.flags, position, shape, np.int8)  # negative at GAP and END
    return Surface(form, role, (flags > 0) & (flags & int(TokenFlag.HYPHENED) > 0))


def _phrases_first(is_phrase: Array) -> Array:
    """Return each candidate's row, once the phrases are moved in front of the others."""
    phrases_so_far = np.cumsum(is_phrase)
    others_so_far = np.cumsum(~is_phrase) + np.count_nonzero(is_phrase)
    return (np.where(is_phrase, phrases_so_far, others_so_far) - 1).astype(np.int32)


def _map_block(
    least: int, counts: NGramCounts, shuffle: Shuffle[_Payload], number: int, block: Block
) -> None:
    contiguous = local_maxima.ContiguousCounts.blank(counts.clauses(number))
    ngrams, position, shape = local_maxima.select(counts, number, contiguous)
    stream, partitioner = block.read(), counts.partitioning().selected
    surface = _surface(stream, position, shape)
    found = block_occurrences(block, stream, contiguous, least)
    contexts = partition_contexts(stream, found, partitioner, shuffle.receivers)
    by_partition = local_maxima.partition_ngrams(ngrams, partitioner, shuffle.receivers)
    payloads = (
        (phrases, tables.take(ngrams, rows), tables.take(surface, rows))
        for phrases, rows in zip(contexts, by_partition, strict=True)
    )
    shuffle.send(number, payloads)


def _reduce_partition(shuffle: Shuffle[_Payload], least: int, partition: int, path: Path) -> Path:
    contexts, ngrams, surfaces = zip(*shuffle.receive(partition), strict=True)
    phrases, usage = _describe_phrases(concatenate_contexts(contexts), least)
    return tables.save(_merge_kinds(phrases, usage, _describe_terms(ngrams, surfaces)), path)


def _merge_kinds(phrases: CandidateRows, usage: Usage, terms: CandidateRows) -> _Partition:
    """Merge phrases and SENTA's terms. A candidate that is both is listed once, as a phrase."""
    order, bounds = group_ngrams(np.concatenate([phrases.word, terms.word]))
    first, is_both = order[bounds[:-1]], np.diff(bounds) > 1  # by distinct n-gram
    is_phrase = first < len(phrases.word)
    phrase_rows, term_rows = first[is_phrase], first[~is_phrase] - len(phrases.word)
    return _Partition(
        phrases=replace(tables.take(phrases, phrase_rows), is_local_maximum=is_both[is_phrase]),
        usage=tables.take(usage, phrase_rows),
        others=tables.take(terms, term_rows),
        is_phrase=is_phrase,
    )


def _describe_terms(
    ngrams: Sequence[local_maxima.NGrams], surfaces: Sequence[Surface]
) -> CandidateRows:
    """Return SENTA's terms, each written as at its first occurrence."""
    terms, first = local_maxima.keep_terms(ngrams)
    return CandidateRows(
        word=terms.word,
        **vars(tables.take(tables.concatenate(surfaces), first)),
        frequency=terms.frequency.astype(np.int32),
        expectation=terms.expectation,
        is_local_maximum=np.ones(len(first), bool),
    )


def _describe_phrases(contexts: PhraseContexts, least: int) -> tuple[CandidateRows, Usage]:
    usages, naturals = [], []
    for length in range(2, WINDOW + 1):
        found, bounds = group_phrases(contexts, length, least)
        usage, natural = describe(contexts.stream, found, bounds, length)
        usages.append(usage)
        naturals.append(tables.take(found, natural))
    usage, found = tables.concatenate(usages), tables.concatenate(naturals)
    shape = CONTIGUOUS[found.length]
    rows = CandidateRows(
        word=ngram_values(contexts.stream.word, found.position, shape),
        **vars(_surface(contexts.stream, found.position, shape)),
        frequency=usage.frequency[:],
        expectation=found.expectation,
        is_local_maximum=np.zeros(len(shape), bool),
    )
    return rows, usage
