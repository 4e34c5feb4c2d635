"""Gives the terms of an export their definitions and examples."""

from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from lexema.classifier.exchange.termbase import Quotation, Row
from lexema.classifier.terms.term import Term, read_terms
from lexema.search.browse.examples import find_examples
from lexema.search.browse.glossary_definitions import own_definitions
from lexema.search.browse.subcorpus import Subcorpus
from lexema.search.present.defined import describe
from lexema.search.present.repeal_labels import repeal_caveats
from lexema.search.state.legal_definitions import LegalDefinition
from lexema.search.state.searchable import Searchable

MOST_QUOTED = 100_000  # terms: with more examples, a file would be too large to import
LONGEST_QUOTATION = 4_000  # characters


def bare_rows(terms: Sequence[Term]) -> list[Row]:
    return [Row(t.term, t.status, frequency=t.frequency, score=t.score) for t in terms]


def quoted_rows(terms: Sequence[Term], state: Searchable, subcorpus: Subcorpus | None) -> list[Row]:
    """Return a row for each term, with what the chosen texts, or all in force, say of it."""
    quoted = terms[:MOST_QUOTED]
    parsed = read_terms((each.term for each in quoted), state.corpus.language)
    definitions = own_definitions(state, parsed, subcorpus)
    passages = subcorpus.passages if subcorpus else np.flatnonzero(state.corpus.is_current)
    examples = find_examples(state, parsed, definitions, passages)
    # In the texts' order, so that an article is read once for all the terms that it defines.
    in_order = sorted(filter(None, definitions), key=attrgetter("passage"))
    quotations = {each: _quote_definition(state, each) for each in in_order}
    rows = [
        Row(
            term.term,
            term.status,
            frequency=term.frequency,
            score=term.score,
            definition=quotations[definition] if definition else None,
            example=Quotation(_clipped(example.text), example.citation) if example else None,
        )
        for term, definition, example in zip(quoted, definitions, examples, strict=True)
    ]
    return rows + bare_rows(terms[MOST_QUOTED:])


def _quote_definition(state: Searchable, found: LegalDefinition) -> Quotation:
    definition = describe(state, found)
    citation = definition.full_citation
    if definition.quoted_from:
        caveat = repeal_caveats(state.corpus.language.code)["quoted"]
        citation += f" ({caveat % definition.quoted_from})"
    return Quotation(_clipped(definition.text), citation, definition.scope or "")


def _clipped(text: str) -> str:
    """Return a text on one line, cut with an ellipsis if it is too long."""
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_QUOTATION else f"{text[:LONGEST_QUOTATION]} …"
