"""How each line of a passage is set: its role, its indent, and the address that it opens."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from lexema.corpus.documents import LegalStatus, Passage, Wording
from lexema.corpus.legal import line_labels
from lexema.corpus.legal.caveats import citation_caveat, empty_list_caveat
from lexema.corpus.legal.divisions import closed_up
from lexema.corpus.legal.parts import CLOSING
from lexema.corpus.legal.patterns import ANY_LABEL, DIVISION, is_heading, without_notes
from lexema.corpus.segments.passage_view import PassageView
from lexema.search.present.citing import cite
from lexema.search.present.usual_names import headline
from lexema.search.state.addresses import Address, PrintedArticle
from lexema.search.state.searchable import Searchable

DEEPEST_INDENT = 5
_INDENTS = {line_labels.ITEM: 1, line_labels.PENALTY: 1, line_labels.SUBITEM: 2}
_QUOTE_MARKS = "\"“«‘' "


class Role(StrEnum):
    TEXT = "text"
    DIVISION = "division"  # the label of a division or a part, perhaps with its name
    NAME = "name"  # that name, on a line of its own
    RUBRIC = "rubric"  # the heading of an article or of a paragraph
    QUOTED = "quoted"  # wording that is given to another act
    CLOSING = "closing"  # the date and the signatures


@dataclass(frozen=True)
class Pinpoint:
    """The address of an article's opening, or of a paragraph or an item."""

    anchor: str  # unique in its article: par-3-inc-v
    citation: str  # like `Código Civil, art. 206, § 3º, V`. It says if that is not in force.
    status: str


class Line(NamedTuple):
    start: int
    end: int
    role: Role
    indent: int = 0
    label_end: int = 0  # after its own label; 0 if it has none
    pinpoint: Pinpoint | None = None


def usual_citation(state: Searchable, passage: PassageView, address: Address | None = None) -> str:
    """Return a citation by the act's usual name, which says if the text is not in force."""
    caveat = cite(state, passage).removeprefix(passage.bare_citation)
    if not address:
        return headline(state, passage) + caveat
    if address.status != LegalStatus.IN_FORCE and not passage.revoked:
        wording = Wording(is_blank=address.is_blank)
        ended = Passage("", "", "", status=address.status, wording=wording)
        caveat = f" ({citation_caveat(ended, state.corpus.language.code)})"
    elif address.opens_empty_list and not caveat:
        caveat = f" ({empty_list_caveat(state.corpus.language.code)})"
    return f"{headline(state, passage)}, {address.subdivision.label}{caveat}"


def printed_article(state: Searchable, passage: PassageView) -> PrintedArticle:
    """Return the article of a passage, which may be one of its chunks."""
    corpus, number = state.corpus, passage.number
    if corpus.chunks.is_cut[number] and passage.article:
        return state.of_text(_cut_article, corpus.chunks.first.item(number))
    return PrintedArticle([passage], corpus.language.code)


def has_addresses(passage: PassageView) -> bool:
    """A wording that is set apart, or a record of one paragraph, lacks the labels above it."""
    is_piece = f"{passage.article}, ".casefold() in passage.title.partition(" - ")[0].casefold()
    return bool(passage.article) and not passage.wording.of and not is_piece


def lay_out(state: Searchable, passage: PassageView, text: str, body_start: int) -> Iterator[Line]:
    """Yield the lines of a passage's full text. Those that end before `body_start` are headings."""
    article = printed_article(state, passage)
    offset, is_cited = article.starts[passage.number], has_addresses(passage)
    addresses = {each.subdivision.start: each for each in article.addresses} if is_cited else {}
    # Where every paragraph is numbered, they stand at the margin.
    margin = int(all(each.subdivision.keys for each in addresses.values()))
    role, indent, awaits_label = Role.TEXT, 0, bool(passage.article) and not offset
    for found in re.finditer(r"(?m)^[^\S\n]*(\S.*)", text):
        (start, end), line, at = found.span(1), found[1], found.start() + offset
        label = ANY_LABEL.match(line) if awaits_label and at not in article.quoted else None
        label_end, address = start + label.end() if label else 0, addresses.get(at)
        awaits_label = awaits_label and not (label or address)
        if address:
            own = address.subdivision
            role, indent = Role.TEXT, min(len(own.keys) - margin, DEEPEST_INDENT)
            status = passage.status if passage.revoked else address.status.value
            pinpoint = Pinpoint(own.anchor, usual_citation(state, passage, address), status)
            yield Line(start, end, role, indent, label_end or _label_end(line, start), pinpoint)
        elif at in article.quoted:
            yield Line(start, end, Role.QUOTED, _indent(line.lstrip(_QUOTE_MARKS)))
        elif end < body_start:
            role = Role.RUBRIC if label else _heading_role(line, role, passage)
            yield Line(start, end, role, 0, label_end)
        elif role is Role.CLOSING or (passage.article and not awaits_label and CLOSING.match(line)):
            yield Line(start, end, role := Role.CLOSING)
        elif not addresses or label:
            yield Line(start, end, Role.TEXT, _indent(line), label_end)
        elif at + len(found[0]) + 1 in addresses and not awaits_label and _is_rubric(line):
            keys = addresses[at + len(found[0]) + 1].subdivision.keys
            yield Line(start, end, Role.RUBRIC, min(max(len(keys) - margin, 0), DEEPEST_INDENT))
        else:
            yield Line(start, end, Role.TEXT, min(indent + bool(_indent(line)), DEEPEST_INDENT))


def _cut_article(state: Searchable, first: int) -> PrintedArticle:
    corpus = state.corpus
    chunks = list(map(corpus.passage, range(first, corpus.chunks.end.item(first))))
    return PrintedArticle(chunks, corpus.language.code)


def _heading_role(line: str, above: Role, passage: PassageView) -> Role:
    words = without_notes(line).strip()
    if DIVISION.match(closed_up(words)) or (above is Role.TEXT and not passage.article):
        return Role.DIVISION
    is_name = not passage.article or words.isupper() or not words
    is_name = is_name or any(each.endswith(words.rstrip(".")) for each in passage.path)
    return Role.NAME if is_name and above in (Role.DIVISION, Role.NAME) else Role.RUBRIC


def _is_rubric(line: str) -> bool:
    return is_heading(line) and line_labels.read_label(line).depth == line_labels.UNLABELLED


def _indent(line: str) -> int:
    return _INDENTS.get(line_labels.read_label(line).depth, 0)


def _label_end(line: str, start: int) -> int:
    end = line_labels.read_label(line).end
    return start + end if end else 0
