"""The running text of a library as one array of word ids, with what each token looks like."""

import re
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from itertools import compress

import numpy as np

from lexema.corpus.arrays import Array, bounds_of, count_values, members, owners, shifted
from lexema.corpus.language import Kind
from lexema.corpus.library import Library
from lexema.corpus.segment import Segment, Zone
from lexema.corpus.tables import Strings, number_strings, release_pages
from lexema.corpus.tokens import Join
from lexema.corpus.work import together
from lexema.extractor.casing import Casing
from lexema.extractor.shapes import WINDOW

# Roman numerals and lone letters number things, as digits do.
_NUMERAL = re.compile(r"(?:C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXL])|[a-zA-Z])\.?")


class Role(IntEnum):
    """What a slot of the stream can be besides a Kind of word."""

    VERB = len(Kind)  # known by its clitic: aplica-se
    PAUSE = VERB + 1
    BREAK = VERB + 2


ROLES = Role.BREAK + 1


class Mark(IntFlag):
    HYPHENED = 1  # to the token before
    PLURAL = 2
    CAPITAL = 4  # by the writer's choice
    CASE_UNSURE = 8  # its capital may be due to its place
    HEADING = 16


@dataclass(frozen=True)
class Stream:
    """Punctuation takes a slot of its own, with the BOUNDARY id. There is one at either end."""

    words: Strings  # keys, sorted; the first is the boundary's
    forms: Strings
    word: Array  # by slot
    form: Array  # by slot: as it would be written in the middle of a sentence
    role: Array  # by slot: a Kind or a Role
    marks: Array  # by slot: Mark flags
    passage: Array  # by slot
    act: Array  # by passage

    def has(self, mark: Mark, slots: Array | slice = slice(None)) -> Array:
        return (self.marks[slots] & int(mark)).astype(bool)


def build_stream(library: Library) -> Stream:
    """Unrevoked passages in the collection's order, so the result is that of a fresh build."""
    library = library.without_revoked()
    segments = library.segments
    words, word_ids = _unite([[""], *(list(each.tokens.words) for each in segments)])
    written = [list(each.tokens.forms) for each in segments]
    forms, form_ids = _unite([*written, ["", *map(str.lower, set().union(*written))]])
    casing = Casing(forms)
    kinds = np.array([library.language.kind(word) for word in words], np.uint8)
    is_plural = np.array(list(map(library.language.normaliser.is_plural, forms)), bool)
    is_ordinal = np.array([form[:1].isdigit() and form[-1] in "ºª°" for form in forms], bool)
    is_numeral = np.array([bool(_NUMERAL.fullmatch(form)) for form in forms], bool)

    live = np.flatnonzero(library.is_live)
    sizes = np.concatenate([np.zeros(0, int), *map(_slots_per_passage, segments)])
    in_order = live[np.argsort(library.rank[live])]
    bounds = bounds_of(sizes[in_order])
    word, form = np.zeros((2, bounds[-1] + WINDOW + 1), np.int32)
    role, marks = np.full(len(word), Role.BREAK, np.uint8), np.zeros(len(word), np.uint8)

    def lay_out(index: int) -> None:
        release_pages()
        segment = segments[index]
        rank = library.rank[library.bounds[index] : library.bounds[index + 1]]
        token, slot = _place_tokens(segment, rank, bounds)
        join = segment.tokens.join[token]
        word[slot] = own_word = word_ids[index + 1][segment.tokens.word[token]]
        form[slot] = own_form = form_ids[index][segment.tokens.form[token]]
        role[slot[join == Join.PAUSE] - 1] = Role.PAUSE
        kind = kinds[own_word]
        kind[is_numeral[own_form] & (kind == Kind.CONTENT)] = Kind.NUMBER
        role[slot] = own_role = _roles(kind, join, is_ordinal[own_form])
        is_heading = segment.zone[token] != Zone.BODY
        is_unsure = casing.observe(
            own_form, join == Join.BREAK, is_heading, own_role == Kind.CONTENT
        )
        marks[slot] = _flags(
            {
                Mark.HYPHENED: join == Join.HYPHEN,
                Mark.PLURAL: is_plural[own_form],
                Mark.CAPITAL: casing.is_capital[own_form] & ~is_unsure,
                Mark.CASE_UNSURE: is_unsure,
                Mark.HEADING: is_heading,
            }
        )

    indices = range(len(segments))
    together(lambda: [*map(lay_out, indices[::2])], lambda: [*map(lay_out, indices[1::2])])
    unsure = np.flatnonzero(marks & int(Mark.CASE_UNSURE))
    form[unsure] = casing.usual_forms()[form[unsure]]
    passage = owners(np.append(bounds, len(word)))
    act = library.act[in_order]
    names = together(lambda: _compact(words, word), lambda: _compact(forms, form))
    return Stream(*names, word, form, role, marks, passage, act)


