"""Infers the function words of a language that is not built in, from the corpus's use of them."""

import unicodedata
from dataclasses import replace

import numpy as np

from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.arrays import Array, pair_keys
from lexema.corpus.support.workers import Workers
from lexema.corpus.text.language import Kind
from lexema.extractor.stream.blocks import CorpusStream, build_stream
from lexema.extractor.stream.token_stream import Role

SAMPLE_SIZE = 3_000_000  # positions, which is plenty to tell function words
MOST_WORDS = 400
LEAST_USES = 5
BINS = 50  # equal parts of the sample, over which a word's dispersion is measured
SURE = 2.0  # this much evidence leaves little doubt


def with_function_words(corpus: Corpus, workers: Workers) -> Corpus:
    """Return the corpus with its function words inferred, unless its language is built in."""
    if corpus.language.is_built_in:
        return corpus
    plain = replace(corpus, language=corpus.language.knowing({}))
    return replace(corpus, language=corpus.language.knowing(_infer(build_stream(plain, workers))))


def _infer(text: CorpusStream) -> dict[str, int]:
    """Return the `Kind` of each function word, by key. Most arrays here are by `common` word."""
    stream, words = text.head(SAMPLE_SIZE), text.vocabulary.words
    word, size = stream.word.astype(np.intp), len(words)
    frequency = np.bincount(word, minlength=size)
    is_word = np.array([key[:1].isalpha() for key in words])
    common = np.argsort(-frequency * is_word, kind="stable")[:MOST_WORDS]
    common = common[is_word[common] & (frequency[common] >= LEAST_USES)]
    if not len(common):
        return {}
    keys = [words[each] for each in common.tolist()]
    positions = np.flatnonzero(np.isin(word[:-1], common, kind="table"))
    own, left, right = word[positions], word[positions - 1], word[positions + 1]

    def share(holds: Array) -> Array:
        shares: Array = np.bincount(own[holds], minlength=size)[common] / frequency[common]
        return shares

    def distinct(values: Array) -> Array:
        firsts = np.unique(pair_keys(own, values), return_index=True)[1]
        counts: Array = np.bincount(own[firsts], minlength=size)[common]
        return counts

    # A word that is used evenly occurs in this many bins; a topic word, fewer.
    expected_bins = BINS * -np.expm1(-frequency[common] / BINS)
    is_stop = stream.role[positions + 1] >= Role.PAUSE
    length = np.array([len(unicodedata.normalize("NFC", key)) for key in words])
    evidence = _evidence(
        frequency=frequency[common] / frequency[is_word].sum(),
        length=length[common] / length[is_word].mean(),
        dispersion=distinct(positions * BINS // len(word)) / expected_bins,
        closing=(share(is_stop) + 0.1 / frequency[common]) / (frequency[0] / frequency[1:].sum()),
        variety=distinct(right) / frequency[common] ** 0.75,
    )

    def kinds_given(is_function: Array) -> Array:
        is_content = is_word.copy()
        is_content[common[is_function]] = False
        return _kinds(share(is_content[left]), share(is_content[right]), length[common])

    # Short, common nouns look like function words, until one sees that they follow articles.
    articles = common[(evidence > SURE) & (kinds_given(evidence > 0) == Kind.ARTICLE)]
    is_function = evidence > SURE * share(np.isin(left, articles, kind="table")) * 2
    kinds = kinds_given(is_function)
    return {key: int(k) for key, k, holds in zip(keys, kinds, is_function, strict=True) if holds}


def _evidence(
    frequency: Array, length: Array, dispersion: Array, closing: Array, variety: Array
) -> Array:
    """Score words: positive if common, short, evenly dispersed, and followed by many words.

    `length` and `closing` (standing before punctuation) are relative to the average word's.
    """
    evidence: Array = (
        0.5 * np.log(frequency / 0.002)
        - 3.0 * np.log(length / 0.5)
        + 4.0 * (dispersion.clip(max=1) - 0.8)
        - 1.0 * np.log(closing.clip(0.05, 1) / 0.25)
        + 1.5 * np.log(variety.clip(0.25, 1.25))
    )
    return evidence


def _kinds(after_content: Array, before_content: Array, length: Array) -> Array:
    """Guess kinds. A word that joins two content words may be inside a term; most others not."""
    is_short = length <= 5
    rules = {
        Kind.OF: (after_content > 0.75) & (before_content > 0.7) & is_short,
        Kind.PREPOSITION: (after_content > 0.6) & (before_content > 0.4) & is_short,
        Kind.ARTICLE: (before_content > 0.8) & is_short,
    }
    return np.select(list(rules.values()), list(rules), Kind.PRONOUN)
