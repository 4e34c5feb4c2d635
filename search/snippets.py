"""Cuts the stretch of a passage that best shows why it matched."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from lexema.corpus.arrays import bounds_of
from lexema.search.excerpt import Excerpt, Spans
from lexema.search.nodes import And, Citation, Node, Phrase, wanted

WIDTH = 280
LEAD = 70  # characters shown before the first mark
ELLIPSIS = "…"
ASIDE = -1  # a part that is marked, but does not choose the stretch

Match = tuple[int, int, int]
"""Start and end in characters, and which part of the query matched there."""


def find_matches(excerpt: Excerpt, nodes: Sequence[Node]) -> list[list[Match]]:
    """By passage of the excerpt, in order: what the nodes match in its title and text."""
    start = np.concatenate([segment.tokens.start[tokens] for segment, tokens in excerpt.parts])
    part_bounds = bounds_of([len(tokens) for _, tokens in excerpt.parts]).tolist()
    matches: list[list[Match]] = [[] for _ in excerpt.passages]
    marked = (each for node in nodes for each in _marked(excerpt, node))
    for index, (spans, is_aside) in enumerate(marked):
        number = ASIDE if is_aside else index
        columns = excerpt.owner(spans.start), start[spans.start], spans.end - 1
        for owner, first, last in zip(*(each.tolist() for each in columns), strict=True):
            part = bisect_right(part_bounds, last) - 1
            segment, tokens = excerpt.parts[part]
            form = segment.tokens.forms[
                segment.tokens.form.item(tokens.item(last - part_bounds[part]))
            ]
            matches[owner].append((first, start.item(last) + len(form), number))
    return list(map(sorted, matches))


def _marked(excerpt: Excerpt, node: Node) -> Iterator[tuple[Spans, bool]]:
    """The occurrences of each wanted phrase. In a proximity, only those that take part count.

    In `art. 5º, LVII`, the item is what to show, so the article's label is an aside.
    """
    for part in wanted(node):
        if isinstance(part, Citation):
            for inner in wanted(part.mention):
                is_aside = part.is_article and inner == part.place and isinstance(part.mention, And)
                yield from ((spans, is_aside) for spans, _ in _marked(excerpt, inner))
        elif isinstance(part, Phrase):
            yield excerpt.spans(part), False
        else:
            yield from ((spans, False) for spans in excerpt.taking_part(part, excerpt.spans(part)))


def make_snippet(text: str, offset: int, found: list[Match]) -> tuple[str, list[list[int]]]:
    """The snippet and its marks. The text starts at `offset` in what the matches index."""
    matches = [(max(a - offset, 0), b - offset, part) for a, b, part in found if b > offset]
    start, end = _window(text, [match for match in matches if match[2] != ASIDE] or matches)
    end = max([end, *(last for first, last, _ in matches if start <= first < end)])
    lead, tail = ELLIPSIS * (start > 0), ELLIPSIS * (end < len(text))
    marks: list[list[int]] = []
    for first, last, _ in matches:
        if start <= first < end:
            mark = [first - start + len(lead), last - start + len(lead)]
            if marks and mark[0] <= marks[-1][1]:
                marks[-1][1] = max(marks[-1][1], mark[1])
            else:
                marks.append(mark)
    return lead + text[start:end].replace("\n", " ") + tail, marks


def _window(text: str, matches: list[Match]) -> tuple[int, int]:
    """Whole words around the first run of matches that shows the most parts of the query."""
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
    shown: Counter[int] = Counter()
    for right, (_, end, part) in enumerate(matches):
        shown[part] += 1
        while left < right and end - matches[left][0] > WIDTH - LEAD:
            shown[matches[left][2]] -= 1
            shown = +shown
            left += 1
        if len(shown) > best_parts:
            best_parts = len(shown)
            best = matches[left][0], max(match[1] for match in matches[left : right + 1])
    return best
