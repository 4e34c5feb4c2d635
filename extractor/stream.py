"""Running text as an array of word ids, with what each token looks like."""

from dataclasses import dataclass
from enum import IntEnum, IntFlag

from lexema.corpus.arrays import Array
from lexema.corpus.language import Kind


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
    HEADING = 8


@dataclass(frozen=True)
class Stream:
    """One row per slot. Punctuation takes a slot of its own, with the BOUNDARY id.

    Each passage starts and ends with such a slot, so nothing depends on the passages around it.
    """

    word: Array
    form: Array  # as it would be written in the middle of a sentence
    role: Array  # a Kind or a Role
    marks: Array  # Mark flags

    def has(self, mark: Mark, slots: Array | slice = slice(None)) -> Array:
        return (self.marks[slots] & int(mark)).astype(bool)
