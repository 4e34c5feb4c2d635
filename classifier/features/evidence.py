"""The features of candidate phrases, as named columns: their shape, their use and their words."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, reduce

import numpy as np

from lexema.classifier.features.background_knowledge import (
    Background,
    hash_phrases,
    load_background,
)
from lexema.classifier.features.contexts import Contexts, no_contexts
from lexema.classifier.features.lexicon import WordFeatures, neighbour_shares, word_features
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.language import Kind, Language
from lexema.extractor.candidates import Candidates
from lexema.extractor.phrases.occurrences import INSIDE

LEAST_TOKENS = 15_000  # a smaller text is scored as one of this size, the least that was trained on
# A sum over the inner words means something only for their classes. The background and whole
# headings are already in the base score, which learners start from.
_NOT_USEFUL = re.compile(
    r"(inner|second)_(after|before)|inner_(ends|log|capitalised|plural)|known_|whole_"
)


class Evidence:
    """A corpus's candidates, with the word features and contexts that scorers and learners use."""

    def __init__(
        self,
        candidates: Candidates,
        language: Language,
        words: WordFeatures | None = None,
        contexts: Contexts | None = None,
        background: Background | None = None,
    ) -> None:
        self.candidates = candidates
        self.language = language
        self.phrases = candidates.phrases
        self.words = words or word_features(candidates, language)
        self.contexts = contexts or no_contexts(len(candidates.words))  # only learners use them
        self.background = background or load_background(language.code)
        self.tokens = max(int(candidates.profiles.frequency[1:].sum()), 1)

    @cached_property
    def by_word(self) -> dict[str, Array]:
        """Each word feature's values by word, under the feature's name."""
        return {name: self.words.values[index] for index, name in enumerate(self.words.names)}

    @cached_property
    def concepts_by_word(self) -> Array:
        return self.background.of_words(self.words.hashes)

    def features(self, rows: Array) -> "Features":
        return Features(self, rows)

    def heads(self, rows: Array) -> Array:
        """Return the id of each phrase's head word."""
        slot = 0 if self.language.head_is_first else self.candidates.usage.length[rows] - 1
        heads: Array = self.candidates.word[rows, slot]
        return heads


