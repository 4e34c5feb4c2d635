"""Reads a PDF page that is set in two columns.

PDFium gives text in the order it was drawn, which is nearly always the reading order. Some programs
draw two columns row by row, or the right one first.
"""

from itertools import pairwise

import pypdfium2

from lexema.corpus.readers.pdf.drawings import Box

_PROBES = 8
_FEWEST_ROWS = 4
_FILLED = 0.28  # of the page's width: a line of a column, and not a cell of a table


def areas_in_reading_order(text: pypdfium2.PdfTextPage, bounds: Box) -> list[Box]:
    """Return the areas to read in turn, or none if the text was drawn in its reading order."""
    middle = (bounds.left + bounds.right) / 2
    count = text.count_rects()
    probes = [Box(*text.get_rect(i)) for i in range(0, count, max(1, count // _PROBES))]
    if sum(box.left < middle < box.right for box in probes) < len(probes) / 3:
        boxes = [Box(*text.get_rect(index)) for index in range(count)]
        if _is_out_of_order(boxes, middle, bounds.right - bounds.left):
            return _areas(boxes, bounds, middle)
    return []


def _is_out_of_order(boxes: list[Box], middle: float, width: float) -> bool:
    left = [box for box in boxes if box.right <= middle]
    right = [box for box in boxes if box.left >= middle]
    if len(left) + len(right) < 0.8 * len(boxes):
        return False
    lines = [box for box in boxes if box.right - box.left > _FILLED * width]
    sides = [box.left >= middle for box in lines if not box.left < middle < box.right]
    on_right = sum(sides)
    if min(on_right - len(right) / 2, len(sides) - on_right - len(left) / 2) < 0:
        return False
    changes = sum(a != b for a, b in pairwise(sides))
    has_columns = min(on_right, len(sides) - on_right) >= _FEWEST_ROWS
    return has_columns and (changes > _FEWEST_ROWS or sides[0])


def _areas(boxes: list[Box], page: Box, middle: float) -> list[Box]:
    """Return the left and then the right of each band between the lines that cross the page."""
    areas, top = [], page.top
    crossing = sorted((b for b in boxes if b.left < middle < b.right), key=lambda b: -b.top)
    for line in [*crossing, page._replace(top=page.bottom)]:
        if line.top <= top:
            areas += [
                Box(page.left, line.top + 1, middle, top),
                Box(middle, line.top + 1, page.right, top),
                Box(page.left, line.bottom, page.right, line.top),
            ]
            top = line.bottom - 1
    return [area for area in areas if area.top > area.bottom]
