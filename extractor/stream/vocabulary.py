"""Reduce step: one numbering of words and forms for all pieces, and each word's statistics."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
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
from lexema.corpus.text.language import Language
from lexema.extractor.shapes import BOUNDARY
from lexema.extractor.stream.pieces import StreamPiece, WordNumbering
from lexema.extractor.stream.token_stream import ROLES, Profiles, Vocabulary

# Legal texts capitalise freely, so one lower-case use outweighs several capitalised ones.
LOWER_CASE_WEIGHT = 3
# Another spelling replaces one that looks old only if it has this share of its uses. "Facto" looks
# old in Brazil, but in Portugal it is the only one.
LEAST_CURRENT_SHARE = 0.2


@dataclass(frozen=True)
class _FormCounts:
    """How often each word is written in each form. A pair may have several rows."""

    word: Array
    form: Array
    frequency: Array
    is_plural: Array


def merge_vocabularies(
    files: Sequence[Path], language: Language
) -> tuple[Vocabulary, list[WordNumbering]]:
    """Return the collection's vocabulary, and the numbering of each piece in these files."""
    (words, word_ids), (forms, form_ids) = _number_words(files), _number_forms(files)
    neighbours = np.zeros((len(words), 2, ROLES), np.int32)
    capitals = np.zeros(len(words), np.int64)
    # The boundary has a row, as every word must.
    zero = np.zeros(1, np.int32)
    counts = [_FormCounts(word=zero, form=zero, frequency=zero, is_plural=zero.astype(bool))]
    numberings = []
    for piece, word, form in zip(_pieces(files), word_ids, form_ids, strict=True):
        form_word = word[piece.form_word]
        neighbours[word] += piece.neighbours
        np.add.at(capitals, form_word, piece.frequency[:, 0] * piece.is_capital)
        # A row for each code but the boundary's, which is the first.
        own = _FormCounts(
            word=form_word.repeat(2),
            form=form.ravel(),
            frequency=piece.frequency.ravel(),
            is_plural=piece.is_plural.repeat(2),
        )
        counts.append(tables.take(own, own.frequency > 0))
        numberings.append(WordNumbering(np.append(zero, own.word), np.append(zero, own.form)))
    written = tables.concatenate(counts)
    current = _current_spellings(written, forms, language)
    numberings = [replace(each, form=current[each.form]) for each in numberings]
    profiles = _profiles(replace(written, form=current[written.form]), neighbours, capitals)
    return Vocabulary(Strings.of(words), Strings.of(forms), profiles), numberings


def _pieces(files: Sequence[Path]) -> Iterator[StreamPiece]:
    return (tables.load(StreamPiece, file) for file in files)


def _number_words(files: Sequence[Path]) -> tuple[list[str], list[Array]]:
    """Return the words in use, and for each piece its words' ids (BOUNDARY if not in use)."""
    distinct, by_piece = _distinct(files, lambda piece: piece.words)
    is_used = np.zeros(len(distinct), bool)
    for piece, word in zip(_pieces(files), by_piece, strict=True):
        is_used[word[piece.form_word[piece.frequency.any(axis=1)]]] = True
    words, ids = number_strings(["", *compress(distinct, is_used.tolist())])
    word_id = np.full(len(distinct), BOUNDARY, np.int32)
    word_id[is_used] = ids[1:]
    return words, [word_id[word] for word in by_piece]


