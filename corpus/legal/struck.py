"""Sets a document's struck-out text apart from the rest, line by line."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lexema.corpus.legal.patterns import ARTICLE, law_pattern, without_notes

_WORD = re.compile(r"\w")


@dataclass(slots=True)
class Lines:
    """Three views of a document, each by line."""

    current: list[str]  # what is not struck out
    struck: list[str]  # what is; an empty list if nothing is
    outline: list[str]  # the current text, or the whole line where that would hide a heading

    def text(self, first: int = 0, end: int | None = None) -> str:
        """Return the current text of some lines, without those that are struck out whole."""
        if not self.struck:
            return "\n".join(self.current[first:end]).strip()
        pairs = zip(self.current[first:end], self.struck[first:end], strict=True)
        return "\n".join(kept for kept, struck in pairs if kept or not struck).strip()

    def struck_text(self, first: int = 0, end: int | None = None) -> str:
        return "\n".join(filter(None, self.struck[first:end]))


def read_lines(text: str, ranges: Sequence[tuple[int, int]]) -> Lines:
    """Return a text's lines, given the ranges of characters that are struck out."""
    lines = text.split("\n")
    if not ranges:
        return Lines(lines, [], lines)
    kept: list[list[str]] = [[] for _ in lines]
    struck: list[list[str]] = [[] for _ in lines]
    line = 0
    for index, (start, end) in enumerate(pairwise(_edges(ranges, len(text)))):
        pieces = text[start:end].split("\n")
        for offset, piece in enumerate(pieces):
            (struck if index % 2 else kept)[line + offset].append(piece)
        line += len(pieces) - 1

    current, revoked = lines.copy(), [""] * len(lines)
    follows_struck, note = False, law_pattern(r"\({struck_notes}")
    for index, whole in enumerate(lines):
        if not whole.strip():
            continue
        pieces = [piece.strip() for piece in struck[index] if piece.strip()]
        rest = re.sub("  +", " ", "".join(kept[index])) if pieces else whole
        # Publishers leave "(Revogado pela Lei...)" unstruck, beside or below what it speaks of.
        is_about_struck = bool(pieces) or (follows_struck and bool(note.search(whole)))
        follows_struck = is_about_struck and not _WORD.search(without_notes(rest))
        if follows_struck:
            current[index], revoked[index] = "", whole
        elif pieces:
            current[index], revoked[index] = rest, " … ".join(pieces)
    return Lines(current, revoked, list(map(_for_outline, lines, current)))


def _for_outline(whole: str, current: str) -> str:
    hides_label = ARTICLE.match(whole) and not ARTICLE.match(current)
    return whole if hides_label or not current else current


def _edges(ranges: Iterable[tuple[int, int]], size: int) -> list[int]:
    """Return the offsets where plain and struck text alternate. Ranges may touch or overlap."""
    edges = [0]
    for start, end in sorted(ranges):
        if len(edges) > 1 and start <= edges[-1]:
            edges[-1] = max(edges[-1], end)
        else:
            edges += [start, end]
    return [*edges, size]
