"""What `index` and `status` tell about a collection."""

from dataclasses import dataclass
from itertools import compress

from lexema.changes import Changes
from lexema.corpus.act_names import named_acts
from lexema.corpus.catalogue import file_warnings, mark_warnings
from lexema.corpus.documents import Problem
from lexema.corpus.library import DEAD
from lexema.corpus.metadata import act_key
from lexema.corpus.sources import read_sources
from lexema.snapshot import Snapshot
from lexema.workspace import Workspace


@dataclass(frozen=True)
class Status:
    collection: str
    lang: str
    sources: dict[str, str]  # name: path
    documents: int
    passages: int
    revoked: int  # of the passages
    words: int
    candidates: int
    terms: int  # validated
    word_index: str  # folders that whoosh.index.open_dir opens
    term_index: str
    problems: list[Problem]  # what the last `index` left out
    warnings: list[str]  # on marks whose text changed, files read in part, and other languages


@dataclass(frozen=True)
class IndexReport(Status):
    added: int
    changed: int
    removed: int
    appeared: list[str]  # terms, best first
    vanished: list[str]


def describe_collection(workspace: Workspace) -> Status:
    snapshot = workspace.snapshot()
    library = snapshot.library
    return Status(
        collection=str(workspace.folder),
        lang=snapshot.manifest.lang,
        sources={source.name: str(source.path) for source in read_sources(workspace.store)},
        documents=int((snapshot.layout.document_rank != DEAD).sum()),
        passages=int(library.is_live.sum()),
        revoked=int(library.is_live.sum() - library.is_unrevoked.sum()),
        words=int(snapshot.candidates.profiles.frequency[1:].sum()),
        candidates=len(snapshot.candidates),
        terms=len(snapshot.searchable.glossary),
        word_index=str(workspace.cache.words),
        term_index=str(workspace.cache.terms),
        problems=[Problem(*each) for each in workspace.store.setting("problems", [])],
        warnings=[
            *mark_warnings(workspace.store),
            *_unused_aliases(workspace, snapshot),
            *map(str, file_warnings(workspace.store)),
            *snapshot.manifest.warnings,
        ],
    )


def report_changes(workspace: Workspace, changes: Changes) -> IndexReport:
    return IndexReport(
        **vars(describe_collection(workspace)),
        added=len(changes.added),
        changed=len(changes.changed),
        removed=len(changes.removed),
        appeared=changes.appeared,
        vanished=changes.vanished,
    )


def _unused_aliases(workspace: Workspace, snapshot: Snapshot) -> list[str]:
    """Warnings on the aliases of acts that records once named, and no longer do."""
    named = [(alias, act) for alias, acts in named_acts(workspace.store).items() for act in acts]
    if not named:
        return []
    keys = (
        act_key(source, act)
        for segment in snapshot.library.segments
        for source, act in zip(segment.document_source, segment.document_act, strict=True)
    )
    live = set(compress(keys, snapshot.layout.document_rank != DEAD))
    return [
        str(Problem(act, f"not in the index, so the alias {alias!r} does not name it"))
        for alias, act in named
        if act not in live
    ]
