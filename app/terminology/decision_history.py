"""Who decided or imported what, and when."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from lexema.corpus.store.database import Store
from lexema.corpus.store.decisions import Verdict
from lexema.corpus.text.cleaning import clean
from lexema.corpus.text.language import Language
from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.text_filter import text_filter


@dataclass(frozen=True)
class Import:
    file: str  # empty if it had no name, or was imported by Lexema 0.1.0
    accepted: int
    rejected: int
    links: int


@dataclass(frozen=True)
class LoggedDecision:
    """A decision; or, with an empty `term`, a whole import."""

    number: int  # of its batch
    batch_size: int
    term: str
    status: Verdict
    author: str  # empty if none was given, as on the command line
    time: str  # empty for an import of links alone by Lexema 0.1.0
    imported: bool
    undone: bool
    undone_by: str
    undone_time: str
    source: Import | None


@dataclass(frozen=True)
class History:
    total: int
    decisions: list[LoggedDecision]


class _LogRow(NamedTuple):
    batch: int
    row: int
    term: str
    status: Verdict
    author: str
    time: str
    undone: int
    undone_by: str
    undone_time: str


_WHO_AND_WHEN = "author, time, undone, undone_by, undone_time"
_IMPORTS = f"SELECT batch, file, {_WHO_AND_WHEN} FROM imports"


def read_history(
    store: Store,
    language: Language,
    text: str,
    author: str | None,
    number: int | None,
    group_imports: bool,
    page: slice,
) -> History:
    """Return a page of the log, newest first. `Terms.history` describes the arguments."""
    text = clean(text).strip()
    has_text = cache(text_filter(text, language))
    lists_imported = bool(text) or number is not None or not group_imports
    rows = store.run(
        f"SELECT batch, row, term, status, {_WHO_AND_WHEN} FROM decisions"
        " WHERE ? OR NOT is_imported",
        lists_imported,
    )
    entries = [each for each in map(_LogRow._make, rows) if has_text(each.term)]
    listed = {each.batch for each in entries}
    by_status = store.run("SELECT batch, status, count(*) FROM decisions GROUP BY 1, 2")
    counts = Counter({(batch, status): count for batch, status, count in by_status})
    links = dict(store.run("SELECT batch, count(*) FROM links GROUP BY 1"))

    def has_linked_term(batch: int) -> bool:
        pairs = store.run("SELECT term, other FROM links WHERE batch = ?", batch)
        return any(has_text(label) for pair in pairs for label in pair)

    imports = {}
    for batch, file, *who_and_when in store.run(_IMPORTS):
        decided = counts[batch, "accepted"], counts[batch, "rejected"]
        imports[batch] = Import(file, *decided, links.get(batch, 0))
        if batch not in listed and (has_text(file) or has_linked_term(batch)):
            entries.append(_LogRow(batch, 0, "", None, *who_and_when))

    authors = _authors_named(store, author)
    chosen = [each for each in entries if number in (None, each.batch) and each.author in authors]
    chosen.sort(reverse=True)
    shown = [_logged(each, counts, imports.get(each.batch)) for each in chosen[page]]
    return History(len(chosen), shown)


def _authors_named(store: Store, name: str | None) -> set[str]:
    """Return the authors with this name, or else with its words: `Ana` finds Ana Lima."""
    rows = store.run("SELECT author FROM decisions UNION SELECT author FROM imports")
    words_of = {author: set(re.findall(r"\w+", fold(author))) for (author,) in rows}
    if name is None:
        return set(words_of)
    wanted = set(re.findall(r"\w+", fold(name)))
    exact = {author for author in words_of if fold(author) == fold(name).strip()}
    return exact or {author for author, words in words_of.items() if wanted and wanted <= words}


def _logged(row: _LogRow, counts: Counter[Any], source: Import | None) -> LoggedDecision:
    batch_size = sum(counts[row.batch, status] for status in ("accepted", "rejected", None))
    decision = row.term, row.status, row.author, row.time
    undoing = bool(row.undone), row.undone_by, row.undone_time
    return LoggedDecision(row.batch, batch_size, *decision, source is not None, *undoing, source)
