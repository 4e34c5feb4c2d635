"""A collection's terms, and people's decisions on them: `Collection.terms`."""

import builtins
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, overload

from lexema.changes import Changes, last_changes
from lexema.classifier.evaluation import Evaluation, score_ranking
from lexema.classifier.explanation import Definition, Explanation, explain_term, learn_definition
from lexema.classifier.table import SORTS, CandidateTable, TablePage
from lexema.classifier.terms import (
    UNDECIDED,
    VALIDATED,
    Status,
    Term,
    check_method,
    check_term,
    read_terms,
    standing_decisions,
)
from lexema.corpus.decisions import (
    Decision,
    History,
    Verdict,
    is_last_batch_imported,
    read_decisions,
    read_history,
    read_links,
    record_decisions,
    undo_batch,
    undo_last_batch,
)
from lexema.corpus.errors import UsageError, check_limit
from lexema.corpus.normaliser import fold
from lexema.corpus.phrase import read_words
from lexema.corpus.readers import clean
from lexema.corpus.sources import StrPath
from lexema.reference import find_reference
from lexema.search.browsing import GlossaryPage, YearOfUse
from lexema.settings import read_settings
from lexema.snapshot import Snapshot
from lexema.term_reports import QueuedTerm, TermReport, report_term, report_years, with_lines
from lexema.workspace import Workspace

if TYPE_CHECKING:
    from lexema.term_files import ImportReport

Texts = Iterable[str] | str
TermList = builtins.list[Term]


