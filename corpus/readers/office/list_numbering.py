"""Writes the numbers that word processors give to paragraphs, such as "Artigo 5.º" and "b)"."""

from typing import NamedTuple

_ROMAN = [
    *zip((1000, 900, 500, 400, 100, 90), ("M", "CM", "D", "CD", "C", "XC"), strict=True),
    *zip((50, 40, 10, 9, 5, 4, 1), ("L", "XL", "X", "IX", "V", "IV", "I"), strict=True),
]
_LARGEST_IN_LETTERS = 4000


class Level(NamedTuple):
    pattern: str  # %1 stands for the number of the first level, and so on
    style: str = "1"  # how it writes one: 1, a, A, i, I or 1º
    start: int = 1


class ListNumbering:
    """One list, with its levels from 0."""

    def __init__(self, levels: dict[int, Level]) -> None:
        self.levels = levels
        self._counts: dict[int, int] = {}

    def restart(self, depth: int, start: int | None = None) -> None:
        self._counts = {each: count for each, count in self._counts.items() if each < depth}
        if start is not None:
            self._counts[depth] = start - 1

    def next_label(self, depth: int) -> str:
        if depth not in self.levels:
            return ""
        self.restart(depth + 1)
        self._counts[depth] = self._counts.get(depth, self.levels[depth].start - 1) + 1
        label = self.levels[depth].pattern
        for each, level in self.levels.items():
            if (place := f"%{each + 1}") in label:
                label = label.replace(place, _write(self._counts.get(each, level.start), level))
        return label


def _write(number: int, level: Level) -> str:
    if level.style not in ("a", "A", "i", "I") or not 0 < number < _LARGEST_IN_LETTERS:
        return f"{number}º" if level.style == "1º" else str(number)
    written = ""
    if level.style in "aA":
        written = chr(ord("A") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        for value, numeral in _ROMAN:
            times, number = divmod(number, value)
            written += numeral * times
    return written.lower() if level.style.islower() else written
