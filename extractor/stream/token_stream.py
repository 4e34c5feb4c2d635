"""Running text as an array of word ids, with what each token looks like.

What each token does in its sentence and what it looks like, from its form and its neighbours.

Tells a name's capital letters from those that only open a sentence or shout a heading.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from typing import Self

import numpy as np

from lexema.corpus.support.arrays import Array, shifted
from lexema.corpus.text.language import Kind, Language
from lexema.corpus.text.tokens import Separator, Tokens


class Role(IntEnum):
    """What a slot of the stream can be besides a Kind of word."""

    VERB = len(Kind)  # known by its clitic: aplica-se
    PAUSE = VERB + 1
    BREAK = VERB + 2


ROLES = Role.BREAK + 1


class TokenFlag(IntFlag):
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

    def has(self, mark: TokenFlag, slots: Array | slice = slice(None)) -> Array:
        return (self.marks[slots] & int(mark)).astype(bool)


# Roman numerals and lone letters number things, as digits do.
_NUMERAL = re.compile(r"(?:C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXL])|[a-zA-Z])\.?")


@dataclass(frozen=True)
class Looks:
    """What a form shows on its own. One row per form, or per token."""

    kind: Array
    is_capital: Array
    is_upper: Array
    is_plural: Array
    is_ordinal: Array

    @classmethod
    def of_forms(cls, tokens: Tokens, language: Language) -> Self:
        forms = list(tokens.forms)
        kind = np.array(list(map(language.kind, tokens.words)), np.uint8)[tokens.form_word]
        content = np.flatnonzero(kind == int(Kind.CONTENT)).tolist()
        kind[[each for each in content if _NUMERAL.fullmatch(forms[each])]] = Kind.NUMBER
        return cls(
            kind,
            is_capital=np.array([each[0].isupper() for each in forms], bool),
            is_upper=np.array(list(map(str.isupper, forms)), bool),
            is_plural=np.array(list(map(language.normaliser.is_plural, forms)), bool),
            is_ordinal=np.array([each[-1] in "ºª°" and each[0].isdigit() for each in forms], bool),
        )


def find_roles(kind: Array, join: Array, is_ordinal: Array) -> Array:
    """By token: its form's kind, unless the tokens beside it say otherwise."""
    role = kind.copy()
    hyphened = join == int(Separator.HYPHEN)
    hyphened_on = shifted(hyphened, 1, False)
    # A compound is made of content words whatever its first part is: contra-ordenação.
    role[hyphened_on & ~hyphened & (kind > int(Kind.NUMBER))] = Kind.CONTENT
    is_article = kind == int(Kind.ARTICLE)
    is_clitic = hyphened & ((kind == int(Kind.PRONOUN)) | (is_article & ~hyphened_on))
    role[shifted(is_clitic, 1, False)] = Role.VERB
    # An ordinal is an adjective (13.º salário) unless it numbers what precedes it (art. 5.º).
    follows_content = shifted(kind, -1, Kind.NUMBER) <= int(Kind.NUMBER)
    role[is_ordinal & ~(follows_content & (join != int(Separator.BREAK)))] = Kind.CONTENT
    return role


def pack_marks(has_mark: dict[TokenFlag, Array]) -> Array:
    """By token: all its marks in one byte."""
    marks: Array = np.bitwise_or.reduce(
        [holds.view(np.uint8) * np.uint8(mark) for mark, holds in has_mark.items()]
    )
    return marks


# Legal texts capitalise freely, so one lower-case use outweighs several capitalised ones.
LOWER_CASE_WEIGHT = 3


def unsure_capitals(
    capital: Array, upper: Array, opens: Array, is_heading: Array, is_content: Array
) -> Array:
    """By token: whether its case says nothing about the word. `opens` is for a sentence's first."""
    goes_on = shifted(~opens, 1, False)
    shouted = upper & ((shifted(upper, -1, False) & ~opens) | (shifted(upper, 1, False) & goes_on))
    # "Poder Executivo" and "Tribunal de Contas" keep their capital at the start of a sentence.
    name_next = shifted(capital, 1, False) & goes_on
    name_follows = name_next | (goes_on & shifted(name_next & ~is_content, 1, False))
    is_unsure: Array = shouted | (capital & (is_heading | (opens & ~(name_follows & is_content))))
    return is_unsure


def usual_capitals(sure_uses: Mapping[str, int]) -> dict[str, str]:
    """By lower-case form, for the words that are usually written otherwise: that other way."""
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
