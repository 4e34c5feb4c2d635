"""A short text that a person typed, read as the index reads running text."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from lexema.corpus.language import Language
from lexema.corpus.tokens import Join, tokenize


class Word(NamedTuple):
    form: str
    key: str
    start: int
    join: Join


def read_words(text: str, language: Language) -> list[Word]:
    """Most queries are words with only spaces between, which need none of the array steps."""
    words: list[Word] = []
    end = 0
    for start, form, key in language.scanner.scan(text):
        if text[end:start].strip(" "):
            return read_each([text], language)[0]
        words.append(Word(form, key, start, Join.SPACE if words else Join.BREAK))
        end = start + len(form)
    return words


def read_each(texts: Sequence[str], language: Language) -> list[list[Word]]:
    tokens = tokenize(texts, language)
    forms, keys = list(tokens.forms), list(tokens.words)
    columns = (tokens.form, tokens.word, tokens.start, tokens.join)
    words = [
        Word(forms[form], keys[word], start, Join(join))
        for form, word, start, join in zip(*(each.tolist() for each in columns), strict=True)
    ]
    return [words[first:end] for first, end in pairwise(tokens.bounds.tolist())]
