"""The fields of the two Whoosh indexes, and the analyser that stock queries use on them."""

from collections.abc import Iterator
from typing import Any

from whoosh import analysis, fields, formats

from lexema.corpus.normaliser import fold
from lexema.corpus.tokens import Join
from lexema.indexer.one_text import Words, read_text

TEXT, FORM, FILTER, TERMS = "text", "form", "filter", "terms"


class WordTokenizer(analysis.Tokenizer):  # type: ignore[misc]
    """Lexema's words as Whoosh tokens. A sentence break skips a position, so no phrase spans it."""

    def __init__(self, lang: str) -> None:
        self.lang = lang

    def __call__(
        self, value: str, positions: bool = False, chars: bool = False, **options: Any
    ) -> Iterator[Any]:
        token = analysis.Token(positions, chars, **options)
        position, offset = options.get("start_pos", 0) - 2, options.get("start_char", 0)
        if options.get("tokenize", True):
            words = read_text(value, self.lang)
        else:  # a prefix, a wildcard or the end of a range
            words = Words([fold(value)], [Join.BREAK], [0], [len(value)])
        for key, join, start, end in zip(*words, strict=True):
            position += 2 if join == Join.BREAK else 1
            token.text, token.original, token.pos = key, value[start:end], position
            token.boost, token.stopped = 1.0, False
            token.startchar, token.endchar = offset + start, offset + end
            yield token


def word_schema(lang: str) -> Any:
    return fields.Schema(
        **{
            "id": fields.STORED(),
            TEXT: fields.TEXT(WordTokenizer(lang)),
            FORM: fields.ID(),
            FILTER: fields.ID(),
        }
    )


def term_schema() -> Any:
    tokenizer = analysis.SpaceSeparatedTokenizer()
    terms = fields.FieldType(formats.Existence(), tokenizer, scorable=True)
    return fields.Schema(**{"id": fields.STORED(), TERMS: terms})
