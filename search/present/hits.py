"""Describes passages: where they are from, how to cite them, and why they matched."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Any

import numpy as np

from lexema.corpus.segments.corpus import Corpus, by_passage
from lexema.corpus.support.arrays import Array, equal_runs
from lexema.search.matching.matcher import Matcher
from lexema.search.present.citing import cite
from lexema.search.present.other_copies import other_copies
from lexema.search.present.repeal_labels import passage_repeal
from lexema.search.present.snippets import Match, find_matches, make_snippet
from lexema.search.present.usual_names import headline, in_superseded_act, rubric
from lexema.search.query.nodes import Node
from lexema.search.results import Hit
from lexema.search.state.searchable import Searchable

BATCH, BATCH_TOKENS = 500, 200_000  # the most hits, and tokens, that are marked at once
SAMPLE = 200  # hits, from which the cost of marking them all is estimated
FREE_WORK_PER_TOKEN = 2500  # enough to mark a pasted page of prose


def describe_hits(
    matcher: Matcher,
    passages: Array,
    scores: Array,
    nodes: list[Node],
    further: Mapping[str, Sequence[Any]],
) -> Iterator[Hit]:
    """Return hits with the nodes marked. If that costs too much, refuse now, not partway.

    `further` has, by name, more attributes of each hit.
    """
    lengths = matcher.corpus.lengths[passages]

    def describe(batch: slice) -> Iterator[Hit]:
        matches = find_matches(matcher, passages[batch], nodes)
        for n in range(len(passages))[batch]:
            passage, own = passages.item(n), {name: each[n] for name, each in further.items()}
            yield _hit(matcher.state, passage, scores.item(n), matches[passage], own)

    def in_batches() -> Iterator[Hit]:
        for batch in equal_runs(np.maximum(lengths, BATCH_TOKENS // BATCH), BATCH_TOKENS, 1):
            matcher.budget.spent = 0  # `_afford_marks` has paid for all the batches
            yield from describe(batch)

    if len(passages) <= BATCH and lengths.sum() <= BATCH_TOKENS:
        return iter(list(describe(slice(None))) if len(passages) else [])
    _afford_marks(matcher, passages, nodes)
    return in_batches()


def _afford_marks(matcher: Matcher, passages: Array, nodes: list[Node]) -> None:
    """Pay for marking all the passages, beyond an allowance that grows with their length."""
    budget, lengths = matcher.budget, matcher.corpus.lengths
    sample, before = passages[:: ceil(len(passages) / SAMPLE)], budget.spent
    find_matches(matcher, sample, nodes)
    work_per_token = (budget.spent - before) // max(int(lengths[sample].sum()), 1)
    budget.spend(max(work_per_token - FREE_WORK_PER_TOKEN, 0), int(lengths[passages].sum()))


def field_names(corpus: Corpus, passages: Array) -> list[str]:
    """Return the fields of these passages' documents, in the order that they first appear."""
    numbers = np.arange(sum(len(each.document_id) for each in corpus.segments))
    documents = by_passage(corpus.segments, numbers)[passages]
    firsts = passages[np.sort(np.unique(documents, return_index=True)[1])].tolist()
    return list(dict.fromkeys(name for each in firsts for name in corpus.passage(each).fields))


def _hit(
    state: Searchable, number: int, score: float, matches: list[Match], further: dict[str, Any]
) -> Hit:
    corpus = state.corpus
    passage = corpus.passage(number)
    leading = None if corpus.is_leading.item(number) else other_copies(corpus, number)[0].copy
    snippet, marks = make_snippet(passage, matches)
    return Hit(
        id=passage.id,
        document=passage.document_id,
        source=passage.source,
        title=passage.title,
        citation=cite(state, passage),
        date=passage.date,
        score=score,
        snippet=snippet,
        marks=marks,
        fields=passage.fields,
        path=list(passage.path),
        revoked=passage.revoked,
        note=passage.note,
        status=passage.status,
        ocr=passage.ocr,
        wording_of=(passage.revoked and passage.wording.of) or None,
        leading_copy=leading,
        repealed_by=passage_repeal(state, number),
        superseded=in_superseded_act(passage),
        act=passage.act_title or passage.act_id,
        headline=headline(state, passage),
        rubric=rubric(passage),
        **further,
    )
