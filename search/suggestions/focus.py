"""What suggestions are drawn from: a query's telling words, and its best hits."""

from dataclasses import dataclass

import numpy as np

from lexema.corpus.support.arrays import Array
from lexema.search.matching.matcher import Matcher
from lexema.search.query.nodes import Citation, Slot, wanted
from lexema.search.rewrite.rewriter import RewrittenQuery
from lexema.search.state.bm25 import BM25
from lexema.search.state.searchable import Searchable
from lexema.search.suggestions.term_choice import Keys

COMMON_SHARE = 0.1  # of all passages: a word in more says little, beside a much rarer one
MUCH_RARER = 5
BEST_SHARE = 0.7  # of the words, by their idf, that the fullest hit has


@dataclass(frozen=True)
class Focus:
    words: list[Keys]  # the query's content words
    telling: list[Keys]
    best_hits: Array
    is_indirect: bool  # the words name the texts wanted, and may not say what they are about


def find_focus(
    matcher: Matcher, query: RewrittenQuery, words: dict[Keys, Slot], hits: Array
) -> Focus:
    cited = _cited(query, hits)
    if len(words) < 2 or not query.parsed.is_plain:
        return Focus(list(words), list(words), cited if len(cited) else hits, bool(len(cited)))
    postings = {keys: matcher.slot_postings(slot) for keys, slot in words.items()}
    rarest = min(map(len, postings.values()))
    most = max(COMMON_SHARE * matcher.state.of_text(_live_passages), MUCH_RARER * max(rarest, 1))
    telling = [keys for keys, each in postings.items() if len(each) <= most]
    if len(cited):
        return Focus(list(words), telling, cited, True)
    idf = matcher.state.of_text(BM25).idf
    held = np.zeros(len(hits))
    for each in postings.values():
        held += idf(each) * matcher.completed(each).has(hits)
    best = hits[held >= BEST_SHARE * held.max(initial=0)]
    if len(telling) < len(words) and not any(len(postings[keys]) for keys in telling):
        best = hits[:0]  # they have only words that say nothing
    return Focus(list(words), telling, best, len(telling) < len(words))


def _live_passages(state: Searchable) -> int:
    return int(np.count_nonzero(state.corpus.is_live))


def _cited(query: RewrittenQuery, hits: Array) -> Array:
    """Return the hits that are in the acts or articles that the query cites."""
    citations = (each for each in wanted(query.node) if isinstance(each, Citation))
    cited = [each.targets.cited.passages for each in citations if each.targets]
    return hits[np.isin(hits, np.concatenate(cited))] if cited else hits[:0]
