"""Lays one segment's passages out as a stream, still with the segment's own ids."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexema.corpus import tables
from lexema.corpus.arrays import Array, bounds_of, shifted
from lexema.corpus.language import Kind, Language
from lexema.corpus.segment import Segment, Zone
from lexema.corpus.tables import Strings
from lexema.corpus.tokens import Join
from lexema.extractor.casing import unsure_capitals
from lexema.extractor.stream import ROLES, Mark, Role, Stream

# Roman numerals and lone letters number things, as digits do.
_NUMERAL = re.compile(r"(?:C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXL])|[a-zA-Z])\.?")


@dataclass(frozen=True)
class Piece:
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
class Numbering:
    """By sighting in one piece: the ids that the whole collection gives its word and form."""

    word: Array
    form: Array

    def stream(self, piece: Piece, slots: slice) -> Stream:
        sighting = piece.sighting[slots]
        ids = self.word.take(sighting), self.form.take(sighting)
        return Stream(*ids, piece.role[slots].copy(), piece.marks[slots].copy())


def lay_out_segment(
    source: Segment | Path, is_wanted: Array, language: Language, path: Path
) -> Path:
    """Save the Piece that holds the wanted passages, without their borrowed titles."""
    segment = tables.load(Segment, source) if isinstance(source, Path) else source
    tokens, forms = segment.tokens, list(segment.tokens.forms)
    is_own = np.repeat(is_wanted, np.diff(tokens.bounds)) & (segment.zone != int(Zone.BORROWED))
    token = np.flatnonzero(is_own)
    token_bounds = np.append(token.searchsorted(tokens.bounds[:-1][is_wanted]), len(token))
    form, join = tokens.form.take(token), tokens.join.take(token)
    join[token_bounds[token_bounds < len(token)]] = Join.BREAK
    slot, bounds = _place_tokens(join, token_bounds)

    is_capital = np.array([each[0].isupper() for each in forms], bool)
    is_upper = np.array(list(map(str.isupper, forms)), bool)
    is_plural = np.array(list(map(language.normaliser.is_plural, forms)), bool)
    is_ordinal = np.array([each[-1] in "ºª°" and each[0].isdigit() for each in forms], bool)
    role = _roles(_form_kinds(segment, forms, language).take(form), join, is_ordinal.take(form))
    capital, is_heading = is_capital.take(form), segment.zone.take(token) != int(Zone.BODY)
    is_unsure = unsure_capitals(
        capital, is_upper.take(form), join == int(Join.BREAK), is_heading, role == int(Kind.CONTENT)
    )
    marks = _flags(
        {
            Mark.HYPHENED: join == int(Join.HYPHEN),
            Mark.PLURAL: is_plural.take(form),
            Mark.CAPITAL: capital & ~is_unsure,
            Mark.HEADING: is_heading,
        }
    )

    def by_slot(values: Array, at_boundary: int) -> Array:
        spread = np.full(bounds[-1], at_boundary, values.dtype)
        spread[slot] = values
        return spread

    sighting, slot_role = 2 * form + 1 + is_unsure, by_slot(role, Role.BREAK)
    slot_role[slot[join == int(Join.PAUSE)] - 1] = Role.PAUSE
    piece = Piece(
        sighting=by_slot(sighting, 0),
        role=slot_role,
        marks=by_slot(marks, 0),
        bounds=bounds,
        words=tokens.words,
        forms=tokens.forms,
        form_word=tokens.form_word,
        is_capital=is_capital,
        is_plural=is_plural,
        uses=np.bincount(sighting, minlength=2 * len(forms) + 1)[1:].reshape(-1, 2),
        neighbours=_neighbours(tokens.form_word.take(form), slot, slot_role, len(tokens.words)),
    )
    return tables.save(piece, path)


def _place_tokens(join: Array, token_bounds: Array) -> tuple[Array, Array]:
    """Each token's slot, and each passage's first slot."""
    slots_before = bounds_of(np.add(1, join >= int(Join.PAUSE), dtype=np.uint8))
    ended_before = np.arange(len(token_bounds))  # each passage's end takes a slot
    slot = slots_before[1:] - 1 + np.repeat(ended_before[:-1], np.diff(token_bounds))
    return slot, slots_before[token_bounds] + ended_before


def _form_kinds(segment: Segment, forms: list[str], language: Language) -> Array:
    tokens = segment.tokens
    kinds: Array = np.array(list(map(language.kind, tokens.words)), np.uint8)[tokens.form_word]
    content = np.flatnonzero(kinds == int(Kind.CONTENT)).tolist()
    kinds[[each for each in content if _NUMERAL.fullmatch(forms[each])]] = Kind.NUMBER
    return kinds


def _roles(kind: Array, join: Array, is_ordinal: Array) -> Array:
    role = kind.copy()
    hyphened = join == int(Join.HYPHEN)
    hyphened_on = shifted(hyphened, 1, False)
    # A compound is made of content words whatever its first part is: contra-ordenação.
    role[hyphened_on & ~hyphened & (kind > int(Kind.NUMBER))] = Kind.CONTENT
    is_article = kind == int(Kind.ARTICLE)
    is_clitic = hyphened & ((kind == int(Kind.PRONOUN)) | (is_article & ~hyphened_on))
    role[shifted(is_clitic, 1, False)] = Role.VERB
    # An ordinal is an adjective (13.º salário) unless it numbers what precedes it (art. 5.º).
    follows_content = shifted(kind, -1, Kind.NUMBER) <= int(Kind.NUMBER)
    role[is_ordinal & ~(follows_content & (join != int(Join.BREAK)))] = Kind.CONTENT
    return role


def _flags(conditions: dict[Mark, Array]) -> Array:
    flags: Array = np.bitwise_or.reduce(
        [holds.view(np.uint8) * np.uint8(mark) for mark, holds in conditions.items()]
    )
    return flags


def _neighbours(word: Array, slot: Array, slot_role: Array, words: int) -> Array:
    cells = word.astype(np.intp) * ROLES
    sides = [
        np.bincount(cells + slot_role.take(slot + step), minlength=words * ROLES).reshape(-1, ROLES)
        for step in (-1, 1)
    ]
    return np.stack(sides, axis=1, dtype=np.int32)
