"""The paragraphs and items of an article as it is printed, each with whether it is in force."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lexema.corpus.documents import LegalStatus
from lexema.corpus.legal.editors_notes import Notes, read_notes
from lexema.corpus.legal.line_labels import read_label
from lexema.corpus.legal.patterns import without_notes
from lexema.corpus.legal.struck import in_place
from lexema.corpus.legal.subdivisions import Subdivision, find_subdivisions
from lexema.corpus.links.quoted_lines import quoted_lines
from lexema.corpus.segments.passage_view import PassageView

_NOTHING = re.compile(r"[\s–—-]*+[.;]?\s*")  # a row of dots stands for words that are not repeated


class Address(NamedTuple):
    subdivision: Subdivision
    status: LegalStatus
    note: str  # on why it is not in force
    is_blank: bool = False  # only its label is left, and no note says why
    opens_empty_list: bool = False  # it ends in a colon, and none of its items is in force


class PrintedArticle:
    """An article's chunks as one text, with what is struck out of them. Offsets are in `text`."""

    def __init__(self, chunks: Sequence[PassageView], language: str) -> None:
        self.starts: dict[int, int] = {}  # by passage
        texts, struck, size = [], set[int](), 0
        for each in chunks:
            pieces, shift = each.wording.struck, size
            texts.append(in_place(each.text, pieces)[0])
            for offset, piece in pieces:
                if piece.endswith("\n"):
                    struck.add(offset + shift)
                shift += len(piece)
            self.starts[each.number], size = size, size + len(texts[-1]) + 1
        self.text = "\n".join(texts)
        self.quoted = quoted_lines(self.text)
        ended = _ended_lines(self.text, struck)
        found = find_subdivisions(self.text, language, self.quoted, ended)
        self.addresses = [self._address(each, ended) for each in found]
        self._mark_empty_lists()
        # Of two with the same label, the one in force has the plain anchor.
        uses: Counter[str] = Counter()
        for own, *_ in sorted(self.addresses, key=lambda each: each.status != LegalStatus.IN_FORCE):
            uses[anchor := re.sub(r"_\d+", "", own.anchor)] += 1
            own.anchor = f"{anchor}_{uses[anchor]}" if uses[anchor] > 1 else anchor

    def _address(self, subdivision: Subdivision, ended: dict[int, Notes | None]) -> Address:
        if notes := ended.get(subdivision.start):
            return Address(subdivision, notes.ending or LegalStatus.REVOKED, notes.note)
        if subdivision.start in ended and subdivision.keys:
            # A bare label may have its words on the next line, and a bare number be a table's cell.
            is_alone = "\n" not in self.text[subdivision.start : subdivision.end]
            if is_alone and subdivision.keys[-1][0] not in ("number", "item"):
                return Address(subdivision, LegalStatus.REVOKED, "", is_blank=True)
        return Address(subdivision, LegalStatus.IN_FORCE, "")

    def _mark_empty_lists(self) -> None:
        """A whole sentence often replaces a list and stands alone, so only a colon counts."""
        in_force_at = len(self.text) + 1  # the start of the next subdivision in force
        next_at = in_force_at
        for index, address in reversed(list(enumerate(self.addresses))):
            own = address.subdivision
            if address.status == LegalStatus.IN_FORCE:
                if next_at < own.end <= in_force_at:
                    words = without_notes(self.text[own.start : next_at]).rstrip()
                    self.addresses[index] = address._replace(opens_empty_list=words.endswith(":"))
                in_force_at = own.start
            next_at = own.start


def _ended_lines(text: str, struck: set[int]) -> dict[int, Notes | None]:
    """By offset: the notes of a line that is struck out or has ended; None for a bare label."""
    ended: dict[int, Notes | None] = {}
    for line in re.finditer(r".+", text):
        rest = line[0][read_label(line[0]).end :]
        notes = read_notes(rest)
        if line.start() in struck or (notes.ending and not notes.words):
            ended[line.start()] = notes
        elif _NOTHING.fullmatch(rest):
            ended[line.start()] = None
    return ended
