"""The words and patterns that Lexema recognises in every language at once.

A collection may hold acts in several languages, and a file is read before its language is known.
Each topic has a file for each language, such as `languages/pt.law.toml`, whose keys hold lists.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGE_FILES = Path(__file__).parents[1] / "languages"


@cache
def read_language_file(stem: str) -> dict[str, Any]:
    return tomllib.loads((LANGUAGE_FILES / f"{stem}.toml").read_text("utf-8"))


@cache
def wordings(topic: str) -> dict[str, list[str]]:
    """By key: the entries of all languages without repeats, the Portuguese ones first."""
    merged: dict[str, list[str]] = {}
    files = LANGUAGE_FILES.glob(f"*.{topic}.toml")
    for file in sorted(files, key=lambda file: (not file.name.startswith("pt."), file.name)):
        for key, entries in read_language_file(file.stem).items():
            merged[key] = list(dict.fromkeys([*merged.get(key, []), *entries]))
    return merged


def any_of(topic: str, key: str) -> str:
    """A regular expression for any of a key's entries, which are regular expressions too."""
    return f"(?:{'|'.join(wordings(topic)[key])})"
