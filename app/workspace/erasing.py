"""The last step of an update that follows an erasure: clearing the reports and the store."""

from functools import cache

from lexema.classifier.terms.term import read_term, split_token
from lexema.corpus.store.database import Store
from lexema.corpus.store.erasures import erased_ids, is_purge_due, purge_store
from lexema.derived.snapshot import Snapshot
from lexema.workspace.changes import forget_erased


def finish_erasures(store: Store, snapshot: Snapshot) -> None:
    """The caller holds the write lock, and `snapshot` is already without the erased texts."""
    if not is_purge_due(store):
        return

    @cache
    def is_held(term: str) -> bool:
        token = read_term(term, snapshot.corpus.language).token
        is_validated = snapshot.searchable.glossary.token.find(token) is not None
        return is_validated or snapshot.candidates.find(split_token(token)) is not None

    if ids := erased_ids(store):
        with store.transaction():
            forget_erased(store, ids, is_held)
    purge_store(store)
