"""People's decisions on a collection's terms, one by one or in files: `Collection.terms`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexema.arguments import Texts, listed
from lexema.classifier.terms.term import VALIDATED, TermStatus, as_verdict, check_term, read_terms
from lexema.corpus.errors import UsageError, check_limit
from lexema.corpus.messages import _, message_of
from lexema.corpus.store.decisions import (
    Decision,
    Verdict,
    find_repeated_batch,
    record_decisions,
    undo_batch,
    undo_last_batch,
)
from lexema.corpus.store.sources import StrPath
from lexema.settings import read_settings
from lexema.terminology.decision_history import History, read_history
from lexema.terminology.term_queries import TermList, TermQueries, page_slice
from lexema.terminology.term_reports import with_frequencies

if TYPE_CHECKING:
    from lexema.terminology.term_files import ImportReport


@dataclass(frozen=True)
class Undone:
    """What `retract` took back."""

    terms: list[str]
    links: int
    still_decided: list[str]  # of those terms, the ones on which another decision stands


class Terms(TermQueries):
    def record(self, terms: Texts, status: str | None, *, author: str = "") -> int:
        """Store a decision on some terms, or None to withdraw one. Returns a number for `retract`.

        It waits for no build. Searches follow it after the next `learn`, decision or `index`.
        The same call made twice in a row, as when a request is sent again, is stored once.
        """
        verdict = None if status is None else as_verdict(status)
        decisions, store = self._checked(listed(terms), verdict), self._workspace.store
        with store.transaction():
            repeated = find_repeated_batch(store, decisions, author)
            return repeated or record_decisions(store, decisions, author)

    def retract(self, number: int, *, author: str = "") -> Undone | None:
        """Take back a batch, whatever others have decided since. None if nothing of it stood."""
        if not (batch := undo_batch(self._workspace.store, number, author)):
            return None
        decided = self.decided(batch.terms)
        return Undone(batch.terms, batch.links, [term for term in batch.terms if term in decided])

    def faults(self, terms: Texts) -> dict[str, str]:
        """Return those of these texts that cannot be terms, each with the reason."""
        language, found = self._workspace.snapshot().corpus.language, {}
        for text in listed(terms):
            try:
                check_term(text, language)
            except UsageError as error:
                found[text] = message_of(error)
        return found

    def history(
        self,
        containing: str = "",
        *,
        author: str | None = None,
        number: int | None = None,
        group_imports: bool = False,
        limit: int = 50,
        page: int = 1,
    ) -> History:
        """List who decided what and when, newest first. The filters read words as a search does.

        An import is one entry if none of its decisions is listed: if it has none, if only its
        file's name or its links match, or with `group_imports` and neither a text nor a `number`.
        """
        rows, store = page_slice(limit, page), self._workspace.store
        language = self._workspace.snapshot().corpus.language
        return read_history(store, language, containing, author, number, group_imports, rows)

    def accept(self, *terms: Texts, author: str = "") -> TermList:
        """Validate terms, extracted or not. The next search offers them."""
        return self._decide(listed(*terms), "accepted", author)

    def reject(self, *terms: Texts, author: str = "") -> TermList:
        return self._decide(listed(*terms), "rejected", author)

    def undo(self, *terms: Texts, author: str = "") -> TermList:
        """Leave these terms to the classifier again.

        With none, take back the last change: the author's own, if one is given.
        """
        if terms:
            return self._decide(listed(*terms), None, author)
        self._workspace.snapshot()
        if not (batch := undo_last_batch(self._workspace.store, author)):
            if author:
                raise UsageError(_("There is no decision by %(name)r to undo.", name=author))
            raise UsageError(_("There is no decision to undo."))
        self._apply(learn=batch.is_import)
        return self._described(batch.terms)

    def learn(self) -> None:
        """Rank the undecided candidates again in the light of all decisions, as `index` does."""
        self._workspace.snapshot()
        self._apply(learn=True)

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
        Without `learn` it waits for no build, like `record`.
        """
        from lexema.terminology.term_files import import_termbase, load_term_file, with_absent

        default = TermStatus(as_verdict(status))
        language = self._workspace.snapshot().corpus.language
        file, termbase = load_term_file(source, format, name, language.code)
        store = self._workspace.store
        report = import_termbase(file, termbase, store, language, default, overwrite, author)
        if learn:
            self.learn()
        return with_absent(report, self._workspace.snapshot())

    def export(
        self,
        path: StrPath | None = None,
        *,
        format: str | None = None,
        status: Texts | None = None,
        limit: int = 0,
    ) -> bytes:
        """Return a file of terms, and write it to `path` if one is given.

        One that would be too large to import is refused.
        """
        from lexema.classifier.exchange.term_formats import check_rows, choose_format
        from lexema.terminology.term_files import export_terms

        check_limit(limit)
        kind = choose_format(str(path) if path else _("The file"), format)
        snapshot = self._workspace.snapshot()
        if status is None and kind == "solr" and read_settings(self._workspace.store).accepted_only:
            status = TermStatus.ACCEPTED
        elif status is None:
            status = VALIDATED if kind in ("txt", "solr") else (*VALIDATED, TermStatus.REJECTED)
        total = self.table(status=status, frequency=0, limit=1).total
        check_rows(min(total, limit or total), kind)  # before the slow work of listing them
        terms = self.list(status, limit=limit)
        return export_terms(terms, kind, path, self._workspace.store, snapshot.corpus)

    def _checked(self, texts: list[str], verdict: Verdict) -> list[Decision]:
        language = self._workspace.snapshot().corpus.language
        return [Decision(check_term(text, language).text, verdict) for text in texts]

    def _decide(self, texts: list[str], verdict: Verdict, author: str) -> TermList:
        decisions = self._checked(texts, verdict)
        if verdict is None:
            decided = self.decided(texts)
            if undecided := [text for text in texts if text not in decided]:
                raise UsageError(_("There is no decision on %(term)r to undo.", term=undecided[0]))
        record_decisions(self._workspace.store, decisions, author)
        self._apply()
        return self._described(texts)

    def _apply(self, learn: bool = False) -> None:
        """Bring the index up to date with the decisions."""
        with self._workspace.writing() as builder:
            builder.update_terms(learn)

    def _described(self, texts: list[str]) -> TermList:
        snapshot = self._workspace.snapshot()
        validation, language = self._validation(snapshot), snapshot.corpus.language
        return with_frequencies(validation.describe(read_terms(texts, language)), snapshot)
