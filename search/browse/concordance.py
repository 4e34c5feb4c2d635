"""A concordance: a phrase's occurrences, how it is written, and what stands around it.

Like the term index, it leaves out revoked text, and the act's title that each article repeats.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lexema.classifier.terms.term import ParsedTerm, join_token
from lexema.classifier.terms.written_forms import count_forms, counted_tokens
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import TITLE_END, Zone
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.dates import UNDATED
from lexema.corpus.text.tokens import Separator
from lexema.indexer.schema import TERMS
from lexema.search.matching.matcher import Matcher
from lexema.search.matching.positions import Occurrences
from lexema.search.present.citing import with_caveat
from lexema.search.present.repeal_labels import passage_repeal
from lexema.search.present.usual_names import headline, in_superseded_act
from lexema.search.query.nodes import Phrase
from lexema.search.results import RepealedBy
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
    title: str  # it says so if a later act repeals the passage, or has its act's name
    headline: str  # like `Código Civil, art. 186`
    repealed_by: RepealedBy | None
    superseded: bool  # a later well-known act has its act's name


@dataclass(frozen=True)
class ConcordancePage:
    total: int
    lines: list[ConcordanceLine]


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

    state: Searchable
    length: int  # in tokens
    passage: Array  # by occurrence
    token: Array  # by occurrence: its first, numbered in its segment

    @property
    def corpus(self) -> Corpus:
        return self.state.corpus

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

    def years(self) -> list[YearOfUse]:
        """Return the phrase's uses in every year that the collection has text of, in order."""
        corpus = self.corpus
        is_dated, year = corpus.is_current & (corpus.date != UNDATED), corpus.date // 10_000
        words = np.bincount(year[is_dated], corpus.lengths[is_dated])
        uses = np.bincount(year[self.passage[is_dated[self.passage]]], minlength=len(words))
        return [YearOfUse(y, uses.item(y), int(words[y])) for y in np.flatnonzero(words).tolist()]

    def lines(self, limit: int) -> list[ConcordanceLine]:
        """Return up to `limit` lines that differ in their act, neighbours and form. 0 means all."""
        size = min(len(self), max(SAMPLE, limit or len(self)))
        sample = np.linspace(0, len(self) - 1, size).astype(int).tolist()
        chosen = sorted(self._varied(sample, limit)) if 0 < limit < size else sample
        return list(map(self._line, chosen))

    def page(self, rows: slice) -> ConcordancePage:
        return ConcordancePage(len(self), list(map(self._line, range(len(self))[rows])))

    def within(self, passages: Array) -> Self:
        kept = np.isin(self.passage, passages)
        return replace(self, passage=self.passage[kept], token=self.token[kept])

    def _varied(self, sample: list[int], limit: int) -> Iterator[int]:
        """Yield each time the occurrence with the most traits that no earlier one showed."""
        unseen = {each: self._traits(each) for each in sample}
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
        repeal = passage_repeal(self.state, passage.number)
        superseded = in_superseded_act(passage)
        title = with_caveat(self.state, title, repeal, superseded)
        name = headline(self.state, passage)
        return ConcordanceLine(left, match, right, passage.id, title, name, repeal, superseded)


class Concordancer:
    """Finds any phrase, whether or not it is a validated term."""

    def __init__(self, state: Searchable) -> None:
        self._state, self._corpus = state, state.corpus
        self._found: dict[tuple[str, Separator], Occurrences] = {}

    @property
    def size(self) -> int:
        """The number of tokens that phrases are looked for in."""
        return self._state.of_text(_count_tokens)

    def count(self, keys: Sequence[str], max_separator: Separator) -> int:
        """Count a phrase that is given as word keys. An empty key stands for any one word."""
        if len(keys) == 1 and self._corpus.language.is_function_word(keys[0]):
            return self._state.of_text(_count_tokens, keys[0])  # too common to locate each use
        return len(self._occurrences(ParsedTerm("", join_token(keys), max_separator)).start)

    def find(self, term: ParsedTerm) -> Concordance:
        start, passage = self._occurrences(term)
        order = np.argsort(self._corpus.rank[passage], kind="stable")
        token = self._state.of_text(TokenList).in_segment(start)
        return Concordance(self._state, len(term.keys), passage[order], token[order])

    def _occurrences(self, term: ParsedTerm) -> Occurrences:
        if (identity := (term.token, term.max_separator)) not in self._found:
            phrase = replace(Phrase.of_term(term), zones=(Zone.TITLE, Zone.BODY))
            matcher, glossary = Matcher(self._state), self._state.glossary
            number = glossary.token.find(term.token)
            if number is not None and glossary.max_separator[number] >= term.max_separator:
                passages = matcher.read(TERMS, [term.token]).passages
            else:
                passages = matcher.candidates(phrase)
            passages = passages[self._corpus.is_current[passages]]
            start, passage = matcher.finder.find(phrase, passages)
            is_in_one_part = start + len(phrase.slots) <= matcher.tokens.end[passage]
            self._found[identity] = Occurrences(start[is_in_one_part], passage[is_in_one_part])
        return self._found[identity]


def _count_tokens(state: Searchable, key: str | None = None) -> int:
    """Count all the tokens that phrases are looked for in, or those of one word."""
    corpus, word_id, count = state.corpus, state.of_text(TokenList).word_id, 0
    for index, is_counted in enumerate(counted_tokens(corpus)):
        if key:
            is_counted &= corpus.segments[index].tokens.word == word_id(index, key)
        count += int(np.count_nonzero(is_counted))
    return count
