"""Finds the changes that were stored but never reached the index, as when a program is stopped."""

import zlib
from contextlib import suppress

from lexema.corpus.errors import CollectionError
from lexema.corpus.store.erasures import is_purge_due
from lexema.derived.declarations import Phase, is_stale
from lexema.workspace.workspace import Workspace


def catch_up(workspace: Workspace) -> bool:
    """Apply waiting decisions, which is quick. Return whether the index then has every change.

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

    def is_behind(phase: Phase) -> bool:
        return is_stale(workspace.snapshot().manifest, workspace.store, phase)

    if is_behind(Phase.PUBLISH):
        # The collection may be read-only, or another writer busy.
        with suppress(CollectionError), workspace.writing(wait=False) as builder:
            builder.update_terms()
        state = _state(workspace)
        if is_behind(Phase.PUBLISH):
            return False
    if is_behind(Phase.EXTRACT) or not texts_are_indexed(workspace):
        return False
    with suppress(OSError):
        note.write_bytes(state)
    return True


def texts_are_indexed(workspace: Workspace) -> bool:
    """Return whether searches reflect the stored documents, and all erasures are finished."""
    store, snapshot = workspace.store, workspace.published()
    if not snapshot or is_purge_due(store):
        return False
    return not is_stale(snapshot.manifest, store, Phase.TOKENISE)


def _state(workspace: Workspace) -> bytes:
    """Return bytes that differ after any change to the store or the index; none if unknown."""
    stamp = workspace.store.stamp()
    return repr((stamp, zlib.crc32(workspace.cache.version()))).encode() if stamp else b""
