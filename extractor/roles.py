"""What each token does in its sentence and what it looks like, from its form and its neighbours."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexema.corpus.arrays import Array, shifted
from lexema.corpus.language import Kind, Language
from lexema.corpus.tokens import Join, Tokens
from lexema.extractor.stream import Mark, Role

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


def pack_marks(has_mark: dict[Mark, Array]) -> Array:
    """By token: all its marks in one byte."""
    marks: Array = np.bitwise_or.reduce(
        [holds.view(np.uint8) * np.uint8(mark) for mark, holds in has_mark.items()]
    )
    return marks
