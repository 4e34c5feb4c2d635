"""Writes a segment's words and metadata to the word index."""

from pathlib import Path

import numpy as np

from lexema.corpus.legal.patterns import article_numbers
from lexema.corpus.segments.metadata import ARTICLE, filter_token
from lexema.corpus.segments.segment import Segment, Zone
from lexema.corpus.support.arrays import (
    Array,
    bounds_of,
    count_values,
    group,
    members,
    owners,
    pair_keys,
)
from lexema.corpus.support.tables import Strings, number_strings
from lexema.corpus.text.tokens import Separator, Tokens
from lexema.indexer.codec.segment_files import write_ids, writing_fields
from lexema.indexer.postings import Postings, invert
from lexema.indexer.schema import FILTER, FORM, TEXT

# What one occurrence adds to a posting's weight. Powers of two, so that sums are exact.
ZONE_WEIGHT = np.zeros(len(Zone), np.float32)
ZONE_WEIGHT[[Zone.BORROWED, Zone.TITLE, Zone.HEADING, Zone.BODY]] = 0.25, 2, 2, 1


def write_words(folder: Path, name: str, segment: Segment) -> None:
    tokens = segment.tokens
    passage, weight = owners(tokens.bounds), ZONE_WEIGHT.take(segment.zone)
    with writing_fields(folder, name, TEXT, np.diff(tokens.bounds)) as fields:
        fields.add(TEXT, invert(tokens.words, tokens.word, passage, weight, _positions(tokens)))
        # A word with one spelling has the same postings in both fields.
        spelling, word = _only_spellings(segment)
        shared = fields.share(FORM, segment.spellings.take(spelling), TEXT, tokens.words.take(word))
        is_left = ~np.isin(segment.form_spelling, spelling[shared])  # by form
        left = np.flatnonzero(is_left.take(tokens.form))
        spelling = segment.form_spelling.take(tokens.form.take(left))
        fields.add(FORM, invert(segment.spellings, spelling, passage.take(left), weight.take(left)))
        fields.add(FILTER, _filter_postings(segment))
    write_ids(folder, name, segment.passage_id)


def _only_spellings(segment: Segment) -> tuple[Array, Array]:
    """Return the pairs of a spelling and a word in which neither occurs without the other."""
    used = np.flatnonzero(count_values(segment.tokens.form, len(segment.form_spelling)))
    spelling, word = segment.form_spelling[used], segment.tokens.form_word[used]
    order, bounds = group(pair_keys(spelling, word))
    spelling, word = spelling[order[bounds[:-1]]], word[order[bounds[:-1]]]
    is_only = (np.bincount(spelling)[spelling] == 1) & (np.bincount(word)[word] == 1)
    return spelling[is_only], word[is_only]


def _positions(tokens: Tokens) -> Array:
    """Return each token's position in its passage, as `WordTokenizer` numbers them."""
    steps = np.where(tokens.separator == Separator.BREAK, np.int32(2), np.int32(1))
    running = np.cumsum(steps, dtype=np.int32)
    sizes = np.diff(tokens.bounds)
    running -= np.repeat(running[tokens.bounds[:-1][sizes > 0]], sizes[sizes > 0])
    return running


def _filter_postings(segment: Segment) -> Postings:
    """Invert the filter field: each passage has its document's metadata and article number."""
    metadata = segment.metadata
    labels, label = number_strings(list(segment.passage_article))
    # A range of articles answers for each of its numbers.
    keys = [article_numbers(each) or [""] for each in labels]
    articles = [filter_token(ARTICLE, key) for each in keys for key in each]
    article_rows, article_counts = members(bounds_of(list(map(len, keys))), label)
    names, new_id = number_strings([*metadata.tokens, *articles])
    rows, sizes = members(metadata.bounds, owners(segment.document_bounds))
    tokens = metadata.token[rows], len(metadata.tokens) + article_rows
    passages = owners(bounds_of(sizes)), owners(bounds_of(article_counts))
    return invert(Strings.of(names), new_id[np.concatenate(tokens)], np.concatenate(passages))
