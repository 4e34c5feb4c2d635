"""Lays one segment's passages out as a stream, still with the segment's own ids."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexema.corpus.segments.segment import Segment, Zone
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, bounds_of
from lexema.corpus.support.disk import save_whole
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.language import Kind, Language
from lexema.corpus.text.tokens import Separator
from lexema.extractor.stream.token_stream import (
    ROLES,
    Looks,
    Role,
    Stream,
    TokenFlag,
    find_roles,
    pack_marks,
    unsure_capitals,
)


@dataclass(frozen=True)
class StreamPiece:
    """A segment's part of the running text.

    A slot's `sighting` is 0 for a boundary, 2 * form + 1 for a form that is written as the writer
    chose, and 2 * form + 2 for one whose capital may be due to its place.
    """

    sighting: Array  # by slot
    role: Array  # by slot
    marks: Array  # by slot
    bounds: Array  # by passage that is laid out: its first slot
    words: Strings
    forms: Strings
    form_word: Array  # by form
    is_capital: Array  # by form
    is_plural: Array  # by form
    uses: Array  # by [form, whether its case is unsure]
    neighbours: Array  # by [word, side, role]: occurrences


@dataclass(frozen=True)
class WordNumbering:
    """By sighting in one piece: the ids that the whole collection gives its word and form."""

    word: Array
    form: Array

    def stream(self, piece: StreamPiece, slots: slice) -> Stream:
        sighting = piece.sighting[slots]
        return Stream(
            word=self.word.take(sighting),
            form=self.form.take(sighting),
            role=piece.role[slots].copy(),
            marks=piece.marks[slots].copy(),
        )


@dataclass(frozen=True)
class _OwnTokens:
    """The tokens of the wanted passages, without their borrowed titles."""

    form: Array
    separator: Array
    is_heading: Array
    bounds: Array  # by wanted passage: its first token


def lay_out_segment(
    source: Segment | Path, is_wanted: Array, language: Language, path: Path
) -> Path:
    """Save the Piece that holds the wanted passages."""
    segment = tables.load(Segment, source) if isinstance(source, Path) else source
    tokens, own = segment.tokens, _own_tokens(segment, is_wanted)
    looks = Looks.of_forms(tokens, language)
    role, marks, is_unsure = _describe_tokens(own, tables.take(looks, own.form))
    sighting = 2 * own.form + 1 + is_unsure
    slot, bounds = _place_tokens(own.separator, own.bounds)

    def by_slot(by_token: Array, at_boundary: int) -> Array:
        spread = np.full(bounds[-1], at_boundary, by_token.dtype)
        spread[slot] = by_token
        return spread

    slot_role = by_slot(role, Role.BREAK)
    slot_role[slot[own.separator == int(Separator.PAUSE)] - 1] = Role.PAUSE
    piece = StreamPiece(
        sighting=by_slot(sighting, 0),
        role=slot_role,
        marks=by_slot(marks, 0),
        bounds=bounds,
        words=tokens.words,
        forms=tokens.forms,
        form_word=tokens.form_word,
        is_capital=looks.is_capital,
        is_plural=looks.is_plural,
        uses=np.bincount(sighting, minlength=2 * len(tokens.forms) + 1)[1:].reshape(-1, 2),
        neighbours=_neighbours(tokens.form_word.take(own.form), slot, slot_role, len(tokens.words)),
    )
    return save_whole(piece, path)


def _own_tokens(segment: Segment, is_wanted: Array) -> _OwnTokens:
    tokens = segment.tokens
    is_own = np.repeat(is_wanted, np.diff(tokens.bounds)) & (segment.zone != int(Zone.BORROWED))
    token = np.flatnonzero(is_own)
    bounds = np.append(token.searchsorted(tokens.bounds[:-1][is_wanted]), len(token))
    join = tokens.separator.take(token)
    join[bounds[bounds < len(token)]] = Separator.BREAK  # also where a borrowed title came before
    is_heading = segment.zone.take(token) != int(Zone.BODY)
    return _OwnTokens(tokens.form.take(token), join, is_heading, bounds)


def _describe_tokens(own: _OwnTokens, looks: Looks) -> tuple[Array, Array, Array]:
    """By token: its role, its marks, and whether its case is unsure."""
    role = find_roles(looks.kind, own.separator, looks.is_ordinal)
    is_unsure = unsure_capitals(
        looks.is_capital,
        looks.is_upper,
        opens=own.separator == int(Separator.BREAK),
        is_heading=own.is_heading,
        is_content=role == int(Kind.CONTENT),
    )
    has_mark = {
        TokenFlag.HYPHENED: own.separator == int(Separator.HYPHEN),
        TokenFlag.PLURAL: looks.is_plural,
        TokenFlag.CAPITAL: looks.is_capital & ~is_unsure,
        TokenFlag.HEADING: own.is_heading,
    }
    return role, pack_marks(has_mark), is_unsure


def _place_tokens(join: Array, token_bounds: Array) -> tuple[Array, Array]:
    """Each token's slot, and each passage's first slot."""
    slots_taken = np.add(
        1, join >= int(Separator.PAUSE), dtype=np.uint8
    )  # with any boundary before it
    slots_before = bounds_of(slots_taken)
    ended_before = np.arange(len(token_bounds))  # each passage's end takes a slot
    slot = slots_before[1:] - 1 + np.repeat(ended_before[:-1], np.diff(token_bounds))
    return slot, slots_before[token_bounds] + ended_before


def _neighbours(word: Array, slot: Array, slot_role: Array, words: int) -> Array:
    """By [word, side, role]: occurrences. `word` and `slot` are by token."""
    cells = word.astype(np.intp) * ROLES
    sides = [
        np.bincount(cells + slot_role.take(slot + step), minlength=words * ROLES).reshape(-1, ROLES)
        for step in (-1, 1)
    ]
    return np.stack(sides, axis=1, dtype=np.int32)
