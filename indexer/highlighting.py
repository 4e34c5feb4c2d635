"""Makes Whoosh's highlighter mark the terms that its query has, as whole phrases.

Fragmenters measure every token, matched or not, so a token for any other term would move their
cuts. The highlighter does not tell an analyser its query, but it sets `matched` on each token that
it takes. So each term is first sent as a probe, to learn whether the query has it.
"""

from collections import deque
from collections.abc import Iterator
from itertools import chain
from typing import Any

from whoosh.analysis import Token

from lexema.indexer.term_list import Occurrence


class _Probe(Token):  # type: ignore[misc]
    """A zero-width token that records whether its term matched, but reports `says_matched`."""

    def __init__(self, text: str, place: int, says_matched: bool) -> None:
        super().__init__(chars=True, text=text, startchar=place, endchar=place)
        self._says_matched, self.is_matched = says_matched, False

    @property
    def matched(self) -> bool:
        return self._says_matched

    @matched.setter
    def matched(self, value: bool) -> None:
        self.is_matched = value


def with_marked_terms(words: Iterator[Any], found: list[Occurrence]) -> Iterator[Any]:
    """Yield the words, with one token for each matched term in place of the words inside it."""
    if (first := next(words, None)) is None:
        return
    yield first
    if not hasattr(first, "matched"):  # the caller is not the highlighter
        yield from words
        return
    # Probes go where they move no cut: at the end of a marked first word, else before the second.
    place, is_marked = first.endchar, first.matched
    if not is_marked and (second := next(words, None)) is not None:
        place, words = second.startchar, chain([second], words)
    probes = {term.token: _Probe(term.token, place, is_marked) for term in found}
    yield from probes.values()
    yield from _replacing(words, [term for term in found if probes[term.token].is_matched])


def _replacing(words: Iterator[Any], terms: list[Occurrence]) -> Iterator[Any]:
    waiting, marked_until = deque(sorted(terms, key=lambda term: (term.start, -term.end))), 0
    for word in words:
        while waiting and waiting[0].start < word.endchar:
            if (term := waiting.popleft()).end > marked_until:
                marked_until = term.end
                yield Token(chars=True, text=term.token, startchar=term.start, endchar=term.end)
        if word.endchar > marked_until:
            yield word
