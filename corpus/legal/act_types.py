"""The types and numbers of acts, in the one form that headings and citations are compared in."""

import re
from functools import cache, lru_cache

from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.wordings import meanings, read_language_file, wordings

_NUMBER = re.compile(r"(\d{1,3}(?:[., ]\d{3})+|\d+)(?:\.?[º°])?(.*)", re.DOTALL)


@lru_cache(maxsize=256)
def find_type(written: str, language: str = "") -> str:
    """Return a type of act as it is cited: `Decreto-Lei` for `DECRETO LEI` or `D.L.`; or nothing.

    `language` decides between types that differ only in accents or case.
    """
    letters = _letters(written)
    return _types(language).get(letters) or _types("").get(letters, "")


def type_key(written: str) -> str:
    """Return what all the ways to write a type share, which is an `Act`'s `type`."""
    return (find_type(written) or " ".join(written.split())).lower()


@lru_cache(maxsize=1 << 14)
def number_key(written: str) -> str:
    """Return an `Act`'s `number`: `8666` for `8.666`, `4114-A` for `4.114A`, and `9/A`."""
    if not (match := _NUMBER.match(written.strip())):
        return written.strip().upper()
    digits, (suffix, slash, series) = re.sub(r"\D", "", match[1]), match[2].upper().partition("/")
    return "-".join([digits.lstrip("0") or "0", *re.findall(r"\w+", suffix)]) + slash + series


def is_type_among(key: str, act_type: str) -> bool:
    """Return whether a list of types in the language files has this one."""
    return act_type.lower() in _lower_entries(key)


@cache
def _lower_entries(key: str) -> frozenset[str]:
    return frozenset(each.lower() for each in wordings("acts")[key])


def _letters(written: str) -> str:
    return re.sub(r"[\W_]+", "", fold(written))


@cache
def _types(language: str) -> dict[str, str]:
    if language:
        names = read_language_file(f"{language}.acts")["act_types"]
        return {_letters(name): name for name in names}
    spelt = {_letters(each): name for each, name in meanings("acts", "type_spellings").items()}
    return {_letters(name): name for name in reversed(wordings("acts")["act_types"])} | spelt
