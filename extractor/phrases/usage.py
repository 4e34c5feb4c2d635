"""Statistics of how each phrase is used: its counts, its neighbours and its natural form."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lexema.corpus.support.arrays import (
    Array,
    best_in_runs,
    group,
    owners,
    pair_keys,
    reduce_runs,
    run_bounds,
    shifted,
)
from lexema.corpus.support.packed import Packable
from lexema.corpus.text.language import Kind
from lexema.extractor.shapes import BOUNDARY
from lexema.extractor.stream.token_stream import ROLES, Stream, TokenFlag

LINK_WORDS = 2  # function words that may stand between a phrase and the word that extends it
CONTEXT_SIZE = LINK_WORDS + 1  # positions on either side of a phrase
RAREST_SINGULAR = 0.02  # a rarer singular is more likely a slip than the term's base form
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Occurrences:
    """One row per occurrence of a phrase."""

    position: Array
    length: Array
    passage: Array
    act: Array
    expectation: Array  # the phrase's Mutual Expectation

    def at(self, position: Array) -> Self:
        return replace(self, position=position.astype(np.int32))


@dataclass(frozen=True)
class Usage:
    """One row per phrase. Sides are indexed 0 for left and 1 for right."""

    length: Array
    frequency: Packable
    passages: Packable
    acts: Packable
    contexts: Packable  # distinct pairs of left and right context; boilerplate has few
    neighbours: Packable  # by [phrase, side, role]: occurrences
    entropy: Packable  # by [phrase, side]: of the next word, each boundary counting as a new one
    extended: Packable  # by [phrase, side]: occurrences with the commonest next content word
    capitals: Packable  # by [phrase, side]: occurrences with that edge word capitalised
    in_name: Packable  # by [phrase, side]: those where the next content word is a capital too
    plurals: Packable  # by [phrase, side]: occurrences with that edge word plural
    headings: Packable
    alone: Packable  # occurrences that fill the space between two punctuation marks


@dataclass(frozen=True)
class _Side:
    """What is at one end of each occurrence."""

    is_capital: Array  # its word at that end
    is_plural: Array
    word: Array  # the next one outside it
    role: Array
    far_word: Array  # the one beyond that
    extension: Array  # the next content word, past any link words; else BOUNDARY
    name_goes_on: Array  # whether that is capitalised, and close enough to be in one name


def describe(stream: Stream, found: Occurrences, bounds: Array, length: int) -> tuple[Usage, Array]:
    """Return each phrase's usage, and the index of an occurrence that has its natural form.

    The occurrences are grouped by phrase, within `bounds`, and in the collection's order in each.
    """
    position, phrase = found.position.astype(np.intp), owners(bounds)
    left, right = _side(stream, position, step=-1), _side(stream, position + length - 1, step=1)

    def total(holds: Array) -> Array:
        return reduce_runs(np.add, holds, bounds, np.int32)

    def by_side(measure: Callable[[_Side], Array]) -> Array:
        return np.stack([measure(left), measure(right)], axis=1)

    context = _hash([left.word, right.word, left.far_word, right.far_word])
    usage = Usage(
        length=np.full(len(bounds) - 1, length, np.uint8),
        frequency=np.diff(bounds).astype(np.int32),
        passages=_distinct(phrase, found.passage, bounds),
        acts=_distinct(phrase, found.act, bounds),
        contexts=_distinct(phrase, context, bounds),
        neighbours=by_side(lambda side: _count_roles(phrase, side.role, len(bounds) - 1)),
        entropy=by_side(lambda side: _entropy(phrase, side.word)),
        extended=by_side(lambda side: _commonest(phrase, side.extension)),
        capitals=by_side(lambda side: total(side.is_capital)),
        in_name=by_side(lambda side: total(side.is_capital & side.name_goes_on)),
        plurals=by_side(lambda side: total(side.is_plural)),
        headings=total(stream.has(TokenFlag.HEADING, position)),
        alone=total((left.word == BOUNDARY) & (right.word == BOUNDARY)),
    )
    return usage, _natural_occurrences(stream, position, phrase, length)


def _side(stream: Stream, edge: Array, step: int) -> _Side:
    """Describe the left (`step` -1) or right (1) side. `edge` is the word at that end."""
    outside = edge + step
    role = stream.role.take(outside)
    extension, is_extended = _next_content(stream, outside, step)
    is_close = role == int(Kind.CONTENT)
    if step > 0:
        # Only to the right does a name go on across a link word: Conselho Nacional de Trânsito.
        is_close |= role == int(Kind.OF)
    return _Side(
        is_capital=stream.has(TokenFlag.CAPITAL, edge),
        is_plural=stream.has(TokenFlag.PLURAL, edge),
        word=stream.word.take(outside),
        role=role,
        far_word=stream.word.take(outside + step),
        extension=stream.word.take(extension) * is_extended,
        name_goes_on=stream.has(TokenFlag.CAPITAL, extension) & is_extended & is_close,
    )


def _next_content(stream: Stream, position: Array, step: int) -> tuple[Array, Array]:
    """Skip link words from each position. Return where that ends, and if at a content word."""
    role = stream.role.take(position)
    for _ in range(LINK_WORDS):
        position = position + step * ((role >= int(Kind.ARTICLE)) & (role <= int(Kind.CONJUNCTION)))
        role = stream.role.take(position)
    return position, role == int(Kind.CONTENT)


def _hash(columns: list[Array]) -> Array:
    """Return a 20-bit hash of each row. A rare collision only blurs a count."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed += column.astype(np.uint64)
        mixed *= _HASH_FACTOR
    return (mixed >> np.uint64(44)).astype(np.int32)


