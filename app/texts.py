"""The stored documents, changed without waiting for a build: `Collection.texts`."""

import builtins
import json
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass

from lexema.corpus.catalogue import Entry, list_entries, set_removed
from lexema.corpus.documents import Problem
from lexema.corpus.errors import check_paging
from lexema.corpus.language import DEFAULT_LANGUAGE
from lexema.corpus.sources import UPLOADS
from lexema.reports import IndexReport, report_changes
from lexema.workspace import Workspace


@dataclass(frozen=True)
class Added:
    ids: list[str]
    problems: list[Problem]  # the records, or files of a zip, that were left out


@dataclass(frozen=True)
class StoredText:
    id: str
    title: str
    source: str
    characters: int
    uploaded: bool  # else it comes from a folder
    removed: bool


@dataclass(frozen=True)
class TextPage:
    total: int
    texts: list[StoredText]


class StoredTexts:
    """Each change is durable on return. Searches follow it after `apply` or `index`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def list(
        self,
        containing: str = "",
        *,
        uploaded: bool | None = None,
        removed: bool | None = None,
        limit: int = 50,
        page: int = 1,
    ) -> TextPage:
        """Documents with some text in their id or title, uploads first. A `limit` of 0 is all."""
        check_paging(limit, page)
        store, wanted = self._workspace.store, containing.strip().casefold()
        entries = [
            entry
            for entry in list_entries(store)
            if uploaded in (None, entry.source == UPLOADS) and removed in (None, entry.removed)
        ]
        if wanted:
            titles = self._titles(entries)
            entries = [
                e for e in entries if wanted in f"{e.id}\n{titles.get(e.row, '')}".casefold()
            ]
        entries.sort(key=lambda entry: entry.source != UPLOADS)
        shown = entries[(page - 1) * limit : page * limit or None]
        titles = self._titles(shown)
        texts = [
            StoredText(
                *(each.id, titles.get(each.row, ""), each.source, each.size),
                uploaded=each.source == UPLOADS,
                removed=bool(each.removed),
            )
            for each in shown
        ]
        return TextPage(len(entries), texts)

    def skipped(self) -> builtins.list[Problem]:
        """What the last `index` left out, and what uploads held that could not be read."""
        from lexema.corpus.uploads import upload_problems

        store = self._workspace.store
        return [*upload_problems(store), *(Problem(*p) for p in store.setting("problems", []))]

    def add(self, name: str, content: bytes | str, *, replace: bool = False) -> Added:
        """See `Collection.add`. Only with `replace` does it wait for a build."""
        from lexema.corpus.uploads import read_upload, save_upload

        upload, store = read_upload(name, content), self._workspace.store
        with self._workspace.writing() if replace else nullcontext(), store.transaction():
            store.set_setting("lang", store.setting("lang", DEFAULT_LANGUAGE))
            return Added(*save_upload(store, upload, replace))

    def delete(self, ids: Sequence[str]) -> None:
        """See `Collection.delete`. Only erasing an upload waits for a build."""
        from lexema.corpus.uploads import delete_uploads

        store, chosen = self._workspace.store, set(ids)
        own = [e.own_id for e in list_entries(store) if e.id in chosen and e.source == UPLOADS]
        with self._workspace.writing() if own else nullcontext(), store.transaction():
            set_removed(store, ids, True)
            delete_uploads(store, own)

    def restore(self, ids: Sequence[str]) -> None:
        with self._workspace.store.transaction():
            set_removed(self._workspace.store, ids, False)

    def are_indexed(self) -> bool:
        from lexema.segments import plan_segments

        return plan_segments(self._workspace.store, self._workspace.published()).is_current

    def apply(self) -> IndexReport:
        """Bring the index in line with the stored documents, without reading any folder."""
        with self._workspace.writing() as builder:
            changes = self._workspace.update(builder)
        return report_changes(self._workspace, changes)

    def _titles(self, entries: Sequence[Entry]) -> dict[int, str]:
        """By row. A document that has just been deleted has none."""
        query = "SELECT row, title FROM contents WHERE row IN (SELECT value FROM json_each(?))"
        return dict(self._workspace.store.run(query, json.dumps([each.row for each in entries])))
