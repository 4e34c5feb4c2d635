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
from lexema.extractor.shapes import BOUNDARY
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


@dataclass(frozen=True)
class _Names:
    word_id: dict[str, int]
    form_id: dict[str, int]
    usual: dict[str, str]  # by form whose case is ever unsure: how its word is usually written

    def word_ids(self, piece: Piece) -> Array:
        """By word of the piece. What is not in use gets the boundary's id."""
        return np.array([self.word_id.get(each, BOUNDARY) for each in piece.words], np.int32)

    def form_ids(self, piece: Piece) -> Array:
        """Likewise, by [form of the piece, whether its case is unsure]."""
        forms, ids = list(piece.forms), np.zeros(piece.uses.shape, np.int32)
        ids[:, 0] = [self.form_id.get(each, BOUNDARY) for each in forms]
        is_unsure = piece.uses[:, 1] > 0
        unsure = compress(forms, is_unsure.tolist())
        ids[is_unsure, 1] = [self.form_id[self.usual[each]] for each in unsure]
        return ids


def unite_pieces(files: Sequence[Path]) -> tuple[Vocabulary, list[Numbering]]:
    """Pieces are read one at a time, so that memory grows with the vocabulary alone."""
    names = _number_names(_pieces(files))
    neighbours = np.zeros((len(names.word_id), 2, ROLES), np.int32)
    capitals = np.zeros(len(names.word_id), np.int64)
    # The boundary has a row, as every word must.
    zero = np.zeros(1, np.int32)
    seen = [_Seen(word=zero, form=zero, uses=zero, is_plural=zero.astype(bool))]
    numberings = []
    for piece in _pieces(files):
        word = names.word_ids(piece)
        form_word = word[piece.form_word]
        neighbours[word] += piece.neighbours
        np.add.at(capitals, form_word, piece.uses[:, 0] * piece.is_capital)
        # A row for each sighting but the boundary's, which is the first.
        own = _Seen(
            word=form_word.repeat(2),
            form=names.form_ids(piece).ravel(),
            uses=piece.uses.ravel(),
            is_plural=piece.is_plural.repeat(2),
        )
        seen.append(tables.take(own, own.uses > 0))
        numberings.append(Numbering(np.append(zero, own.word), np.append(zero, own.form)))
    profiles = _profiles(tables.concatenate(seen), neighbours, capitals)
    return Vocabulary(Strings.of(names.word_id), Strings.of(names.form_id), profiles), numberings


def _pieces(files: Sequence[Path]) -> Iterator[Piece]:
    return (tables.load(Piece, file) for file in files)


def _number_names(pieces: Iterable[Piece]) -> _Names:
    words = {"": 0}  # not a set: each piece's are in order, which makes sorting quick
    sure_uses = Counter({"": 0})
    unsure: set[str] = set()
    for piece in pieces:
        forms = list(piece.forms)
        sure, doubted = piece.uses.T
        is_used = np.bincount(piece.form_word, sure + doubted, len(piece.words)) > 0
        words.update(dict.fromkeys(compress(piece.words, is_used.tolist()), 0))
        unsure.update(compress(forms, doubted.tolist()))
        counts = zip(forms, sure.tolist(), strict=True)
        sure_uses.update({form: uses for form, uses in counts if uses})
    capitalised = usual_capitals(sure_uses)
    usual = {form: capitalised.get(form.lower(), form.lower()) for form in unsure}
    return _Names(_numbered(words), _numbered({*sure_uses, *usual.values()}), usual)


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(sorted(names))}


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
