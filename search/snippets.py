"""Cuts the stretch of a passage that best shows why it matched."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from lexema.corpus.segment import TITLE_END, Segment
from lexema.search.occurrences import find_phrase
from lexema.search.query import Phrase

WIDTH = 280
LEAD = 70  # characters shown before the first mark
ELLIPSIS = "…"

Match = tuple[int, int, int]
"""Start and end in the passage's text, and which part of the query matched there."""


def make_snippet(
    segment: Segment, passage: int, phrases: Sequence[Phrase]
) -> tuple[str, list[list[int]]]:
    text = segment.passage_text[passage]
    matches = _matches(segment, passage, phrases)
    start, end = _window(text, matches)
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


def _matches(segment: Segment, passage: int, phrases: Sequence[Phrase]) -> list[Match]:
    tokens = segment.tokens
    text_start = len(segment.passage_title[passage] + TITLE_END)
    matches = []
    for part, phrase in enumerate(phrases):
        for first in find_phrase(phrase, tokens, np.array([passage]))[1].tolist():
            last = first + len(phrase.slots) - 1
            end = tokens.start.item(last) + len(tokens.forms[tokens.form.item(last)]) - text_start
            if end > 0:
                matches.append((max(tokens.start.item(first) - text_start, 0), end, part))
    return sorted(matches)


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
            shown -= Counter([matches[left][2]])
            left += 1
        if len(shown) > best_parts:
            best_parts = len(shown)
            best = matches[left][0], max(match[1] for match in matches[left : right + 1])
    return best
