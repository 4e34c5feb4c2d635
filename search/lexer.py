"""Cuts a query into operators, brackets, quoted phrases and runs of plain words."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

OPERATORS = {
    "E": "and",
    "AND": "and",
    "OU": "or",
    "OR": "or",
    "NÃO": "not",
    "NAO": "not",
    "NOT": "not",
}
NEAR_DISTANCE = 50  # as in SINO
_QUOTES = '"“”„«»'
_BEFORE = r"(?<![^\s(])"
_SYNTAX = re.compile(
    rf"(?P<phrase>=?[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)(?P<closed>[{_QUOTES}])?"
    r"|(?<![\w'’])['‘](?P<single>\w[^'‘’]*)['’](?!\w))"
    rf"|(?<![^\s(){_QUOTES}])(?:(?P<operator>{'|'.join(OPERATORS)})"
    r"|(?P<near>(?P<word>ADJ|PROX|NEAR)/?(?P<n>\d*)|(?i:(?P<slashed>w|pre)/(?P<m>\d+))))"
    rf"(?![^\s(){_QUOTES}])"
    rf"|{_BEFORE}(?P<minus>-)(?=[^\W\d]|[(={_QUOTES}])"
    r"|(?<![^\s(-])(?P<field>\w+):(?=[^\s/])"
    r"|(?P<open>\()|(?P<close>\))"
)
_VALUE = re.compile(rf"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]?|\[([^\]]*)\]|([^\s()]+)")


class Piece(NamedTuple):
    kind: str  # words, phrase, and, or, not, near, open, close, zone or field
    text: str
    value: str = ""  # of a field
    distance: int = 0
    is_ordered: bool = False


def cut_query(text: str, field_kind: Callable[[str], str | None]) -> tuple[list[Piece], list[str]]:
    """The pieces, and the repairs that were needed. `field_kind` says `zone`, `field` or None."""
    repairs: list[str] = []
    pieces = list(_cut(text, field_kind, repairs))
    has_syntax = any(p.kind not in ("words", "phrase", "open", "close") for p in pieces)
    # Where there is nothing to group, brackets are only punctuation: alínea a), 15 (quinze).
    merged: list[Piece] = []
    depth = 0
    for piece in pieces:
        if piece.kind in ("open", "close"):
            if has_syntax and (piece.kind == "open" or depth):
                depth += 1 if piece.kind == "open" else -1
            else:
                piece = Piece("words", piece.text)
        if piece.kind == "words" and merged and merged[-1].kind == "words":
            piece = Piece("words", merged.pop().text + piece.text)
        merged.append(piece)
    repairs += ["a bracket was left open"] * (depth > 0)
    return merged + [Piece("close", ")")] * depth, repairs


def _cut(text: str, field_kind: Callable[[str], str | None], repairs: list[str]) -> Iterator[Piece]:
    position = 0
    while match := _SYNTAX.search(text, position):
        yield Piece("words", text[position : match.start()])
        position = match.end()
        if match["phrase"]:
            if match["single"] is None and not match["closed"]:
                repairs.append("a quote was left open")
            yield Piece("phrase", match["single"] or match["quoted"], "=" * (match[0][0] == "="))
        elif match["near"]:
            name = (match["word"] or match["slashed"]).upper()
            distance = int((match["n"] or match["m"] or "0")[:9]) or (
                NEAR_DISTANCE if name == "NEAR" else 1
            )
            yield Piece("near", match[0], distance=distance, is_ordered=name in ("ADJ", "PRE"))
        elif match["field"]:
            kind, value = field_kind(match["field"]), _VALUE.match(text, position)
            if kind == "field" and value:
                position = value.end()
                yield Piece(kind, match["field"], "".join(filter(None, value.groups())))
            else:
                yield Piece(kind, match["field"]) if kind == "zone" else Piece("words", match[0])
        else:
            yield Piece(
                "not" if match["minus"] else OPERATORS.get(match[0], match.lastgroup or ""),
                match[0],
            )
    yield Piece("words", text[position:])
