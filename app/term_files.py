"""Files of terms, into and out of a collection."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from lexema.classifier.exchange.formats import MAX_BYTES, choose_format, read_termbase
from lexema.classifier.exchange.merging import Merge
from lexema.classifier.exchange.termbase import Row, Skipped, Termbase
from lexema.classifier.forms import written_forms
from lexema.classifier.terms import Status, Term, read_terms, split_token, standing_decisions
from lexema.classifier.thesaurus import is_searchable, read_labels
from lexema.corpus.decisions import (
    Decision,
    Link,
    read_decisions,
    read_links,
    read_undone,
    record_import,
)
from lexema.corpus.errors import InputError
from lexema.corpus.language import Language
from lexema.corpus.library import Library
from lexema.corpus.readers import clean
from lexema.corpus.sources import StrPath
from lexema.corpus.store import Store
from lexema.search.concordance import count_terms
from lexema.snapshot import Snapshot


@dataclass(frozen=True)
class ImportReport:
    accepted: list[str]
    rejected: list[str]
    overturned: list[str]  # of those two, the terms that had the opposite decision
    not_found: list[str]  # of those two, the terms that the texts do not hold
    unchanged: int  # rows that repeat a decision
    undecided: int  # rows that decide nothing
    links: int  # new ones
    skipped: list[Skipped]


@contextmanager
def naming(name: StrPath) -> Iterator[None]:
    """Puts a file's name on the errors about it."""
    try:
        yield
    except (OSError, InputError) as error:
        reason = str(getattr(error, "strerror", None) or error)
        separator = ", " if reason.startswith(("line ", "row ")) else ": "
        raise InputError(f"{name}{separator}{reason.rstrip('.')}.") from error


def load_termbase(source: StrPath | bytes, kind: str | None, name: str, lang: str) -> Termbase:
    name = name or ("The file" if isinstance(source, bytes) else str(source))
    with naming(name):
        if not isinstance(source, bytes):
            with Path(source).expanduser().open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        return read_termbase(source, choose_format(name, kind, source), lang)


def import_termbase(
    termbase: Termbase,
    store: Store,
    language: Language,
    default: Status,
    overwrite: bool,
    author: str,
) -> ImportReport:
    """Store what the file changes as one batch. `with_absent` completes the report."""
    with store.transaction():
        log = read_decisions(store)
        withdrawn = [each.term for each in log if not each.status]
        withdrawn += [each.term for each in read_undone(store)]
        taken_back = {term.token for term in read_terms(withdrawn, language)}
        merge = Merge(standing_decisions(log, language), taken_back, overwrite)
        merge.read(termbase, default, language)
        links = _new_links(termbase.links, read_links(store), language)
        decisions = [
            Decision(term.text, "accepted" if status == Status.ACCEPTED else "rejected")
            for term, status in merge.changes.values()
        ]
        record_import(store, decisions, links, author)
    changed = [term for term, _ in merge.changes.values()]
    return ImportReport(
        accepted=[each.term for each in decisions if each.status == "accepted"],
        rejected=[each.term for each in decisions if each.status == "rejected"],
        overturned=[term.text for term in changed if term.token in merge.standing],
        not_found=[],
        unchanged=merge.unchanged,
        undecided=merge.undecided,
        links=len(links),
        skipped=[*termbase.skipped, *merge.skipped],
    )


def with_absent(report: ImportReport, snapshot: Snapshot) -> ImportReport:
    """Indexed terms have been counted already, so only the others are looked for in the texts."""
    texts, glossary = [*report.accepted, *report.rejected], snapshot.searchable.glossary
    terms = read_terms(texts, snapshot.library.language)
    identities = glossary.identities()
    frequency = dict(zip(identities, snapshot.searchable.vectors.frequency.tolist(), strict=True))
    others = [term for term in terms if (term.token, term.loosest_join) not in frequency]
    for term, count in zip(others, count_terms(snapshot.library, others).tolist(), strict=True):
        frequency[term.token, term.loosest_join] = count
    return replace(
        report, not_found=[t.text for t in terms if not frequency[t.token, t.loosest_join]]
    )


def make_termbase(terms: Sequence[Term], links: Sequence[Link], language: Language) -> Termbase:
    """Links are respelt as their terms are listed, so that a term appears in one form only."""
    rows = [Row(t.term, t.status, frequency=t.frequency, score=t.score) for t in terms]
    if not links:
        return Termbase(rows)
    listed = read_terms((row.term for row in rows), language)
    first = {term.token: row.term for row, term in zip(rows, listed, strict=True)}
    labels = read_labels(links, language)
    spelt = {text: first.setdefault(term.token, text) for text, term in labels.items()}
    respelt = (Link(spelt[term], relation, spelt[other]) for term, relation, other in links)
    return Termbase(rows, [each for each in dict.fromkeys(respelt) if each.term != each.other])


def with_forms(termbase: Termbase, library: Library) -> Termbase:
    """Each term with the ways that the texts write it, and with its token in the term index."""
    terms = read_terms((row.term for row in termbase.rows), library.language)
    found = written_forms(library, terms)
    forms = {
        row.term: [*sorted(own, key=lambda form: (-own[form], form)), term.token]
        for row, term, own in zip(termbase.rows, terms, found, strict=True)
        if all(split_token(term.token))
    }
    labels = read_labels(termbase.links, library.language)
    usable = {text for text, term in labels.items() if is_searchable(term, library.language)}
    links = [each for each in termbase.links if {each.term, each.other} <= usable]
    return replace(termbase, forms=forms, links=links)


def _new_links(links: Sequence[Link], stored: Sequence[Link], language: Language) -> list[Link]:
    """Those that join two different terms, and that are not stored in any spelling."""
    token = {text: term.token for text, term in read_labels([*links, *stored], language).items()}
    seen = {(token[term], relation, token[other]) for term, relation, other in stored}
    new = []
    for term, relation, other in links:
        key = token[term], relation, token[other]
        if key not in seen and all(key) and token[term] != token[other]:
            seen.add(key)
            new.append(Link(clean(term), relation, clean(other)))
    return new
