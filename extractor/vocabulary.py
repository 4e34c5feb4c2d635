"""The words of a whole collection: one numbering for all its pieces, and how each word is used."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from lexema.corpus import tables
from lexema.corpus.arrays import Array, best_in_runs, group, pair_keys, reduce_runs, run_bounds
from lexema.corpus.tables import Strings
from lexema.extractor.casing import usual_capitals
from lexema.extractor.layout import Numbering, Piece
from lexema.extractor.stream import ROLES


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


def unite_pieces(files: Sequence[Path]) -> tuple[Vocabulary, list[Numbering]]:
    """Pieces are read one at a time, so that memory grows with the vocabulary alone."""
    word_id, form_id, usual = _number_names(_pieces(files))
    neighbours = np.zeros((len(word_id), 2, ROLES), np.int32)
    capitals = np.zeros(len(word_id), np.int64)
    # The boundary has a row, as every word must.
    zero = np.zeros(1, np.int32)
    seen = [_Seen(zero, zero, zero, zero.astype(bool))]
    numberings = []
    for piece in _pieces(files):
        # What is not in use gets the boundary's id, and adds nothing to its counts.
        word = np.array([word_id.get(each, 0) for each in piece.words], np.int32)
        forms, form = list(piece.forms), np.zeros(piece.uses.shape, np.int32)
        form[:, 0] = [form_id.get(each, 0) for each in forms]
        is_unsure = piece.uses[:, 1] > 0
        form[is_unsure, 1] = [form_id[usual[each]] for each in compress(forms, is_unsure.tolist())]
        form_word = word[piece.form_word]
        neighbours[word] += piece.neighbours
        np.add.at(capitals, form_word, piece.uses[:, 0] * piece.is_capital)
        own = _Seen(
            form_word.repeat(2), form.ravel(), piece.uses.ravel(), piece.is_plural.repeat(2)
        )
        seen.append(tables.take(own, own.uses > 0))
        numberings.append(Numbering(*(np.insert(ids, 0, 0) for ids in (own.word, own.form))))
    profiles = _profiles(tables.concatenate(seen), neighbours, capitals)
    return Vocabulary(Strings.of(word_id), Strings.of(form_id), profiles), numberings


def _pieces(files: Sequence[Path]) -> Iterator[Piece]:
    return (tables.load(Piece, file) for file in files)


def _number_names(pieces: Iterable[Piece]) -> tuple[dict[str, int], dict[str, int], dict[str, str]]:
    """The ids of words and of forms; and for each form whose case is unsure, its usual one."""
    words, sure_uses = {"": 0}, Counter({"": 0})
    unsure: set[str] = set()
    for piece in pieces:
        forms, (sure, doubted) = list(piece.forms), piece.uses.T
        is_used = np.bincount(piece.form_word, sure + doubted, len(piece.words)) > 0
        words.update(dict.fromkeys(compress(piece.words, is_used.tolist()), 0))
        unsure.update(compress(forms, doubted.tolist()))
        sure_uses.update(dict(compress(zip(forms, sure.tolist(), strict=True), sure.tolist())))
    capitalised = usual_capitals(sure_uses)
    usual = {form: capitalised.get(form.lower(), form.lower()) for form in unsure}
    return _numbered(words), _numbered({*sure_uses, *usual.values()}), usual


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(sorted(names))}


def _profiles(seen: _Seen, neighbours: Array, capitals: Array) -> Profiles:
    order, bounds = group(pair_keys(seen.word, seen.form))
    uses = reduce_runs(np.add, seen.uses[order], bounds, np.int64)
    plural_uses = reduce_runs(np.add, (seen.uses * seen.is_plural)[order], bounds, np.int64)
    form, by_word = seen.form[order[bounds[:-1]]], run_bounds(seen.word[order[bounds[:-1]]])
    return Profiles(
        frequency=reduce_runs(np.add, uses, by_word),
        neighbours=neighbours,
        capitals=capitals,
        plurals=reduce_runs(np.add, plural_uses, by_word),
        form=form[best_in_runs(uses, by_word)],
        citation_form=form[best_in_runs(uses + (plural_uses == 0) * uses.max(), by_word)],
    )
