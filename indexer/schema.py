"""The fields of the two Whoosh indexes, and the analyser that stock queries use on them."""

from collections.abc import Iterator
from typing import Any

from whoosh import analysis, fields, formats

from lexema.corpus.language import load_language
from lexema.corpus.phrase import read_words
from lexema.corpus.tokens import Join

TEXT, FORM, FILTER, TERMS = "text", "form", "filter", "terms"


class WordTokenizer(analysis.Tokenizer):  # type: ignore[misc]
    """Lexema's words as Whoosh tokens. A sentence break skips a position, so no phrase spans it."""

    def __init__(self, lang: str) -> None:
        self.lang = lang

    def __call__(
        self, value: str, positions: bool = False, chars: bool = False, **options: Any
    ) -> Iterator[Any]:
        token = analysis.Token(positions, chars, **options)
        position = options.get("start_pos", 0) - 2
        for word in read_words(value, load_language(self.lang)):
            position += 2 if word.join == Join.BREAK else 1
            token.text, token.original, token.pos = word.key, word.form, position
            token.boost, token.stopped = 1.0, False
            token.startchar = options.get("start_char", 0) + word.start
            token.endchar = token.startchar + len(word.form)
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
