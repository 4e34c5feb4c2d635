"""Presents the law's own definitions: for a term, above a query's hits, and for an act's reader."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from lexema.classifier.terms.term import join_token, read_term
from lexema.corpus.errors import UsageError, check_limit
from lexema.corpus.legal.subdivisions import find_subdivisions
from lexema.corpus.links.act_directory import ABSENT
from lexema.corpus.messages import _
from lexema.corpus.segments.passage_view import PassageView
from lexema.corpus.support.arrays import Array
from lexema.search.present.citing import cite
from lexema.search.present.repeal_labels import passage_repeal
from lexema.search.present.usual_names import in_superseded_act
from lexema.search.results import Definition
from lexema.search.state.legal_definitions import LegalDefinition
from lexema.search.state.searchable import Searchable

LONGEST_TERM = 400  # characters
_subdivisions = lru_cache(maxsize=8)(find_subdivisions)  # an article often defines many terms


def define(state: Searchable, term: str, limit: int = 0) -> list[Definition]:
    """Return a term's definitions, best first. A `limit` of 0 means all."""
    check_limit(limit)
    language = state.corpus.language
    if len(term) > LONGEST_TERM or not any((parsed := read_term(term, language)).keys):
        raise UsageError(_("Give a word or a term to define."))
    keys = parsed.keys
    # `a posse` is asked for as `posse` is.
    if len(keys) > 1 and language.is_function_word(keys[0]):
        keys = keys if len(state.definitions.table.rows_of(parsed.token)) else keys[1:]
    return list(islice(definitions_of(state, join_token(keys)), limit or None))


def definitions_of(
    state: Searchable, token: str, within: Array | None = None
) -> Iterator[Definition]:
    """Yield the definitions of the term with this token. `within` is a mask by passage."""
    definitions = state.definitions
    for row in definitions.rows(token, within).tolist():
        yield describe(state, definitions.definition(row))


def describe(state: Searchable, found: LegalDefinition) -> Definition:
    passage = state.corpus.passage(found.passage)
    return Definition(
        term=found.term,
        text=found.text,
        id=passage.id,
        citation=cite(state, passage),
        subdivision=_subdivision(passage, found, state.corpus.language.code),
        scope=found.scope_words or None,
        status=passage.status,
        repealed_by=passage_repeal(state, found.passage),
        superseded=in_superseded_act(passage),
        quoted_from=_amended_act(state, found) if found.is_quoted else None,
    )


def _subdivision(passage: PassageView, found: LegalDefinition, language: str) -> str | None:
    if not passage.article or found.is_quoted or not passage.segment.is_first_chunk[passage.index]:
        return None
    holding = [
        each.label
        for each in _subdivisions(passage.text, language)
        if each.keys and each.start <= found.start < each.end
    ]
    return holding[-1] if holding else None


def _amended_act(state: Searchable, found: LegalDefinition) -> str:
    amended = state.definitions.amended(found.passage, found.start)
    if not amended:
        return _("another act")
    if amended.article != ABSENT:
        return state.corpus.passage(amended.article).citation
    return amended.words if amended.act == ABSENT else state.acts.title(amended.act)
