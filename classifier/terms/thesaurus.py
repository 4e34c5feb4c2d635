"""The links of imported thesauri, as searches use them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexema.classifier.terms.term import MAX_TERM_WORDS, ParsedTerm, read_terms
from lexema.corpus.store.decisions import Link
from lexema.corpus.support.arrays import Array, bounds_of
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.language import Language
from lexema.corpus.text.tokens import Separator


@dataclass(frozen=True)
class Links:
    """One relation between labels, as adjacency lists."""

    bounds: Array  # by label, into `others`
    others: Array

    @classmethod
    def of(cls, pairs: set[tuple[int, int]], labels: int) -> Self:
        label, other = np.array(sorted(pairs), np.int64).reshape(-1, 2).T
        return cls(bounds_of(np.bincount(label, minlength=labels)), other)

    def follow(self, labels: list[int]) -> list[int]:
        runs = (self.others[self.bounds[label] : self.bounds[label + 1]] for label in labels)
        return [other for run in runs for other in run.tolist()]


@dataclass(frozen=True)
class Thesaurus:
    """Labels, sorted by token, and their links. A concept is known by its preferred label."""

    token: Strings
    text: Strings
    max_separator: Array
    alternatives: Links
    preferred: Links
    broader_concepts: Links
    narrower_concepts: Links

    @classmethod
    def of(cls, links: Sequence[Link], language: Language) -> Self:
        every_label = read_labels(links, language).items()
        parsed = {text: term for text, term in every_label if is_searchable(term, language)}
        by_token = {term.token: term for term in parsed.values()}
        labels = [by_token[token] for token in sorted(by_token)]
        number = {term.token: index for index, term in enumerate(labels)}
        pairs = defaultdict(set)
        for term, relation, other in links:
            if term in parsed and other in parsed and parsed[term].token != parsed[other].token:
                pairs[relation].add((number[parsed[term].token], number[parsed[other].token]))
        return cls(
            Strings.of(number),
            Strings.of(term.text for term in labels),
            np.array([term.max_separator for term in labels], np.uint8),
            alternatives=Links.of(pairs["synonym"], len(labels)),
            preferred=Links.of({(b, a) for a, b in pairs["synonym"]}, len(labels)),
            broader_concepts=Links.of(pairs["broader"], len(labels)),
            narrower_concepts=Links.of({(b, a) for a, b in pairs["broader"]}, len(labels)),
        )

    def synonyms(self, token: str) -> list[ParsedTerm]:
        """Return the other labels of this label's concepts, but not those labels' own synonyms."""
        concepts = self._concepts(token)
        return self._terms(concepts + self.alternatives.follow(concepts), but=token)

    def broader(self, token: str) -> list[ParsedTerm]:
        return self._terms(self.broader_concepts.follow(self._concepts(token)), but=token)

    def narrower(self, token: str) -> list[ParsedTerm]:
        return self._terms(self.narrower_concepts.follow(self._concepts(token)), but=token)

    def _concepts(self, token: str) -> list[int]:
        label = self.token.find(token)
        return [] if label is None else [label, *self.preferred.follow([label])]

    def _terms(self, labels: list[int], but: str) -> list[ParsedTerm]:
        return [
            ParsedTerm(self.text[n], self.token[n], Separator(self.max_separator.item(n)))
            for n in dict.fromkeys(labels)
            if self.token[n] != but
        ]


def read_labels(links: Sequence[Link], language: Language) -> dict[str, ParsedTerm]:
    texts = sorted({text for link in links for text in (link.term, link.other)})
    return dict(zip(texts, read_terms(texts, language), strict=True))


def is_searchable(term: ParsedTerm, language: Language) -> bool:
    """Whether a label may expand a query. An acronym such as IT would match every `it`."""
    keys = term.keys
    has_content = any(key and not language.is_function_word(key) for key in keys)
    return has_content and len(keys) <= MAX_TERM_WORDS
