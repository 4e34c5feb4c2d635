"""The terms that updates brought. Each is new until someone decides, skips or dismisses it."""

from collections.abc import Sequence
from sys import maxsize

from lexema.corpus.store.database import Store


def add_new_terms(store: Store, terms: Sequence[str], report: int, is_initial: bool) -> None:
    """Record the terms that an update brought.

    A collection's initial terms are new only until the next update, or all would stay new.
    """
    store.run("DELETE FROM new_terms WHERE is_stock")
    store.run_many(
        "INSERT OR IGNORE INTO new_terms VALUES (?, ?, ?)",
        [(term, report, is_initial) for term in terms],
    )


def read_new_terms(store: Store) -> list[str]:
    """Return the terms that updates brought, even those since decided or skipped."""
    return [term for (term,) in store.run("SELECT term FROM new_terms")]


def read_seen_terms(store: Store) -> list[str]:
    """Return the terms that were skipped or dismissed."""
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
