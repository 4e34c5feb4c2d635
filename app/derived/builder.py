"""Builds the stale stages in order, and publishes the result."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module

from lexema.corpus.messages import _
from lexema.corpus.store.database import Store
from lexema.corpus.support.heap import trim_heap
from lexema.corpus.support.workers import Pool, Progress, Workers, open_workers, threads
from lexema.corpus.text.language import DEFAULT_LANGUAGE, load_language
from lexema.derived.cache import Cache, Manifest
from lexema.derived.declarations import (
    STAGES,
    Phase,
    is_complete,
    libraries,
    stage_code,
    usable_manifest,
)
from lexema.derived.outputs import Outputs
from lexema.derived.stage_job import StageJob

SEARCHABLE = _("New text is searchable")
"""The progress stage that ends when changed documents can be found, before terms are refreshed."""

_StartWorkers = Callable[[Phase, int], Workers]


@dataclass(frozen=True)
class Builder:
    """The caller holds the collection's write lock."""

    store: Store
    cache: Cache
    progress: Progress
    before_new_text: Callable[[], None]  # called before changed documents are published
    cluster: Pool | None = None

    def update(self) -> None:
        """Make the cache reflect the whole store."""
        lang = load_language(self.store.setting("lang", DEFAULT_LANGUAGE)).code
        last = usable_manifest(self.cache)
        if not last or last.lang != lang:
            last = Manifest(lang, libraries(), stage_code(), {}, {})
        with self._shared_workers() as start:
            manifest = self._build(last, last, start, Phase.TOKENISE)
            if manifest.stages != last.stages:
                self.before_new_text()
                if is_complete(last):
                    # One document can change terms that it does not hold, so extraction starts
                    # again below. Meanwhile the new text is searched with the terms known so far.
                    manifest = self._build(manifest, last, start, Phase.PUBLISH)
                    manifest = last = self.cache.publish(manifest)
                    self.progress(SEARCHABLE, 1, 1)
        self._finish(manifest, last, Phase.EXTRACT, Phase.LEARN, Phase.PUBLISH)

    def update_terms(self, learn: bool = False) -> None:
        """Make the term index reflect the decisions. With `learn`, rank the candidates again."""
        if (last := usable_manifest(self.cache)) and is_complete(last):
            self._finish(last, last, Phase.PUBLISH, *[Phase.LEARN] * learn)
        else:
            self.update()

    def _finish(self, manifest: Manifest, last: Manifest, *phases: Phase) -> None:
        with self._shared_workers() as start:
            manifest = self._build(manifest, last, start, *phases)
            if manifest.stages != last.stages:
                self.cache.publish(manifest)

    def _build(
        self, manifest: Manifest, last: Manifest, start: _StartWorkers, *phases: Phase
    ) -> Manifest:
        """Return the manifest with these phases' stale stages built. `last` is as published."""
        built, published = dict(manifest.stages), Outputs(self.cache, last)
        manifest = replace(manifest, stages=built)
        for stage in (each for each in STAGES if each.phase in phases):
            inputs = stage.read_inputs(self.store)
            key = stage.key(manifest, inputs)
            if stage.name not in built or built[stage.name].key != key:
                self.cache.prepare()
                if not last.stages:  # a first build is the largest
                    trim_heap()
                needed = replace(manifest, stages={name: built[name] for name in stage.needs})
                job = StageJob(stage.name, key, needed, published, partial(start, stage.phase))
                if stage.phase in (Phase.TOKENISE, Phase.PUBLISH):
                    job.corpora = published.corpora  # quick stages share what they work out
                import_module(f"lexema.{stage.module}").build(job, **inputs)
                built[stage.name] = job.output
        return manifest

    @contextmanager
    def _shared_workers(self) -> Iterator[_StartWorkers]:
        """Give a function that starts workers at its first call, and later returns the same."""
        started: list[Workers] = []

        def start(phase: Phase, characters: int) -> Workers:
            if not started:
                # Applying decisions is too quick to be worth starting processes for.
                pool = self.cluster if phase in (Phase.TOKENISE, Phase.EXTRACT) else threads
                opening = open_workers(characters, self.progress, self.cache.folder, pool)
                started.append(stack.enter_context(opening))
            return started[0]

        with ExitStack() as stack:
            yield start
