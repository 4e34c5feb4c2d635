"""Chooses a plain query's near hits: the best passages that lack some of its words.

They are chosen from the query alone, before any filter or refinement, so every count holds.
"""

from math import exp

import numpy as np

from lexema.corpus.support.arrays import Array
from lexema.search.matching.matcher import Matcher
from lexema.search.matching.selection import match_all
from lexema.search.query.nodes import Among, And, Citation, Node, Or, Phrase, relaxed, wanted
from lexema.search.query.parser import ParsedQuery
from lexema.search.query.query_words import phrase_of, term_token
from lexema.search.ranking.loose_words import LooseWords
from lexema.search.ranking.query_reading import named_concept
from lexema.search.ranking.weights import FACTORS
from lexema.search.rewrite.rewriter import RewrittenQuery
from lexema.search.state.bm25 import top

PAGE = 10  # a concept that so many passages name needs no near hits
PLACES_PER_WORD, MOST_PLACES = 20, 100  # a near hit is among so many of the best passages
LEAST_SHARE = 0.25  # of the best score


def is_loose(parsed: ParsedQuery) -> bool:
    """Return whether a query is several plain words, or a pasted text."""
    node = parsed.node
    if not (parsed.is_plain and isinstance(node, And) and node.is_implicit):
        return False
    if parsed.is_long:
        return all(any(wanted(part)) for part in node.parts)
    is_marked = any(word.slot.is_exact or word.slot.pattern for run in parsed.runs for word in run)
    is_quoted = len(parsed.runs) > 1
    return not (is_marked or is_quoted) and all(isinstance(part, Phrase) for part in node.parts)


def near_places(matcher: Matcher, query: RewrittenQuery) -> int:
    """Return among how many of the best passages a loose query's near hits must be.

    A concept that some passages name gets few, and one that fills a page gets none.
    """
    concept = named_concept(query.runs, matcher.corpus.language)
    if len(concept.words) == sum(map(len, query.runs)):
        passages = matcher.postings(phrase_of(concept.words)).passages
        if named := np.count_nonzero(matcher.corpus.is_current.take(passages)):
            return 0 if named >= PAGE else PAGE
    words = len(set(wanted(query.parsed.node)))
    return min(PLACES_PER_WORD * (words - 1), MOST_PLACES)


def with_near_hits(
    matcher: Matcher, query: RewrittenQuery, words: LooseWords, places: int, filters: list[Node]
) -> Node:
    """Return what selects the full matches, the near hits, and the articles that a text cites.

    If the filters leave none of those, any of the words is enough. No count offers such filters.
    """
    best = _best_passages(matcher, words, places)
    concept = named_concept(query.runs, matcher.corpus.language)
    if concept.is_asked:
        best = np.append(best, matcher.state.standing.defined.of(term_token(concept.words))[0])
    if query.is_partial:
        citations = (each for each in wanted(query.node) if isinstance(each, Citation))
        node = Or(
            (Among(best), *(c.targets.cited for c in citations if c.targets and c.is_pinpoint))
        )
    else:
        node = Or((query.node, Among(best)))
    if filters and places > PAGE and not len(match_all(matcher, [node, *filters], ())):
        return relaxed(query.node)
    return node


def _best_passages(matcher: Matcher, words: LooseWords, places: int) -> Array:
    """Return the best passages, whether or not they have all the words.

    Current text sets the bar, and any other text that reaches it is among them too. So searching
    revoked text only ever adds hits.
    """
    corpus = matcher.corpus
    scores = words.total * matcher.state.standing.factor
    scores[matcher.state.repeals.is_repealed.nonzero()[0]] *= exp(FACTORS["repealed"])
    highest = scores.max(initial=0)
    passages = (scores > LEAST_SHARE * highest).nonzero()[0]
    if not corpus.is_current.take(passages.compress(scores.take(passages) == highest)).any():
        least = LEAST_SHARE * ((scores * corpus.is_current).max(initial=0) or highest)
        passages = (scores > least).nonzero()[0]
    is_current = corpus.is_current.take(passages)
    best, others = (
        own[top(scores.take(own), corpus.rank, own, places)]
        for own in (passages[is_current], passages[~is_current])
    )
    bar = scores[best[-1]] if len(best) == places else 0
    return np.concatenate([best, others[scores.take(others) >= bar]])