def _number_forms(files: Sequence[Path]) -> tuple[list[str], list[Array]]:
    """Return the forms in use, and for each piece their ids by [form, whether case is unsure]."""
    distinct, by_piece = _distinct(files, lambda piece: piece.forms)
    frequency = np.zeros((len(distinct), 2), np.int64)
    for piece, form in zip(_pieces(files), by_piece, strict=True):
        np.add.at(frequency, form, piece.frequency)  # a form that has two keys is listed twice
    is_sure, is_unsure = frequency.T > 0
    sure = list(compress(distinct, is_sure.tolist()))
    capitalised = _usual_capitals(dict(zip(sure, frequency[is_sure, 0].tolist(), strict=True)))
    # A form whose case is unsure gets the id of its usual capitalisation.
    lowered = map(str.lower, compress(distinct, is_unsure.tolist()))
    forms, ids = number_strings(["", *sure, *(capitalised.get(each, each) for each in lowered)])
    form_id = np.full(frequency.shape, BOUNDARY, np.int32)
    form_id[is_sure, 0], form_id[is_unsure, 1] = np.split(ids[1:], [len(sure)])
    return forms, [form_id[form] for form in by_piece]


def _usual_capitals(sure_uses: Mapping[str, int]) -> dict[str, str]:
    """Truecasing: map a lower-case form to its capitalised one, where that is the usual one."""
    usual: dict[str, str] = {}
    for form in sorted(form for form in sure_uses if form != form.lower()):
        lower = form.lower()
        if lower in usual:
            to_beat = sure_uses[usual[lower]]
        else:
            to_beat = LOWER_CASE_WEIGHT * sure_uses.get(lower, 0)
        if sure_uses[form] > to_beat:
            usual[lower] = form
    return usual


def _current_spellings(counts: _FormCounts, forms: list[str], language: Language) -> Array:
    """Return, by form, the id of the same word in today's spelling, or its own: sêlo gives selo."""
    current = np.arange(len(forms), dtype=np.int32)
    outdated = re.compile(language.data.get("spelling", {}).get("outdated", "(?!)"))
    uses = np.bincount(counts.form, counts.frequency, len(forms))
    # By word and number, the forms of the few words that have several.
    inflected = counts.word * 2 + counts.is_plural
    order, pairs = group(pair_keys(inflected, counts.form))
    first = order[pairs[:-1]]
    bounds, form_ids = run_bounds(inflected[first]), counts.form[first].tolist()
    runs = np.flatnonzero(np.diff(bounds) > 1)
    for start, end in zip(bounds[runs].tolist(), bounds[runs + 1].tolist(), strict=True):
        own = form_ids[start:end]
        old = [each for each in own if outdated.search(forms[each].lower())]
        for form in old:
            alike = (n for n in own if n not in old and _case(forms[n]) == _case(forms[form]))
            best = max(alike, key=uses.item, default=form)
            if uses[best] >= LEAST_CURRENT_SHARE * uses[form]:
                current[form] = best
    return current


def _case(form: str) -> tuple[bool, bool]:
    return form.islower(), form.isupper()


def _distinct(
    files: Sequence[Path], names: Callable[[StreamPiece], Strings]
) -> tuple[list[str], list[Array]]:
    """Return the distinct strings of all pieces, and for each piece the indices of its own."""
    distinct, index = number_as_seen(chain.from_iterable(map(names, _pieces(files))))
    bounds = bounds_of([len(names(piece)) for piece in _pieces(files)])
    return distinct, [index[start:end] for start, end in pairwise(bounds)]


def _profiles(counts: _FormCounts, neighbours: Array, capitals: Array) -> Profiles:
    # These arrays are by distinct pair of word and form, sorted by word.
    order, bounds = group(pair_keys(counts.word, counts.form))
    frequency = reduce_runs(np.add, counts.frequency[order], bounds, np.int64)
    plurals = reduce_runs(np.add, (counts.frequency * counts.is_plural)[order], bounds, np.int64)
    singular_first = frequency + (plurals == 0) * frequency.max()
    first = order[bounds[:-1]]
    form, word_bounds = counts.form[first], run_bounds(counts.word[first])
    return Profiles(
        frequency=reduce_runs(np.add, frequency, word_bounds),
        neighbours=neighbours,
        capitals=capitals,
        plurals=reduce_runs(np.add, plurals, word_bounds),
        form=form[best_in_runs(frequency, word_bounds)],
        citation_form=form[best_in_runs(singular_first, word_bounds)],
    )
