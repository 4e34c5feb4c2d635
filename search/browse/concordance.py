"""A concordance: a phrase's occurrences, how it is written, and what stands around it.

Like the term index, it counts only unrevoked text outside borrowed titles.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexema.classifier.terms.term import ParsedTerm, join_token
from lexema.classifier.terms.written_forms import count_forms, term_trie
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import TITLE_END, Zone
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.dates import UNDATED
from lexema.corpus.text.tokens import Separator
from lexema.indexer.schema import TERMS
from lexema.search.matching.matcher import Matcher
from lexema.search.matching.positions import Occurrences
from lexema.search.query.nodes import Phrase, Slot
from lexema.search.state.searchable import Searchable
from lexema.search.state.token_columns import TokenList

CONTEXT = 80  # characters on either side
SAMPLE = 60  # the occurrences that varied lines are chosen from


@dataclass(frozen=True)
class ConcordanceLine:
    """One occurrence. `left + match + right` reads as the passage does, on one line."""

    left: str
    match: str
    right: str
    id: str  # the passage's
    title: str


@dataclass(frozen=True)
class Form:
    form: str
    count: int


@dataclass(frozen=True)
class YearOfUse:
    year: int
    uses: int
    words: int  # in all the unrevoked passages of that year


@dataclass(frozen=True)
class Concordance:
    """A phrase's occurrences, in the collection's order."""

    corpus: Corpus
    length: int  # in tokens
    passage: Array  # by occurrence
    token: Array  # by occurrence: its first, numbered in its segment

    def __len__(self) -> int:
        return len(self.token)

    def forms(self) -> list[Form]:
        """Return the ways that the phrase is written, commonest first."""
        counts: Counter[str] = Counter()
        owner = self.corpus.bounds.searchsorted(self.passage, "right") - 1
        for index in np.flatnonzero(np.bincount(owner)).tolist():
            tokens, start = self.corpus.segments[index].tokens, self.token[owner == index]
            for _, form, count in count_forms(tokens, np.zeros_like(start), start, self.length):
                counts[form] += count
        return [Form(*each) for each in sorted(counts.items(), key=lambda e: (-e[1], e[0]))]

    def lines(self, limit: int) -> list[ConcordanceLine]:
        """Return up to `limit` lines that differ in their act, neighbours and form. 0 means all."""
        chosen = self._varied(limit) if 0 < limit < len(self) else range(len(self))
        return [self._line(each) for each in sorted(chosen)]

    def _varied(self, limit: int) -> Iterator[int]:
        sample = np.linspace(0, len(self) - 1, min(len(self), max(SAMPLE, limit))).astype(int)
        if len(sample) <= limit:
            yield from sample.tolist()
            return
        unseen = {each: self._traits(each) for each in sample.tolist()}
        for _ in range(limit):
            yield (best := max(unseen, key=lambda each: len(unseen[each])))
            shown = unseen.pop(best)
            for traits in unseen.values():
                traits -= shown

    def _traits(self, occurrence: int) -> set[tuple[str, int | str]]:
        passage, first = self.passage.item(occurrence), self.token.item(occurrence)
        view = self.corpus.passage(passage)
        segment, tokens, span = view.segment, view.segment.tokens, view.token_span
        traits: set[tuple[str, int | str]] = {("act", self.corpus.act.item(passage))}
        traits.add(("passage", passage))
        for token in range(max(first - 2, span.start), min(first + self.length + 2, span.stop)):
            # Headings say little about use, so only running text counts.
            if segment.zone.item(token) == Zone.BODY:
                traits.add((tokens.forms[tokens.form.item(token)], token - first))
        return traits

    def _line(self, occurrence: int) -> ConcordanceLine:
        passage = self.corpus.passage(self.passage.item(occurrence))
        tokens, title, text = passage.segment.tokens, passage.title, passage.titled_text
        first = self.token.item(occurrence)
        last = first + self.length - 1
        start = tokens.start.item(first)
        end = tokens.start.item(last) + len(tokens.forms[tokens.form.item(last)])
        low, high = (0, len(title)) if start < len(title) else (len(title + TITLE_END), len(text))
        left, right = text[low:start][-CONTEXT:], text[end:high][:CONTEXT]
        left = "…" + left.partition(" ")[2] if start - low > CONTEXT else left
        right = right.rpartition(" ")[0] + "…" if high - end > CONTEXT else right
        left, match, right = (re.sub(r"\s+", " ", each) for each in (left, text[start:end], right))
        return ConcordanceLine(left, match, right, passage.id, title)


class Concordancer:
    """Finds any phrase, given as word keys. An empty key stands for any one word."""

    def __init__(self, state: Searchable) -> None:
        self._state, self._corpus = state, state.corpus
        self._found: dict[Phrase, Occurrences] = {}

    @property
    def size(self) -> int:
        """The number of tokens that phrases are looked for in."""
        return self._state.of_text(_count_tokens)

    def count(self, keys: Sequence[str], max_separator: Separator = Separator.SPACE) -> int:
        return len(self._occurrences(keys, max_separator).start)

    def find(self, keys: Sequence[str], max_separator: Separator = Separator.SPACE) -> Concordance:
        start, passage = self._occurrences(keys, max_separator)
        order = np.argsort(self._corpus.rank[passage], kind="stable")
        token = self._state.of_text(TokenList).in_segment(start)
        return Concordance(self._corpus, len(keys), passage[order], token[order])

    def _occurrences(self, keys: Sequence[str], max_separator: Separator) -> Occurrences:
        slots = tuple(Slot((key,) if key else (), max_separator) for key in keys)
        if (phrase := Phrase("", slots, (Zone.TITLE, Zone.BODY))) not in self._found:
            matcher, glossary = Matcher(self._state), self._state.glossary
            term = glossary.token.find(token := join_token(keys))
            if term is not None and glossary.max_separator[term] >= max_separator:
                passages = matcher.read(TERMS, [token]).passages
            else:
                passages = matcher.candidates(phrase)
            passages = passages[self._corpus.is_unrevoked[passages]]
            start, passage = matcher.finder.find(phrase, passages)
            is_in_one_part = start + len(keys) <= matcher.tokens.end[passage]
            self._found[phrase] = Occurrences(start[is_in_one_part], passage[is_in_one_part])
        return self._found[phrase]


def use_by_year(found: Concordance) -> list[YearOfUse]:
    """Return a phrase's uses in every year that the collection has text of, in order."""
    corpus = found.corpus
    is_dated = corpus.is_unrevoked & (corpus.date != UNDATED)
    year = corpus.date // 10_000
    words = np.bincount(year[is_dated], corpus.lengths[is_dated])
    uses = np.bincount(year[found.passage[is_dated[found.passage]]], minlength=len(words))
    return [YearOfUse(y, uses.item(y), int(words[y])) for y in np.flatnonzero(words).tolist()]


def count_terms(corpus: Corpus, terms: Sequence[ParsedTerm]) -> Array:
    """Return the frequency of each of many distinct terms, in one pass over the text."""
    trie, frequency = term_trie(terms), np.zeros(len(terms), np.int64)
    if not terms:
        return frequency
    for segment, is_counted in zip(corpus.segments, _counted_tokens(corpus), strict=True):
        term, start = trie.match(segment.tokens)
        frequency += np.bincount(term[is_counted[start]], minlength=len(terms))
    return frequency


def _count_tokens(state: Searchable) -> int:
    return sum(int(np.count_nonzero(each)) for each in _counted_tokens(state.corpus))


def _counted_tokens(corpus: Corpus) -> Iterator[Array]:
    """Yield for each segment, by token, whether it is unrevoked and outside a borrowed title."""
    by_segment = np.split(corpus.is_unrevoked, corpus.bounds[1:-1])
    for segment, is_unrevoked in zip(corpus.segments, by_segment, strict=False):
        is_own = segment.zone != int(Zone.BORROWED)
        yield is_own & is_unrevoked.repeat(np.diff(segment.tokens.bounds))
