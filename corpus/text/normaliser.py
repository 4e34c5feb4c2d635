"""The one rule for when two written words are the same word."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
SHORTEST_PLURAL = 4
_ACCENTS = re.compile("[\u0300-\u036f]")
_TIDY = str.maketrans("’°", "'º", INVISIBLE + ". ")


def lower(form: str) -> str:
    """Return a form in lower case, with its accents but without dots or invisible characters."""
    word = unicodedata.normalize("NFC", form).lower()
    return word if word.isalpha() else word.translate(_TIDY)


def fold(text: str) -> str:
    """Return text without case, accents or ligatures."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).lower()


def spelling(form: str) -> str:
    """Return a form without case, accents or dots, as truncation and completion match it."""
    return fold(lower(form))


def spellings_of(forms: Iterable[str]) -> list[str]:
    """Return the `spelling` of each form, three times as fast as one by one."""
    return spelling("\n".join([*forms, ""])).split("\n")[:-1]


class Normaliser:
    """Gives each word its key: lower case, unaccented, singular, in today's spelling."""

    def __init__(self, data: dict[str, Any]) -> None:
        plurals, spelling = data.get("plurals", {}), data.get("spelling", {})
        self._keys: dict[str, str] = data.get("keys", {})
        self._invariable = set(plurals.get("invariable", "").split())
        self._endings: dict[str, str] = plurals.get("endings", {})
        self._ending = re.compile("|".join(f"{ending}$" for ending in self._endings) or "(?!)")
        self._plural_letters = tuple({ending[-1] for ending in self._endings})
        self._keep = re.compile(spelling.get("keep", "(?!)"))
        self._respellings = [(re.compile(old), new) for old, new in spelling.get("rules", [])]
        self._accented = {fold(word): key for word, key in self._keys.items() if not key.isascii()}
        self._key_of = lru_cache(maxsize=1 << 18)(self._normalise)

    def key(self, form: str) -> str:
        return self._key_of(lower(form))

    def is_plural(self, form: str) -> bool:
        if not form.lower().endswith(self._plural_letters):
            return False
        folded = fold(form)
        return self._singular(folded) != folded

    def readings(self, form: str, key: str) -> tuple[str, ...]:
        """Return the keys that a query's word may stand for, since people leave accents out."""
        accented = self._accented.get(lower(form), key)
        return (key,) if accented == key else (key, accented)

    def _normalise(self, word: str) -> str:
        if key := self._keys.get(word):
            return key
        key = self._singular(fold(word))
        if not self._keep.match(key):
            for old, new in self._respellings:
                key = old.sub(new, key) if old.search(key) else key
        return key

    def _singular(self, word: str) -> str:
        if len(word) < SHORTEST_PLURAL or not word.endswith(self._plural_letters):
            return word
        # The leftmost match is the longest ending.
        match = None if word in self._invariable else self._ending.search(word)
        if not match:
            return word
        whole = self._endings.get("^" + word)
        return whole or word[: match.start()] + self._endings[match[0]]
