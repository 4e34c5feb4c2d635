"""Finds the changes that were stored but never reached the index, as when a program is stopped."""

import zlib
from contextlib import suppress

from lexema.corpus.errors import CollectionError
from lexema.workspace import Workspace, WriterBusyError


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

    from lexema.building import Builder
    from lexema.texts import StoredTexts

    builder = Builder(workspace.store, workspace.cache, workspace.progress)
    if not builder.has_applied_decisions(workspace.snapshot()):
        try:
            with workspace.writing(wait=False):
                if last := workspace.published():
                    builder.update_terms(last)
        except WriterBusyError:
            pass
        except CollectionError:
            return False
        state = _state(workspace)
    snapshot = workspace.snapshot()
    is_current = (
        builder.has_applied_decisions(snapshot)
        and builder.has_extracted_terms(snapshot)
        and StoredTexts(workspace).are_indexed()
    )
    if is_current:
        with suppress(OSError):
            note.write_bytes(state)
    return is_current


def _state(workspace: Workspace) -> bytes:
    """Differs after any change to the store or the index. Empty if that cannot be told."""
    stamp = workspace.store.stamp()
    return repr((stamp, zlib.crc32(workspace.cache.version()))).encode() if stamp else b""