class Terms:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def list(
        self, status: Texts | None = None, *, limit: int = 0, method: str = "ranked"
    ) -> TermList:
        """Terms with any of these statuses, best first. A `limit` of 0 means all.

        `ranked` lists the validated terms by default. `senta` lists SENTA's own, of any status
        by default, with their Mutual Expectation as the score.
        """
        check_limit(limit)
        if status is None:
            status = tuple(Status) if method == "senta" else VALIDATED
        snapshot = self._workspace.snapshot()
        terms = self._listed(snapshot, _flatten([status]), method)
        return _counted(builtins.list(islice(terms, limit or None)), snapshot)

    def starting(self, text: str) -> builtins.list[str]:
        """The validated terms that start so, in any case or accents. It never starts a build."""
        snapshot, prefix = self._workspace.published(), fold(text)
        terms = snapshot.searchable.glossary.text if snapshot else ()
        return sorted((term for term in terms if fold(term).startswith(prefix)), key=fold)

    def table(
        self,
        containing: str = "",
        *,
        status: Texts = tuple(Status),
        method: str = "ranked",
        frequency: int = 1,
        sort: str = "score",
        reverse: bool = False,
        limit: int = 50,
        page: int = 1,
    ) -> TablePage:
        """A page of the candidates that have some words, and occur at least `frequency` times."""
        check_method(method)
        if sort not in SORTS:
            raise UsageError(f"Candidates are sorted by {', '.join(SORTS)}; not by {sort!r}.")
        start, snapshot = _page_start(limit, page), self._workspace.snapshot()
        keys = [word.key for word in read_words(clean(containing), snapshot.library.language)]
        table = self._validation(snapshot)
        rows = table.select(_statuses(_flatten([status])), keys, frequency, method == "senta")
        return table.page(rows, sort, reverse, start, limit or len(rows))

    def history(
        self, containing: str = "", *, author: str | None = None, limit: int = 50, page: int = 1
    ) -> History:
        """Who decided what and when, newest first."""
        start = _page_start(limit, page)
        return read_history(self._workspace.store, clean(containing), author, start, limit)

    def show(self, term: str, *, lines: int = 10) -> TermReport:
        """Any phrase's status, forms, measures and varied concordance `lines` (0 means all)."""
        check_limit(lines)
        snapshot = self._workspace.snapshot()
        typed = check_term(term, snapshot.library.language)
        return report_term(snapshot, typed, self._validation(snapshot).describe(typed), lines)

    def browse(
        self,
        containing: str = "",
        *,
        initial: str = "",
        by_use: bool = False,
        limit: int = 90,
        page: int = 1,
    ) -> GlossaryPage:
        """A page of the validated terms, in dictionary order or the most used first."""
        alphabet = self._workspace.snapshot().searchable.alphabet
        return alphabet.page(containing, initial, by_use, limit, page)

    def years(self, term: str) -> builtins.list[YearOfUse]:
        """Any phrase's uses in each year that the collection has text of."""
        snapshot = self._workspace.snapshot()
        return report_years(snapshot, check_term(term, snapshot.library.language))

    @overload
    def explain(self, term: None = None) -> Definition: ...
    @overload
    def explain(self, term: str) -> Explanation: ...
    def explain(self, term: str | None = None) -> Definition | Explanation:
        """The decision tree that the decisions so far give; or the evidence on one term."""
        snapshot = self._workspace.snapshot()
        validation = self._validation(snapshot)
        if term is None:
            return learn_definition(snapshot.evidence, validation.decisions)
        typed = check_term(term, snapshot.library.language)
        [described] = _counted([validation.describe(typed)], snapshot)
        return explain_term(
            described, typed, snapshot.evidence, snapshot.unaided_ranking, validation
        )

    def queue(
        self,
        limit: int = 20,
        *,
        method: str = "ranked",
        skip: Texts = (),
        lines: int = 3,
        new: bool = False,
    ) -> builtins.list[QueuedTerm]:
        """The best undecided terms but those in `skip`, each with some concordance `lines`.

        With `new`, only those that appeared in the last update: see `changes`.
        """
        check_limit(min(limit, lines))
        snapshot = self._workspace.snapshot()
        skipped = set(_flatten([skip]))
        terms = self._listed(snapshot, UNDECIDED, method)
        if new:
            typed = read_terms(self.changes().appeared, snapshot.library.language)
            terms = self._validation(snapshot).among([each.token for each in typed], method)
        terms = (term for term in terms if term.term not in skipped)
        return with_lines(snapshot, builtins.list(islice(terms, limit or None)), lines)

    def decided(self, terms: Sequence[str]) -> set[str]:
        """Those of these terms that a person has accepted or rejected."""
        snapshot = self._workspace.snapshot()
        standing = self._validation(snapshot).decisions
        typed = read_terms(terms, snapshot.library.language)
        return {text for text, each in zip(terms, typed, strict=True) if each.token in standing}

    def changes(self) -> Changes:
        """The terms and documents that came and went in the last update that changed any."""
        return last_changes(self._workspace.store)

    def record(self, terms: Texts, status: str | None, *, author: str = "") -> int:
        """Store a decision on some terms, or None to withdraw one. Returns a number for `retract`.

        It waits for no build. Searches follow it after the next `learn`, decision or `index`.
        """
        verdict = None if status is None else _verdict(status)
        language = self._workspace.snapshot().library.language
        decisions = [Decision(check_term(t, language).text, verdict) for t in _flatten([terms])]
        return record_decisions(self._workspace.store, decisions, author)

    def retract(self, number: int, *, author: str = "") -> None:
        """Take back what `record` stored, whatever others have decided since."""
        undo_batch(self._workspace.store, number, author)

    def evaluate(self, terms: Texts, *, method: str = "ranked") -> Evaluation:
        """Score the collection's ranking, or SENTA's list, against terms known to be right."""
        check_method(method)
        snapshot = self._workspace.snapshot()
        reference = find_reference(_flatten([terms]), snapshot.library)
        return score_ranking(reference, self._validation(snapshot).places(reference.tokens, method))

    def accept(self, *terms: Texts, author: str = "") -> TermList:
        """Validate terms, extracted or not. The next search offers them."""
        return self._decide(_flatten(terms), "accepted", author)

    def reject(self, *terms: Texts, author: str = "") -> TermList:
        return self._decide(_flatten(terms), "rejected", author)

    def undo(self, *terms: Texts, author: str = "") -> TermList:
        """Leave these terms to the classifier again. With none, take back the last change."""
        if terms:
            return self._decide(_flatten(terms), None, author)
        self._workspace.snapshot()
        with self._workspace.writing():
            was_import = is_last_batch_imported(self._workspace.store)
            texts = undo_last_batch(self._workspace.store, author)
        if texts is None:
            raise UsageError("There is no decision to undo.")
        return self._apply(texts, learn=was_import)

    def learn(self) -> None:
        """Rank the undecided candidates again in the light of all decisions, as `index` does."""
        self._workspace.snapshot()
        self._apply([], learn=True)

    def import_file(
        self,
        source: StrPath | bytes,
        *,
        format: str | None = None,
        name: str = "",
        status: str = "accepted",
        overwrite: bool = False,
        author: str = "",
        learn: bool = True,
    ) -> "ImportReport":
        """Take a file's decisions and links as one batch, and learn from them.

        Bytes need a `format`, or a `name` with a suffix. `status` is for terms that have none.
        Without `learn` it waits for no build, as `record` does not.
        """
        from lexema.term_files import import_termbase, load_termbase

        default = Status(_verdict(status))
        library = self._workspace.snapshot().library
        termbase = load_termbase(source, format, name, library.language.code)
        store = self._workspace.store
        report = import_termbase(termbase, store, library, default, overwrite, author)
        if learn:
            self.learn()
        return report

    def export(
        self,
        path: StrPath | None = None,
        *,
        format: str | None = None,
        status: Texts | None = None,
        limit: int = 0,
    ) -> bytes:
        """A file of terms, which is also written to `path` if there is one."""
        from lexema.classifier.exchange.formats import choose_format, write_termbase
        from lexema.term_files import make_termbase, naming, with_forms

        kind = choose_format(str(path or "The file"), format)
        snapshot = self._workspace.snapshot()
        if status is None and kind == "solr" and read_settings(self._workspace.store).accepted_only:
            status = Status.ACCEPTED
        elif status is None:
            status = VALIDATED if kind in ("txt", "solr") else (*VALIDATED, Status.REJECTED)
        links, language = read_links(self._workspace.store), snapshot.library.language
        termbase = make_termbase(self.list(status, limit=limit), links, language)
        if kind == "solr":
            termbase = with_forms(termbase, snapshot.library)
        data = write_termbase(termbase, kind, language.code)
        if path:
            with naming(path):
                Path(path).expanduser().write_bytes(data)
        return data

    def _decide(self, texts: builtins.list[str], verdict: Verdict, author: str) -> TermList:
        snapshot = self._workspace.snapshot()
        typed = [check_term(text, snapshot.library.language) for text in texts]
        with self._workspace.writing():
            if verdict is None:
                decided = self._validation(snapshot).decisions
                if undecided := [t.text for t in typed if t.token not in decided]:
                    raise UsageError(f"There is no decision on {undecided[0]!r} to undo.")
            decisions = [Decision(t.text, verdict) for t in typed]
            record_decisions(self._workspace.store, decisions, author)
        return self._apply(texts)

    def _apply(self, texts: builtins.list[str], learn: bool = False) -> TermList:
        """Bring the index up to date with the decisions, and describe the terms they concern."""
        with self._workspace.writing() as builder:
            last = self._workspace.published()
            builder.update_terms(last, learn) if last else builder.update(None)
        snapshot = self._workspace.snapshot()
        validation, language = self._validation(snapshot), snapshot.library.language
        return _counted(validation.describe_all(read_terms(texts, language)), snapshot)

    def _listed(self, snapshot: Snapshot, statuses: Sequence[str], method: str) -> Iterator[Term]:
        check_method(method)
        validation, wanted = self._validation(snapshot), _statuses(statuses)
        return validation.senta_terms(wanted) if method == "senta" else validation.terms(wanted)

    def _validation(self, snapshot: Snapshot) -> CandidateTable:
        decisions = read_decisions(self._workspace.store)
        standing = standing_decisions(decisions, snapshot.library.language)
        return CandidateTable(
            snapshot.candidates, snapshot.ranking, standing, snapshot.library.language
        )


