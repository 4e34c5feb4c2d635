"""One state of a collection, as a search sees it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar, cast

from lexema.classifier.terms.glossary import Glossary
from lexema.classifier.terms.thesaurus import Thesaurus
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.arrays import Array
from lexema.extractor.candidates import Candidates
from lexema.indexer.bulk.index_reader import IndexReader
from lexema.indexer.bulk.term_vectors import TermVectors
from lexema.search.query.act_names import Aliases
from lexema.search.state.bm25 import BM25
from lexema.search.state.prefixes import TermSpellings, WordSpellings
from lexema.search.state.spelling import Speller
from lexema.search.state.term_variety import Variety
from lexema.search.state.token_columns import TokenList

T = TypeVar("T")
# The cached properties that depend on the text alone, and not on which terms are validated.
_OF_THE_TEXT = ("tokens", "bm25", "speller", "word_spellings", "_text_cache")


@dataclass(frozen=True)
class Searchable:
    """Threads share it: a search changes nothing here."""

    corpus: Corpus
    word_index: IndexReader
    term_index: IndexReader
    glossary: Glossary
    vectors: TermVectors
    candidates: Candidates
    aliases: Aliases
    thesaurus: Thesaurus
    includes_revoked: bool = False
    _text_cache: dict[object, object] = field(default_factory=dict)
    _term_cache: dict[object, object] = field(default_factory=dict, init=False)

    def scoped(self, revoked: bool) -> "Searchable":
        return self._with_revoked if revoked else self

    def take_over_text(self, earlier: "Searchable") -> None:
        """Keep what a state with the same library and words has worked out about them."""
        known = vars(earlier)
        vars(self).update({name: known[name] for name in _OF_THE_TEXT if name in known})

    def of_text(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """Return `make(corpus, *arguments)`, which is kept until the text changes."""
        if (make, arguments) not in self._text_cache:
            self._text_cache[make, arguments] = make(self.corpus, *arguments)
        return cast(T, self._text_cache[make, arguments])

    def of_terms(self, make: Callable[["Searchable"], T]) -> T:
        """Return `make(self)`, which is kept until the text or the validated terms change."""
        if make not in self._term_cache:
            self._term_cache[make] = make(self)
        return cast(T, self._term_cache[make])

    @property
    def is_searched(self) -> Array:
        """By passage: whether it is searched."""
        return self.corpus.is_live if self.includes_revoked else self.corpus.is_unrevoked

    @cached_property
    def is_counted(self) -> Array:
        """By passage: whether a match there adds to a total. Only first parts do."""
        is_counted: Array = self.is_searched & self.corpus.parts.is_first
        return is_counted

    @cached_property
    def _with_revoked(self) -> "Searchable":
        vectors = replace(self.vectors, passages=self.vectors.live_passages)
        return replace(self, vectors=vectors, includes_revoked=True)

    @cached_property
    def tokens(self) -> TokenList:
        return TokenList(self.corpus)

    @cached_property
    def bm25(self) -> BM25:
        return BM25(self.corpus)

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.candidates, self.corpus.language)

    @cached_property
    def word_spellings(self) -> WordSpellings:
        return WordSpellings(self.candidates, self.corpus.language)

    @cached_property
    def term_spellings(self) -> TermSpellings:
        return TermSpellings(self.glossary)

    @cached_property
    def variety(self) -> Variety:
        return Variety(self.glossary, self.corpus.language)
