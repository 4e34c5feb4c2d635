"""Keeps a curator's removals, revocations and aliases on their texts when files change.

A mark is on a stored document, or on one of its articles. While that text is gone, the mark waits
with a trace of it, and applies again if it returns.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from lexema.corpus.documents import Document, Problem
from lexema.corpus.ingest.renames import Fate, find_fates
from lexema.corpus.ingest.similarity import ComparedText, LostText
from lexema.corpus.legal.parts import PART
from lexema.corpus.legal.passages import split_passages
from lexema.corpus.legal.patterns import ARTICLE
from lexema.corpus.messages import _, dump
from lexema.corpus.store.catalogue import entry_at
from lexema.corpus.store.database import Store
from lexema.corpus.store.sources import UPLOADS

_REPEAT = re.compile(r"_\d+$")
_LABEL = re.compile(rf"^(?:{ARTICLE.pattern})", ARTICLE.flags | re.MULTILINE)


class Mark(NamedTuple):
    row: int
    document: int | None  # None while it is gone
    kind: str  # the command that made it: remove, revoke or alias
    anchor: str | None  # of the article, if the mark is on one
    note: str  # on a revocation; or the alias
    source: str  # where a document that is gone was last
    file: str
    trace: str | None  # of a document that is gone
    article_trace: str | None  # of an article that is gone
    warning: str
    candidate: int | None  # the document that a waiting mark may belong to

    @property
    def meaning(self) -> tuple[str, str | None, str]:
        return self.kind, self.anchor, self.note


class Version(ComparedText):
    """A document as it is stored, or as it has just been read."""

    def __init__(
        self,
        source: str,
        file: str,
        member: str,
        id_: str,
        digest: str,
        load: Callable[[], Document],
    ) -> None:
        stable_id = "" if is_numbered(id_, file) else id_
        super().__init__(stable_id, f"{source}/{file}{member}", digest, partial(_wording, load))
        self.key = source, file, member, id_
        self.load = load


@dataclass(frozen=True)
class Move:
    """Where one mark goes."""

    mark: Mark
    name: str  # what its text was called
    document: Version | None
    is_certain: bool = True
    candidate: Version | None = None
    candidate_anchor: str | None = None


def is_numbered(id_: str, file: str) -> bool:
    """Whether a record had no id of its own, and got its file's name and its number."""
    return id_.startswith(file) and bool(re.fullmatch(r"(?:/.*)?:\d+", id_[len(file) :]))


def read_marks(store: Store, files: Iterable[tuple[str, str]]) -> list[Mark]:
    """The marks in these files, each given with its source, and those that may return to them."""
    on_documents = "document IN (SELECT row FROM documents WHERE source = ? AND file = ?)"
    waiting, rows, has_folders = "document IS NULL AND source", [], False
    if not store.run("SELECT 1 FROM marks LIMIT 1"):
        return []
    for source, file in files:
        rows += store.run(f"SELECT * FROM marks WHERE {on_documents}", source, file)
        if source == UPLOADS:
            rows += store.run(f"SELECT * FROM marks WHERE {waiting} = ? AND file = ?", source, file)
        has_folders |= source != UPLOADS
    if has_folders:
        rows += store.run(f"SELECT * FROM marks WHERE {waiting} != ?", UPLOADS)
    return [Mark(*row) for row in rows]


def plan_moves(
    store: Store,
    marks: Sequence[Mark],
    old: Mapping[int, Version],
    new: Sequence[Version],
    others: Callable[[ComparedText], Iterable[ComparedText]],
) -> list[Move]:
    """`old` has, by row, the stored documents that `new` replaces."""
    lost = {mark.trace: LostText(mark.trace) for mark in marks if mark.trace}
    by_text: dict[ComparedText, list[Mark]] = defaultdict(list)
    for mark in marks:
        by_text[lost[mark.trace] if mark.trace else old[mark.document or 0]].append(mark)
    meanings = {text: frozenset(mark.meaning for mark in own) for text, own in by_text.items()}
    moves: list[Move] = []
    for text, fate in find_fates([*old.values(), *lost.values()], new, meanings, others).items():
        own = by_text[text]
        name = entry_at(store, row).id if (row := own[0].document) else ""
        articles = _Articles(text, [mark for mark in own if mark.anchor is not None])
        for heir in fate.heirs:
            assert isinstance(heir, Version)
            moves += [Move(m, name, heir, fate.is_certain) for m in own if m.anchor is None]
            moves += articles.follow(name, heir, fate.is_certain)
        if not fate.heirs:
            moves += _waiting(text, name, fate, map(articles.traced, own))
    return moves


def save_moves(store: Store, marks: Sequence[Mark], moves: Sequence[Move]) -> None:
    """Put `marks` where the moves say, once the new documents are stored."""
    store.run_many("DELETE FROM marks WHERE row = ?", [(mark.row,) for mark in marks])
    saved = {}
    for move in moves:
        mark = move.mark
        if move.document:
            mark = mark._replace(document=_row(store, move.document), trace=None)
        if move.candidate:
            mark = mark._replace(candidate=_row(store, move.candidate))
        mark = mark._replace(warning=_warning(store, move, mark))
        saved[mark.document, mark.meaning, mark.trace, mark.article_trace] = mark
    for mark in saved.values():
        # The candidate of an earlier change may have been deleted.
        candidate = "(SELECT row FROM documents WHERE row = ?)"
        store.run(f"INSERT INTO marks VALUES (NULL, {'?, ' * 9}{candidate})", *mark[1:])


