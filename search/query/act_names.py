"""The names by which acts can be cited: their own, their initials, and those that people gave."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.metadata import ACT_KEY, ALIAS, INITIALS, filter_token
from lexema.corpus.text.dates import UNDATED
from lexema.indexer.bulk.index_reader import IndexReader
from lexema.indexer.schema import FILTER
from lexema.search.query.filters import tokens_starting
from lexema.search.query.nodes import Dated


def full_years(year: str) -> list[str]:
    """Return the years that one may mean: `Lei 3.071/16` is of 1916, `Lei 13.303/16` of 2016."""
    return [century + year for century in ("18", "19", "20")] if len(year) == 2 else [year]


@dataclass(frozen=True)
class Aliases:
    corpus: Corpus
    index: IndexReader
    edits: Mapping[str, Sequence[str]]  # by alias key: the acts that it names, whatever the default

    def tokens(self, key: str) -> tuple[str, ...]:
        """Return the metadata tokens of the acts with this name."""
        if key in self.edits:
            return tuple(filter_token(ACT_KEY, act) for act in self.edits[key])
        return self._indexed(filter_token(ALIAS, key))

    def initials(self, letters: str) -> tuple[str, ...]:
        return () if letters in self.edits else self._indexed(filter_token(INITIALS, letters))

    def numbered(self, number: str) -> list[str]:
        keys = (key for key in self.edits if key.endswith(f" {number}"))
        return [token for key in keys for token in self.tokens(key)]

    def of_year(self, year: str, tokens: Sequence[str] = ()) -> Dated:
        """Return "is of this year". Undated acts pass too, if no act with `tokens` is of it."""
        years = list(map(int, full_years(year)))
        periods = [(each * 10_000, each * 10_000 + 1231) for each in years]
        dates = self.corpus.date[self.index.read(FILTER, tokens).passages]
        if not any((dates // 10_000 == each).any() for each in years):
            periods.append((UNDATED, UNDATED))
        return Dated("", tuple(periods))

    def _indexed(self, token: str) -> tuple[str, ...]:
        return (token,) if token in self._known and self.index.read(FILTER, [token]) else ()

    @cached_property
    def _known(self) -> set[str]:
        """All name tokens, even of deleted acts: a quick first test for each run of words."""
        prefixes = filter_token(ALIAS, ""), filter_token(INITIALS, "")
        return {token for each in prefixes for token in tokens_starting(self.corpus, each)}
