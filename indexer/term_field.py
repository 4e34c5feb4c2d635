"""The plug-in's ready-made analyser and field type. Saved schemas pickle them by name."""

from collections.abc import Iterator
from typing import Any

from whoosh import fields
from whoosh.analysis.analyzers import CompositeAnalyzer

from lexema.corpus.errors import UsageError
from lexema.corpus.text.language import DEFAULT_LANGUAGE, load_language
from lexema.indexer.schema import WordTokenizer
from lexema.indexer.term_filter import TermAnalyzer, TermFilter
from lexema.indexer.term_list import TermList, Terms, is_term_token


def WordAnalyzer(lang: str = DEFAULT_LANGUAGE) -> Any:  # noqa: N802 (as Whoosh names its own)
    """Lexema's words: without case, accents, plurals or old spellings, and with none dropped."""
    return CompositeAnalyzer(WordTokenizer(load_language(lang).code))


class TermField(fields.TEXT):  # type: ignore[misc]
    """A `TEXT` field with terms, which add nothing to its lengths and so change no score.

    The analyser is `WordAnalyzer(lang)` unless one is given. Other options are those of `TEXT`.
    """

    def __init__(
        self, terms: Terms, lang: str = DEFAULT_LANGUAGE, *, analyzer: Any = None, **options: Any
    ) -> None:
        super().__init__(TermFilter(terms, lang).after(analyzer or WordAnalyzer(lang)), **options)

    def index(self, value: Any, **options: Any) -> Iterator[tuple[bytes, int, float, bytes]]:
        # A writer uses the frequencies only to add up the length.
        for token, frequency, weight, posting in super().index(value, **options):
            yield token, 0 if is_term_token(token) else frequency, weight, posting


def terms_of(schema: Any, field: str | None) -> tuple[str, TermList]:
    """Return a field's name and terms; by default those of the one field that has terms."""
    spelling = {f.spelling_fieldname(name) for name, f in schema.items() if f.separate_spelling()}
    names = [
        name
        for name in ([field] if field else schema.names())
        if name in schema and name not in spelling
        if isinstance(schema[name].analyzer, TermAnalyzer)
    ]
    if not names:
        subject = f"The field {field!r} has no" if field else "No field of this schema has"
        raise UsageError(f"{subject} terms. Add them with `lexema.indexer.set_terms`.")
    if len(names) > 1:
        raise UsageError(f"Several fields have terms. Choose one with `field`: {', '.join(names)}.")
    return names[0], schema[names[0]].analyzer.terms
