"""The ways that the texts write each of many terms."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from lexema.classifier.terms import TypedTerm, split_token
from lexema.corpus.library import Library
from lexema.corpus.matching import Trie
from lexema.corpus.tokens import Join


def written_forms(library: Library, terms: Sequence[TypedTerm]) -> list[Counter[str]]:
    """By distinct term: its spellings in live passages, and how often each occurs."""
    keys = [split_token(term.token) for term in terms]
    trie = Trie.of(keys, np.array([term.loosest_join for term in terms], np.uint8))
    sizes = np.array(list(map(len, keys)), np.int64)
    found: list[Counter[str]] = [Counter() for _ in terms]
    for segment, live in library.split(np.flatnonzero(library.is_live)):
        tokens = segment.tokens
        term, start = trie.match(tokens)
        is_live = np.isin(tokens.bounds.searchsorted(start, "right") - 1, live)
        forms = list(tokens.forms)
        for size in np.unique(sizes[term]).tolist():
            own = is_live & (sizes[term] == size)
            places = start[own, None] + np.arange(size)
            is_hyphened = tokens.join[places[:, 1:]] == int(Join.HYPHEN)
            spelt = np.column_stack([term[own], tokens.form[places], is_hyphened])
            distinct, counts = np.unique(spelt, axis=0, return_counts=True)
            for (number, first, *rest), count in zip(
                distinct.tolist(), counts.tolist(), strict=True
            ):
                pairs = zip(rest[: size - 1], rest[size - 1 :], strict=True)
                text = forms[first] + "".join(" -"[dash] + forms[form] for form, dash in pairs)
                found[number][text] += count
    return found
