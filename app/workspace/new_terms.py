"""The terms that updates brought. Each is new until someone decides, skips or dismisses it."""

from collections.abc import Sequence
from sys import maxsize

from lexema.corpus.store.database import Store


def add_new_terms(store: Store, terms: Sequence[str], report: int, is_stock: bool) -> None:
    """A collection's first stock of terms is new only until the next update.

    Otherwise the list of new terms would be the whole glossary for good.
    """
    store.run("DELETE FROM new_terms WHERE is_stock")
    store.run_many(
        "INSERT OR IGNORE INTO new_terms VALUES (?, ?, ?)",
        [(term, report, is_stock) for term in terms],
    )


def read_new_terms(store: Store) -> list[str]:
    """Decided and skipped ones too."""
    return [term for (term,) in store.run("SELECT term FROM new_terms")]


def read_seen_terms(store: Store) -> list[str]:
    """Those that were skipped or dismissed."""
    return [term for (term,) in store.run("SELECT term FROM seen_terms")]


def set_seen(store: Store, term: str, is_seen: bool) -> None:
    if is_seen:
        store.run("INSERT OR IGNORE INTO seen_terms VALUES (?)", term)
    else:
        store.run("DELETE FROM seen_terms WHERE term = ?", term)


def dismiss_new_terms(store: Store, last_report: int | None) -> None:
    chosen = "FROM new_terms WHERE report <= ?"
    limit = maxsize if last_report is None else min(max(last_report, 0), maxsize)
    with store.transaction():
        store.run(f"INSERT OR IGNORE INTO seen_terms SELECT term {chosen}", limit)
        store.run(f"DELETE {chosen}", limit)
