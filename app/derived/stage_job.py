"""What a stage's `build` function is given."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from lexema.corpus.segments.segment import Segment
from lexema.corpus.support import tables
from lexema.corpus.support.tables import Table
from lexema.corpus.support.workers import Workers
from lexema.corpus.text.language import Language
from lexema.derived.cache import Manifest, Output, new_name, table_suffix
from lexema.derived.outputs import Outputs, segment_of


class StageJob(Outputs):
    """One build of one stage. It reads only the stages that it needs, and gathers its output."""

    def __init__(
        self,
        name: str,
        key: list[str],
        needed: Manifest,
        last: Outputs,
        start_workers: Callable[[int], Workers],
    ) -> None:
        super().__init__(last.cache, needed)
        self.output = Output(key, [], {})
        self.last = last  # the published state
        self.is_first = name not in last.manifest.stages  # else `last` has this code's output
        self._name, self._start_workers = name, start_workers

    def workers(self, characters: int | None = None) -> Workers:
        """Return workers fit for so much text, by default all. Later stages share them."""
        if characters is None:
            segments = self.corpus.segments if "segments" in self.manifest.stages else ()
            characters = sum(len(segment.passage_text.utf8) for segment in segments)
        return self._start_workers(characters)

    def note(self, values: dict[str, Any]) -> None:
        """Keep a little JSON in the manifest."""
        self.output.notes.update(values)

    def keep(self, table: Table) -> Table:
        """Save a table, and return its mapped copy."""
        return tables.load(type(table), tables.save(table, self.path(type(table))))

    def path(self, kind: type, name: str = "") -> Path:
        """Return where to save a table of this stage. No name is ever used for other content."""
        self.add_files([path := self.cache.tables / f"{name or new_name()}{table_suffix(kind)}"])
        return path

    def segments_to_build(self, kind: type) -> list[tuple[Path, Path]]:
        """Keep a table for each segment. Return each missing one's segment file, and its path."""
        earlier = self.last.manifest.stages.get(self._name)
        is_reusable = earlier and earlier.key[0] == self.output.key[0]
        kept = {segment_of(f): f for f in self.last.files(self._name, kind)} if is_reusable else {}
        self.output.files.extend(kept[name] for name in self.segment_names if name in kept)
        return [
            (file, self.path(kind, f"{new_name()}_{name}"))
            for name, file in zip(self.segment_names, self.corpus.files, strict=True)
            if name not in kept
        ]

    def keep_by_segment(
        self, kind: type[Table], title: str, read: Callable[[Segment, Language], Table]
    ) -> list[Table]:
        """Return a table for each segment. Workers `read` only the segments that have none yet."""
        if new := self.segments_to_build(kind):
            size = sum(len(tables.load(Segment, source).passage_text.utf8) for source, _ in new)
            tasks = [(read, self.language, *paths) for paths in new]
            self.workers(size).run(title, _save_share, tasks)
        files = {segment_of(file): file for file in self.output.files}
        return [self._open(files[name], kind) for name in self.segment_names]

    def add_files(self, paths: Iterable[Path]) -> None:
        self.output.files.extend(map(self.cache.name_of, paths))

    def add_index(self, folder: Path, segments: Iterable[str]) -> None:
        """Keep the files that these segments have in a Whoosh index."""
        names = set(segments)
        self.add_files(path for path in sorted(folder.iterdir()) if segment_of(path.name) in names)

    def seal(self, *paths: Path) -> None:
        """Seal the needed stages' files and these now, while waiting, so publishing is quicker."""
        names = [*self.manifest.used_files(), *map(self.cache.name_of, paths)]
        self.manifest.files.update(self.cache.seal(names, self.manifest.files))


def _save_share(
    read: Callable[[Segment, Language], Any], language: Language, source: Path, target: Path
) -> None:
    tables.save(read(tables.load(Segment, source), language), target)
