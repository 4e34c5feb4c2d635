"""Sets a document's struck-out text apart from the rest, line by line."""

import re
from collections.abc import Iterable
from itertools import pairwise

from lexema.corpus.headings import without_notes

_WORD = re.compile(r"\w")


def separate(text: str, ranges: Iterable[tuple[int, int]]) -> tuple[list[str], list[str]]:
    """By line of the text: what is not struck out, and what is."""
    lines = text.split("\n")
    kept: list[list[str]] = [[] for _ in lines]
    struck: list[list[str]] = [[] for _ in lines]
    line = 0
    for index, (start, end) in enumerate(pairwise(_edges(ranges, len(text)))):
        pieces = text[start:end].split("\n")
        for offset, piece in enumerate(pieces):
            (struck if index % 2 else kept)[line + offset].append(piece)
        line += len(pieces) - 1

    current, revoked = lines.copy(), [""] * len(lines)
    follows_struck = False
    for index, whole in enumerate(lines):
        if not whole.strip():
            continue
        pieces = [piece.strip() for piece in struck[index] if piece.strip()]
        rest = re.sub("  +", " ", "".join(kept[index])) if pieces else whole
        # Publishers leave "(Revogado pela Lei...)" unstruck, beside or below what it speaks of.
        is_about_struck = bool(pieces) or (follows_struck and "(Revogad" in whole)
        follows_struck = is_about_struck and not _WORD.search(without_notes(rest))
        if follows_struck:
            current[index], revoked[index] = "", whole
        elif pieces:
            current[index], revoked[index] = rest, " … ".join(pieces)
    return current, revoked


def _edges(ranges: Iterable[tuple[int, int]], size: int) -> list[int]:
    """Where plain and struck text take turns, plain first. Ranges may touch or overlap."""
    edges = [0]
    for start, end in sorted(ranges):
        if len(edges) > 1 and start <= edges[-1]:
            edges[-1] = max(edges[-1], end)
        else:
            edges += [start, end]
    return [*edges, size]
