"""Reads a new segment's passages and metadata into its share of the links."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

import numpy as np

from lexema.corpus.citations.citation_words import pattern, plain
from lexema.corpus.citations.grammar import read_citations_at
from lexema.corpus.citations.references import CitedAct, Naming, is_named_part
from lexema.corpus.documents import LegalStatus
from lexema.corpus.legal.act_types import is_type_among
from lexema.corpus.legal.parts import read_part
from lexema.corpus.legal.patterns import LONGEST_HEADING, article_numbers
from lexema.corpus.links import codes
from lexema.corpus.links.clauses import Role
from lexema.corpus.links.mentions import CitingText, Mention, MentionReader
from lexema.corpus.links.openings import find_openings
from lexema.corpus.links.segment_links import (
    OWN_ACT,
    Answers,
    CitedActs,
    Mentions,
    Namings,
    SegmentLinks,
    parts_of,
    table_of,
)
from lexema.corpus.segments.segment import Segment
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import (
    Array,
    bounds_of,
    locate,
    members,
    number_as_seen,
    owners,
    run_bounds,
)
from lexema.corpus.text.language import Language


def build_segment_links(segment: Segment, language: Language) -> SegmentLinks:
    passage, mentions = _find_mentions(segment)
    # Laws cite the same acts over and over, so each is given its codes once.
    cited, act = number_as_seen(each.reference[2:4] for each in mentions)
    acts = [codes.act_codes(*each, language) for each in cited]
    written, part = number_as_seen(segment.passage_part)
    restated = _restated(segment, passage, mentions, language)
    return SegmentLinks(
        table_of(CitedActs, acts),
        _mention_columns(segment, passage, mentions, cited, act),
        _namings(passage, cited, act, language),
        table_of(Answers, list(_numbers(segment))),
        table_of(Answers, [*_names(segment, language), *restated]),
        np.array(list(map(codes.issuer_code, segment.metadata.act_issuer)), np.int64),
        _articles(segment),
        tables.take(parts_of(list(map(read_part, written))), part),
        np.array([each == LegalStatus.FORMER for each in segment.passage_status], bool),
    )


def _find_mentions(segment: Segment) -> tuple[Array, list[Mention]]:
    """Return a segment's mentions, after the passage of each."""
    openings, changes = find_openings(segment)
    documents = owners(segment.document_bounds)
    is_article = np.diff(segment.passage_article.bounds) > 0
    is_annex = ~is_article & (np.diff(segment.passage_part.bounds) > 0)
    is_preamble = ~(is_article | is_annex) & (np.diff(segment.document_bounds)[documents] > 1)
    is_later = ~segment.is_first_chunk
    # A quotation may run through a chunk that cites nothing.
    read = np.flatnonzero((np.diff(openings.bounds) > 0) | is_later | np.roll(is_later, -1))

    texts = list(map(segment.passage_text.unpacked().__getitem__, read.tolist()))
    words = list(map(plain, texts))
    citations = list(map(read_citations_at, texts, words, openings.of(read)))
    flags = is_preamble[read].tolist(), is_annex[read].tolist(), is_later[read].tolist()
    passages = map(CitingText, texts, words, citations, changes.of(read), *flags)
    found: list[list[Mention]] = []
    for size in np.diff(run_bounds(documents[read])).tolist():
        found += map(MentionReader().read, islice(passages, size))
    return read[owners(bounds_of(list(map(len, found))))], [one for own in found for one in own]


