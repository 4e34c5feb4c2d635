"""Reads a query. Proximity binds tightest, then NOT, then AND (typed or not), then OR."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from lexema.corpus.errors import UsageError
from lexema.corpus.language import Language
from lexema.corpus.metadata import is_number_sign
from lexema.corpus.segment import Zone
from lexema.corpus.tokens import Join
from lexema.search.citations import MOST_NAMED_WORDS, CitationReader
from lexema.search.fields import Fields
from lexema.search.lexer import Piece, cut_query
from lexema.search.nodes import (
    ZONES,
    And,
    Citation,
    Near,
    Node,
    Not,
    Or,
    Phrase,
    all_of,
    any_of,
)
from lexema.search.typed import Typed, phrase_of, read_typed, written

MAX_CHARACTERS = 10_000
MAX_OPERATORS = 200  # quotes and fields count too
MAX_DEPTH = 20
MAX_DISTANCE = 1000


@dataclass
class Reading:
    node: Node
    runs: list[list[Typed]]  # the wanted words that were typed side by side
    repairs: list[str]
    is_plain: bool  # only words: no operator, quote or field


@dataclass
class Parser:
    language: Language
    fields: Fields
    citations: CitationReader
    _pieces: list[Piece] = field(default_factory=list)  # in reverse, so the next is the last
    _runs: list[list[Typed]] = field(default_factory=list)
    _excluded: list[Node] = field(default_factory=list)
    _repairs: list[str] = field(default_factory=list)

    def read(self, text: str) -> Reading:
        if len(text) > MAX_CHARACTERS:
            raise UsageError(
                f"The query is longer than the limit of {MAX_CHARACTERS:,} characters."
            )
        pieces, self._repairs = cut_query(text, self.fields.kind)
        pieces = [
            p for p in pieces if p.kind != "words" or any(c.isalnum() or c == "§" for c in p.text)
        ]
        operators = sum(piece.kind != "words" for piece in pieces)
        if operators > MAX_OPERATORS:
            raise UsageError(f"The query has more than the limit of {MAX_OPERATORS} operators.")
        self._pieces, self._runs = pieces[::-1], []
        if node := self._alternatives(0):
            return Reading(node, self._runs, list(dict.fromkeys(self._repairs)), not operators)
        if words := read_typed(text, self.language):  # only operators, so they are words
            return Reading(all_of(self._bare(words), True), [words], [], True)
        raise UsageError("The query is empty: it needs at least one word or number.")

    def _next_is(self, *kinds: str) -> bool:
        return bool(self._pieces) and self._pieces[-1].kind in kinds

    def _drop(self, operator: Piece) -> None:
        self._repairs.append(f"{operator.text} had nothing to apply to")

    def _joined(self, kind: str, read: Callable[[], Node | None]) -> list[Node]:
        """Operands with this operator between them. One that lacks an operand is dropped."""
        parts = list(filter(None, [read()]))
        while self._next_is(kind):
            operator, excluded = self._pieces.pop(), len(self._excluded)
            part = read()
            if not (parts or excluded) or not (part or len(self._excluded) > excluded):
                self._drop(operator)
            parts += filter(None, [part])
        return parts

    def _alternatives(self, depth: int) -> Node | None:
        """A whole query or bracket. A `-word` anywhere in it applies to all of it."""
        outer, self._excluded = self._excluded, []
        parts = self._joined("or", lambda: self._conjunction(depth))
        excluded, self._excluded = self._excluded, outer
        required = [any_of(parts), *excluded] if parts else excluded
        return all_of(required) if required else None

    def _conjunction(self, depth: int) -> Node | None:
        parts = self._joined("and", lambda: self._side_by_side(depth))
        return all_of(parts) if parts else None

    def _side_by_side(self, depth: int) -> Node | None:
        parts: list[Node] = []
        while self._pieces and not self._next_is("and", "or", "close"):
            if not self._next_is("near"):
                parts += self._operands(depth)
                continue
            operator = self._pieces.pop()
            following = self._operands(depth)
            if parts and following:
                parts[-1], following = self._near(parts[-1], following[0], operator), following[1:]
            else:
                self._drop(operator)
            parts += following
        # Function words are required only where nothing else is.
        parts = [part for part in parts if not self._is_minor(part)] or parts
        return all_of(parts, is_implicit=True) if parts else None

    def _operands(self, depth: int) -> list[Node]:
        """What the next piece asks for. An operator before a run of words takes only the first."""
        if depth > MAX_DEPTH:
            raise UsageError(f"The query is nested deeper than the limit of {MAX_DEPTH} levels.")
        if not self._pieces or self._next_is("and", "or", "close", "near"):
            return []
        piece = self._pieces.pop()
        if piece.kind == "open":
            inner = self._alternatives(depth + 1)
            self._pieces.pop()
            return [inner] if inner else []
        if piece.kind == "field":
            return [self.fields.condition(piece.text, [piece.value])]
        if piece.kind in ("not", "zone"):
            return self._prefixed(piece, depth)
        words = read_typed(piece.text, self.language, is_exact=bool(piece.value))
        self._runs.append(words)
        return self._bare(words) if piece.kind == "words" or not words else [self._quoted(words)]

    def _prefixed(self, operator: Piece, depth: int) -> list[Node]:
        runs = len(self._runs)
        parts = self._operands(depth + 1)
        if not parts:
            self._drop(operator)
            return []
        first, *rest = [part for part in parts if not self._is_minor(part)] or parts
        if operator.kind == "zone":
            return [_within(first, ZONES[self.fields.name(operator.text)]), *rest]
        del self._runs[runs:]
        if operator.text == "-":
            self._excluded.append(Not(first))
            return rest
        return [Not(first), *rest]

    def _near(self, left: Node, right: Node, operator: Piece) -> Node:
        if operator.distance > MAX_DISTANCE:
            raise UsageError(f"{operator.text} is past the limit of {MAX_DISTANCE:,} words.")
        if isinstance(left, Not):
            return Not(self._near(left.part, right, operator))
        return Near(
            _placed(left, operator),
            _placed(right, operator),
            operator.distance,
            operator.is_ordered,
        )

    def _is_minor(self, node: Node) -> bool:
        """A function word that stands bare: not quoted, marked or given a field."""
        if not isinstance(node, Phrase) or str(node) != node.slots[0].form:
            return False
        return self.language.is_function_word(node.slots[0].keys[0])

    def _bare(self, words: list[Typed]) -> list[Node]:
        """A node for each citation, hyphenated compound or other word."""
        citations, parts, at = self.citations, [], 0
        numbered = [citations.numbered(words[n : n + 8]) for n in range(len(words))]
        has_article = any(f and isinstance(f[0], Citation) and f[0].is_article for f in numbered)
        while at < len(words):
            found = numbered[at] or citations.item(words[at : at + 2])
            if not found and len(words) <= MOST_NAMED_WORDS:
                found = citations.named(words[at:], has_article)
            if not found:
                size = 1
                while at + size < len(words) and _is_attached(
                    *words[at + size - 1 : at + size + 1]
                ):
                    size += 1
                found = phrase_of(words[at : at + size]), size
            parts.append(found[0])
            at += found[1]
        return parts

    def _quoted(self, words: list[Typed]) -> Node:
        """A phrase; one that is just a citation matches its other spellings too."""
        found = self.citations.numbered(words)
        if found and found[1] == len(words):
            return found[0]
        return replace(phrase_of(words), text="=" * words[0].slot.is_exact + f'"{written(words)}"')


def _is_attached(previous: Typed, word: Typed) -> bool:
    """Whether two words are one thing: decreto-lei, 1/3, n.º 2."""
    if word.word.key.isdigit() and (word.before == "/" or is_number_sign(previous.word)):
        return True
    return word.word.join == Join.HYPHEN or not word.before


def _placed(node: Node, operator: Piece) -> Node:
    """A node that has places in the text, as proximity needs."""
    if isinstance(node, Citation):
        mention = node.mention
        return _placed(mention.parts[-1] if isinstance(mention, And) else mention, operator)
    if isinstance(node, Or):
        return Or(tuple(_placed(part, operator) for part in node.parts))
    if not isinstance(node, Phrase | Near):
        raise UsageError(
            f"{operator.text} joins words, phrases or alternatives with OR, which ({node}) is not."
        )
    return node


def _within(node: Node, zones: tuple[Zone, Zone]) -> Node:
    if isinstance(node, And | Or):
        return replace(node, parts=tuple(_within(part, zones) for part in node.parts))
    if isinstance(node, Near):
        return replace(node, left=_within(node.left, zones), right=_within(node.right, zones))
    if isinstance(node, Not):
        return Not(_within(node.part, zones))
    if isinstance(node, Citation):
        return _within(node.mention, zones)
    return replace(node, zones=zones) if isinstance(node, Phrase) else node
