"""Integer codes for numbers, names, parts and articles, so that arrays can match citations to acts.

Each is a function of its text alone: a segment's codes hold whatever else the collection has.
"""

import re
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from lexema.corpus.citations.citation_words import pattern, plain
from lexema.corpus.citations.references import FOLLOWING, CitedAct, Naming, Provision
from lexema.corpus.legal.act_types import is_type_among
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.language import Language

NO_CODE = 0
NATIONAL, LOCAL = 1, 2  # issuers: `Lei federal`, and `Lei estadual` of no state in particular
# Parts: what a bare citation of an act means, and the code or regulation that a name means.
DEFAULT_PART, LARGEST_PART = 0, 1
# The citing passage's own part; and that of `desta Lei`, which leaves an annex.
OWN_PART, OWN_TEXT = 2, 3
ARTICLE_BITS = 32
_SUFFIXES = 1024  # the codes that the articles 5, 5-A, 5-B... have room for
FIRST_UNORDERED = 1 << ARTICLE_BITS - 1  # the articles from this code on are in no range


class ActCodes(NamedTuple):
    """What a citation says of an act. NO_CODE stands for what it does not say."""

    number: int  # of its type with its number, or with its date if it has no number
    name: int
    year: int  # in two digits, as 100 to 199, or in four
    date: int  # like 19930621
    issuer: int
    is_long: bool  # its number has four digits or more, so that no other year has it
    is_dated: bool  # it is cited by its date alone


def code_of(text: str) -> int:
    """Return a text's digest, which is above all the codes that have names."""
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=7).digest()) + 4


@lru_cache(maxsize=1024)
def type_code(kind: str) -> int:
    return code_of(plain(kind)) if kind else NO_CODE


def number_code(kind: str, number: str) -> int:
    return code_of(f"{type_code(kind)}|{number}") if number else NO_CODE


def name_key(name: str, language: Language) -> str:
    """Return what the ways to write a name share: `Constituição Federal` is `constituicao`."""
    words = pattern(r"\b{neutral_name_words|federal_words}\b|\.").sub("", plain(name))
    kept = (
        each for each in re.findall(r"\w+", words) if not pattern("{name_links}").fullmatch(each)
    )
    return " ".join(map(language.normaliser.key, kept))


@lru_cache(maxsize=1 << 14)
def name_code(name: str, language: Language) -> int:
    key = name_key(name, language)
    return code_of(key) if key else NO_CODE


@lru_cache(maxsize=1024)
def part_code(label: str) -> int:
    """Return a part's code. `Anexo único` is `Anexo`."""
    words = pattern(r" {sole_numbers}$| {cited_number_signs}(?= )").sub("", plain(label))
    return code_of(f"part {words}")


@lru_cache(maxsize=1024)
def issuer_code(issuer: str) -> int:
    words = pattern(r"^(?:{name_links} )+").sub("", plain(issuer))
    if pattern("{unions}(?:, {unions})?|{nation_words}.*|").fullmatch(words):
        return NO_CODE
    if pattern("{plain_adjectives}").fullmatch(words):
        return NATIONAL
    return LOCAL if pattern("{local_adjectives}").fullmatch(words) else code_of(words)


@lru_cache(maxsize=1 << 14)
def article_code(key: str) -> int:
    """Return an article's code. Those of numbered articles are in the articles' order."""
    if not key:
        return NO_CODE
    if not (match := re.fullmatch(r"(\d{1,6})(?:-([a-z]+))?", key, re.ASCII)):
        return FIRST_UNORDERED + code_of(key) % FIRST_UNORDERED
    suffix = match[2] or ""
    place = int(suffix, 36) if len(suffix) == 1 else 36 + code_of(suffix) % (_SUFFIXES - 36)
    return (int(match[1]) + 1) * _SUFFIXES + (place if suffix else 0)


def article_number_of(code: Array) -> Array:
    """Return what the codes of 5, 5-A and 5-B share; and one value for all unordered codes."""
    return np.minimum(code, FIRST_UNORDERED) // _SUFFIXES


def article_codes(provision: Provision) -> tuple[int, int]:
    """Return the codes of a provision's first and last articles."""
    first = article_code(provision.article)
    last = article_code(provision.last) if provision.last != FOLLOWING else NO_CODE
    return first, last if first < last < FIRST_UNORDERED else first


def cited_part_code(act: CitedAct, part: str) -> int:
    return part_code(part) if part else LARGEST_PART if act.names else DEFAULT_PART


@lru_cache(maxsize=1 << 14)
def act_codes(act: CitedAct, part: str, language: Language) -> ActCodes:
    """Return an act's codes. With no act, a named part such as the ADCT stands for its own."""
    number = number_code(act.type, act.number or act.date) if act.naming == Naming.NUMBER else 0
    name = name_code(act.names[0], language) if act.names else NO_CODE
    if act.naming == Naming.NONE and part:
        name = part_code(part)
    year = int(act.year or 0) + 100 * (len(act.year) == 2)
    date = int(act.date.replace("-", "") or 0)
    is_long = act.number[:4].isdigit() and len(act.number) >= 4
    is_long = is_long and is_type_among("national_types", act.type)
    is_national = not number and any(
        map(pattern(r"\b{federal_words}$").search, map(plain, act.names))
    )
    issuer = NATIONAL if is_national else issuer_code(act.issuer)
    return ActCodes(number, name, year, date, issuer, is_long, not act.number)
