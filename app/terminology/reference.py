"""A user's own list of terms, to score a ranking against."""

from collections.abc import Sequence
from itertools import compress

from lexema.classifier.terms.term import (
    MAX_TERM_WORDS,
    ParsedTerm,
    TermStatus,
    read_terms,
    split_token,
)
from lexema.classifier.validation.evaluation import Reference
from lexema.corpus.errors import InputError
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.store.sources import StrPath
from lexema.search.browse.concordance import count_terms


def read_term_list(path: StrPath) -> list[str]:
    """The terms of a file with one a line, but those that it marks as rejected or undecided."""
    from lexema.terminology.term_files import load_term_file

    _, termbase = load_term_file(path, "txt", "", "")
    return [row.term for row in termbase.rows if row.status in (None, TermStatus.ACCEPTED)]


def find_reference(texts: Sequence[str], corpus: Corpus) -> Reference:
    """Forms of one term count once, and only terms that occur in the text can be found."""
    distinct: dict[str, ParsedTerm] = {}
    ignored = 0
    for term in read_terms(texts, corpus.language):
        if not 2 <= len(split_token(term.token)) <= MAX_TERM_WORDS:
            ignored += 1
        elif term.max_separator < distinct.setdefault(term.token, term).max_separator:
            distinct[term.token] = term
    terms = list(distinct.values())
    frequency = count_terms(corpus, terms)
    if not frequency.any():
        raise InputError(
            f"None of the list's {len(terms):,} multiword terms occurs in the text."
            f" It should have one term a line, in the text's language ({corpus.language.code})."
        )
    occurring = list(compress(terms, frequency.tolist()))
    return Reference(len(terms), ignored, occurring, frequency[frequency > 0])
