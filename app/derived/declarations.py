"""The stages that derive the cache from the store, and what makes each one out of date.

To add a table, write a module in `stages/` and list it in `STAGES`. Read it with `Snapshot.table`.
A search imports this module, but none of the stages' own.
"""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

import whoosh

from lexema.corpus.store.aliases import read_aliases
from lexema.corpus.store.catalogue import CatalogueEntry, list_entries
from lexema.corpus.store.database import Store
from lexema.corpus.store.decisions import read_decisions, read_links
from lexema.corpus.store.repeal_marks import read_dismissals
from lexema.corpus.support.fingerprints import Fingerprints, digest, fingerprints
from lexema.derived.cache import Cache, Manifest
from lexema.settings import read_settings


class Phase(Enum):
    """When a stale stage is built. Until its turn comes, readers get its earlier tables."""

    TOKENISE = auto()  # before new text is searchable
    EXTRACT = auto()  # slow work on the text, after it is searchable
    LEARN = auto()  # slow work on the decisions, which they do not wait for
    PUBLISH = auto()  # before every published state


@dataclass(frozen=True)
class Stage:
    name: str
    phase: Phase
    module: str  # it has `build(job: StageJob, **inputs)`. All that it imports shapes the stage.
    needs: tuple[str, ...] = ()  # the earlier stages whose output it may read
    inputs: Mapping[str, Callable[[Store], Any]] = field(default_factory=dict)  # compared by repr
    data: tuple[str, ...] = ()  # the data files that it reads, unless a stage that it needs does

    def read_inputs(self, store: Store) -> dict[str, Any]:
        return {name: read(store) for name, read in self.inputs.items()}

    def key(self, manifest: Manifest, inputs: Mapping[str, Any]) -> list[str]:
        """Return two digests: of all that shapes the stage but the segments, and of those.

        While the first holds, a table that is kept for each segment is made only for new ones.
        """
        needed = {name: manifest.stages[name].identity for name in self.needs}
        segments = needed.pop("segments", "")
        return [digest(manifest.code["digests"][self.name], inputs, needed), segments]


@dataclass(frozen=True)
class LiveEntries:
    """The documents that are not removed, in the collection's order. Only the stamps compare."""

    stamps: list[int]
    entries: list[CatalogueEntry] = field(repr=False)
    store: Store = field(repr=False)


def _documents(store: Store) -> LiveEntries:
    entries = [entry for entry in list_entries(store) if not entry.removed]
    return LiveEntries([entry.stamp for entry in entries], entries, store)


def _setting(name: str) -> Callable[[Store], Any]:
    return lambda store: getattr(read_settings(store), name)


