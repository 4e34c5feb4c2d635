"""Cuts the stretch of a passage that best shows why it matched."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import repeat

import numpy as np

from lexema.corpus.segments.passage_view import PassageView
from lexema.corpus.segments.segment import TITLE_END, Segment, Zone
from lexema.corpus.support.arrays import Array
from lexema.search.budget import Cost
from lexema.search.matching.matcher import Matcher
from lexema.search.matching.positions import Spans, taking_part
from lexema.search.matching.token_scan import TokenScan
from lexema.search.query.nodes import Citation, Node, may_cross_chunks, wanted
from lexema.search.state.token_columns import TokenList

WIDTH = 280
LEAD = 70  # characters shown before the first mark
ELLIPSIS = "…"
ASIDE = -1  # a part that is marked, but does not choose the stretch

_BODY = int(Zone.BODY)
Match = tuple[int, int, int]  # start and end in characters, and which part of the query it is


def find_matches(matcher: Matcher, passages: Array, nodes: list[Node]) -> dict[int, list[Match]]:
    """Return, by passage, what the nodes match in its title and text."""
    passages, chunks = np.sort(passages), matcher.corpus.chunks
    if any(map(may_cross_chunks, nodes)):
        passages = chunks.completed(passages)
    scan = matcher.finder.scan(passages)
    found: list[tuple[int, int, int]] = []  # each one's first token, the one after it, and its part
    marked = (each for node in nodes for each in _marked(scan, node))
    for index, (spans, is_aside) in enumerate(marked):
        scan.budget.spend(2 * Cost.STRING * len(spans.start) + Cost.PAIR * len(passages))
        found += zip(spans.start.tolist(), spans.end.tolist(), repeat(ASIDE if is_aside else index))
    found.sort()
    matches, done = {}, 0
    for passage, end in zip(passages.tolist(), scan.end.tolist(), strict=True):
        own = found[done : (done := bisect_left(found, (end,), done))]
        matches[passage] = _in_characters(scan.tokens, own, end) if own else []
    return matches


def _in_characters(tokens: TokenList, found: list[tuple[int, int, int]], end: int) -> list[Match]:
    """Locate one passage's runs of tokens in its text. A run stops at the passage's `end`."""
    first, starts, forms, length_of = tokens.text_at(end - 1)
    matches = []
    for start, stop, part in found:
        last = (stop if stop < end else end) - 1 - first
        matches.append((starts[start - first], starts[last] + length_of(forms[last]), part))
    return sorted(matches)


def _marked(scan: TokenScan, node: Node) -> Iterator[tuple[Spans, bool]]:
    """Yield each wanted phrase's occurrences (in a proximity, those that take part in it).

    Each says if it is an aside: in `art. 5º, LVII` the item is what to show, not the label.
    """
    for part in wanted(node):
        if isinstance(part, Citation):
            for inner in dict.fromkeys([*part.subdivisions, *part.labels, *wanted(part.mention)]):
                is_aside = bool(part.subdivisions) and inner not in part.subdivisions
                yield from ((spans, is_aside) for spans, _ in _marked(scan, inner))
        else:
            yield from ((spans, False) for spans in taking_part(scan, part))


def body_start(segment: Segment, index: int, title: str, text: str) -> int:
    """Return where a passage's text goes on after the headings that it opens with."""
    tokens = segment.tokens
    end = tokens.bounds.item(index + 1)
    if (token := bisect_left(segment.zone.data, _BODY, tokens.bounds.item(index), end)) == end:
        return len(text)
    return text.rfind("\n", 0, tokens.start.item(token) - len(title) - len(TITLE_END)) + 1


def make_snippet(passage: PassageView, found: list[Match]) -> tuple[str, list[list[int]]]:
    """Return a snippet and its marks. It has no headings, unless they alone show a match."""
    title, text = passage.title, passage.text
    offset = len(title) + len(TITLE_END)
    skipped = body_start(passage.segment, passage.index, title, text)
    is_headed = False
    if 0 < skipped < len(text):
        in_headings = [match for match in found if offset < match[1] <= offset + skipped]
        is_told = all(text[a - offset : b - offset] in title for a, b, _ in in_headings)
        in_body = [match for match in found if match[1] > offset + skipped]
        if is_told or in_body:
            # An article whose heading has all that is asked for is shown from its start.
            is_headed = is_told and _parts(_telling(in_body)) <= _parts(in_headings)
            text, offset = text[skipped:], offset + skipped
    matches = [(a - offset if a > offset else 0, b - offset, n) for a, b, n in found if b > offset]
    start, end = _window(text, [] if is_headed else _telling(matches))
    matches = matches[bisect_left(matches, (start,)) :]
    end = max([end, *[last for _, last, _ in matches[: bisect_left(matches, (end,))]]])
    lead, tail = ELLIPSIS * (start > 0), ELLIPSIS * (end < len(text))
    marks: list[list[int]] = []
    for first, last, _ in matches:
        if first >= end:
            break
        mark = [first - start + len(lead), last - start + len(lead)]
        if marks and mark[0] <= marks[-1][1]:
            marks[-1][1] = max(marks[-1][1], mark[1])
        else:
            marks.append(mark)
    return lead + text[start:end].replace("\n", " ") + tail, marks


def _telling(matches: list[Match]) -> list[Match]:
    return [match for match in matches if match[2] != ASIDE] or matches


def _parts(matches: list[Match]) -> set[int]:
    return {part for _, _, part in matches}


def _window(text: str, matches: list[Match]) -> tuple[int, int]:
    """Return the bounds, at whole words, of the first stretch with most parts of the query."""
    first, last = _best_run(matches) if matches else (0, 0)
    start = max(min(first - LEAD, len(text) - WIDTH), 0) if last > WIDTH else 0
    end = max(start + WIDTH, last)
    if start:
        line_start = text.rfind("\n", start, first)
        start = (line_start if line_start >= 0 else text.find(" ", start, first)) + 1 or first
    if end < len(text):
        end = max(text.rfind(" ", last, end), text.rfind("\n", last, end), last)
    return start, min(end, len(text))


def _best_run(matches: list[Match]) -> tuple[int, int]:
    best, best_parts, left = matches[0][:2], 0, 0
    if (all_parts := len(_parts(matches))) == 1:
        return best
    last_shown: dict[int, int] = {}  # by part: its latest match
    for right, (_, end, part) in enumerate(matches):
        last_shown[part] = right
        while left < right and end - matches[left][0] > WIDTH - LEAD:
            if last_shown[matches[left][2]] == left:
                del last_shown[matches[left][2]]
            left += 1
        if len(last_shown) > best_parts:
            best_parts = len(last_shown)
            best = matches[left][0], max(match[1] for match in matches[left : right + 1])
            if best_parts == all_parts:
                break
    return best
