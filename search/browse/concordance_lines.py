"""Shows a phrase's occurrences: how it is written, and what stands around it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexema.classifier.terms.written_forms import count_forms
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import TITLE_END, Zone
from lexema.corpus.support.arrays import Array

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
class Concordance:
    """In the collection's order."""

    corpus: Corpus
    length: int  # in tokens
    passage: Array
    token: Array  # the first, in its segment

    def __len__(self) -> int:
        return len(self.token)

    def forms(self) -> list[Form]:
        """Commonest first."""
        counts: Counter[str] = Counter()
        owner = self.corpus.bounds.searchsorted(self.passage, "right") - 1
        for index in np.flatnonzero(np.bincount(owner)).tolist():
            tokens, start = self.corpus.segments[index].tokens, self.token[owner == index]
            for _, form, count in count_forms(tokens, np.zeros_like(start), start, self.length):
                counts[form] += count
        return [Form(*each) for each in sorted(counts.items(), key=lambda e: (-e[1], e[0]))]

    def lines(self, limit: int) -> list[ConcordanceLine]:
        """Up to `limit` lines that differ in their act, neighbours and form. 0 means all."""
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