def _verdict(status: str) -> Literal["accepted", "rejected"]:
    if status not in (Status.ACCEPTED, Status.REJECTED):
        raise UsageError(f"A decision is accepted or rejected, not {status!r}.")
    return "accepted" if status == Status.ACCEPTED else "rejected"


def _statuses(names: Sequence[str]) -> set[Status]:
    if unknown := set(names) - set(Status):
        raise UsageError(f"Unknown status {min(unknown)!r}. Use: {', '.join(Status)}.")
    return set(map(Status, names))


def _page_start(limit: int, page: int) -> int:
    check_limit(limit)
    if page < 1:
        raise UsageError("Pages start at 1.")
    return (page - 1) * limit


def _flatten(groups: Iterable[Texts]) -> list[str]:
    return [text for group in groups for text in ([group] if isinstance(group, str) else group)]


def _counted(terms: TermList, snapshot: Snapshot) -> TermList:
    """A term that the extractor did not find gets its frequency from the term index."""
    searchable = snapshot.searchable
    texts = [term.term for term in terms if not term.frequency]
    numbers = (
        searchable.glossary.token.find(t.token)
        for t in read_terms(texts, snapshot.library.language)
    )
    frequency = {
        text: searchable.vectors.frequency.item(number)
        for text, number in zip(texts, numbers, strict=True)
        if number is not None
    }
    return [replace(t, frequency=frequency[t.term]) if t.term in frequency else t for t in terms]
