"""The stream: text as an array of word ids with each token's role and flags, and its vocabulary."""

import re
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from typing import Self

import numpy as np

from lexema.corpus.support.arrays import Array, shifted
from lexema.corpus.support.packed import Packable
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.language import Kind, Language
from lexema.corpus.text.tokens import Separator, Tokens

# Roman numerals and lone letters number things, as digits do.
_NUMERAL = re.compile(r"(?:C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXL])|[a-zA-Z])\.?")


class Role(IntEnum):
    """What a position can hold besides a `Kind` of word. The numbers follow on from `Kind`'s."""

    VERB = len(Kind)  # known by its clitic: aplica-se
    PAUSE = VERB + 1
    BREAK = VERB + 2


ROLES = Role.BREAK + 1


class TokenFlag(IntFlag):
    HYPHENED = 1  # to the token before
    PLURAL = 2
    CAPITAL = 4  # capitalised by choice, not for starting a sentence or being in a heading
    HEADING = 8


@dataclass(frozen=True)
class Stream:
    """One row per position: a token, or a boundary (the BOUNDARY id) where there is punctuation.

    Each passage starts and ends with a boundary, so nothing depends on the passages around it.
    """

    word: Array
    form: Array  # as it would be written in the middle of a sentence
    role: Array  # a Kind or a Role
    flags: Array  # TokenFlag bits

    def has(self, flag: TokenFlag, positions: Array | slice = slice(None)) -> Array:
        return (self.flags[positions] & int(flag)).astype(bool)


@dataclass(frozen=True)
class Profiles:
    """Statistics of each word's use, one row per word. They stand in for a part-of-speech tag."""

    frequency: Array
    neighbours: Packable  # by [word, side, role]: occurrences; the left side is 0
    capitals: Array
    plurals: Array
    form: Array  # its commonest
    citation_form: Array  # its commonest in the singular, if it ever is


@dataclass(frozen=True)
class Vocabulary:
    """The words and forms that occur in the stream, so deleted texts leave no trace."""

    words: Strings  # keys, sorted; the first is the boundary's, and is empty
    forms: Strings  # likewise
    profiles: Profiles


@dataclass(frozen=True)
class FormFeatures:
    """What can be told from a written form without its context. One row per form, or per token."""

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


def describe_tokens(
    features: FormFeatures, separator: Array, is_heading: Array
) -> tuple[Array, Array, Array]:
    """Return by token its role, its flags, and whether its case is unsure."""
    role = _roles(features.kind, separator, features.is_ordinal)
    opens, is_content = separator == int(Separator.BREAK), role == int(Kind.CONTENT)
    is_unsure = _unsure_capitals(features, opens, is_heading, is_content)
    has_flag = {
        TokenFlag.HYPHENED: separator == int(Separator.HYPHEN),
        TokenFlag.PLURAL: features.is_plural,
        TokenFlag.CAPITAL: features.is_capital & ~is_unsure,
        TokenFlag.HEADING: is_heading,
    }
    bits = [holds.view(np.uint8) * np.uint8(flag) for flag, holds in has_flag.items()]
    return role, np.bitwise_or.reduce(bits), is_unsure


def _roles(kind: Array, separator: Array, is_ordinal: Array) -> Array:
    """Return each token's role: its form's kind, unless the tokens beside it say otherwise."""
    role = kind.copy()
    hyphened = separator == int(Separator.HYPHEN)
    hyphened_on = shifted(hyphened, 1, False)
    # A compound is made of content words whatever its ends are: contra-ordenação.
    role[hyphened_on & ~hyphened & (kind > int(Kind.NUMBER))] = Kind.CONTENT
    is_last_part = hyphened & ~hyphened_on
    role[is_last_part & (kind >= int(Kind.ADVERB))] = Kind.CONTENT  # bem-estar
    is_article = kind == int(Kind.ARTICLE)
    is_clitic = hyphened & ((kind == int(Kind.PRONOUN)) | (is_article & ~hyphened_on))
    role[shifted(is_clitic, 1, False)] = Role.VERB
    # An ordinal is an adjective (13.º salário) unless it numbers what precedes it (art. 5.º).
    follows_content = shifted(kind, -1, Kind.NUMBER) <= int(Kind.NUMBER)
    role[is_ordinal & ~(follows_content & (separator != int(Separator.BREAK)))] = Kind.CONTENT
    return role


def _unsure_capitals(
    features: FormFeatures, opens: Array, is_heading: Array, is_content: Array
) -> Array:
    """Return whether each token's case may be due to a heading, or to the sentence it `opens`."""
    capital, upper, has_next = features.is_capital, features.is_upper, shifted(~opens, 1, False)
    beside_upper = (shifted(upper, -1, False) & ~opens) | (shifted(upper, 1, False) & has_next)
    # "Poder Executivo" and "Tribunal de Contas" keep their capital at the start of a sentence.
    name_next = shifted(capital, 1, False) & has_next
    name_follows = name_next | (has_next & shifted(name_next & ~is_content, 1, False))
    place_asks_capital = is_heading | (opens & ~(name_follows & is_content))
    is_unsure: Array = (upper & beside_upper) | (capital & place_asks_capital)
    return is_unsure
