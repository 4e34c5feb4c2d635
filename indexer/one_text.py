"""The bulk path's tokeniser, for texts that come one at a time, as Whoosh hands them over."""

from functools import cache, lru_cache
from typing import NamedTuple

from lexema.corpus.language import Language, load_language
from lexema.corpus.scanner import Scanner
from lexema.corpus.tokens import tokenize

REMEMBERED_CHUNKS = 1 << 16


class Words(NamedTuple):
    """Each list is by word."""

    keys: list[str]
    joins: list[int]
    starts: list[int]
    ends: list[int]


@lru_cache(maxsize=1)  # the tokenizer and the term filter read the same text in turn
def read_text(text: str, lang: str) -> Words:
    tokens = tokenize([text], _remembering(lang))
    keys, sizes, starts = list(tokens.words), list(map(len, tokens.forms)), tokens.start.tolist()
    return Words(
        [keys[word] for word in tokens.word.tolist()],
        tokens.join.tolist(),
        starts,
        [start + sizes[form] for start, form in zip(starts, tokens.form.tolist(), strict=True)],
    )


class _RememberingScanner(Scanner):
    """`tokenize` scans each distinct chunk once a call, which saves little in one short text."""

    scan = lru_cache(REMEMBERED_CHUNKS)(Scanner.scan)
    binds = lru_cache(REMEMBERED_CHUNKS)(Scanner.binds)


@cache
def _remembering(lang: str) -> Language:
    shared = load_language(lang)
    language = Language(shared.code, shared.data)
    language.scanner = _RememberingScanner(language.data, language.normaliser)
    return language
