"""Finds the words and numbers in a stretch of text."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from lexema.corpus.normaliser import INVISIBLE, Normaliser

LETTER = r"[^\W\d_ºª]"
ELISION = f"['’](?={LETTER})"
SPACE = "[ \u00a0\u2009\u202f]"
# Accents, and the vowel signs of scripts such as Devanagari, which `\w` does not match.
MARKS = "".join(c for c in map(chr, range(0x300, 0x1E00)) if unicodedata.category(c)[0] == "M")
# Longer runs of letters are encoded data, not words; they are cut so that keys stay small.
LONGEST_WORD = 100
_LEADING_ZEROS = re.compile(r"^0+(?=\d)")


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these whole words."""
    listed = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return rf"(?:{listed})\b" if listed else "(?!)"


def _spaced_number(labels: list[str], currencies: list[str]) -> str:
    """A pattern for thousands set off by spaces, as in `47 344`.

    The number of an article or paragraph has none. `100 200 300` is a row of numbers, unless a
    currency or a group such as `000` shows it to be one.
    """
    unlabelled = "".join(rf"(?<!\b{re.escape(label)}{SPACE})" for label in labels)
    unlabelled += "".join(rf"(?<!\b{re.escape(label)})" for label in labels)
    group = rf"(?:{SPACE}\d{{3}}\b)"
    is_one = (
        rf"\d\d?{SPACE}|(?<=[$€])|(?<=[$€]{SPACE})|\d{{3}}{group}{{0,4}}{SPACE}0\d\d\b"
        rf"|\d{{3}}{group}{{1,4}}(?:,\d\d)?{SPACE}?(?:[$€]|{any_of(currencies)})"
    )
    return rf"(?=\d{{1,3}}{group})(?<!§)(?<!§{SPACE}){unlabelled}(?={is_one})\d{{1,3}}{group}+"


class Scanner:
    """The token grammar of a language.

    A token may hold spaces, so that every way to write a number is one token with one key:
    `47 344`, `vinte e quatro`, `15 (quinze)`.
    """

    def __init__(self, data: dict[str, Any], normaliser: Normaliser) -> None:
        rules = data.get("tokens", {})
        self._key = normaliser.key
        self._abbreviations = set(rules.get("abbreviations", "").split())
        self._values: dict[str, int] = data.get("numbers", {}) | data.get("number_parts", {})
        self._thousands = re.compile(rf"(?:[{rules.get('thousands', '.')}]|{SPACE})(?=\d{{3}}\b)")
        link = rules.get("number_link", "")
        contexts = rules.get("in_context", [])
        self._context_keys = {word: c["key"] for c in contexts for word in c["words"].split()}
        self._binding = {*self._values, *self._context_keys, link} - {""}
        self._binding.update(rules.get("symbol_words", "").split())
        self._binding.update(word for context in contexts for word in context["before"].split())
        labels = rules.get("number_labels", "").split()
        currencies = rules.get("currencies", "").split()
        self._binding.update(word.rstrip(".") for word in [*labels, *currencies])

        in_context = "|".join(
            f"{any_of(c['words'].split())}(?={SPACE}{any_of(c['before'].split())})"
            for c in contexts
        )
        number_word = any_of(self._values)
        echo = rf"{SPACE}?\({number_word}(?:{SPACE}{link}{SPACE}{number_word})*\)"
        self._token = re.compile(
            rf"(?P<digits>{_spaced_number(labels, currencies)}"
            rf"|\d{{1,30}}(?:[.,]\d{{1,30}}){{0,9}})"
            rf"(?:(?:{rules.get('ordinal', '(?!)')})(?!{LETTER}))?(?:{echo})?"
            rf"|(?P<spelled>{self._spelled_number(data.get('numbers', {}), link)})"
            rf"|(?P<in_context>{in_context or '(?!)'})"
            rf"|(?P<symbol>{rules.get('symbols', '§+')})"
            rf"|(?P<word>{LETTER}(?:[^\W_ºª]|[{MARKS}{INVISIBLE}]){{0,{LONGEST_WORD - 1}}}"
            rf"(?:{rules.get('apostrophe', ELISION)})?)(?P<stop>\.)?",
            re.IGNORECASE,
        )

    def scan(self, text: str) -> list[tuple[int, str, str]]:
        """Each token's offset, its form as written, and its key."""
        if text.isalpha() and text.isascii() and len(text) <= LONGEST_WORD and not self.binds(text):
            return [(0, text, self._key(text))]
        return [(match.start(), *self._read(match)) for match in self._token.finditer(text)]

    def binds(self, chunk: str) -> bool:
        """Whether this text between spaces may be needed to read its neighbour."""
        if chunk.isalpha() and chunk.isascii():
            return chunk.lower() in self._binding
        words = re.findall(r"\d|[º°ª§$€]|[^\W\d_ºª]+", chunk.lower())
        return any(word in self._binding or word.isdigit() or word in "º°ª§$€" for word in words)

    def _read(self, match: re.Match[str]) -> tuple[str, str]:
        form = match[0]
        if word := match["word"]:
            # An initial or an abbreviation keeps its full stop, which then ends no sentence.
            is_short = word.lower() in self._abbreviations or (len(word) == 1 and word.isupper())
            return form if is_short else word, self._key(word)
        if digits := match["digits"]:
            return form, _LEADING_ZEROS.sub("", self._thousands.sub("", digits))
        if match["spelled"]:
            return form, str(sum(self._values.get(part, 0) for part in form.lower().split()))
        if match["in_context"]:
            return form, self._context_keys.get(form.lower(), form)
        return form, self._key(form)

    def _spelled_number(self, standalone: Iterable[str], link: str) -> str:
        """Hundreds, then tens, then units: "dois e cinco" is two numbers, "vinte e cinco" one."""

        def valued(low: int, high: int) -> str:
            return any_of(word for word, value in self._values.items() if low <= value <= high)

        then = f"{SPACE}{link}{SPACE}"
        tens_and_units = f"{valued(20, 90)}{then}{valued(1, 9)}"
        hundreds = f"{valued(100, 900)}{then}(?:{tens_and_units}|{valued(1, 90)})"
        return f"{hundreds}|{tens_and_units}|{any_of(standalone)}"