class Features(Mapping[str, Array]):
    """Feature columns for some phrases, by name. Each is computed when first asked for.

    A word's feature is named with the word's place: `first_`, `last_`, `second_` (the content word
    after the first) or `inner_` (the sum over the words between the first and the last). Those
    that start with `known_` come from the background.
    """

    def __init__(self, evidence: Evidence, rows: Array) -> None:
        self._evidence, self.rows = evidence, rows
        self.head_is_first = evidence.language.head_is_first
        candidates = evidence.candidates
        self._length = candidates.usage.length[rows]
        self._word, self._role = candidates.word[rows], candidates.role[rows]
        self._columns: dict[str, Array] = {}

    def __getitem__(self, name: str) -> Array:
        if name not in self._columns:
            place, _, of_word = name.partition("_")
            if place in self.words_at:
                column = self._evidence.by_word[of_word][self.words_at[place]]
                column = column.sum(axis=0) if place == "inner" else column
            elif place == "known":
                column = (self._known if name in self._known else self._known_words)[name]
            else:
                column = (self._shape if name in self._shape else self._usage)[name]
            self._columns[name] = column.astype(np.float32, copy=False)
        return self._columns[name]

    def __iter__(self) -> Iterator[str]:
        yield from (*self._shape, *self._usage, *self._known, *self._known_words)
        yield from (f"{place}_{name}" for place in self.words_at for name in self._evidence.by_word)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def useful_names(self) -> list[str]:
        return [name for name in self if not _NOT_USEFUL.match(name)]

    def total(self, prefixes: str, *names: str) -> Array:
        """Sum columns: `total("first last", "month")` is `first_month` plus `last_month`."""
        columns = (self[f"{prefix}_{name}"] for prefix in prefixes.split() for name in names)
        return reduce(np.add, columns)

    def matrix(self, names: list[str]) -> Array:
        """Return these columns by [phrase, name]."""
        return np.stack([self[name] for name in names]).T

    @cached_property
    def words_at(self) -> dict[str, Array]:
        """The id of each phrase's "first", "second" and "last" word; "inner" has a row per slot."""
        phrase, slots = np.arange(len(self.rows)), np.arange(1, self._word.shape[1] - 1)
        second = (self._role[:, 1:] == Kind.CONTENT).argmax(axis=1) + 1
        # A short phrase's unused slots get id 0, which is no word and so has no word class.
        inner = self._word.T[slots] * (slots[:, None] < self._length - 1)
        return {
            "first": self._word[:, 0].astype(np.intp),
            "second": self._word[phrase, second].astype(np.intp),
            "last": self._word[phrase, self._length - 1].astype(np.intp),
            "inner": inner.astype(np.intp),
        }

    @cached_property
    def _shape(self) -> dict[str, Array]:
        # These three are by [slot, phrase], which makes sums over slots quick.
        role = np.ascontiguousarray(self._role.T)
        hyphened = np.ascontiguousarray(self._evidence.candidates.hyphened[self.rows].T)
        is_content = role == Kind.CONTENT
        before_last = self._role[np.arange(len(self.rows)), self._length - 2]
        return {f"{kind.name.lower()}_words": (role == kind).sum(axis=0) for kind in INSIDE} | {
            "length": self._length,
            "hyphens": hyphened.sum(axis=0),
            "links": (is_content[:-1] & ~is_content[1:] & (role[1:] > 0)).sum(axis=0),
            "opens_linked": ~is_content[1],
            "closes_linked": before_last != Kind.CONTENT,
        }

    @cached_property
    def _known(self) -> dict[str, Array]:
        hashes = hash_phrases(self._word, self._evidence.words.hashes)
        is_concept, termhood = self._evidence.background.of_phrases(hashes)
        return {"known_concept": is_concept, "known_termhood": termhood}

    @cached_property
    def _known_words(self) -> dict[str, Array]:
        """Count the other concepts that share its first word, its last, and its rarest."""
        opening, closing, holding = self._evidence.concepts_by_word.T
        held = np.where(self._role == Kind.CONTENT, holding.take(self._word, mode="clip"), np.inf)
        counts = {
            "known_first": opening[self.words_at["first"]],
            "known_last": closing[self.words_at["last"]],
            "known_words": held.min(axis=1),
        }
        itself = self["known_concept"]
        return {name: np.log1p((count - itself).clip(0)) for name, count in counts.items()}

    @cached_property
    def _usage(self) -> dict[str, Array]:
        candidates, tokens = self._evidence.candidates, self._evidence.tokens
        usage = {name: column[self.rows] for name, column in vars(candidates.usage).items()}
        frequency = usage["frequency"].astype(np.float32)
        columns = neighbour_shares(usage["neighbours"], smoothing=0.5) | {
            "log_tokens": np.full(len(frequency), np.log(max(tokens, LEAST_TOKENS))),
            "log_frequency": np.log(frequency),
            "log_passages": np.log(usage["passages"]),
            "log_acts": np.log(usage["acts"]),
            "log_contexts": np.log(usage["contexts"]),
            "is_single": frequency == 1,
            "in_headings": usage["headings"] / frequency,
            "log_headings": np.log1p(usage["headings"]),
            # An estimate: the uses that are in a heading are not counted apart from the others.
            "whole_headings": np.minimum(usage["headings"], usage["alone"]),
            "alone": usage["alone"] / frequency,
            "log_alone": np.log1p(usage["alone"]),
            "expectation": candidates.expectation[self.rows] * tokens / frequency,
            "local_maximum": candidates.is_local_maximum[self.rows],
        }
        # One occurrence is always "extended" by its own neighbour, so it is left out.
        extended = (usage["extended"] - 1).clip(0) / (frequency[:, None] - 1).clip(1)
        for index, side in enumerate(("left", "right")):
            columns |= {
                f"{side}_entropy": usage["entropy"][:, index],
                f"{side}_extended": extended[:, index],
                f"{side}_in_name": usage["in_name"][:, index] / frequency,
                f"{side}_capitalised": usage["capitals"][:, index] / frequency,
                f"{side}_plural": usage["plurals"][:, index] / frequency,
            }
        return columns
