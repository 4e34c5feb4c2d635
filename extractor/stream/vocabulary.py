"""The words of a whole collection: one numbering for all its pieces, and how each word is used."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, pairwise
from pathlib import Path

import numpy as np

from lexema.corpus.support import tables
from lexema.corpus.support.arrays import (
    Array,
    best_in_runs,
    bounds_of,
    group,
    number_as_seen,
    pair_keys,
    reduce_runs,
    run_bounds,
)
from lexema.corpus.support.tables import Strings, number_strings
from lexema.extractor.shapes import BOUNDARY
from lexema.extractor.stream.pieces import StreamPiece, WordNumbering
from lexema.extractor.stream.token_stream import ROLES, usual_capitals


@dataclass(frozen=True)
class Profiles:
    """One row per word. With no tagger, this stands in for its class."""

    frequency: Array
    neighbours: Array  # by [word, side, role]: occurrences; the left side is 0
    capitals: Array
    plurals: Array
    form: Array  # its commonest
    citation_form: Array  # its commonest in the singular, if it ever is


@dataclass(frozen=True)
class Vocabulary:
    """It has only what is in use, so deleted texts leave no trace."""

    words: Strings  # keys, sorted; the first is the boundary's, and is empty
    forms: Strings  # likewise
    profiles: Profiles


@dataclass(frozen=True)
class _Seen:
    """One row for each way that a word is written."""

    word: Array
    form: Array
    uses: Array
    is_plural: Array


def unite_pieces(files: Sequence[Path]) -> tuple[Vocabulary, list[WordNumbering]]:
    """Pieces are read one at a time, and only their vocabularies."""
    (words, word_ids), (forms, form_ids) = _number_words(files), _number_forms(files)
    neighbours = np.zeros((len(words), 2, ROLES), np.int32)
    capitals = np.zeros(len(words), np.int64)
    # The boundary has a row, as every word must.
    zero = np.zeros(1, np.int32)
    seen = [_Seen(word=zero, form=zero, uses=zero, is_plural=zero.astype(bool))]
    numberings = []
    for piece, word, form in zip(_pieces(files), word_ids, form_ids, strict=True):
        form_word = word[piece.form_word]
        neighbours[word] += piece.neighbours
        np.add.at(capitals, form_word, piece.uses[:, 0] * piece.is_capital)
        # A row for each sighting but the boundary's, which is the first.
        own = _Seen(
            word=form_word.repeat(2),
            form=form.ravel(),
            uses=piece.uses.ravel(),
            is_plural=piece.is_plural.repeat(2),
        )
        seen.append(tables.take(own, own.uses > 0))
        numberings.append(WordNumbering(np.append(zero, own.word), np.append(zero, own.form)))
    profiles = _profiles(tables.concatenate(seen), neighbours, capitals)
    return Vocabulary(Strings.of(words), Strings.of(forms), profiles), numberings


def _pieces(files: Sequence[Path]) -> Iterator[StreamPiece]:
    return (tables.load(StreamPiece, file) for file in files)


def _number_words(files: Sequence[Path]) -> tuple[list[str], list[Array]]:
    """The words in use; and by word of each piece its id, or the boundary's if it is not in use."""
    distinct, by_piece = _distinct(files, lambda piece: piece.words)
    is_used = np.zeros(len(distinct), bool)
    for piece, word in zip(_pieces(files), by_piece, strict=True):
        is_used[word[piece.form_word[piece.uses.any(axis=1)]]] = True
    words, ids = number_strings(["", *compress(distinct, is_used.tolist())])
    word_id = np.full(len(distinct), BOUNDARY, np.int32)
    word_id[is_used] = ids[1:]
    return words, [word_id[word] for word in by_piece]


def _number_forms(files: Sequence[Path]) -> tuple[list[str], list[Array]]:
    """Likewise, by [form of the piece, whether its case is unsure]. Unsure, it is the usual one."""
    distinct, by_piece = _distinct(files, lambda piece: piece.forms)
    uses = np.zeros((len(distinct), 2), np.int64)
    for piece, form in zip(_pieces(files), by_piece, strict=True):
        np.add.at(uses, form, piece.uses)  # a form that has two keys is listed twice
    is_sure, is_unsure = uses.T > 0
    sure = list(compress(distinct, is_sure.tolist()))
    capitalised = usual_capitals(dict(zip(sure, uses[is_sure, 0].tolist(), strict=True)))
    lowered = map(str.lower, compress(distinct, is_unsure.tolist()))
    forms, ids = number_strings(["", *sure, *(capitalised.get(each, each) for each in lowered)])
    form_id = np.full(uses.shape, BOUNDARY, np.int32)
    form_id[is_sure, 0], form_id[is_unsure, 1] = np.split(ids[1:], [len(sure)])
    return forms, [form_id[form] for form in by_piece]


def _distinct(
    files: Sequence[Path], names: Callable[[StreamPiece], Strings]
) -> tuple[list[str], list[Array]]:
    """The names that any piece has, and for each piece the indices of its own among them."""
    distinct, index = number_as_seen(chain.from_iterable(map(names, _pieces(files))))
    bounds = bounds_of([len(names(piece)) for piece in _pieces(files)])
    return distinct, [index[start:end] for start, end in pairwise(bounds)]


def _profiles(seen: _Seen, neighbours: Array, capitals: Array) -> Profiles:
    # These are by distinct pair of word and form, word after word.
    order, bounds = group(pair_keys(seen.word, seen.form))
    uses = reduce_runs(np.add, seen.uses[order], bounds, np.int64)
    plural_uses = reduce_runs(np.add, (seen.uses * seen.is_plural)[order], bounds, np.int64)
    singular_first = uses + (plural_uses == 0) * uses.max()
    first = order[bounds[:-1]]
    form, word_bounds = seen.form[first], run_bounds(seen.word[first])
    return Profiles(
        frequency=reduce_runs(np.add, uses, word_bounds),
        neighbours=neighbours,
        capitals=capitals,
        plurals=reduce_runs(np.add, plural_uses, word_bounds),
        form=form[best_in_runs(uses, word_bounds)],
        citation_form=form[best_in_runs(singular_first, word_bounds)],
    )
