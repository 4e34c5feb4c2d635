"""Finds which of a query's words each hit lacks, and the near words that it has in their place."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from lexema.corpus.messages import ngettext
from lexema.corpus.support.arrays import Array, equal_runs
from lexema.search.matching.matcher import Matcher
from lexema.search.matching.positions import BATCH_TOKENS
from lexema.search.matching.selection import Selection
from lexema.search.query.nodes import And, Node, Or, Phrase, Slot
from lexema.search.ranking.loose_words import LooseWords
from lexema.search.results import Note
from lexema.search.rewrite.rewriter import RewrittenQuery
from lexema.search.state.spelling import Speller

LEAST_NAMED = 0.4  # the weight of a near word that is said to stand for a missing one


class Lacking:
    """What some hits lack. Lists are by hit."""

    def __init__(self, matcher: Matcher, full: Node, words: LooseWords, passages: Array) -> None:
        """`full` is what a hit that lacks nothing matches."""
        self.missing: list[list[str]] = [[] for _ in passages]
        self.near_words: list[dict[str, str]] = [{} for _ in passages]
        self._keys: dict[str, None] = {}
        near = {word.keys: word.near for word in words.words}
        offered = {}  # by missing word: the hits that lack it, and its near words' keys, best first
        for clause, hits in _unmatched(matcher, full, passages, np.arange(len(passages))):
            text = str(clause).strip('"[]')
            for hit in hits.tolist():
                self.missing[hit].append(text)
            if isinstance(clause, Phrase) and (own := near.get(clause.slots[0].keys)):
                offered[text] = hits, [key for key, weight in own if weight >= LEAST_NAMED]
        keys = list(dict.fromkeys(key for _hits, own in offered.values() for key in own))
        held = _keys_held(matcher, passages, keys) if keys else [set() for _ in passages]
        usual_form = cache(matcher.state.of_text(Speller).usual_form)
        for text, (hits, own_keys) in offered.items():
            for hit in hits.tolist():
                if found := held[hit].intersection(own_keys):
                    key = min(found, key=own_keys.index)
                    self.near_words[hit][text], self._keys[key] = usual_form(key) or key, None

    def marked(self) -> list[Node]:
        """Return the near words that the hits have, for their snippets to show."""
        return [Phrase(key, (Slot((key,)),)) for key in self._keys]


def note_on_near_hits(matcher: Matcher, query: RewrittenQuery, selection: Selection) -> list[Note]:
    """Tell how many hits lack some words, unless a note already says that all of them do."""
    if query.is_partial or selection.node is query.node:
        return []
    if not (near := int(np.count_nonzero(~matcher.matches(query.node).take(selection.hits)))):
        return []
    text = ngettext(
        "%(num)s hit lacks some of the words, and says which.",
        "%(num)s hits lack some of the words, and say which.",
        near,
    )
    return [Note("near", text, near)]


def _keys_held(matcher: Matcher, passages: Array, keys: list[str]) -> list[set[str]]:
    """Return by passage which of the keys it has."""
    held: dict[int, set[str]] = {passage: set() for passage in passages.tolist()}
    ordered = np.sort(passages)
    for batch in equal_runs(matcher.corpus.lengths[ordered], BATCH_TOKENS, 1):
        scan = matcher.finder.scan(ordered[batch])
        _place, _token, owner, key = scan.find_keys(keys)
        for passage, n in zip(scan.passages[owner].tolist(), key.tolist(), strict=True):
            held[passage].add(keys[n])
    return list(held.values())


def _unmatched(
    matcher: Matcher, node: Node, passages: Array, among: Array
) -> Iterator[tuple[Node, Array]]:
    """Yield each clause with the indices of the passages that lack it and any alternative to it."""
    if isinstance(node, And):
        for part in node.parts:
            yield from _unmatched(matcher, part, passages, among)
    elif len(among := among[~matcher.meets(node, passages[among])]):
        if isinstance(node, Or):  # the first alternative is what was typed
            yield from _unmatched(matcher, node.parts[0], passages, among)
        else:
            yield node, among
