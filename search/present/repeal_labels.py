"""Says which later act repeals a text."""

from lexema.corpus.repeals.repeal_table import NO_REPEAL, WHOLE_ACT
from lexema.corpus.text.wordings import language_table
from lexema.search.results import RepealedBy
from lexema.search.state.searchable import Searchable


def passage_repeal(state: Searchable, passage: int) -> RepealedBy | None:
    return _label(state, state.repeals.by_passage.item(passage))


def act_repeal(state: Searchable, act: int) -> RepealedBy | None:
    """Return what repeals an act as a whole, given its row in the ActTable."""
    return _label(state, state.repeals.by_act.item(act))


def describe_repeal(state: Searchable, repeal: int) -> RepealedBy:
    corpus, repeals = state.corpus, state.repeals.repeals
    source = corpus.passage(corpus.chunks.first.item(repeals.source.item(repeal)))
    return RepealedBy(
        act=source.act_title or source.act_id,
        id=source.id,
        citation=source.bare_citation,
        whole_act=repeals.article.item(repeal) == WHOLE_ACT,
        deferred=not state.repeals.has_effect(repeal),
    )


def repeal_caveats(language: str) -> dict[str, str]:
    return language_table(language, "repeals", "caveats")


def _label(state: Searchable, repeal: int) -> RepealedBy | None:
    return None if repeal == NO_REPEAL else describe_repeal(state, repeal)
