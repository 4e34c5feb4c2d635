"""Reads a query. Proximity binds tightest, then NOT, then AND (typed or not), then OR."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from lexema.corpus.errors import UsageError
from lexema.corpus.legal.citing import is_number_sign
from lexema.corpus.messages import _
from lexema.corpus.segments.segment import Zone
from lexema.corpus.text.field_names import field_name
from lexema.corpus.text.language import Language
from lexema.corpus.text.tokens import Separator
from lexema.search.budget import Budget, Cost
from lexema.search.query.citations import LONGEST_CITATION, MOST_NAMED_WORDS, CitationReader
from lexema.search.query.filters import Fields
from lexema.search.query.lexer import QueryToken, cut_query
from lexema.search.query.nodes import (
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
from lexema.search.query.query_words import QueryWord, phrase_of, read_query_words, written

MAX_CHARACTERS = 10_000
MAX_DEPTH = 20


@dataclass
class Reading:
    node: Node
    runs: list[list[QueryWord]]  # the wanted words that were typed side by side
    repairs: list[str]
    is_plain: bool  # only words, or prose: so partial matches may stand in for whole ones
    is_demoted: bool = False  # prose, where what looked like syntax was read as text


@dataclass
class Parser:
    language: Language
    fields: Fields
    citations: CitationReader
    budget: Budget
    _pieces: list[QueryToken] = field(default_factory=list)  # in reverse, so the next is the last
    _runs: list[list[QueryWord]] = field(default_factory=list)
    _excluded: list[Node] = field(default_factory=list)
    _repairs: list[str] = field(default_factory=list)

    def read(self, text: str) -> Reading:
        if len(text) > MAX_CHARACTERS:
            raise UsageError(
                _(
                    "The query is longer than the limit of %(limit)s characters.",
                    limit=MAX_CHARACTERS,
                )
            )
        pieces, self._repairs, is_prose, is_demoted = cut_query(text, self.fields.kind)
        pieces = [
            p for p in pieces if p.kind != "words" or any(c.isalnum() or c == "§" for c in p.text)
        ]
        operators = sum(piece.kind != "words" for piece in pieces)
        self._pieces, self._runs = pieces[::-1], []
        if node := self._alternatives(0):
            repairs = list(dict.fromkeys(self._repairs))
            return Reading(node, self._runs, repairs, is_prose or not operators, is_demoted)
        if words := read_query_words(text, self.language):  # only operators, so they are words
            return Reading(all_of(self._bare(words), True), [words], [], True)
        raise UsageError(_("The query is empty: it needs at least one word or number."))

    def _next_is(self, *kinds: str) -> bool:
        return bool(self._pieces) and self._pieces[-1].kind in kinds

    def _drop(self, operator: QueryToken) -> None:
        self._repairs.append(
            _(
                "The query was repaired: %(operator)s had nothing to apply to.",
                operator=operator.text,
            )
        )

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
            raise UsageError(
                _("The query is nested deeper than the limit of %(limit)s levels.", limit=MAX_DEPTH)
            )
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
        self.budget.spend(Cost.CLAUSE)
        words = read_query_words(piece.text, self.language, is_exact=piece.is_exact)
        self._runs.append(words)
        return self._bare(words) if piece.kind == "words" or not words else [self._quoted(words)]

    def _prefixed(self, operator: QueryToken, depth: int) -> list[Node]:
        runs = len(self._runs)
        parts = self._operands(depth + 1)
        if not parts:
            self._drop(operator)
            return []
        if operator.kind == "not" and operator.text != "-":  # NÃO o furto
            parts = [part for part in parts if not self._is_minor(part)] or parts
        first, *rest = parts
        if operator.kind == "zone":
            return [self._in_zone(first, operator.text), *rest]
        del self._runs[runs:]
        if operator.text == "-":
            self._excluded.append(Not(first))
            return rest
        return [Not(first), *rest]

    def _in_zone(self, node: Node, typed: str) -> Node:
        """Records may have a column of the zone's name besides, whose values count too."""
        name = field_name(typed)
        node = _within(node, ZONES[name])
        if not isinstance(node, Phrase) or not self.fields.is_used(name) or self._next_is("near"):
            return node
        return Or((node, self.fields.condition(name, [node.text.strip('="')])))

    def _near(self, left: Node, right: Node, operator: QueryToken) -> Node:
        if max(_chain_length(left), _chain_length(right)) >= MAX_DEPTH:
            raise UsageError(
                _("A chain of proximities is past the limit of %(limit)s links.", limit=MAX_DEPTH)
            )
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

    def _bare(self, words: list[QueryWord]) -> list[Node]:
        """A node for each citation, hyphenated compound or other word."""
        citations, at = self.citations, 0
        parts: list[Node] = []
        numbered = [citations.numbered(words[n : n + LONGEST_CITATION]) for n in range(len(words))]
        has_article = any(each and each.node.is_article for each in numbered)
        while at < len(words):
            cited = numbered[at] or citations.item(words[at : at + 2])
            if not cited and len(words) <= MOST_NAMED_WORDS:
                cited = citations.named(words[at:], has_article)
            size = cited.size if cited else _compound_size(words, at)
            parts.append(cited.node if cited else phrase_of(words[at : at + size]))
            at += size
        return parts

    def _quoted(self, words: list[QueryWord]) -> Node:
        """A phrase; one that is just a citation matches its other spellings too."""
        cited = self.citations.numbered(words)
        is_whole = cited and cited.size == len(words) and not words[0].slot.is_exact
        if cited and is_whole and not isinstance(cited.node.mention, And):
            return cited.node
        return replace(phrase_of(words), text="=" * words[0].slot.is_exact + f'"{written(words)}"')


def _compound_size(words: list[QueryWord], start: int) -> int:
    ends = (n for n in range(start + 1, len(words)) if not _is_attached(words[n - 1], words[n]))
    return next(ends, len(words)) - start


def _is_attached(previous: QueryWord, word: QueryWord) -> bool:
    """Whether two words are one thing: decreto-lei, 1/3, n.º 2."""
    if word.word.key.isdigit() and (word.before == "/" or is_number_sign(previous.word)):
        return True
    return word.word.separator == Separator.HYPHEN or not word.before


def _chain_length(node: Node) -> int:
    """The most proximities that stand one inside another."""
    if isinstance(node, Near):
        return 1 + max(_chain_length(node.left), _chain_length(node.right))
    return max(map(_chain_length, node.parts)) if isinstance(node, Or) else 0


def _placed(node: Node, operator: QueryToken) -> Node:
    """A node that has places in the text, as proximity needs."""
    if isinstance(node, Citation):
        return node.place or node.mention
    if isinstance(node, Or):
        return Or(tuple(_placed(part, operator) for part in node.parts))
    if isinstance(node, Phrase):
        return replace(node, slots=tuple(slot.whole for slot in node.slots))
    if not isinstance(node, Near):
        raise UsageError(
            _(
                "%(operator)s joins words, phrases or alternatives with OR, which %(part)s is not.",
                operator=operator.text,
                part=f"({node})",
            )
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
