"""A segment: a batch of documents, split into passages and tokenised. It never changes."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from lexema.corpus.documents import PLAIN_WORDING, Document, Passage
from lexema.corpus.legal.acts import describe_act, restyle_titles
from lexema.corpus.legal.caveats import citation_caveat
from lexema.corpus.legal.chunks import LaterChunk
from lexema.corpus.legal.parts import write_part
from lexema.corpus.legal.passages import article_label, split_passages
from lexema.corpus.legal.records import write_edges
from lexema.corpus.legal.unit_labels import label_place
from lexema.corpus.segments.metadata import Metadata, build_metadata
from lexema.corpus.support.arrays import Array, bounds_of, equal_runs, owners, pair_keys
from lexema.corpus.support.tables import Strings, Texts, number_strings
from lexema.corpus.text.language import Language
from lexema.corpus.text.normaliser import spellings_of
from lexema.corpus.text.number_pieces import NumberPieces
from lexema.corpus.text.tokens import Tokens, tokenize

SEGMENT_CHARACTERS = 12_000_000
TITLE_END = "\n\n"


class Zone(IntEnum):
    """The part of its passage that a token is in, in order of appearance."""

    BORROWED = 0  # title words that repeat other text, such as the act's name: they feed no terms
    TITLE = 1
    HEADING = 2
    BODY = 3


@dataclass(frozen=True)
class Segment:
    """Columns by document, passage and token. A passage's tokens are its title's and text's."""

    document_id: Strings
    document_source: Strings
    document_act: Strings
    document_fields: Strings  # JSON
    metadata: Metadata
    document_bounds: Array  # by document: its first passage
    passage_id: Strings
    passage_title: Strings
    passage_text: Texts
    passage_article: Strings  # its label, like `Art. 5º-A`, if it is an article
    passage_number: Array  # its article's place in the numbering, or 0
    passage_part: Strings  # the part that its own document puts it in: see `write_part`
    passage_edges: Strings  # of a record's first passage: the headings around its text
    passage_path: Strings  # a line for each division: see PassageView.path
    passage_note: Strings  # on why it is not in force
    passage_status: Strings  # a LegalStatus
    passage_caveat: Strings  # what its citation adds if it is not in force: `revogado`
    passage_wording: Strings  # a Wording as JSON, or empty
    is_revoked: Array  # by passage: whether it is anything but in force
    is_empty: Array  # by passage
    is_ocr: Array  # by passage
    is_first_chunk: Array  # by passage
    tokens: Tokens
    spellings: Strings  # sorted: the forms without case or accents
    form_spelling: Array  # by form: its row in `spellings`
    number_pieces: NumberPieces
    zone: Array  # by token: a Zone


def build_segment(documents: Sequence[Document], language: Language) -> Segment:
    acts, by_document = [], []
    for document in documents:
        acts.append(describe_act(document))
        by_document.append(split_passages(document))
        restyle_titles(by_document[-1], document, acts[-1])
    passages = [passage for each in by_document for passage in each]
    tokens = tokenize(list(map(_searched_text, passages)), language)
    labels = list(map(article_label, passages))
    spellings, form_spelling = number_strings(spellings_of(tokens.forms))
    return Segment(
        Strings.of(document.id for document in documents),
        Strings.of(document.source for document in documents),
        Strings.of(document.act for document in documents),
        Strings.of(json.dumps(document.fields, ensure_ascii=False) for document in documents),
        build_metadata(documents, acts, language),
        bounds_of(list(map(len, by_document))),
        Strings.of(passage.id for passage in passages),
        Strings.of(passage.title for passage in passages),
        Texts.of(passage.text for passage in passages),
        Strings.of(labels),
        np.array(list(map(label_place, labels)), np.int32),
        Strings.of(write_part(passage.part) for passage in passages),
        Strings.of(_edges(documents, by_document)),
        Strings.of("\n".join(passage.path) for passage in passages),
        Strings.of(passage.note for passage in passages),
        Strings.of(passage.status for passage in passages),
        Strings.of(citation_caveat(passage, language.code) for passage in passages),
        Strings.of("" if p.wording == PLAIN_WORDING else json.dumps(p.wording) for p in passages),
        np.array([passage.revoked for passage in passages], bool),
        np.array([passage.is_empty for passage in passages], bool),
        np.array([passage.ocr for passage in passages], bool),
        np.array([not isinstance(passage, LaterChunk) for passage in passages], bool),
        tokens,
        Strings.of(spellings),
        form_spelling,
        NumberPieces.of(tokens),
        _zones(passages, tokens),
    )


def plan_batches(sizes: Sequence[int], workers: int) -> list[slice]:
    """Return the runs of documents for segments: of about equal size, and shared out evenly."""
    return equal_runs(np.array(sizes, np.int64), SEGMENT_CHARACTERS, workers)


def _edges(documents: Sequence[Document], by_document: list[list[Passage]]) -> Iterator[str]:
    for document, passages in zip(documents, by_document, strict=True):
        yield from ("" if place else write_edges(document) for place in range(len(passages)))


def _searched_text(passage: Passage) -> str:
    # Only the first chunk of a long passage has the title's tokens.
    title = " " * len(passage.title) if isinstance(passage, LaterChunk) else passage.title
    return title + TITLE_END + passage.text


def _zones(passages: list[Passage], tokens: Tokens) -> Array:
    """Return each token's Zone, by finding the first token at or after each zone's offset."""
    zone_starts = np.array(
        [(0, p.borrowed, len(p.title), len(p.title + TITLE_END) + p.heading) for p in passages],
        np.int64,
    ).reshape(-1)
    passage_of_zone = np.arange(len(zone_starts)) // len(Zone)
    places = pair_keys(
        np.concatenate([passage_of_zone, owners(tokens.bounds)]),
        np.concatenate([zone_starts, tokens.start]),
    )
    first_tokens = np.searchsorted(places[len(zone_starts) :], places[: len(zone_starts)])
    zones = np.tile(np.arange(len(Zone), dtype=np.uint8), len(passages))
    return np.repeat(zones, np.diff(first_tokens, append=len(tokens.start)))
