"""Runs searches on one state of a collection."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, log

import numpy as np

from lexema.classifier.glossary import Glossary
from lexema.classifier.terms import check_term
from lexema.corpus.arrays import Array
from lexema.corpus.errors import UsageError
from lexema.corpus.library import Library
from lexema.indexer.reader import IndexReader
from lexema.indexer.schema import FILTER, TERMS, TEXT, filter_token
from lexema.indexer.terms import TermVectors
from lexema.indexer.words import ZONE_WEIGHT
from lexema.search.occurrences import find_phrase
from lexema.search.query import Phrase, parse_query
from lexema.search.results import Hit, Page
from lexema.search.snippets import make_snippet
from lexema.search.suggestions import suggest_terms

K1, B = 1.2, 0.75


@dataclass(frozen=True)
class Searcher:
    library: Library
    words: IndexReader
    terms: IndexReader
    glossary: Glossary
    vectors: TermVectors

    def search(
        self,
        query: str,
        refine: Sequence[str] = (),
        filters: Iterable[tuple[str, str]] = (),
        limit: int = 10,
        page: int = 1,
        suggestions: int = 10,
    ) -> Page:
        if limit < 0 or suggestions < 0 or page < 1:
            raise UsageError("A limit cannot be negative, and pages are numbered from 1.")
        language = self.library.language
        phrases = parse_query(query, language)
        weights = [self._phrase_weights(phrase) for phrase in phrases]
        read_as = " AND ".join(map(str, phrases))
        words = [slot.keys for phrase in phrases for slot in phrase.slots]
        chosen = []
        for typed in (check_term(text, language) for text in refine):
            phrases.append(Phrase.of_term(typed))
            if (term := self.glossary.token.find(typed.token)) is None:
                weights.append(self._phrase_weights(phrases[-1]))
            else:
                weights.append(self.terms.weights(TERMS, [typed.token]))
                chosen.append(term)

        is_hit = np.logical_and.reduce([each > 0 for each in weights])
        allowed: dict[str, list[str]] = {}
        for field, value in filters:
            allowed.setdefault(filter_token(field, ""), []).append(filter_token(field, value))
        for tokens in allowed.values():
            is_hit &= self.words.weights(FILTER, tokens) > 0
        hits = np.flatnonzero(is_hit)
        scores = np.sum([self._bm25(each, hits) for each in weights], axis=0)
        shown = np.lexsort((self.library.rank[hits], -scores))
        shown = (
            shown[(page - 1) * limit : page * limit] if limit else shown[: len(hits) * (page == 1)]
        )
        content = [keys for keys in words if not language.is_function_word(keys[0])] or words
        return Page(
            read_as=read_as,
            total=len(hits),
            page=page,
            pages=ceil(len(hits) / (limit or len(hits) or 1)),
            hits=[self._hit(hits.item(each), scores.item(each), phrases) for each in shown],
            suggestions=suggest_terms(
                self.glossary, self.vectors.count(hits), content, chosen, suggestions
            ),
        )

    @cached_property
    def _saturation(self) -> Array:
        """By passage: the weight at which BM25 gives half of a word's greatest score."""
        lengths = self.library.lengths
        average = max(lengths[self.library.is_live].sum(), 1) / max(self.library.is_live.sum(), 1)
        saturation: Array = K1 * (1 - B + B * lengths / average)
        return saturation

    def _bm25(self, weights: Array, hits: Array) -> Array:
        holding, passages = np.count_nonzero(weights), np.count_nonzero(self.library.is_live)
        rarity = log(1 + (passages - holding + 0.5) / (holding + 0.5))
        scores: Array = weights[hits] / (weights[hits] + self._saturation[hits]) * rarity * (K1 + 1)
        return scores

    def _phrase_weights(self, phrase: Phrase) -> Array:
        by_slot = {
            n: self.words.weights(TEXT, s.keys) for n, s in enumerate(phrase.slots) if s.keys
        }
        if len(phrase.slots) == 1:
            return by_slot[0]
        anchor = min(by_slot, key=lambda slot: by_slot[slot].sum())
        has_all = np.logical_and.reduce([each > 0 for each in by_slot.values()])
        weights = np.zeros(len(has_all), np.float32)
        for index, segment in enumerate(self.library.segments):
            own = slice(*self.library.bounds[index : index + 2])
            passage, start = find_phrase(
                phrase, segment.tokens, np.flatnonzero(has_all[own]), anchor
            )
            np.add.at(weights[own], passage, ZONE_WEIGHT[segment.zone[start]])
        return weights

    def _hit(self, passage: int, score: float, phrases: Sequence[Phrase]) -> Hit:
        segment, own = self.library.find(passage)
        document = int(segment.document_bounds.searchsorted(own, "right")) - 1
        snippet, marks = make_snippet(segment, own, phrases)
        return Hit(
            id=segment.passage_id[own],
            document=segment.document_id[document],
            source=segment.document_source[document],
            title=segment.passage_title[own],
            score=score,
            snippet=snippet,
            marks=marks,
            fields=json.loads(segment.document_fields[document]),
        )
