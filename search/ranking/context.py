"""The context signals: what the query's words earn around a hit, and in the texts that cite it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexema.corpus.support.arrays import Array, members
from lexema.search.budget import Cost
from lexema.search.ranking.scoring import MOST_WORDS, Scoring
from lexema.search.ranking.weights import TRAITS
from lexema.search.state.searchable import Searchable

NEIGHBOURS = np.array([1, 2, 0, 2, 1]) / 6  # the shares of a hit's nearest passages
REACH = 8  # passages on either side of a hit: about a chapter
SMALL_ACT = 50  # passages that are added to an act's own, so one use in a short act is no topic

_STEPS = np.arange(-REACH, REACH + 1)
_NOT_ARTICLE = list(TRAITS).index("not_article")


class _Presence(NamedTuple):
    """Where a word is. Its scores are given as multiples of its idf."""

    importance: float
    idf: float
    passages: Array
    scores: Array  # of `passages`
    nearby: Array  # of the passages around each hit


def score_surroundings(scoring: Scoring) -> None:
    """Add what the words earn in the articles around a hit, in its act's summary, and in its act.

    An article seldom repeats the subject that its chapter and its act have already named.
    """
    if not scoring.weighted_words or not len(best := scoring.best):
        return
    standing, total, hits = scoring.state.standing, scoring.word_total, scoring.passages[best]
    act, act_size = standing.opening.take(hits), standing.act_length.take(hits)
    places = standing.place.take(hits)[:, None] + _STEPS
    around = standing.in_order.take(places, mode="clip")  # by hit: a row, with it in the middle
    places -= standing.place.take(act)[:, None]
    is_in_act = (places >= 0) & (places < act_size[:, None])
    earned = total.take(around) * is_in_act
    scoring.add("neighbours", earned[:, REACH - 2 : REACH + 3] @ NEIGHBOURS, best)
    has_summary = standing.traits[_NOT_ARTICLE].take(act) > 0  # records may open with an article
    summary = total.take(act) * (has_summary & (act != hits))
    scoring.add("act_summary", summary, best)
    scoring.add("first_article", summary * (around[:, REACH - 1] == act), best)

    chapter, topic = np.zeros((2, len(hits)))
    corpus, act_number = scoring.state.corpus, scoring.state.of_text(_act_numbers)
    own_number = act_number.take(hits)
    for importance, idf, passages, weight, nearby in _presences(scoring, around):
        scoring.matcher.budget.spend(Cost.STEP + Cost.POSTING * len(passages) + len(total))
        nearby *= is_in_act
        chapter += importance * idf * nearby.max(axis=1)
        by_act = np.bincount(act_number.take(passages), weight, own_number.max() + 1)
        elsewhere = np.maximum(by_act.take(own_number) - nearby[:, REACH], 0)
        is_counted = corpus.is_leading.take(passages) if corpus.copies else True
        usual = weight.sum(where=is_counted, dtype=float) / len(standing.in_order) or 1
        topic += importance * np.log1p(elsewhere / (act_size + SMALL_ACT) / usual)
    scoring.add("chapter", chapter, best)
    scoring.add("act_topic", topic, best)


def _act_numbers(state: Searchable) -> Array:
    """Return by passage a small number that those of one copy of an act share."""
    opening = state.standing.opening
    number = np.zeros(len(opening), np.int32)
    number[opening] = 1
    return number.cumsum(dtype=np.int32).take(opening)


def score_citing(scoring: Scoring) -> None:
    """Add what the words earn in the passages that cite a hit, which say what it is about."""
    if not scoring.weighted_words or not len(best := scoring.best):
        return
    standing, first = scoring.state.standing, scoring.state.corpus.chunks.first
    rows, counts = members(standing.citing_bounds, first.take(scoring.passages[best]))
    earned = scoring.word_total.take(standing.citing.take(rows)).astype(float)
    # The cubic norm is near the best one's score, and grows slowly with the others'.
    cubes = np.bincount(np.arange(len(best)).repeat(counts), earned**3, len(best))
    scoring.add("citing", np.cbrt(cubes), best)


def _presences(scoring: Scoring, around: Array) -> Iterator[_Presence]:
    """Yield each word's presence. Where the hits have all the words, they stand for one."""
    total, count = scoring.word_total, len(scoring.weighted_words)
    if not scoring.words:
        whole, hits = sum(keys[0][1] for keys in scoring.weighted_words), scoring.passages
        scores, nearby = total.take(hits) / whole, total.take(around) / whole
        yield _Presence(count, whole / count, hits, scores, nearby)
        return
    by_passage = np.zeros(len(total), np.float32)
    for word in scoring.words.words[:MOST_WORDS]:
        idf, passages, typed, gain = word.scores
        by_passage[passages] = scores = (typed + gain) / idf
        yield _Presence(word.importance, idf, passages, scores, by_passage.take(around))
        by_passage[passages] = 0
