"""Writes a segment's words and metadata to the word index."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from lexema.corpus.arrays import Array, bounds_of, members, owners
from lexema.corpus.normaliser import lower
from lexema.corpus.segment import Segment, Zone
from lexema.corpus.tables import number_strings
from lexema.corpus.tokens import Join, Tokens
from lexema.indexer.files import write_fields, write_stored
from lexema.indexer.postings import Postings, invert
from lexema.indexer.schema import FILTER, FORM, TEXT, filter_token

# What one occurrence adds to a posting's weight. Powers of two, so that sums are exact.
ZONE_WEIGHT = np.zeros(len(Zone), np.float32)
ZONE_WEIGHT[[Zone.BORROWED, Zone.TITLE, Zone.HEADING, Zone.BODY]] = 0.25, 2, 2, 1
LONGEST_FILTER_VALUE = 500


def write_words(folder: Path, name: str, segment: Segment) -> None:
    tokens = segment.tokens
    passage = owners(tokens.bounds)
    spellings, form_spelling = number_strings(list(map(lower, tokens.forms)))
    weight = ZONE_WEIGHT[segment.zone]
    fields = {
        TEXT: invert(list(tokens.words), tokens.word, passage, weight, _positions(tokens)),
        FORM: invert(spellings, form_spelling[tokens.form], passage),
        FILTER: _filter_postings(segment),
    }
    write_fields(folder, name, fields, TEXT, np.diff(tokens.bounds))
    write_stored(folder, name, ({"id": each} for each in segment.passage_id))


def _positions(tokens: Tokens) -> Array:
    """Each token's position in its passage, as WordTokenizer numbers them."""
    running = np.cumsum(
        np.where(tokens.join == Join.BREAK, np.int32(2), np.int32(1)), dtype=np.int32
    )
    sizes = np.diff(tokens.bounds)
    running -= np.repeat(running[tokens.bounds[:-1][sizes > 0]], sizes[sizes > 0])
    return running


def _filter_postings(segment: Segment) -> Postings:
    columns = segment.document_id, segment.document_source, segment.document_fields
    by_document = [
        sorted({filter_token(*pair) for pair in _metadata(id_, source, json.loads(fields))})
        for id_, source, fields in zip(*columns, strict=True)
    ]
    names, token = number_strings([each for tokens in by_document for each in tokens])
    held, sizes = members(bounds_of(list(map(len, by_document))), owners(segment.document_bounds))
    return invert(names, token[held], owners(bounds_of(sizes)))


def _metadata(id_: str, source: str, fields: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    yield from (("document", id_), ("source", source))
    for field, values in fields.items():
        for value in values if isinstance(values, list) else [values]:
            if not isinstance(value, dict | list) and len(str(value)) <= LONGEST_FILTER_VALUE:
                yield field, value