STAGES = [
    Stage(
        "segments",
        Phase.TOKENISE,
        "derived.stages.segments_stage",
        inputs={"documents": _documents},
        data=(
            "corpus/languages/??.toml",
            "corpus/languages/*.acts.toml",
            "corpus/languages/*.names.toml",
            "corpus/languages/*.law.toml",
            "corpus/languages/*.status.toml",
            "corpus/languages/*.files.toml",
            "corpus/languages/*.copies.toml",
        ),
    ),
    Stage(
        "links",
        Phase.TOKENISE,
        "derived.stages.links_stage",
        needs=("segments",),
        data=("corpus/languages/*.citations.toml", "corpus/languages/*.links.toml"),
    ),
    Stage(
        "definitions",
        Phase.TOKENISE,
        "derived.stages.definitions_stage",
        needs=("segments",),
        data=(
            "corpus/languages/*.definitions.toml",
            "corpus/languages/*.citations.toml",
            "corpus/languages/*.links.toml",
        ),
    ),
    Stage(
        "traits",
        Phase.TOKENISE,
        "derived.stages.traits_stage",
        needs=("segments",),
        data=("corpus/languages/*.citations.toml", "corpus/languages/*.links.toml"),
    ),
    Stage(
        "standing",
        Phase.TOKENISE,
        "derived.stages.standing_stage",
        needs=("segments", "links", "definitions", "traits"),
    ),
    # Parsing comes first, so that a model that cannot be loaded is reported at once.
    Stage(
        "parses",
        Phase.EXTRACT,
        "derived.stages.parses_stage",
        needs=("segments",),
        inputs={"model": _setting("syntax_model")},
    ),
    Stage("language", Phase.EXTRACT, "derived.stages.language_stage", needs=("segments",)),
    Stage(
        "analysis",
        Phase.EXTRACT,
        "derived.stages.analysis_stage",
        needs=("segments", "parses", "language"),
        data=("classifier/data/*",),
    ),
    Stage(
        "ranking",
        Phase.LEARN,
        "derived.stages.ranking_stage",
        needs=("language", "analysis", "definitions"),
        inputs={"decisions": read_decisions, "learner": _setting("learner")},
    ),
    Stage(
        "glossary",
        Phase.PUBLISH,
        "derived.stages.glossary_stage",
        needs=("language", "analysis", "ranking"),
        inputs={"decisions": read_decisions, "accepted_only": _setting("accepted_only")},
    ),
    Stage(
        "thesaurus",
        Phase.PUBLISH,
        "derived.stages.thesaurus_stage",
        needs=("language",),
        inputs={"links": read_links},
    ),
    Stage(
        "aliases",
        Phase.PUBLISH,
        "derived.stages.aliases_stage",
        needs=("language",),
        inputs={"aliases": read_aliases},
        data=("corpus/languages/*.citations.toml", "corpus/languages/*.links.toml"),
    ),
    Stage(
        "repeals",
        Phase.PUBLISH,
        "derived.stages.repeals_stage",
        needs=("segments", "links"),
        inputs={"dismissals": read_dismissals},
    ),
    Stage(
        "semantic",
        Phase.PUBLISH,
        "derived.stages.semantic_stage",
        needs=("language",),
        inputs={
            "is_on": _setting("semantic"),
            "embedder": _setting("embedding_model"),
            "reranker": _setting("reranking_model"),
        },
    ),
    Stage("terms", Phase.PUBLISH, "derived.stages.terms_stage", needs=("segments", "glossary")),
]


def libraries() -> str:
    """Whoosh pickles its own classes, and Python's Unicode tables say what a letter is."""
    return f"{whoosh.versionstring()} {unicodedata.unidata_version}"


def stage_code(known: Fingerprints | None = None) -> Fingerprints:
    """Return the fingerprint of each stage's code and data files."""
    files = {each.name: [each.module.replace(".", "/") + ".py", *each.data] for each in STAGES}
    return fingerprints(files, known)


def usable_manifest(cache: Cache) -> Manifest | None:
    """Return the published manifest, less the stages that other code built and those after them.

    Their tables may be wrong or in another format, so not even a reader may use them.
    """
    if not (manifest := cache.read_manifest()) or manifest.libraries != libraries():
        return None
    code, kept = stage_code(manifest.code), {}
    for stage in STAGES:
        is_same = manifest.code["digests"].get(stage.name) == code["digests"][stage.name]
        if is_same and stage.name in manifest.stages and all(n in kept for n in stage.needs):
            kept[stage.name] = manifest.stages[stage.name]
    files = {file: manifest.files[file] for output in kept.values() for file in output.files}
    return replace(manifest, code=code, stages=kept, files=files)


def is_complete(manifest: Manifest) -> bool:
    return all(stage.name in manifest.stages for stage in STAGES)


def is_stale(manifest: Manifest, store: Store, *phases: Phase) -> bool:
    """Return whether a complete manifest has a stage of these phases to build again."""
    return any(
        manifest.stages[stage.name].key != stage.key(manifest, stage.read_inputs(store))
        for stage in STAGES
        if stage.phase in phases
    )
