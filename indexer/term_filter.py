"""The plug-in's analyser: adds a token for each term to another analyser's tokens."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from whoosh import analysis
from whoosh.analysis.analyzers import CompositeAnalyzer

from lexema.corpus.errors import UsageError
from lexema.corpus.text.language import DEFAULT_LANGUAGE
from lexema.indexer.highlighting import with_marked_terms
from lexema.indexer.term_list import Occurrence, TermList, Terms, list_terms

# Whoosh picks key terms and frequent terms by weight, so terms come after every word. At 0 it
# would divide by zero.
TERM_WEIGHT = 2.0**-20


class TermAnalyzer(analysis.Analyzer):  # type: ignore[misc]
    """What `analyzer | TermFilter(terms)` gives. Saved schemas name it and its two attributes.

    Terms are found in the text itself, since the analyser's tokens have lost its punctuation, and
    perhaps its stop words and endings. Those tokens pass through as they are.
    """

    def __init__(self, words: Any, terms: TermList) -> None:
        self.words, self.terms = words, terms

    def __call__(self, value: str, **options: Any) -> Iterator[Any]:
        is_for_spelling, is_pattern = options.get("no_morph"), not options.get("tokenize", True)
        if options.get("mode") == "query" or is_for_spelling or is_pattern:
            return self._words(value, options)
        if options.get("chars") and not options.get("removestops", True):  # the highlighter
            return with_marked_terms(self._words(value, options), self._find(value, options))
        words = self._words(value, options | {"chars": True})
        return _with_terms(words, self._find(value, options), options)

    def __or__(self, other: Any) -> "TermAnalyzer":
        """A later filter gets only the words: it must not stem terms, or renumber them as words."""
        if isinstance(other, TermFilter):
            return other.after(self)
        return TermAnalyzer(self.words | other, self.terms)

    def __repr__(self) -> str:
        return f"{self.words!r} | TermFilter({self.terms!r})"

    def has_morph(self) -> bool:
        return bool(self.words.has_morph())

    def clean(self) -> None:
        CompositeAnalyzer(self.words).clean()

    def _words(self, value: str, options: dict[str, Any]) -> Iterator[Any]:
        tokens: Iterable[Any] = self.words(value, **options)
        return iter(tokens)

    def _find(self, value: str, options: dict[str, Any]) -> list[Occurrence]:
        found = self.terms.find(value)
        if offset := options.get("start_char"):
            return [Occurrence(token, start + offset, end + offset) for token, start, end in found]
        return found


class TermFilter(CompositeAnalyzer, analysis.RegexTokenizer, analysis.CharsetTokenizer):  # type: ignore[misc]
    """`analyzer | TermFilter(terms)` indexes each term in a text as one more token.

    `terms` are strings, or the `Term`s of `learn_terms`, `extract` or a collection, of which only
    the validated ones are taken.
    """

    # Whoosh never shows a filter the text, so this one must wrap the analyser on its left. Python
    # calls `__ror__` first only on a subclass of the left operand: that is all the bases are for.

    def __init__(self, terms: Terms, lang: str = DEFAULT_LANGUAGE) -> None:
        self.terms = list_terms(terms, lang)

    def after(self, analyzer: Any) -> TermAnalyzer:
        """`analyzer | self`, for any analyser. It replaces the terms that the analyser has."""
        if not isinstance(analyzer, analysis.Composable):
            raise UsageError(f"A TermFilter follows a Whoosh analyser, not {analyzer!r}.")
        words = analyzer.words if isinstance(analyzer, TermAnalyzer) else analyzer
        return TermAnalyzer(words, self.terms)

    __ror__ = after

    def __repr__(self) -> str:
        return f"TermFilter({self.terms!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TermFilter) and self.terms == other.terms

    @property
    def items(self) -> NoReturn:
        """Refuse any other way to compose this filter: Whoosh reads `items` in all of them."""
        raise UsageError(
            "A TermFilter needs the whole analyser on its left: `analyzer | TermFilter(terms)`. For"
            " an analyser or a lone tokenizer of another class, write"
            " `TermFilter(terms).after(analyzer)`."
        )


def _with_terms(
    words: Iterable[Any], found: list[Occurrence], options: dict[str, Any]
) -> Iterator[Any]:
    """Merge terms into the words: each comes before its first word, and shares its position."""
    waiting, position = deque(found), options.get("start_pos", 0)

    def next_term() -> Any:
        token, start, end = waiting.popleft()
        own = {"text": token, "original": token, "boost": TERM_WEIGHT, "pos": position}
        return analysis.Token(**options | own, startchar=start, endchar=end)

    for word in words:
        position = getattr(word, "pos", position)
        while waiting and waiting[0].start < getattr(word, "endchar", 0):
            yield next_term()
        yield word
    while waiting:
        yield next_term()
