"""Finds terms in one text, a word at a time, for the plug-in and for a passage that is being read.

It finds what `Trie` does, as a test checks. It stays because Whoosh analyses one short text at a
time, where the fixed cost of the trie's array steps would be most of the work.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

GAP = ""  # the key that stands for any one word


@dataclass(slots=True)
class _Node:
    children: dict[str, "_Node"] = field(default_factory=dict)
    term: int | None = None  # the one that ends here
    max_separator: int = 0  # the widest that may stand inside that term


class PlainMatcher:
    def __init__(self, terms: Iterable[Sequence[str]], max_separator: Iterable[int]) -> None:
        """`terms` are distinct lists of two or more word keys."""
        self._root = _Node()
        for term, (keys, widest) in enumerate(zip(terms, max_separator, strict=True)):
            node = self._root
            for key in keys:
                node = node.children.setdefault(key, _Node())
            node.term, node.max_separator = term, widest

    def match(
        self, keys: Sequence[str], separators: Sequence[int]
    ) -> Iterator[tuple[int, int, int]]:
        """Yield each occurrence's term, first word and last word, by first word.

        `separators` has the one before each word. Nested and overlapping occurrences are included.
        """
        for first, key in enumerate(keys):
            if key not in self._root.children:
                continue
            nodes, widest = [self._root.children[key]], 0
            for last in range(first + 1, len(keys)):
                steps = keys[last], GAP
                nodes = [n.children[step] for n in nodes for step in steps if step in n.children]
                if not nodes:
                    break
                widest = max(widest, separators[last])
                for node in nodes:
                    if node.term is not None and widest <= node.max_separator:
                        yield node.term, first, last
