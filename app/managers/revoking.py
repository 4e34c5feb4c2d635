"""A curator's marks on revoked acts and articles: `Collection.revoke`."""

from collections import Counter
from collections.abc import Sequence

from lexema.corpus.errors import UsageError
from lexema.corpus.legal.parts import PART
from lexema.corpus.legal.revocation import LONGEST_NOTE
from lexema.corpus.store.catalogue import set_revoked
from lexema.corpus.text.cleaning import clean
from lexema.search.browse.lookup import find_passages
from lexema.search.present.hits import document_of
from lexema.search.state.searchable import Searchable
from lexema.workspace.changes import Changes
from lexema.workspace.workspace import Workspace


def mark_revoked(workspace: Workspace, names: Sequence[str], note: str, undo: bool) -> Changes:
    if len(note) > LONGEST_NOTE:
        raise UsageError(f"A note has at most {LONGEST_NOTE} characters.")
    state, note = workspace.snapshot().searchable, " ".join(clean(note).split())
    places = {name: _places(state, name) for name in names}
    with workspace.writing() as builder:
        with workspace.store.transaction():
            for name, own in places.items():
                if not set_revoked(workspace.store, own, None if undo else note) and undo:
                    raise UsageError(
                        f"{name!r} has no mark of its own to undo. What its act, its text or its"
                        " fields say is revoked stays revoked."
                    )
        return workspace.update(builder)


def _places(state: Searchable, name: str) -> list[tuple[str, str]]:
    """Each document that the name covers whole, or else the passage of it that is named."""
    found = list(map(state.corpus.find, find_passages(state, name).tolist()))
    ids = [segment.document_id[document_of(segment, own)] for segment, own in found]
    named, places = Counter(ids), []
    for id_, (segment, own) in zip(ids, found, strict=True):
        first, end = segment.document_bounds[document_of(segment, own) :][:2]
        anchor = PART.sub("", segment.passage_id[own].removeprefix(id_)).removeprefix("#")
        places.append((id_, "" if named[id_] == end - first else anchor))
    return list(dict.fromkeys(places))