def _distinct(phrase: Array, value: Array, bounds: Array) -> Array:
    """Count by phrase the different values that its occurrences have."""
    goes_back = value < shifted(value, -1, 0)
    goes_back[bounds[:-1]] = False
    # Passages need no sorting, and nor do acts, unless their records are mixed with others'.
    ordered = np.sort(pair_keys(phrase, value)) if goes_back.any() else value
    is_new = ordered != shifted(ordered, -1, 0)
    is_new[bounds[:-1]] = True
    return reduce_runs(np.add, is_new, bounds, np.int32)


def _count_roles(phrase: Array, role: Array, phrases: int) -> Array:
    counts = np.bincount(phrase * np.int64(ROLES) + role, minlength=phrases * ROLES)
    return counts.reshape(phrases, ROLES).astype(np.int32)


def _tally(phrase: Array, value: Array) -> tuple[Array, Array, Array]:
    """Return each (phrase, value) pair's count, the bounds by phrase, and its first occurrence."""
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


def _natural_occurrences(stream: Stream, start: Array, phrase: Array, length: int) -> Array:
    """Return by phrase an occurrence of its commonest form; the singular, unless it is a name."""
    positions = [start + offset for offset in range(length)]
    written = [stream.form[each] * 2 + stream.has(TokenFlag.HYPHENED, each) for each in positions]
    # From here on, arrays are by way of writing a phrase.
    counts, bounds, first = _tally(phrase, _hash(written))
    frequency = np.repeat(reduce_runs(np.add, counts, bounds), np.diff(bounds))
    is_singular = ~stream.has(TokenFlag.PLURAL, start[first])
    is_name = stream.has(TokenFlag.CAPITAL, start[first] + length - 1)
    is_base_form = is_singular & ~is_name & (counts >= RAREST_SINGULAR * frequency)
    is_main_name = is_name & (2 * counts > frequency) & (counts > 2)
    # A main name beats a base form, which beats the rest. Counts decide among equals.
    votes = counts + frequency * (is_base_form + 2 * is_main_name)
    return first.take(best_in_runs(votes, bounds))
