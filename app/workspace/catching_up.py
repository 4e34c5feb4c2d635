"""Finds the changes that were stored but never reached the index, as when a program is stopped."""

import zlib
from contextlib import suppress

from lexema.corpus.errors import CollectionError
from lexema.workspace.workspace import Workspace


def catch_up(workspace: Workspace) -> bool:
    """Apply waiting decisions, which is quick. Says whether the index then has every change.

    It waits for no writer, and leaves texts alone, since they can take minutes.
    """
    workspace.snapshot()
    with suppress(OSError):
        workspace.keep_private()  # the first account closes the store to others
    note = workspace.cache.folder / "caught-up"
    state = _state(workspace)
    with suppress(OSError):
        # Comparing the store with the index takes longer than a search, so the answer is kept.
        if state and note.read_bytes() == state:
            return True

    from lexema.derived.staleness import has_applied_decisions, has_extracted_terms
    from lexema.managers.stored_texts import StoredTexts

    if not has_applied_decisions(workspace.snapshot().manifest, workspace.store):
        # The collection may be read-only, or another writer busy.
        with suppress(CollectionError), workspace.writing(wait=False) as builder:
            if last := workspace.published():
                builder.update_terms(last)
        state = _state(workspace)
        if not has_applied_decisions(workspace.snapshot().manifest, workspace.store):
            return False
    has_terms = has_extracted_terms(workspace.snapshot().manifest, workspace.store)
    is_current = has_terms and StoredTexts(workspace).are_indexed()
    if is_current:
        with suppress(OSError):
            note.write_bytes(state)
    return is_current


def _state(workspace: Workspace) -> bytes:
    """Differs after any change to the store or the index. Empty if that cannot be told."""
    stamp = workspace.store.stamp()
    return repr((stamp, zlib.crc32(workspace.cache.version()))).encode() if stamp else b""
