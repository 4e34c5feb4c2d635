"""Notices documents that are plainly not in the collection's language, by their function words."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from lexema.corpus.messages import _, ngettext
from lexema.corpus.segments.corpus import DEAD, Corpus
from lexema.corpus.segments.segment import Segment
from lexema.corpus.support.arrays import Array, owners
from lexema.corpus.text.language import Language, built_in_codes
from lexema.corpus.text.tokens import Separator
from lexema.corpus.text.wordings import read_language_file

UNKNOWN = ""
MOST_NAMED = 3
# Another language's own function words must be this many, this share of all words, and this many
# times those that only the collection's language has.
LEAST_HITS, LEAST_SHARE, LEAST_LEAD = 8, 0.1, 4
# Running text, unlike a table, always has function words.
PROSE_WORDS, PROSE_SHARE, PROSE_FUNCTION_SHARE = 80, 0.5, 0.05
PROSE_RUN = 5  # words to a line, and to a clause
# The bits of a form's flags: it is a function word of the collection's language; it is in lower
# case; then, for each built-in language, it is a function word of that one.
_OWN, _LOWER_CASE, _FIRST_BUILT_IN = 0, 1, 2
_NONE = -1


def language_warnings(corpus: Corpus) -> list[str]:
    """Return a warning for each other language that documents seem to be in."""
    own = corpus.language.code
    warnings = [_foreign_warning(ids, code, own) for code, ids in foreign_documents(corpus).items()]
    if corpus.language.is_built_in:
        return warnings
    not_built_in = _(
        "The language %(code)r is not built in, so its function words are inferred and its"
        " plurals are not joined. Built in: %(codes)s.",
        code=own,
        codes=", ".join(built_in_codes()),
    )
    return [not_built_in, *warnings]


def _foreign_warning(ids: list[str], code: str, own: str) -> str:
    named = ", ".join(ids[:MOST_NAMED]) + (", …" if len(ids) > MOST_NAMED else "")
    if code == UNKNOWN:
        return ngettext(
            "Document %(ids)s seems to be in another language, not %(own)r."
            " For good terms, process such texts apart with --lang CODE.",
            "%(num)s documents (%(ids)s) seem to be in another language, not %(own)r."
            " For good terms, process such texts apart with --lang CODE.",
            len(ids),
            ids=named,
            own=own,
        )
    return ngettext(
        "Document %(ids)s seems to be in %(code)r, not %(own)r."
        " For good terms, process such texts apart with --lang %(code)s.",
        "%(num)s documents (%(ids)s) seem to be in %(code)r, not %(own)r."
        " For good terms, process such texts apart with --lang %(code)s.",
        len(ids),
        ids=named,
        code=code,
        own=own,
    )


def foreign_documents(corpus: Corpus) -> dict[str, list[str]]:
    """Return the ids of foreign documents, in order, by their language's code or UNKNOWN."""
    found = []
    for segment, first in zip(corpus.segments, corpus.bounds.tolist(), strict=False):
        for document, code in _foreign_in(segment, corpus.language):
            rank = corpus.rank.item(first + segment.document_bounds.item(document))
            if rank != DEAD:
                found.append((rank, code, segment.document_id[document]))
    ids = defaultdict(list)
    for _rank, code, id_ in sorted(found):
        ids[code].append(id_)
    return dict(ids)


def _foreign_in(segment: Segment, language: Language) -> Iterator[tuple[int, str]]:
    """Yield each foreign document's index in the segment, and its language."""
    counts, has = _count_by_flags(segment, language)
    best = _likeliest_built_in(counts, has, language)
    for each in np.flatnonzero(best != _NONE).tolist():
        yield each, built_in_codes()[best[each]]

    size = counts.sum(axis=1)
    is_bare = counts @ has[:, _OWN] < PROSE_FUNCTION_SHARE * size
    is_wordy = counts @ has[:, _LOWER_CASE] >= np.maximum(PROSE_WORDS, PROSE_SHARE * size)
    for each in np.flatnonzero(is_bare & is_wordy & (best == _NONE)).tolist():
        if (language.is_built_in or language.inferred) and _is_running_text(segment, each):
            yield each, UNKNOWN


def _count_by_flags(segment: Segment, language: Language) -> tuple[Array, Array]:
    """Return token counts by document and set of flags; and by set and flag, whether it is on."""
    tokens = segment.tokens
    bounds = tokens.bounds[segment.document_bounds]
    token_document, documents = owners(bounds).astype(np.int64), len(bounds) - 1
    flag_sets, form_set = np.unique(_form_flags(segment, language), return_inverse=True)
    token_cell = token_document * len(flag_sets) + form_set[tokens.form]
    counts = np.bincount(token_cell, minlength=documents * len(flag_sets))
    has = flag_sets[:, None] >> np.arange(_FIRST_BUILT_IN + len(built_in_codes())) & 1
    return counts.reshape(documents, len(flag_sets)), has.astype(bool)


def _likeliest_built_in(counts: Array, has: Array, language: Language) -> Array:
    """Return, by document, its language's index in the built-in ones; _NONE if not foreign."""
    is_own, is_theirs = has[:, [_OWN]], has[:, _FIRST_BUILT_IN:]
    # By document and built-in language: the function words that only one side has.
    only_theirs = counts @ (is_theirs & ~is_own)
    # An inferred list has gaps, which a kindred language's list fills.
    only_own = counts @ (is_own & ~is_theirs if language.is_built_in else is_own)
    least = np.maximum(LEAST_HITS, LEAST_SHARE * counts.sum(axis=1, keepdims=True))
    fits = (only_theirs >= least) & (only_theirs >= LEAST_LEAD * only_own)
    return np.where(fits.any(axis=1), np.argmax(only_theirs * fits, axis=1), _NONE)


def _is_running_text(segment: Segment, document: int) -> bool:
    """Return whether its lines and clauses are longer than a table's cells or a list's items."""
    first, end = segment.document_bounds[document : document + 2].tolist()
    separators = segment.tokens.separator[slice(*segment.tokens.bounds[[first, end]])]
    lines = sum(segment.passage_text[each].count("\n") for each in range(first, end))
    return len(separators) >= PROSE_RUN * max(lines, int((separators > Separator.SPACE).sum()))


def _form_flags(segment: Segment, language: Language) -> Array:
    tokens, flags_of = segment.tokens, _built_in_flags()
    is_own = np.array(list(map(language.is_function_word, tokens.words)), bool)
    flags = [flags_of.get(form, 0) | form.islower() << _LOWER_CASE for form in tokens.forms]
    combined: Array = np.array(flags, np.int64) | is_own[tokens.form_word] << _OWN
    return combined


@cache
def _built_in_flags() -> dict[str, int]:
    """Return flags by lower-case function word. In capitals, ES and AL are a table's codes."""
    flags: dict[str, int] = defaultdict(int)
    for bit, code in enumerate(built_in_codes(), _FIRST_BUILT_IN):
        for word in " ".join(read_language_file(code)["function_words"].values()).split():
            for form in word, word.replace("'", "’"):
                flags[form] |= 1 << bit
    return dict(flags)
