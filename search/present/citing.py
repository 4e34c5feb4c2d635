"""Cites a text with a caveat if it may not be current law, so that a copy misleads nobody."""

from lexema.corpus.segments.passage_view import PassageView
from lexema.search.present.repeal_labels import passage_repeal, repeal_caveats
from lexema.search.present.usual_names import in_superseded_act
from lexema.search.results import RepealedBy
from lexema.search.state.searchable import Searchable


def cite(state: Searchable, passage: PassageView) -> str:
    """Return a passage's citation, with its own status or else what later acts make of it."""
    if passage.revoked:
        return passage.citation
    repeal = passage_repeal(state, passage.number)
    return with_caveat(state, passage.citation, repeal, in_superseded_act(passage))


def with_caveat(
    state: Searchable, citation: str, repeal: RepealedBy | None, is_superseded: bool
) -> str:
    """Add to a citation the later act that repeals its text, or else that one has its name."""
    caveats = repeal_caveats(state.corpus.language.code)
    if repeal:
        return f"{citation} ({caveats['deferred' if repeal.deferred else 'repealed'] % repeal.act})"
    return f"{citation} ({caveats['superseded']})" if is_superseded else citation
