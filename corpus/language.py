"""A language is data: one TOML file in `languages/`."""

import re
import tomllib
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

from lexema.corpus.errors import UsageError
from lexema.corpus.normaliser import Normaliser
from lexema.corpus.scanner import Scanner

DEFAULT_LANGUAGE = "pt"
FOLDER = Path(__file__).with_name("languages")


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
        self.head_is_first = data.get("head", "first") == "first"  # in a noun phrase
        self.normaliser = Normaliser(data)
        self.scanner = Scanner(data, self.normaliser)
        self._function_words = {
            self.normaliser.key(word): Kind[kind.upper()]
            for kind, words in data.get("function_words", {}).items()
            for word in words.split()
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return load_language, (self.code,)

    def kind(self, key: str) -> Kind:
        return Kind.NUMBER if key[:1].isdigit() else self._function_words.get(key, Kind.CONTENT)

    def is_function_word(self, key: str) -> bool:
        return key in self._function_words


@cache
def load_language(code: str = DEFAULT_LANGUAGE) -> Language:
    """The language with this ISO 639 code. A region (`pt-BR`) is ignored."""
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_]\w+)?", code.lower())
    path = FOLDER / f"{match[1]}.toml" if match else None
    if path is None or not path.exists():
        known = ", ".join(sorted(file.stem for file in FOLDER.glob("*.toml")))
        raise UsageError(f"Unknown language {code!r}. Lexema knows: {known}.")
    return Language(path.stem, tomllib.loads(path.read_text("utf-8")))
