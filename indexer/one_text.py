"""The bulk path's tokeniser, for texts that come one at a time, as Whoosh hands them over."""

from functools import lru_cache
from typing import NamedTuple

from lexema.corpus.language import load_language
from lexema.corpus.tokens import tokenize


class Words(NamedTuple):
    """Each list is by word."""

    keys: list[str]
    joins: list[int]
    starts: list[int]
    ends: list[int]


@lru_cache(maxsize=1)  # the tokenizer and the term filter read the same text in turn
def read_text(text: str, lang: str) -> Words:
    tokens = tokenize([text], load_language(lang))
    keys, sizes, starts = list(tokens.words), list(map(len, tokens.forms)), tokens.start.tolist()
    return Words(
        [keys[word] for word in tokens.word.tolist()],
        tokens.join.tolist(),
        starts,
        [start + sizes[form] for start, form in zip(starts, tokens.form.tolist(), strict=True)],
    )
