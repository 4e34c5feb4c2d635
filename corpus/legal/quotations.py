"""Follows the quotations in which an amending act gives another act's new wording."""

import re
from itertools import compress, count, repeat

_MARKS = '"“”«»‘’'
_QUOTE = re.compile(r'["“”«»‘]|’(?!\w)')
_OPENING = re.compile(r'(?:^|:)\s*["“«‘]')
_CLOSING = re.compile(r'["”»’]\W*(?:\(\w\w\)\W*)?$')  # perhaps followed by "(NR)"
_CLOSING_REACH = 20  # characters from the end of a line


def quoting_lines(lines: list[str]) -> set[int]:
    """Return the indices of the lines with any quotation mark."""
    text = "".join(lines)
    # Looking for one character is quicker than a pattern.
    holding = (map(str.__contains__, lines, repeat(mark)) for mark in _MARKS if mark in text)
    return {index for holds in holding for index in compress(count(), holds)}


def is_quoting_after(line: str, was_quoting: bool) -> bool:
    """Return whether a quotation is open at a line's end. A few quoted words change nothing."""
    if not (quotes := len(_QUOTE.findall(line))):
        return was_quoting
    is_unpaired = quotes % 2 == 1
    # Some acts open the quotes again on each paragraph, and close them only on the last.
    if _CLOSING.search(line.rstrip()[-_CLOSING_REACH:]) and (is_unpaired or _OPENING.match(line)):
        return False
    return was_quoting or (is_unpaired and bool(_OPENING.search(line)))


class Closings:
    """Looks ahead for the end of a quotation. Asked of lines in order, it reads each only once."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._reached, self._closes = -1, False  # the line that gave the last answer, and that

    def closes_ahead(self, first: int) -> bool:
        """Return whether the open quotation closes, from this line on, before another opens."""
        if first > self._reached:
            self._reached, self._closes = self._look_ahead(first)
        return self._closes

    def _look_ahead(self, first: int) -> tuple[int, bool]:
        for index in range(first, len(self._lines)):
            if _OPENING.search(self._lines[index]):
                return index, False
            if not is_quoting_after(self._lines[index], True):
                return index, True
        return len(self._lines), False
