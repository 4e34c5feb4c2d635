"""A short text that a person typed, read as the index reads running text."""

from typing import NamedTuple

from lexema.corpus.language import Language
from lexema.corpus.tokens import Join, tokenize


class Word(NamedTuple):
    form: str
    key: str
    start: int
    join: Join


def read_words(text: str, language: Language) -> list[Word]:
    tokens = tokenize([text], language)
    forms, keys = list(tokens.forms), list(tokens.words)
    columns = (tokens.form, tokens.word, tokens.start, tokens.join)
    return [
        Word(forms[form], keys[word], start, Join(join))
        for form, word, start, join in zip(*(each.tolist() for each in columns), strict=True)
    ]
