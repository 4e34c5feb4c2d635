"""The methods of `Collection.terms` that do not change the index: lists, reports, explanations."""

import builtins
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import overload
from weakref import WeakKeyDictionary

from lexema.arguments import Texts, listed
from lexema.classifier.explain.explanation import Explanation, TreeRules, explain_term, learn_rules
from lexema.classifier.terms.term import (
    UNDECIDED,
    VALIDATED,
    Decisions,
    ParsedTerm,
    Term,
    TermStatus,
    check_method,
    check_term,
    on_phrases,
    read_term,
    read_terms,
    standing_decisions,
)
from lexema.classifier.validation.candidate_table import SORTS, TablePage, has_words, table_page
from lexema.classifier.validation.evaluation import Evaluation, find_reference, score_ranking
from lexema.classifier.validation.statuses import Validation
from lexema.corpus.errors import UsageError, check_limit, check_paging
from lexema.corpus.messages import N_, _
from lexema.corpus.store.decisions import Decision, read_decisions
from lexema.corpus.text.cleaning import clean
from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.tokens import read_words
from lexema.derived.snapshot import Snapshot
from lexema.search.browse.alphabet import Alphabet, GlossaryPage, Leafing
from lexema.search.browse.concordance import ConcordancePage, Concordancer, YearOfUse
from lexema.search.browse.subcorpus import ChosenTexts, Subcorpus, choose_subcorpus
from lexema.settings import read_settings
from lexema.terminology.review_sessions import ReviewSession
from lexema.terminology.term_lists import TermLists
from lexema.terminology.term_reports import (
    NewTerms,
    QueuedTerm,
    TermReport,
    report_term,
    with_frequencies,
    with_lines,
)
from lexema.workspace.changes import Changes, Update, list_updates, read_changes
from lexema.workspace.new_terms import dismiss_new_terms, read_new_terms, read_seen_terms
from lexema.workspace.workspace import Workspace

LOOKED_UP_FROM = 0.1  # of the glossary: reading it all takes as long as parsing so many terms
TermList = list[Term]
_Cached = tuple[list[Decision], Validation, Decisions]  # a log, and what was made from it