def clear_mark_warnings(store: Store, also_waiting: bool) -> None:
    applied = "trace IS NULL AND article_trace IS NULL"
    store.run(
        f"UPDATE marks SET warning = '' WHERE warning != '' AND (? OR {applied})", also_waiting
    )


class _Articles:
    """The marks on the articles of one document."""

    def __init__(self, document: ComparedText, marks: list[Mark]) -> None:
        self.marks = marks
        self.is_upload = document.file.startswith(f"{UPLOADS}/")
        self.old = _articles(document.load()) if marks and isinstance(document, Version) else {}
        self.texts: dict[Mark, ComparedText] = {}
        for mark in marks:
            text = None if mark.article_trace else self.old.get(mark.anchor or "")
            self.texts[mark] = text or LostText(
                mark.article_trace or json.dumps({"id": mark.anchor})
            )

    def traced(self, mark: Mark) -> Mark:
        text = self.texts.get(mark)
        return mark._replace(article_trace=text.trace(exact_only=self.is_upload)) if text else mark

    def follow(self, name: str, heir: Version, is_certain: bool) -> Iterator[Move]:
        if not self.marks:
            return
        anchors = {text: anchor for anchor, text in _articles(heir.load()).items()}
        old = list(dict.fromkeys([*self.old.values(), *self.texts.values()]))
        fates = find_fates(old, list(anchors), {t: mark.note for mark, t in self.texts.items()})
        for mark, text in self.texts.items():
            fate = fates[text]
            before = "" if mark.article_trace else _passage_id(name, mark.anchor)
            move = Move(self.traced(mark), before, heir, is_certain and fate.is_certain)
            for article in fate.heirs:
                yield replace(move, mark=mark._replace(anchor=anchors[article], article_trace=None))
            if fate.candidate:
                before = before or name or mark.file
                anchor = anchors[fate.candidate]
                yield replace(move, name=before, candidate=heir, candidate_anchor=anchor)
            elif not fate.heirs:
                yield move


def _waiting(text: ComparedText, name: str, fate: Fate, marks: Iterable[Mark]) -> Iterator[Move]:
    candidate = fate.candidate if isinstance(fate.candidate, Version) else None
    for mark in marks:
        if isinstance(text, Version):
            source, file, *_ = text.key
            trace = text.trace(exact_only=source == UPLOADS)  # an erased upload leaves no words
            gone = mark._replace(document=None, source=source, file=file, trace=trace)
            yield Move(gone, _passage_id(name, mark.anchor), None, candidate=candidate)
        else:
            yield Move(mark, mark.file if candidate else "", None, candidate=candidate)


def _warning(store: Store, move: Move, mark: Mark) -> str:
    """A move with no name is of a mark that was waiting already."""
    kind = mark.kind
    if mark.document and not mark.article_trace:
        if move.is_certain:
            return ""
        now = _passage_id(entry_at(store, mark.document).id, mark.anchor)
        before = move.name or mark.file or now
        cause = _(
            "now has the `%(kind)s` mark that was in %(place)s; check it", kind=kind, place=before
        )
        return _stored(now, cause)
    if not move.name:
        return mark.warning
    if move.candidate and mark.candidate:
        now = _passage_id(entry_at(store, mark.candidate).id, move.candidate_anchor)
        cause = _(
            "may be the text that had a `%(kind)s` mark in %(place)s; if so, mark it again",
            kind=kind,
            place=move.name,
        )
        return _stored(now, cause)
    cause = _(
        "the text with a `%(kind)s` mark is gone or rewritten; the mark waits for it to return",
        kind=kind,
    )
    return _stored(move.name, cause)


def _stored(place: str, cause: str) -> str:
    return json.dumps(dump(Problem(place, cause).message))


def _passage_id(document: str, anchor: str | None) -> str:
    return f"{document}#{anchor}" if anchor else document


def _row(store: Store, version: Version) -> int:
    where = "source = ? AND file = ? AND member = ? AND id = ?"
    return int(store.run(f"SELECT row FROM documents WHERE {where}", *version.key)[0][0])


def _wording(load: Callable[[], Document]) -> tuple[str, str]:
    document = load()
    title = "" if document.is_titled_by_file else document.title
    label = found[0] if (found := ARTICLE.match(document.text)) else ""
    return f"{document.fields.get('act', '')} {title} {label}", document.text


def _articles(document: Document) -> dict[str, ComparedText]:
    """By anchor. An article's text is taken from after its label, which renumbering changes."""
    wordings: dict[str, str] = defaultdict(str)
    for passage in split_passages(document):
        anchor = PART.sub("", passage.id.removeprefix(document.id)).removeprefix("#")
        label = None if anchor in wordings else _LABEL.search(passage.text)
        wordings[anchor] += passage.text[label.end() if label else 0 :]
    uses = Counter(_REPEAT.sub("", anchor) for anchor in wordings)
    return {
        anchor: _article(anchor if uses[anchor] == 1 else "", wording)
        for anchor, wording in wordings.items()
    }


def _article(id_: str, wording: str) -> ComparedText:
    text = ComparedText(id_, "", "", lambda: ("", wording))
    text.digest = text.summary.wording
    return text