def _mention_columns(
    segment: Segment,
    passage: Array,
    mentions: list[Mention],
    cited: list[tuple[CitedAct, str]],
    act: Array,
) -> Mentions:
    """`act` is each mention's index in `cited`, which has acts with the labels of their parts."""
    is_own = np.array([_is_own(*each) for each in cited], bool)[act]
    part = np.array([codes.cited_part_code(*each) for each in cited], np.int64)[act]
    # `desta Lei` names the citing act's own type, and `deste Regulamento` a part of it.
    noun = np.array([codes.type_code(each.type) for each, _ in cited], np.int64)[act]
    types = np.array(list(map(codes.type_code, segment.metadata.act_type)), np.int64)
    document = owners(segment.document_bounds)[passage]
    is_own_type = (noun != codes.NO_CODE) & (noun == types[document])
    own_part = np.where(is_own_type, codes.OWN_TEXT, codes.OWN_PART)
    part = np.where(is_own & (part == codes.DEFAULT_PART), own_part, part)

    provisions, provision = number_as_seen(each.reference.provision for each in mentions)
    rows = [(*codes.article_codes(each), each.step, each.is_whole) for each in provisions]
    first, last, step, is_whole = np.array(rows, np.int64).reshape(-1, 4)[provision].T.copy()
    roles, role = number_as_seen(each.role for each in mentions)
    kind, is_piece, *flags = np.array(roles, np.int8).reshape(-1, len(Role._fields))[role].T.copy()
    places = [(*each.reference[:2], each.year) for each in mentions]
    start, end, year = np.array(places, np.int64).reshape(-1, 3).T.copy()
    target = np.where(is_own, OWN_ACT, act), part, first, last, step, is_whole > is_piece
    return Mentions(passage, start, end, *target, year, kind, *(each > 0 for each in flags))


def _is_own(act: CitedAct, part: str) -> bool:
    return act.naming == Naming.OWN or (act.naming == Naming.NONE and not is_named_part(part))


def _namings(
    passage: Array, cited: list[tuple[CitedAct, str]], act: Array, language: Language
) -> Namings:
    is_name = pattern(r"(?!{yearly_names}){name_heads} \w").match
    names = {
        row: [codes.name_code(name, language) for name in each.names]
        for row, (each, _) in enumerate(cited)
        if each.number and each.names and is_name(plain(each.names[0]))
    }
    naming = np.isin(act, list(names))
    pairs = zip(passage[naming].tolist(), act[naming].tolist(), strict=True)
    return table_of(Namings, [(own, row, name) for own, row in pairs for name in names[row]])


def _restated(
    segment: Segment, passage: Array, mentions: list[Mention], language: Language
) -> Iterator[tuple[int, int]]:
    """Yield the names that documents take over: `Edita o novo texto da Constituição`."""
    document, is_opening = locate(segment.document_bounds, passage)
    for index in np.flatnonzero(is_opening).tolist():
        start, _, act, _, provision = mentions[index].reference
        if act.names and not provision.article and start < LONGEST_HEADING:
            lead = plain(segment.passage_text[passage.item(index)][:start])
            if pattern(r"{restating_words} \Z").search(lead):
                yield document.item(index), codes.name_code(act.names[0], language)


def _numbers(segment: Segment) -> Iterator[tuple[int, int]]:
    metadata = segment.metadata
    columns = zip(metadata.act_type, metadata.act_number, metadata.act_date, strict=True)
    for document, (kind, number, date) in enumerate(columns):
        if number:
            yield document, codes.number_code("", number)
        if kind and (number or date):
            yield document, codes.number_code(kind, number or date)


def _names(segment: Segment, language: Language) -> Iterator[tuple[int, int]]:
    metadata = segment.metadata
    for document, (kind, names) in enumerate(
        zip(metadata.act_type, metadata.act_names, strict=True)
    ):
        own = names.splitlines()
        if is_type_among("unnumbered_types", kind):
            own += [kind, f"{kind} {metadata.act_issuer[document]}"]
        for name in own:
            short = pattern(r" {country_name_words}$").sub("", plain(name))
            yield from ((document, codes.name_code(each, language)) for each in (name, short))


def _articles(segment: Segment) -> Answers:
    labels, label = number_as_seen(segment.passage_article)
    keys = list(map(_label_codes, labels))
    rows, sizes = members(bounds_of(list(map(len, keys))), label)
    code = np.fromiter(chain.from_iterable(keys), np.int64)
    return Answers(np.arange(len(label)).repeat(sizes), code[rows])


@lru_cache(maxsize=1 << 13)
def _label_codes(label: str) -> tuple[int, ...]:
    return tuple(map(codes.article_code, article_numbers(label)))