class TermQueries:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        # Weak, so that an earlier state's files do not stay open.
        self._validations: WeakKeyDictionary[Snapshot, _Cached] = WeakKeyDictionary()

    def list(
        self,
        status: Texts | None = None,
        *,
        limit: int = 0,
        method: str = "ranked",
        act: Texts = (),
        source: Texts = (),
        query: str = "",
        words: bool = False,
    ) -> TermList:
        """Return the terms with any of these statuses, best first. A `limit` of 0 means all.

        `ranked` lists the validated terms by default. `senta` lists SENTA's own, of any status
        by default, with their Mutual Expectation as the score. With `words`, the single words that
        the law defines are listed too.

        With an `act`, a `source` or a `query`, it lists the terms that those `texts` use and the
        words that they define, the most particular to them first.
        """
        check_limit(limit)
        if status is None:
            status = tuple(TermStatus) if method == "senta" else VALIDATED
        snapshot = self._workspace.snapshot()
        check_method(method)
        subcorpus = self._subcorpus(snapshot, act, source, query)
        if method != "senta":
            return self._list(snapshot, status, limit, subcorpus, words)
        if subcorpus:
            raise UsageError(_("SENTA's list is of the whole collection, not of some texts."))
        terms = self._validation(snapshot).terms(_statuses(status), method)
        return builtins.list(islice(terms, limit or None))

    def texts(self, *, act: Texts = (), source: Texts = (), query: str = "") -> ChosenTexts | None:
        """Say which texts a list with these arguments is drawn from; None for all of them.

        They are the passages in force that are in any `act` (a name, a citation or an id), in any
        `source`, and among the hits of the `query`.
        """
        subcorpus = self._subcorpus(self._workspace.snapshot(), act, source, query)
        return subcorpus.chosen if subcorpus else None

    def starting(self, text: str) -> builtins.list[str]:
        """Return the validated terms with this prefix, in any case or accents. It never builds."""
        snapshot, prefix = self._workspace.published(), fold(text)
        terms = snapshot.searchable.glossary.text if snapshot else ()
        return sorted((term for term in terms if fold(term).startswith(prefix)), key=fold)

    def table(
        self,
        containing: str = "",
        *,
        status: Texts = tuple(TermStatus),
        method: str = "ranked",
        frequency: int = 1,
        sort: str = "score",
        reverse: bool = False,
        limit: int = 50,
        page: int = 1,
    ) -> TablePage:
        """Return a page of the candidates that have some words, and at least this `frequency`."""
        check_method(method)
        if sort not in SORTS:
            text = N_("Candidates are sorted by %(sorts)s; not by %(sort)r.")
            raise UsageError(_(text, sorts=", ".join(SORTS), sort=sort))
        rows, snapshot = page_slice(limit, page), self._workspace.snapshot()
        keys = [word.key for word in read_words(clean(containing), snapshot.corpus.language)]
        validation, candidates = self._validation(snapshot), snapshot.candidates
        is_wanted = validation.has_status(_statuses(status), method)
        is_wanted &= (candidates.frequency >= frequency) & has_words(candidates, keys)
        return table_page(validation, is_wanted, sort, reverse, rows)

    def show(
        self, term: str, *, lines: int = 10, act: Texts = (), source: Texts = (), query: str = ""
    ) -> TermReport:
        """Report any phrase or defined word: status, definitions, forms, measures and `lines`.

        Those are its concordance, and 0 means all. They are drawn from any chosen `texts`, whose
        definitions come first.
        """
        check_limit(lines)
        snapshot = self._workspace.snapshot()
        parsed = self._read(term, snapshot)
        [described] = self._lists(snapshot).describe([parsed])
        subcorpus = self._subcorpus(snapshot, act, source, query)
        return report_term(snapshot, parsed, described, lines, subcorpus)

    def concordance(
        self,
        term: str,
        *,
        limit: int = 100,
        page: int = 1,
        act: Texts = (),
        source: Texts = (),
        query: str = "",
    ) -> ConcordancePage:
        """Return a page of a phrase's or defined word's uses in any chosen `texts`, in order."""
        rows, snapshot = page_slice(limit, page), self._workspace.snapshot()
        found = Concordancer(snapshot.searchable).find(self._read(term, snapshot))
        if subcorpus := self._subcorpus(snapshot, act, source, query):
            found = found.within(subcorpus.passages)
        return found.page(rows)

    def browse(
        self,
        containing: str = "",
        *,
        initial: str = "",
        by_use: bool = False,
        by_keyness: bool = False,
        act: Texts = (),
        source: Texts = (),
        query: str = "",
        best: int = 0,
        limit: int = 90,
        page: int = 1,
    ) -> GlossaryPage:
        """Return a page of the validated terms and defined words, by default in dictionary order.

        It may be limited to some `texts`, and to the `best` so many: the most particular to those
        texts, or with none the most used.
        """
        order = "use" if by_use else "keyness" if by_keyness else "alphabet"
        asked = Leafing(containing, initial, order, best, limit, page)
        snapshot = self._workspace.snapshot()
        subcorpus = self._subcorpus(snapshot, act, source, query)
        on_words = self._lists(snapshot).on_words
        accepted_only = read_settings(self._workspace.store).accepted_only
        return snapshot.searchable.of_terms(Alphabet).page(
            asked, subcorpus, on_words, accepted_only
        )

    def years(self, term: str) -> builtins.list[YearOfUse]:
        """Count any phrase's uses in each year that the collection has text of."""
        snapshot = self._workspace.snapshot()
        return Concordancer(snapshot.searchable).find(self._read(term, snapshot)).years()

    @overload
    def explain(self, term: None = None) -> TreeRules: ...
    @overload
    def explain(self, term: str) -> Explanation: ...
    def explain(self, term: str | None = None) -> TreeRules | Explanation:
        """Return the decision tree that the decisions so far give; or the evidence on one term."""
        snapshot = self._workspace.snapshot()
        validation = self._validation(snapshot)
        if term is None:
            return learn_rules(snapshot.evidence, validation)[0]
        parsed = check_term(term, snapshot.corpus.language)
        [described] = with_frequencies(validation.describe([parsed]), snapshot)
        return explain_term(described, parsed, snapshot.evidence, snapshot.base_ranking, validation)

    def queue(
        self,
        limit: int = 20,
        *,
        method: str = "ranked",
        skip: Texts = (),
        lines: int = 3,
        new: bool = False,
    ) -> builtins.list[QueuedTerm]:
        """Return the best undecided terms but those in `skip`, each with some concordance `lines`.

        With `new`, only those that no one has seen since an update brought them.
        """
        check_limit(min(limit, lines))
        snapshot, skipped = self._workspace.snapshot(), set(listed(skip))
        terms = (term for term in self._undecided(method, new) if term.term not in skipped)
        return with_lines(snapshot, builtins.list(islice(terms, limit or None)), lines)

    def review_session(self, name: str, *, method: str, new: bool, author: str) -> ReviewSession:
        """Open a stored review session. Programs use it through `lexema.review.Review`."""
        check_method(method)
        queue = f"{method} new" if new else method
        undecided = partial(self._undecided, method, new)
        return ReviewSession(self._workspace, undecided, name, queue, author)

    def new(self) -> TermList:
        """Return the terms from updates that no one has decided, skipped or dismissed."""
        return self.browse_new(limit=0).terms

    def browse_new(self, *, limit: int = 50) -> NewTerms:
        """Return the best of the `new` terms, and how many there are. A `limit` of 0 means all."""
        check_limit(limit)
        if not read_new_terms(self._workspace.store):  # an empty collection has no snapshot
            return NewTerms(0, [])
        snapshot = self._workspace.snapshot()
        terms, total = self._validation(snapshot).among(sorted(self._unseen(snapshot)), "ranked")
        return NewTerms(total, builtins.list(islice(terms, limit or None)))

    def dismiss_new(self, up_to: int | None = None) -> None:
        """Mark the new terms as seen: all, or those that came up to the update with this number."""
        dismiss_new_terms(self._workspace.store, up_to)

    def decided(self, terms: Sequence[str]) -> set[str]:
        """Return those of these terms that a person has accepted or rejected."""
        language = self._workspace.snapshot().corpus.language
        standing = standing_decisions(read_decisions(self._workspace.store), language)
        parsed = read_terms(terms, language)
        return {text for text, each in zip(terms, parsed, strict=True) if each.token in standing}

    def changes(self, number: int | None = None) -> Changes:
        """Return the terms and documents that one of the `updates`, or the last, changed."""
        return read_changes(self._workspace.store, number)

    def updates(self, *, limit: int = 0) -> builtins.list[Update]:
        """Return the last 100 updates that changed any term or document, newest first."""
        check_limit(limit)
        return list_updates(self._workspace.store, limit)

    def evaluate(self, terms: Texts, *, method: str = "ranked") -> Evaluation:
        """Score the collection's ranking, or SENTA's list, against terms known to be right."""
        check_method(method)
        snapshot = self._workspace.snapshot()
        reference = find_reference(listed(terms), snapshot.corpus)
        return score_ranking(reference, self._validation(snapshot).places(reference.tokens, method))

    def _undecided(
        self, method: str, new: bool, among: Sequence[str] | None = None
    ) -> Iterator[Term]:
        """Return the review queue, best first, limited to the terms `among` if they are given."""
        check_method(method)
        snapshot = self._workspace.snapshot()
        only = None if among is None else _tokens(among, snapshot)
        if new:
            unseen = self._unseen(snapshot)
            only = unseen if only is None else only & unseen
        if only is None:
            return self._validation(snapshot).terms(UNDECIDED, method)
        return self._validation(snapshot).among(sorted(only), method)[0]

    def _unseen(self, snapshot: Snapshot) -> set[str]:
        """Return the tokens of the terms that updates brought, and no one skipped or dismissed."""
        store = self._workspace.store
        return _tokens(read_new_terms(store), snapshot) - _tokens(read_seen_terms(store), snapshot)

    def _list(
        self,
        snapshot: Snapshot,
        status: Texts,
        limit: int,
        subcorpus: Subcorpus | None,
        words: bool,
    ) -> TermList:
        lists, statuses = self._lists(snapshot), _statuses(status)
        if subcorpus:
            return builtins.list(islice(lists.of_texts(statuses, subcorpus), limit or None))
        terms = islice(lists.of_collection(statuses, words), limit or None)
        return with_frequencies(builtins.list(terms), snapshot)

    def _subcorpus(
        self, snapshot: Snapshot, act: Texts, source: Texts, query: str
    ) -> Subcorpus | None:
        return choose_subcorpus(snapshot.searchable, listed(act), listed(source), query)

    def _read(self, text: str, snapshot: Snapshot) -> ParsedTerm:
        """Parse a phrase; or a single word, if the texts define it or someone decided on it."""
        state, language = snapshot.searchable, snapshot.corpus.language
        if (term := read_term(text, language)).is_one_word and (
            len(state.definitions.rows(term.token)) or term.token in self._lists(snapshot).on_words
        ):
            return term
        return term if term.has_valid_length else check_term(text, language)

    def _validation(self, snapshot: Snapshot) -> Validation:
        return self._lists(snapshot).validation

    def _lists(self, snapshot: Snapshot) -> TermLists:
        """Join the snapshot's ranking with the stored decisions, which may be newer than it."""
        log, last = read_decisions(self._workspace.store), self._validations.get(snapshot)
        if last and last[0] == log:
            return TermLists(snapshot.searchable, *last[1:])
        language = snapshot.corpus.language
        standing = standing_decisions(log, language)
        phrases = on_phrases(standing)
        validation = Validation(
            snapshot.candidates, snapshot.ranking, phrases, language, snapshot.defined_phrases
        )
        on_words = {token: each for token, each in standing.items() if token not in phrases}
        self._validations[snapshot] = log, validation, on_words
        return TermLists(snapshot.searchable, validation, on_words)


def page_slice(limit: int, page: int) -> slice:
    """Return the rows of a page. A `limit` of 0 means all."""
    check_paging(limit, page)
    return slice((page - 1) * limit, page * limit or None)


def _tokens(texts: Sequence[str], snapshot: Snapshot) -> set[str]:
    """Return some terms' tokens. Of many, most are in the glossary, and need not be parsed."""
    glossary = snapshot.searchable.glossary
    are_many = len(texts) > len(glossary) * LOOKED_UP_FROM
    known = dict(zip(glossary.text, glossary.token, strict=True)) if are_many else {}
    others = read_terms((text for text in texts if text not in known), snapshot.corpus.language)
    return {known[text] for text in texts if text in known} | {each.token for each in others}


def _statuses(status: Texts) -> set[TermStatus]:
    if unknown := (names := set(listed(status))) - set(TermStatus):
        text = N_("Unknown status %(status)r. Use: %(statuses)s.")
        raise UsageError(_(text, status=min(unknown), statuses=", ".join(TermStatus)))
    return set(map(TermStatus, names))
