"""The ways that the texts write terms."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from lexema.classifier.terms import TypedTerm, split_token
from lexema.corpus.arrays import Array, group_rows
from lexema.corpus.library import Library
from lexema.corpus.matching import Trie
from lexema.corpus.tokens import Join, Tokens


def term_trie(terms: Sequence[TypedTerm]) -> Trie:
    joins = np.array([term.loosest_join for term in terms], np.uint8)
    return Trie.of([split_token(term.token) for term in terms], joins)


def count_forms(
    tokens: Tokens, term: Array, start: Array, length: int
) -> Iterator[tuple[int, str, int]]:
    """Each term, way to write it and count, given the term and first token of each occurrence.

    Gaps are filled, and only hyphens are kept of the punctuation.
    """
    slots = start + np.arange(length)[:, None]  # by [place in the term, occurrence]
    form, is_hyphened = tokens.form[slots], tokens.join[slots] == int(Join.HYPHEN)
    order, bounds = group_rows([term, *form, *is_hyphened[1:]])
    example = order[bounds[:-1]]
    written = {each: tokens.forms[each] for each in np.unique(form[:, example]).tolist()}
    columns = term[example], form.T[example], is_hyphened.T[example], np.diff(bounds)
    for own, forms, hyphens, count in zip(*(each.tolist() for each in columns), strict=True):
        pieces = [" -"[dash] + written[each] for each, dash in zip(forms, hyphens, strict=True)]
        yield own, "".join(pieces)[1:].replace("' ", "'").replace("’ ", "’"), count


def written_forms(library: Library, terms: Sequence[TypedTerm]) -> list[Counter[str]]:
    """By distinct term: its spellings in live passages, and how often each occurs."""
    trie = term_trie(terms)
    lengths = np.array([len(split_token(term.token)) for term in terms], np.int64)
    found: list[Counter[str]] = [Counter() for _ in terms]
    for segment, live in library.split(np.flatnonzero(library.is_live)):
        tokens = segment.tokens
        term, start = trie.match(tokens)
        is_live = np.isin(tokens.bounds.searchsorted(start, "right") - 1, live)
        for length in np.unique(lengths[term[is_live]]).tolist():
            own = is_live & (lengths[term] == length)
            for number, text, count in count_forms(tokens, term[own], start[own], length):
                found[number][text] += count
    return found
