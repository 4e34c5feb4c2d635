"""Map step: turns one segment into a piece of the stream, still with the segment's own ids."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexema.corpus.segments.segment import Segment, Zone
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, bounds_of
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.language import Language
from lexema.corpus.text.tokens import Separator
from lexema.extractor.stream.token_stream import ROLES, FormFeatures, Role, describe_tokens


@dataclass(frozen=True)
class StreamPiece:
    """One segment's part of the stream.

    A position's `code` is 0 for a boundary, 2 * form + 1 for a token, and 2 * form + 2 for a token
    whose case is unsure: it may be due to a heading, or to the start of a sentence.
    """

    code: Array  # by position
    role: Array  # by position
    flags: Array  # by position
    bounds: Array  # by wanted passage: its first position
    words: Strings
    forms: Strings
    form_word: Array  # by form
    is_capital: Array  # by form
    is_plural: Array  # by form
    frequency: Array  # by [form, whether its case is unsure]
    neighbours: Array  # by [word, side, role]: occurrences


@dataclass(frozen=True)
class WordNumbering:
    """Maps one piece's codes to the ids that the whole collection gives their word and form."""

    word: Array
    form: Array


def write_piece(source: Segment | Path, is_wanted: Array, language: Language, path: Path) -> Path:
    """Save the `StreamPiece` of a segment's wanted passages."""
    segment = tables.load(Segment, source) if isinstance(source, Path) else source
    tokens = segment.tokens
    is_own = np.repeat(is_wanted, np.diff(tokens.bounds)) & (segment.zone != int(Zone.BORROWED))
    # From here on, tokens are those of the wanted passages, without their borrowed titles.
    own = np.flatnonzero(is_own)
    starts = own.searchsorted(tokens.bounds[:-1][is_wanted])  # by wanted passage
    form, separator = tokens.form.take(own), tokens.separator.take(own)
    separator[starts[starts < len(own)]] = Separator.BREAK  # even after a borrowed title
    is_heading = segment.zone.take(own) != int(Zone.BODY)

    features = FormFeatures.of_forms(tokens, language)
    role, flags, is_unsure = describe_tokens(tables.take(features, form), separator, is_heading)
    code, word = 2 * form.astype(np.int32) + 1 + is_unsure, tokens.form_word.take(form)
    position, bounds = _place_tokens(separator, np.append(starts, len(own)))

    def by_position(by_token: Array, at_boundary: int) -> Array:
        spread = np.full(bounds[-1], at_boundary, by_token.dtype)
        spread[position] = by_token
        return spread

    position_role = by_position(role, Role.BREAK)
    position_role[position[separator == int(Separator.PAUSE)] - 1] = Role.PAUSE
    piece = StreamPiece(
        code=by_position(code, 0),
        role=position_role,
        flags=by_position(flags, 0),
        bounds=bounds,
        words=tokens.words,
        forms=tokens.forms,
        form_word=tokens.form_word,
        is_capital=features.is_capital,
        is_plural=features.is_plural,
        frequency=np.bincount(code, minlength=2 * len(tokens.forms) + 1)[1:].reshape(-1, 2),
        neighbours=_neighbours(word, position, position_role, len(tokens.words)),
    )
    return tables.save(piece, path)


def _place_tokens(separator: Array, token_bounds: Array) -> tuple[Array, Array]:
    """Return each token's position in the stream, and the bounds of the passages there."""
    # A token after punctuation takes two positions, the first for a boundary.
    width = np.add(1, separator >= int(Separator.PAUSE), dtype=np.uint8)
    width_before = bounds_of(width)
    ends_before = np.arange(len(token_bounds))  # each passage's end takes a position
    position = width_before[1:] - 1 + np.repeat(ends_before[:-1], np.diff(token_bounds))
    return position, width_before[token_bounds] + ends_before


def _neighbours(word: Array, position: Array, position_role: Array, words: int) -> Array:
    """Count by [word, side, role] what stands beside each word. `word` is by token."""
    cells = word.astype(np.intp) * ROLES
    beside = (position_role.take(position + step) for step in (-1, 1))
    sides = [np.bincount(cells + role, minlength=words * ROLES) for role in beside]
    return np.stack([side.reshape(-1, ROLES) for side in sides], axis=1, dtype=np.int32)
