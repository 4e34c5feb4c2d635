"""A collection's language: its token grammar, normaliser and function words, from CODE.toml."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from typing import Any

from lexema.corpus.errors import UsageError
from lexema.corpus.text.normaliser import Normaliser
from lexema.corpus.text.token_grammar import Scanner
from lexema.corpus.text.wordings import LANGUAGE_FILES, read_language_file

DEFAULT_LANGUAGE = "pt"


class Kind(IntEnum):
    """What a word does in a sentence. From ARTICLE on, the kinds are function words."""

    CONTENT = 0
    NUMBER = 1
    ARTICLE = 2
    OF = 3
    PREPOSITION = 4
    CONJUNCTION = 5
    DETERMINER = 6
    PRONOUN = 7
    ADVERB = 8
    AUXILIARY = 9


class Language:
    """How one language's text is cut into words, and which words are the same."""

    def __init__(self, code: str, data: dict[str, Any]) -> None:
        self.code = code
        self.data = data
        self.is_built_in = bool(data)
        self.inferred: dict[str, int] = {}  # by key: its Kind
        self.head_is_first = data.get("head", "first") == "first"  # in a noun phrase
        self.normaliser = Normaliser(data)
        self.scanner = Scanner(data, self.normaliser)
        self._function_words = {
            self.normaliser.key(word): Kind[kind.upper()]
            for kind, words in data.get("function_words", {}).items()
            for word in words.split()
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.code, self.inferred)

    def knowing(self, inferred: Mapping[str, int]) -> "Language":
        """Return this language with a corpus's inferred function words, unless it is built in."""
        if self.is_built_in:
            return self
        language = Language(self.code, {})
        language.inferred = dict(inferred)
        language._function_words = {key: Kind(kind) for key, kind in inferred.items()}
        return language

    def kind(self, key: str) -> Kind:
        return Kind.NUMBER if key[:1].isdigit() else self._function_words.get(key, Kind.CONTENT)

    def is_function_word(self, key: str) -> bool:
        return key in self._function_words


@cache
def built_in_codes() -> tuple[str, ...]:
    names = (file.stem for file in LANGUAGE_FILES.glob("*.toml"))
    return tuple(sorted(filter(str.isalpha, names)))  # `pt.law` is a topic, not a language


@cache
def load_language(code: str = DEFAULT_LANGUAGE) -> Language:
    """Return the language with this ISO 639 code. A region (`pt-BR`) is ignored.

    One that is not built in has no data, and no function words until they are inferred.
    """
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*", code.lower())
    if not match:
        raise UsageError(
            f"Unknown language {code!r}. Give a code of two or three letters:"
            f" {', '.join(built_in_codes())} or any other."
        )
    code = match[1]
    return Language(code, read_language_file(code) if code in built_in_codes() else {})


def _restore(code: str, inferred: Mapping[str, int]) -> Language:
    return load_language(code).knowing(inferred)
