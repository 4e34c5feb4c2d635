"""What a terminologist is shown about a term."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from lexema.classifier.explain.association import Measures, measure, nesting_frequencies
from lexema.classifier.terms.term import ParsedTerm, Term, read_terms
from lexema.derived.snapshot import Snapshot
from lexema.search.browse.concordance import ConcordanceLine, Concordancer, Form
from lexema.search.browse.glossary_definitions import nearest_definitions
from lexema.search.browse.subcorpus import Subcorpus
from lexema.search.present.defined import describe
from lexema.search.results import Definition


@dataclass(frozen=True)
class NewTerms:
    total: int
    terms: list[Term]  # the best of them


@dataclass(frozen=True, kw_only=True)
class QueuedTerm(Term):
    concordance: list[ConcordanceLine]


@dataclass(frozen=True, kw_only=True)
class TermReport(QueuedTerm):
    extracted: bool  # else the classifier has not scored it
    passages: int
    forms: list[Form]
    measures: Measures | None  # None if it does not occur, or is a single word
    definitions: list[Definition]  # in force, the governing one first


def report_term(
    snapshot: Snapshot, parsed: ParsedTerm, term: Term, lines: int, subcorpus: Subcorpus | None
) -> TermReport:
    state, keys = snapshot.searchable, parsed.keys
    concordancer = Concordancer(state)
    found = concordancer.find(parsed)
    definitions = nearest_definitions(state, parsed, subcorpus)
    measures = None
    if len(found) and not parsed.is_one_word:
        count = partial(concordancer.count, max_separator=parsed.max_separator)
        nesting = nesting_frequencies(snapshot.candidates, keys)
        measures = measure(keys, count, concordancer.size, nesting)
    return TermReport(
        **vars(replace(term, frequency=len(found))),
        concordance=(found.within(subcorpus.passages) if subcorpus else found).lines(lines),
        extracted=term.frequency > 0 and not parsed.is_one_word,
        passages=len(set(snapshot.corpus.chunks.first[found.passage].tolist())),
        forms=found.forms(),
        measures=measures,
        definitions=[describe(state, each) for each in definitions],
    )


def with_lines(snapshot: Snapshot, terms: Sequence[Term], lines: int) -> list[QueuedTerm]:
    parsed = read_terms((term.term for term in terms), snapshot.corpus.language)
    found = (each.lines(lines) for each in map(Concordancer(snapshot.searchable).find, parsed))
    return [QueuedTerm(**vars(t), concordance=own) for t, own in zip(terms, found, strict=True)]


def with_frequencies(terms: list[Term], snapshot: Snapshot) -> list[Term]:
    """Fill in the frequency of terms that the extractor did not find, from the term index."""
    searchable, language = snapshot.searchable, snapshot.corpus.language
    texts = [term.term for term in terms if not term.frequency]
    numbers = (searchable.glossary.token.find(each.token) for each in read_terms(texts, language))
    frequency = {
        text: searchable.vectors.frequency.item(number)
        for text, number in zip(texts, numbers, strict=True)
        if number is not None
    }
    return [replace(t, frequency=frequency[t.term]) if t.term in frequency else t for t in terms]
