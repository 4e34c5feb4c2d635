"""Reads the fields in which a record says whether it is in force."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lexema.corpus.normaliser import fold
from lexema.corpus.readers.columns import name_key

_LONGEST_NAME, _LONGEST_STATUS = 60, 300
# "Revogado o art. 2º" is about that article. The "a" of "Revogado(a)" or "a partir" is no article.
_NO_SUBJECT = r"(?! (?:[oa]s?|il|la|el|le) (?!partir|contar|compter|pel[oa]|por|em\b|\d)\w)"


@cache
def vocabulary(table: str, key: str) -> str:
    """A pattern for any entry of a list in data/revocation.toml."""
    return f"(?:{'|'.join(_lists()[table][key])})"


def is_flagged(name: str, value: Any) -> bool:
    """Whether a field says `revoked: yes` or `in force: no`."""
    answer = {"revoked": "yes", "in_force": "no"}.get(_field_kind(name))
    return bool(answer and re.fullmatch(vocabulary("values", answer), _words(str(value))))


def is_revoked_status(name: str, value: Any) -> bool:
    """Whether a field says in words that the whole act is revoked."""
    return bool(_field_kind(name)) and _says_revoked(_words(str(value)))


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / "revocation.toml").read_text("utf-8"))


@lru_cache(maxsize=1024)
def _field_kind(name: str) -> str:
    key, around = name_key(name[:_LONGEST_NAME]), vocabulary("fields", "qualifiers") + "{0,3}"
    kinds = ("revoked", "in_force", "status")
    return next(
        (k for k in kinds if re.fullmatch(around + vocabulary("fields", k) + around, key)), ""
    )


@lru_cache(maxsize=1024)
def _words(value: str) -> str:
    unsigned = re.sub(r"\([ao]s?\)|(?<=d[ao])/[ao]\b", "", fold(value[:_LONGEST_STATUS]))
    return " ".join(re.findall(r"[^\W_]+", unsigned))


@lru_cache(maxsize=1024)
def _says_revoked(words: str) -> bool:
    openers, revoked = vocabulary("values", "openers"), vocabulary("values", "revoked")
    if not re.match(rf"(?:{openers} )*{revoked}\b{_NO_SUBJECT}", words):
        return False
    return not re.search(rf"\b{vocabulary('values', 'reservations')}\b", words)