def _compact(names: list[str], ids: Array) -> Strings:
    """Renumber `ids` in place over the names in use, so that deleted texts leave no trace."""
    is_used = count_values(ids, len(names)) > 0
    new_id = (np.cumsum(is_used) - 1).astype(np.int32)
    for part in np.array_split(ids, len(ids) // (1 << 20) + 1):
        part[:] = new_id[part]
    return Strings.of(compress(names, is_used.tolist()))


def _unite(vocabularies: list[list[str]]) -> tuple[list[str], list[Array]]:
    """All the strings, sorted; and for each vocabulary, the new ids of its strings."""
    united, ids = number_strings([each for vocabulary in vocabularies for each in vocabulary])
    return united, np.split(ids, bounds_of(list(map(len, vocabularies)))[1:-1])


def _slots_per_token(segment: Segment) -> Array:
    """None for a borrowed title word; else one, and one more for a boundary before it."""
    is_own = segment.zone != Zone.BORROWED
    after_boundary = (segment.tokens.join >= Join.PAUSE) | shifted(~is_own, -1, True)
    slots: Array = np.add(is_own, is_own & after_boundary, dtype=np.uint8)
    return slots


def _slots_per_passage(segment: Segment) -> Array:
    return np.diff(bounds_of(_slots_per_token(segment))[segment.tokens.bounds])


def _place_tokens(segment: Segment, rank: Array, bounds: Array) -> tuple[Array, Array]:
    """The segment's tokens that belong in the stream, and the slot of each."""
    slots = _slots_per_token(segment)
    slots_before = bounds_of(slots)
    live = np.flatnonzero(rank >= 0)
    token, sizes = members(segment.tokens.bounds, live)
    moved_by = bounds[rank[live]] - slots_before[segment.tokens.bounds[live]]
    slot = slots_before[token + 1] - 1 + np.repeat(moved_by, sizes)
    is_own = slots[token] > 0
    return token[is_own], slot[is_own]


def _roles(kind: Array, join: Array, is_ordinal: Array) -> Array:
    role = kind.copy()
    hyphened = join == Join.HYPHEN
    hyphened_on = shifted(hyphened, 1, False)
    # A compound is made of content words whatever its first part is: contra-ordenação.
    role[hyphened_on & ~hyphened & (kind > Kind.NUMBER)] = Kind.CONTENT
    is_clitic = hyphened & ((kind == Kind.PRONOUN) | ((kind == Kind.ARTICLE) & ~hyphened_on))
    role[shifted(is_clitic, 1, False)] = Role.VERB
    # An ordinal is an adjective (13.º salário) unless it numbers what precedes it (art. 5.º).
    follows_content = (shifted(kind, -1, Kind.NUMBER) <= Kind.NUMBER) & (join != Join.BREAK)
    role[is_ordinal & ~follows_content] = Kind.CONTENT
    return role


def _flags(conditions: dict[Mark, Array]) -> Array:
    flags: Array = np.bitwise_or.reduce(
        [holds.view(np.uint8) * np.uint8(mark) for mark, holds in conditions.items()]
    )
    return flags
