"""Moves marks to their articles' new anchors, when Lexema has come to split acts differently.

A mark goes to the passage that opens on the mark's line of the stored text. If none does, as when
that line has turned out to be a quotation or an entry of a table of contents, the mark is set aside
with a warning. It never goes to the passage that now has its old anchor, or that holds its line.
"""

import json
from collections import defaultdict

from lexema.corpus.documents import Document, Passage, Problem
from lexema.corpus.ingest.old_anchors import OldAnchors, names_struck_text
from lexema.corpus.legal.passages import split_passages
from lexema.corpus.messages import _, dump
from lexema.corpus.store.anchors import anchor_of
from lexema.corpus.store.catalogue import entry_at
from lexema.corpus.store.database import Store
from lexema.corpus.store.stored_content import load_content, read_document

SET_ASIDE = "{}"  # the `article_trace` of such a mark, which no text will match
_ON_ARTICLES = "document NOT NULL AND anchor != '' AND article_trace IS NULL"
_Mark = tuple[int, str, str, int | None]  # its row, kind, anchor and line
_ByLine = dict[int, dict[str, Passage]]  # by opening line, and then by anchor


def update_anchors(store: Store, only_old: bool = False) -> None:
    """Check the marks on articles; or only those of store formats 1 and 2, which have no line."""
    where = f"{_ON_ARTICLES} AND (line IS NULL OR NOT ?)"
    query = f"SELECT DISTINCT document FROM marks WHERE {where}"
    for (row,) in store.run(query, only_old):
        with store.transaction():
            entry = entry_at(store, row)
            marks = f"SELECT row, kind, anchor, line FROM marks WHERE {where} AND document = ?"
            document = read_document(load_content(store, row), entry.id)
            _update_document(store, document, store.run(marks, only_old, row))


def _update_document(store: Store, document: Document, marks: list[_Mark]) -> None:
    by_line: _ByLine = defaultdict(dict)
    for passage in split_passages(document):
        by_line[passage.line].setdefault(anchor_of(passage.id, document.id), passage)
    old = OldAnchors(document, by_line) if any(line is None for *_rest, line in marks) else None
    for row, kind, anchor, line in marks:
        if old and line is None:
            places = _places_of_old(anchor, old, by_line)
        else:
            places = _place(anchor, by_line.get(line or 0, {}))
        if not places:
            _set_aside(store, row, kind, f"{document.id}#{anchor}")
        elif places != [(anchor, line)]:
            store.run_many(
                "INSERT INTO marks (document, kind, note, author, time, anchor, line)"
                " SELECT document, kind, note, author, time, ?, ? FROM marks WHERE row = ?",
                [(*each, row) for each in places],
            )
            store.run("DELETE FROM marks WHERE row = ?", row)


def _place(anchor: str, passages: dict[str, Passage]) -> list[tuple[str, int]]:
    """Choose among the passages that open on one line. Return its anchor and line, if any."""
    new = anchor if anchor in passages else next(iter(passages), "")
    return [(new, passages[new].line)] if new else []


def _places_of_old(anchor: str, old: OldAnchors, by_line: _ByLine) -> list[tuple[str, int]]:
    if (line := old.line_of(anchor)) is None:
        return []
    passages = by_line.get(line, {})
    if names_struck_text(anchor):
        return _place(anchor, {own: each for own, each in passages.items() if each.revoked})
    if not (places := _place(anchor, passages)):
        return []
    # An annex that was one passage may now have articles, or a later wording: they were its text.
    first = passages[places[0][0]]
    later = [
        (own, each.line)
        for number in old.rest_of_annex(line)
        for own, each in by_line.get(number, {}).items()
        if each.part == first.part and not each.wording.of
    ]
    return later if later and first.wording.of else places + later


def _set_aside(store: Store, row: int, kind: str, old_id: str) -> None:
    cause = _(
        "its `%(kind)s` mark could not be placed, since the act is now divided differently; mark"
        " the text again",
        kind=kind,
    )
    warning = json.dumps(dump(Problem(old_id, cause).message))
    update = "UPDATE marks SET article_trace = ?, warning = ? WHERE row = ?"
    store.run(update, SET_ASIDE, warning, row)
