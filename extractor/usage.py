"""How a phrase is used: its counts, its neighbours and its natural form."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lexema.corpus.arrays import (
    Array,
    best_in_runs,
    group,
    owners,
    pair_keys,
    reduce_runs,
    run_bounds,
)
from lexema.corpus.language import Kind
from lexema.extractor.shapes import BOUNDARY
from lexema.extractor.stream import ROLES, Mark, Stream

LINK_WORDS = 2  # function words that may stand between a phrase and the word that extends it
SURROUNDINGS = LINK_WORDS + 1  # slots that are looked at on either side
RAREST_SINGULAR = 0.02  # a rarer singular is more likely a slip than the term's base form
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Occurrences:
    """One row per occurrence of a phrase."""

    slot: Array
    length: Array
    passage: Array
    act: Array
    expectation: Array  # the phrase's Mutual Expectation

    def at(self, slot: Array) -> Self:
        return replace(self, slot=slot.astype(np.int32))


@dataclass(frozen=True)
class Usage:
    """One row per phrase. Sides are indexed 0 for left and 1 for right."""

    length: Array
    frequency: Array
    passages: Array
    acts: Array
    contexts: Array  # distinct surroundings: boilerplate repeats in few
    neighbours: Array  # by [phrase, side, role]: occurrences
    entropy: Array  # by [phrase, side]: of the next word, each boundary counting as a new one
    extended: Array  # by [phrase, side]: occurrences with the commonest next content word
    capitals: Array  # by [phrase, side]: occurrences with that edge word capitalised
    in_name: Array  # by [phrase, side]: those where the next content word is capitalised too
    plurals: Array  # by [phrase, side]: occurrences with that edge word plural
    headings: Array
    alone: Array  # occurrences that fill the space between two punctuation marks


def describe(stream: Stream, found: Occurrences, bounds: Array, length: int) -> tuple[Usage, Array]:
    """Each phrase's usage, and which occurrence has its natural form.

    The occurrences come phrase after phrase, and in the collection's order within each.
    """
    position = found.slot.astype(np.intp)
    phrase, size = owners(bounds), len(bounds) - 1
    edges = position, position + length - 1
    outside = position - 1, position + length
    words = [stream.word[slot] for slot in outside]
    roles = [stream.role[slot] for slot in outside]
    extensions = [_next_content(stream, *side) for side in zip(outside, (-1, 1), strict=True)]
    capitals = [stream.has(Mark.CAPITAL, edge) for edge in edges]
    # Only to the right does a name go on across a link word: Conselho Nacional de Trânsito.
    is_linked = (roles[1] == Kind.CONTENT) | (roles[1] == Kind.OF)
    name_goes_on = [
        stream.has(Mark.CAPITAL, outside[0]) & (roles[0] == Kind.CONTENT),
        stream.has(Mark.CAPITAL, extensions[1][0]) & extensions[1][1] & is_linked,
    ]

    def total(holds: Array) -> Array:
        return reduce_runs(np.add, holds, bounds, np.int32)

    def changes(values: Array) -> Array:
        is_new = np.diff(values, prepend=-1) != 0
        is_new[bounds[:-1]] = True
        return total(is_new)

    def by_role(role: Array) -> Array:
        counts = np.bincount(phrase * np.int64(ROLES) + role, minlength=size * ROLES)
        return counts.reshape(size, ROLES).astype(np.int32)

    far_words = stream.word[position - 2], stream.word[position + length + 1]
    context = _tally(phrase, _hash([*words, *far_words]))[1]
    usage = Usage(
        length=np.full(size, length, np.uint8),
        frequency=np.diff(bounds).astype(np.int32),
        passages=changes(found.passage),
        acts=changes(found.act),
        contexts=np.diff(context).astype(np.int32),
        neighbours=np.stack([by_role(role) for role in roles], axis=1),
        entropy=np.stack([_entropy(phrase, word) for word in words], axis=1),
        extended=np.stack(
            [_commonest(phrase, stream.word[slot] * is_found) for slot, is_found in extensions],
            axis=1,
        ),
        capitals=np.stack(list(map(total, capitals)), axis=1),
        in_name=np.stack([total(capitals[side] & name_goes_on[side]) for side in (0, 1)], axis=1),
        plurals=np.stack([total(stream.has(Mark.PLURAL, edge)) for edge in edges], axis=1),
        headings=total(stream.has(Mark.HEADING, position)),
        alone=total((words[0] == BOUNDARY) & (words[1] == BOUNDARY)),
    )
    return usage, _natural_occurrences(stream, position, phrase, length)


def _next_content(stream: Stream, slot: Array, step: int) -> tuple[Array, Array]:
    """The first slot from each slot on that is past the link words, and whether it is content."""
    role = stream.role.take(slot)
    for _ in range(LINK_WORDS):
        slot = slot + step * ((role >= int(Kind.ARTICLE)) & (role <= int(Kind.CONJUNCTION)))
        role = stream.role.take(slot)
    return slot, role == int(Kind.CONTENT)


def _hash(columns: list[Array]) -> Array:
    """20 bits that tell a phrase's rows apart. A rare collision only blurs a count."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed += column.astype(np.uint64)
        mixed *= _HASH_FACTOR
    return (mixed >> np.uint64(44)).astype(np.int32)


def _tally(phrase: Array, value: Array) -> tuple[Array, Array, Array]:
    """For each phrase's distinct values: their counts, bounds by phrase, and first occurrences."""
    order, bounds = group(pair_keys(phrase, value))
    first = order[bounds[:-1]]
    return np.diff(bounds), run_bounds(phrase[first]), first


def _entropy(phrase: Array, word: Array) -> Array:
    counts, bounds, first = _tally(phrase, word)
    frequency = reduce_runs(np.add, counts, bounds)
    repetition = np.where(word[first] == BOUNDARY, 0, counts * np.log2(counts))
    entropy: Array = np.log2(frequency) - reduce_runs(np.add, repetition, bounds) / frequency
    return entropy.astype(np.float32)


def _commonest(phrase: Array, word: Array) -> Array:
    counts, bounds, first = _tally(phrase, word)
    return reduce_runs(np.maximum, counts * (word[first] != BOUNDARY), bounds, np.int32)


def _natural_occurrences(stream: Stream, position: Array, phrase: Array, length: int) -> Array:
    """For each phrase, an occurrence of its commonest form; the singular, unless it is a name."""
    slots = [position + offset for offset in range(length)]
    written = [stream.form[slot] * 2 + stream.has(Mark.HYPHENED, slot) for slot in slots]
    counts, bounds, first = _tally(phrase, _hash(written))
    frequency = np.repeat(reduce_runs(np.add, counts, bounds), np.diff(bounds))
    is_singular = ~stream.has(Mark.PLURAL, position[first])
    is_name = stream.has(Mark.CAPITAL, position[first] + length - 1)
    is_base_form = is_singular & ~is_name & (counts >= RAREST_SINGULAR * frequency)
    is_main_name = is_name & (2 * counts > frequency)
    votes = counts + frequency * (is_base_form + 2 * (is_main_name & (counts > 2)))
    natural: Array = first[best_in_runs(votes, bounds)]
    return natural
