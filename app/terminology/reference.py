"""A user's own list of terms, to score a ranking against."""

from collections.abc import Sequence
from itertools import compress

from lexema.classifier.terms.term import ParsedTerm, read_terms
from lexema.classifier.validation.evaluation import Reference
from lexema.corpus.errors import InputError
from lexema.corpus.segments.corpus import Corpus
from lexema.search.browse.concordance import count_terms


def find_reference(texts: Sequence[str], corpus: Corpus) -> Reference:
    """Keep the listed terms that occur in the corpus. Forms of one term count once."""
    distinct: dict[str, ParsedTerm] = {}
    ignored = 0
    for term in read_terms(texts, corpus.language):
        if not term.has_valid_length:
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
