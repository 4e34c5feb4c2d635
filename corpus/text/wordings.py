"""The words and patterns that Lexema recognises in every language at once.

A collection may hold acts in several languages, and a file is read before its language is known.
Each topic has a file for each language, such as `languages/pt.law.toml`, whose keys hold lists
or tables.
"""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lexema.corpus.text.normaliser import fold

LANGUAGE_FILES = Path(__file__).parents[1] / "languages"


@cache
def read_language_file(stem: str) -> dict[str, Any]:
    return tomllib.loads((LANGUAGE_FILES / f"{stem}.toml").read_text("utf-8"))


@cache
def language_table(language: str, topic: str, key: str) -> dict[str, str]:
    """Return a table of one language's file, or of the English one if it has no such file."""
    has_file = (LANGUAGE_FILES / f"{language}.{topic}.toml").exists()
    return dict(read_language_file(f"{language if has_file else 'en'}.{topic}")[key])


@cache
def wordings(topic: str) -> dict[str, list[str]]:
    """Return, by key, all languages' entries (a table's keys) without repeats, Portuguese first."""
    merged: dict[str, list[str]] = {}
    for data in _topic_files(topic):
        for key, entries in data.items():
            merged[key] = list(dict.fromkeys([*merged.get(key, []), *entries]))
    return merged


@cache
def meanings(topic: str, key: str) -> dict[str, Any]:
    """Return all languages' tables under a key, as one. Where they differ, Portuguese wins."""
    tables = (data.get(key, {}) for data in reversed(_topic_files(topic)))
    return {word: meaning for table in tables for word, meaning in table.items()}


def any_of(topic: str, key: str) -> str:
    """Return a regular expression for any of a key's entries, which are regular expressions too."""
    return f"(?:{'|'.join(wordings(topic)[key])})"


def field_name(written: str) -> str:
    """Return the name that a field is indexed by, whatever its case or language."""
    name = fold(written.strip())
    return str(meanings("law", "field_names").get(name, name))


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return what `Data de Publicação`, `data_publicacao` and `dataPublicacao` share."""
    between_words = rf"(?:[\W_]+{any_of('law', 'field_links')}(?=[\W_]))?[\W_]+"
    return re.sub(between_words, "", fold(name)) or name.strip()


@cache
def _topic_files(topic: str) -> list[dict[str, Any]]:
    stems = sorted(file.stem for file in LANGUAGE_FILES.glob(f"*.{topic}.toml"))
    return [read_language_file(s) for s in sorted(stems, key=lambda s: not s.startswith("pt."))]
