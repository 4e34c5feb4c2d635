"""What `index` and `status` tell about a collection."""

from dataclasses import dataclass
from itertools import compress

from lexema.corpus.documents import Problem
from lexema.corpus.messages import _, load
from lexema.corpus.segments.corpus import DEAD
from lexema.corpus.segments.metadata import act_key
from lexema.corpus.store.aliases import named_acts
from lexema.corpus.store.catalogue import file_warnings, mark_warnings
from lexema.corpus.store.database import Store
from lexema.corpus.store.sources import read_sources
from lexema.derived.snapshot import Snapshot
from lexema.workspace.changes import Changes
from lexema.workspace.workspace import Workspace


@dataclass(frozen=True)
class CollectionStatus:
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
class IndexReport(CollectionStatus):
    added: int
    changed: int
    removed: int
    appeared: list[str]  # terms, best first
    vanished: list[str]


def describe_collection(workspace: Workspace) -> CollectionStatus:
    snapshot = workspace.snapshot()
    corpus = snapshot.corpus
    return CollectionStatus(
        collection=str(workspace.folder),
        lang=snapshot.manifest.lang,
        sources={source.name: str(source.path) for source in read_sources(workspace.store)},
        documents=int((snapshot.documents.document_rank != DEAD).sum()),
        passages=int(corpus.is_live.sum()),
        revoked=int(corpus.is_live.sum() - corpus.is_unrevoked.sum()),
        words=int(snapshot.candidates.profiles.frequency[1:].sum()),
        candidates=len(snapshot.candidates),
        terms=len(snapshot.searchable.glossary),
        word_index=str(workspace.cache.words),
        term_index=str(workspace.cache.terms),
        problems=read_problems(workspace.store),
        warnings=[
            *mark_warnings(workspace.store),
            *_unused_aliases(workspace, snapshot),
            *(each.message for each in file_warnings(workspace.store)),
            *load(snapshot.notes("analysis")["warnings"]),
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


def read_problems(store: Store) -> list[Problem]:
    """Return what the last `index` left out."""
    return [Problem(*each) for each in load(store.setting("problems", []))]


def _unused_aliases(workspace: Workspace, snapshot: Snapshot) -> list[str]:
    """Return warnings on the aliases of acts that records once named, and no longer do."""
    named = [(alias, act) for alias, acts in named_acts(workspace.store).items() for act in acts]
    if not named:
        return []
    keys = (
        act_key(source, act)
        for segment in snapshot.corpus.segments
        for source, act in zip(segment.document_source, segment.document_act, strict=True)
    )
    live = set(compress(keys, snapshot.documents.document_rank != DEAD))
    return [
        Problem(
            act, _("not in the index, so the alias %(alias)r does not name it", alias=alias)
        ).message
        for alias, act in named
        if act not in live
    ]
