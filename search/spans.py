"""Where phrases and proximities occur in an excerpt."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexema.corpus.arrays import Array, pair_keys, ranges, run_bounds
from lexema.corpus.tokens import Join
from lexema.search.budget import Cost
from lexema.search.excerpt import Excerpt
from lexema.search.nodes import ANYWHERE, Near, Node, Or, Phrase

_NEVER = np.array([1 << 62])  # a token after all others


class Spans(NamedTuple):
    """Runs of tokens, sorted by start, then end."""

    start: Array
    end: Array

    def where(self, chosen: Array) -> "Spans":
        return Spans(self.start[chosen], self.end[chosen])

    def is_among(self, others: "Spans") -> Array:
        start, end = (np.concatenate(each) for each in zip(self, others, strict=True))
        keys = pair_keys(start, end - start)
        return np.isin(keys[: len(self.start)], keys[len(self.start) :])


def find_starts(excerpt: Excerpt, node: Phrase | Near) -> Array:
    """The tokens at which the node's spans start, sorted and distinct."""
    if isinstance(node, Phrase):
        return excerpt.starts(node)
    orders = _orders(excerpt, node)
    starts = np.concatenate([_followed(excerpt, *each, node.distance).start for each in orders])
    starts.sort()
    return starts.take(run_bounds(starts)[:-1])


def find_spans(excerpt: Excerpt, node: Node) -> Spans:
    if isinstance(node, Phrase):
        start = excerpt.starts(node)
        return Spans(start, start + len(node.slots))
    if isinstance(node, Near):
        return _united([_covering(*pair) for pair in _pairs(excerpt, node)])
    assert isinstance(node, Or), "the parser lets nothing else into a proximity"
    parts = [find_spans(excerpt, part) for part in node.parts]
    excerpt.budget.spend(Cost.SPAN, sum(len(each.start) for each in parts))
    return _united(parts)


def taking_part(excerpt: Excerpt, node: Node, kept: Spans | None = None) -> Iterator[Spans]:
    """For each phrase in a node: its occurrences that make up the node's spans, or those `kept`."""
    if isinstance(node, Near):
        pairs = _pairs(excerpt, node)
        excerpt.budget.spend(2 * Cost.PAIR, sum(len(left.start) for left, _ in pairs))
        if kept is not None:
            excerpt.budget.spend(Cost.PAIR, len(pairs) * len(kept.start))
            chosen = [_covering(*pair).is_among(kept) for pair in pairs]
            pairs = [(a.where(c), b.where(c)) for (a, b), c in zip(pairs, chosen, strict=True)]
        for side, part in enumerate([node.left, node.right]):
            yield from taking_part(excerpt, part, _united([pair[side] for pair in pairs]))
    elif isinstance(node, Or) and kept is not None:
        for part in node.parts:
            own = find_spans(excerpt, part)
            excerpt.budget.spend(Cost.PAIR, len(own.start) + len(kept.start))
            yield from taking_part(excerpt, part, own.where(own.is_among(kept)))
    else:
        yield find_spans(excerpt, node) if kept is None else kept


def _orders(excerpt: Excerpt, near: Near) -> list[tuple[Spans, Spans]]:
    """For each order allowed: the spans of the side that leads, and of the one that follows."""
    left, right = _side(excerpt, near.left), _side(excerpt, near.right)
    return [(left, right)] if near.is_ordered else [(left, right), (right, left)]


def _side(excerpt: Excerpt, node: Node) -> Spans:
    """A word keeps its spans in the fringe: it costs less to drop those that find a partner."""
    if not isinstance(node, Phrase) or len(node.slots) > 1 or node.zones != ANYWHERE:
        return find_spans(excerpt, node)
    start = excerpt.tokens_at(excerpt.fills(node.slots[0]).nonzero()[0])
    return Spans(start, start + 1)


def _followed(excerpt: Excerpt, leading: Spans, following: Spans, distance: int) -> Spans:
    """The leading spans after which a following one starts soon enough, in the same passage."""
    excerpt.budget.spend(Cost.STEP, 2)
    excerpt.budget.spend(Cost.SPAN, len(leading.start))
    after = np.concatenate([following.start, _NEVER])
    next_start = after.take(after.searchsorted(leading.end))
    close = (next_start - leading.end < distance).nonzero()[0]
    start = leading.start.take(close)
    close = close[excerpt.holds(excerpt.owner(start), start, next_start.take(close))]
    if distance == 1:  # like a phrase, neighbours do not reach across a sentence break
        close = close[excerpt.tokens.join.take(leading.end[close]) < int(Join.BREAK)]
    return leading.where(close)


def _pairs(excerpt: Excerpt, near: Near) -> list[tuple[Spans, Spans]]:
    """For each order allowed: the left and right spans that are close, side by side."""
    pairs = []
    for is_reversed, (leading, following) in enumerate(_orders(excerpt, near)):
        leading = _followed(excerpt, leading, following, near.distance)
        reach = np.minimum(leading.end + near.distance, excerpt.reach[excerpt.owner(leading.start)])
        first = following.start.searchsorted(leading.end)
        count = following.start.searchsorted(reach) - first
        excerpt.budget.spend(Cost.PAIR, int(count.sum()))
        one = leading.where(np.arange(len(count)).repeat(count))
        other = following.where(ranges(first, count))
        pairs.append((other, one) if is_reversed else (one, other))
    return pairs


def _covering(one: Spans, other: Spans) -> Spans:
    return Spans(np.minimum(one.start, other.start), np.maximum(one.end, other.end))


def _united(parts: list[Spans]) -> Spans:
    start, end = (np.concatenate(each) for each in zip(*parts, strict=True))
    distinct = np.unique(pair_keys(start, end - start), return_index=True)[1]
    return Spans(start[distinct], end[distinct])
