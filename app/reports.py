"""What `index` and `status` tell about a collection."""

from dataclasses import dataclass

from lexema.corpus.documents import Problem
from lexema.corpus.foreign import language_warnings
from lexema.corpus.library import DEAD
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
    words: int
    candidates: int
    terms: int  # validated
    word_index: str  # folders that whoosh.index.open_dir opens
    term_index: str
    problems: list[Problem]  # what the last `index` left out
    warnings: list[str]  # on the language of documents that it took in


@dataclass(frozen=True)
class IndexReport(Status):
    added: int
    changed: int
    removed: int


def describe_collection(workspace: Workspace) -> Status:
    snapshot = workspace.snapshot()
    library = snapshot.library
    return Status(
        collection=str(workspace.folder),
        lang=snapshot.manifest.lang,
        sources={source.name: str(source.path) for source in read_sources(workspace.store)},
        documents=int((snapshot.layout.document_rank != DEAD).sum()),
        passages=int(library.is_live.sum()),
        words=int(snapshot.candidates.profiles.frequency[1:].sum()),
        candidates=len(snapshot.candidates),
        terms=len(snapshot.searchable.glossary),
        word_index=str(workspace.cache.words),
        term_index=str(workspace.cache.terms),
        problems=[Problem(*each) for each in workspace.store.setting("problems", [])],
        warnings=language_warnings(library),
    )


def report_changes(workspace: Workspace, before: dict[str, int]) -> IndexReport:
    after = document_stamps(workspace.snapshot())
    return IndexReport(
        **vars(describe_collection(workspace)),
        added=len(after.keys() - before.keys()),
        changed=sum(after[id_] != before[id_] for id_ in after.keys() & before.keys()),
        removed=len(before.keys() - after.keys()),
    )


def document_stamps(snapshot: Snapshot | None) -> dict[str, int]:
    if snapshot is None:
        return {}
    ids = (id_ for segment in snapshot.library.segments for id_ in segment.document_id)
    rows = zip(
        ids, snapshot.layout.stamp.tolist(), snapshot.layout.document_rank.tolist(), strict=True
    )
    return {id_: stamp for id_, stamp, rank in rows if rank != DEAD}
