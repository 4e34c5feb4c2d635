"""The shallow parser's grammar: tags → chunks → each noun chunk's possible relations."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from lexema.classifier.features.contexts import Relation
from lexema.corpus.support.arrays import Array, shifted

NOUNS_IN_REACH = 3  # how many nouns back a prepositional phrase may attach
NONE = -1


class Tag(IntEnum):
    """A slot's part of speech. Up to PAUSE, they are also the kinds of chunk."""

    BREAK = 0
    NOUN = 1
    FINITE = 2
    INFINITIVE = 3
    PARTICIPLE = 4
    PASSIVE = 5  # a chunk only: a finite verb, then a participle
    PREPOSITION = 6
    AND = 7
    PARTICLE = 8  # a pronoun, an adverb or a subordinator
    PAUSE = 9
    DETERMINER = 10
    MODIFIER = 11
    NOUN_OR_VERB = 12


@dataclass(frozen=True)
class Readings:
    """A table of the possible relations between noun chunks and the chunks that govern them."""

    noun: Array  # a chunk
    relation: Array
    governor: Array  # a chunk
    alternatives: Array  # how many readings the noun has


def resolve_tags(tag: Array) -> Array:
    """Tell nouns from verbs and adjectives by the word on either side."""
    before, after = shifted(tag, -1, Tag.BREAK), shifted(tag, 1, Tag.BREAK)
    is_opened = is_any(before, Tag.DETERMINER, Tag.PREPOSITION)
    is_either = is_any(tag, Tag.NOUN_OR_VERB)
    is_verb = is_either & ~is_opened & is_any(after, Tag.DETERMINER) & ~is_any(before, Tag.BREAK)
    is_modifier = is_any(tag, Tag.MODIFIER, Tag.PARTICIPLE)
    stands_for_noun = is_modifier & ~is_any(after, Tag.NOUN, Tag.MODIFIER)
    resolved = tag.copy()
    resolved[is_either | (is_opened & stands_for_noun)] = Tag.NOUN
    resolved[is_verb] = Tag.FINITE
    return resolved


def find_chunks(tag: Array, head_is_first: bool) -> tuple[Array, Array]:
    """Group the tagged slots into chunks. Return each one's head slot and its kind."""
    slot = np.flatnonzero(~is_any(tag, Tag.MODIFIER))
    tag = tag[slot]
    is_noun = is_any(tag, Tag.NOUN)
    is_dependent = is_noun & shifted(is_noun, -1 if head_is_first else 1, False)
    # Particles belong to a verb that follows (that does not apply), and else start a clause.
    is_particle, is_verb = is_any(tag, Tag.PARTICLE), is_any(tag, Tag.FINITE, Tag.INFINITIVE)
    next_is_verb = is_verb[_earliest(~is_particle)]
    is_kept = ~(is_dependent | is_any(tag, Tag.DETERMINER) | (is_particle & next_is_verb))
    kept = np.flatnonzero(is_kept)
    slot, tag = slot[kept], tag[kept]

    # A group of verbs is headed by its last (may be punished), and finite if its first is.
    is_verb = is_any(tag, Tag.FINITE, Tag.INFINITIVE)
    goes_on = is_verb & shifted(is_verb | is_any(tag, Tag.PARTICIPLE), 1, False)
    kind = tag[_latest(~shifted(goes_on, -1, False))]
    kind[is_any(kind, Tag.FINITE) & is_any(tag, Tag.PARTICIPLE)] = Tag.PASSIVE
    return slot[~goes_on], kind[~goes_on]


def relate_chunks(kind: Array) -> Readings:
    is_noun = is_any(kind, Tag.NOUN)
    # Nouns joined by "and" or "or" have the readings of the first.
    is_conjunct = is_noun & shifted(is_any(kind, Tag.AND), -1, False) & shifted(is_noun, -2, False)
    is_kept = ~(is_conjunct | shifted(is_conjunct, 1, False))
    kept, noun = np.flatnonzero(is_kept), np.flatnonzero(is_noun)
    first_conjunct = np.cumsum(~is_conjunct[noun]) - 1  # by noun: its index among those kept
    relations, governors = zip(*_readings(kind[kept]), strict=True)
    governor = np.stack(governors)[:, first_conjunct]  # by [reading, noun]
    is_possible = governor != NONE
    reading, which = np.nonzero(is_possible)
    return Readings(
        noun=noun[which],
        relation=np.array(relations, np.uint8)[reading],
        governor=kept[governor[is_possible]],
        alternatives=is_possible.sum(axis=0)[which],
    )


def _readings(kind: Array) -> list[tuple[Relation, Array]]:
    """Return each possible relation with, by noun, the chunk that would govern it, or NONE."""
    kind = np.append(kind, np.zeros(2, kind.dtype))  # breaks, found past either end
    # From here on, arrays are by noun.
    noun = np.flatnonzero(is_any(kind, Tag.NOUN))
    is_linked = is_any(kind[noun - 1], Tag.PREPOSITION)
    # A chain is a noun and the prepositional phrases after it: the sale of goods to consumers.
    starts_chain = ~(is_linked & is_any(kind[noun - 2], Tag.NOUN))
    first, last = _latest(starts_chain), _earliest(shifted(starts_chain, 1, True))
    depth = np.arange(len(noun)) - first
    before, after = (noun - 1 - is_linked)[first], noun[last] + 1  # the chunks around its chain
    follows_verb = is_any(kind[before], Tag.FINITE, Tag.INFINITIVE, Tag.PASSIVE)
    is_object = ~is_linked & follows_verb
    modifies_verb = is_linked & (follows_verb | is_any(kind[before], Tag.PARTICIPLE))

    # A sentence's first noun finds its verb past any aside: The judge, if able, decides.
    stops = np.flatnonzero(is_any(kind, Tag.FINITE, Tag.PASSIVE, Tag.BREAK))
    stop = stops[stops.searchsorted(after)]
    waits = is_any(kind[before], Tag.BREAK) & is_any(kind[stop - 1], Tag.PAUSE)
    verb = np.where(waits, stop, after)
    is_active = ~is_linked & is_any(kind[verb], Tag.FINITE)
    is_passive = ~is_linked & is_any(kind[verb], Tag.PASSIVE)
    readings = [
        (Relation.SUBJECT, is_active, verb),
        (Relation.OBJECT, is_passive, verb),
        (Relation.OBJECT, is_object, before),
        (Relation.VERB_MODIFIER, modifies_verb, before),
    ]
    for back in range(1, NOUNS_IN_REACH + 1):
        readings.append((Relation.NOUN_MODIFIER, depth >= back, noun - 2 * back))
    return [(relation, np.where(holds, chunk, NONE)) for relation, holds, chunk in readings]


def is_any(tags: Array, first: Tag, *others: Tag) -> Array:
    found: Array = tags == first.value
    for other in others:
        found |= tags == other.value
    return found


def _latest(holds: Array) -> Array:
    """Return, for each index, the nearest true one at or before it; else the first."""
    return np.maximum.accumulate(np.arange(len(holds), dtype=np.int32) * holds)


def _earliest(holds: Array) -> Array:
    """Return, for each index, the nearest true one at or after it; else the last."""
    return len(holds) - 1 - _latest(holds[::-1])[::-1]
