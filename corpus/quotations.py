"""Follows the quotations in which an amending act gives another act's new wording."""

import re
from itertools import compress, count, repeat

_MARKS = '"“”«»‘’'
_QUOTE = re.compile(r'["“”«»‘]|’(?!\w)')
_OPENING = re.compile(r'(?:^|:)\s*["“«‘]')
_CLOSING = re.compile(r'["”»’]\W*(?:\(\w\w\)\W*)?$')  # perhaps followed by "(NR)"
_CLOSING_REACH = 20


def quoting_lines(lines: list[str]) -> set[int]:
    """The lines with any quotation mark. Looking for one character is quicker than a pattern."""
    text = "".join(lines)
    holding = (map(str.__contains__, lines, repeat(mark)) for mark in _MARKS if mark in text)
    return {index for holds in holding for index in compress(count(), holds)}


def is_quoting_after(line: str, was_quoting: bool) -> bool:
    """Whether a quotation is open at the end of a line. A few quoted words change nothing."""
    if not (quotes := len(_QUOTE.findall(line))):
        return was_quoting
    is_unpaired = quotes % 2 == 1
    # Some acts open the quotes again on each paragraph, and close them only on the last.
    if _CLOSING.search(line.rstrip()[-_CLOSING_REACH:]) and (is_unpaired or _OPENING.match(line)):
        return False
    return was_quoting or (is_unpaired and bool(_OPENING.search(line)))


class Closings:
    """Looks ahead for the end of a quotation, and over each line only once."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._reached, self._closes = (
            -1,
            False,
        )  # the line that last gave an answer, and that answer

    def closes_ahead(self, first: int) -> bool:
        """Whether the open quotation is closed, from this line on, before another is opened.

        It must be asked of lines in their order.
        """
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
