"""The ways that the texts write terms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from lexema.classifier.terms.term import ParsedTerm
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import Segment
from lexema.corpus.support.arrays import Array, group_rows, owners
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.term_trie import Trie
from lexema.corpus.text.tokens import Separator, Tokens

THREADS = 2  # about half of the work is in numpy, which lets another thread run
_SEPARATORS = np.array([" ", "-"], object)


def term_trie(terms: Sequence[ParsedTerm]) -> Trie:
    separators = np.array([term.max_separator for term in terms], np.uint8)
    return Trie.of([term.keys for term in terms], separators)


def count_forms(
    tokens: Tokens, term: Array, start: Array, length: int
) -> Iterator[tuple[int, str, int]]:
    """Return (term, spelling, count) rows, given the term and first token of each occurrence.

    Gaps are filled, and only hyphens are kept of the punctuation.
    """
    slots = start + np.arange(length)[:, None]  # by [place in the term, occurrence]
    form, is_hyphened = tokens.form[slots], tokens.separator[slots] == int(Separator.HYPHEN)
    order, bounds = group_rows([term, *form, *is_hyphened[1:]])
    example = order[bounds[:-1]]
    texts = _write(tokens.forms, form[:, example], is_hyphened[:, example])
    return zip(term[example].tolist(), texts, np.diff(bounds).tolist(), strict=True)


def written_forms(corpus: Corpus, terms: Sequence[ParsedTerm]) -> list[Counter[str]]:
    """Count the spellings of each of some distinct terms in the live passages."""
    trie = term_trie(terms)
    lengths = np.array([len(term.keys) for term in terms], np.int64)

    def count_in(part: tuple[Segment, Array]) -> list[tuple[int, str, int]]:
        segment, live = part
        term, start = trie.match(segment.tokens)
        is_live = np.isin(owners(segment.tokens.bounds)[start], live)
        term, start = term[is_live], start[is_live]
        length = lengths[term]  # by occurrence
        counts: list[tuple[int, str, int]] = []
        for each in np.flatnonzero(np.bincount(length)).tolist():
            own = np.flatnonzero(length == each)
            counts.extend(count_forms(segment.tokens, term[own], start[own], each))
        return counts

    found: list[Counter[str]] = [Counter() for _ in terms]
    with ThreadPoolExecutor(THREADS) as threads:
        for counts in threads.map(count_in, corpus.split(np.flatnonzero(corpus.is_live))):
            for number, text, count in counts:
                found[number][text] += count
    return found


def _write(forms: Strings, form: Array, is_hyphened: Array) -> list[str]:
    """Spell each example. The arrays are by [place in the term, example]."""
    used, which = np.unique(form, return_inverse=True)
    pieces = np.array(list(forms.take(used)), object)[which.reshape(form.shape)]
    pieces[1:] = _SEPARATORS[is_hyphened[1:].astype(np.intp)] + pieces[1:]
    return [text.replace("' ", "'").replace("’ ", "’") for text in pieces.sum(axis=0)]
