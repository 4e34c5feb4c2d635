"""Tells what became of marked texts when their files changed.

The evidence is taken from the strongest down: the same id and content, the same content, the same
id, the same wording, and last a wording that is clearly nearer than any other.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from lexema.corpus.ingest.similarity import ComparedText, LostText, likeness, two_nearest

ALIKE = 0.5  # the least likeness of a text and its edit
EDITED = 0.7  # the same, where no other texts are at hand to compare with
SAMPLE = 100
WORTH_MENTIONING = 0.2
CLEAR_LEAD = 0.67  # the nearest text is at most this share as far away as the next
NEIGHBOURS = 25  # on each side: the texts that show what is only a shared form of words

Key = Callable[[ComparedText], Hashable]


@dataclass
class Fate:
    heirs: list[ComparedText] = field(default_factory=list)  # the texts that take over its marks
    is_certain: bool = True
    candidate: ComparedText | None = None  # with no heir: a text that may be it


def find_fates(
    old: Sequence[ComparedText],
    new: Sequence[ComparedText],
    marks: Mapping[ComparedText, Hashable],
    others: Callable[[ComparedText], Iterable[ComparedText]] = lambda _: (),
) -> dict[ComparedText, Fate]:
    """The fate of each text in `marks`, whose values are equal for texts that are marked alike.

    `old` and `new` are in the collection's order. `others` gives unchanged texts near an old one.
    """
    matching = _Matching(old, new, marks)
    matching.pair(lambda text: text.id and (text.file, text.id, text.digest))
    matching.pair(lambda text: text.id and (text.id, text.digest))
    matching.pair(lambda text: (text.file, text.digest))
    matching.pair(lambda text: text.digest)
    matching.pair_ids()
    if matching.unsettled():
        matching.pair(lambda text: (text.file, text.summary.wording))
        matching.pair(lambda text: text.summary.wording)
        matching.pair_edits(others)
        matching.pair_rewrites()
    return {text: matching.fates.get(text, Fate()) for text in marks}


def are_mostly_same(
    old: Sequence[ComparedText], new: Sequence[ComparedText], half_is_enough: bool
) -> bool:
    """Whether most of the old texts are among the new, edited or not, judging by a sample."""
    sample = old[:: len(old) // SAMPLE + 1]
    digests = {text.digest for text in new}
    changed = [text for text in sample if text.digest not in digests]
    nearest = zip(changed, two_nearest(changed, new), strict=True)
    lost = len(changed) - sum(
        any(score > EDITED and t.summary.numbers == text.summary.numbers for score, t in best)
        for text, best in nearest
    )
    return not lost or 2 * lost < len(sample) + half_is_enough


class _Matching:
    def __init__(
        self,
        old: Sequence[ComparedText],
        new: Sequence[ComparedText],
        marks: Mapping[ComparedText, Hashable],
    ) -> None:
        self.old, self.new, self.marks = old, new, marks
        self.fates: dict[ComparedText, Fate] = {}
        self.taken: set[ComparedText] = set()
        self.rewrites: dict[
            ComparedText, ComparedText
        ] = {}  # by marked text: an unlike one that has its id
        self.around = _surroundings(old) | _surroundings(new)

    def unsettled(self) -> list[ComparedText]:
        return [text for text in self.marks if text not in self.fates]

    def pair(self, key: Key) -> None:
        """Pair texts with equal keys. One that was lost gets only what the others leave."""
        for is_lost in False, True:
            left = (
                t for t in self.old if t not in self.fates and isinstance(t, LostText) == is_lost
            )
            if went := _grouped(left, key):
                for value, came in _grouped(self._free(self.new), key).items():
                    if value in went:
                        self._pair_copies(went[value], came)

    def pair_ids(self) -> None:
        """An id stands for its text within its file, and in a file that took the other records."""
        files = {text.file for text in self.new}
        renames = {
            (text.file, heir.file)
            for text, fate in self.fates.items()
            for heir in fate.heirs
            if text.id == heir.id and text.file not in files
        }
        by_id = _grouped(self.new, lambda text: text.id)
        for text in self.old:
            for heir in self._free(by_id.get(text.id, ())):
                if heir.file == text.file or not text.file or (text.file, heir.file) in renames:
                    self._keep_id(text, heir)
        for text in self.unsettled():
            alike = [t for t in self._free(by_id.get(text.id, ())) if likeness(text, t) > ALIKE]
            if len(alike) == 1:
                self._settle(text, alike)

    def pair_edits(self, others: Callable[[ComparedText], Iterable[ComparedText]]) -> None:
        texts, free = self.unsettled(), self._free(self.new)
        nearest = {t: best for t, best in zip(texts, two_nearest(texts, free), strict=True) if best}
        alike = [text for text, best in nearest.items() if _is_clear(best)]
        places = {text: place for place, text in enumerate(self.old)}
        rivals = [text for text in self.old if text not in self.fates]
        for text in alike:
            rivals += self.old[max(places[text] - NEIGHBOURS, 0) : places[text] + NEIGHBOURS + 1]
            rivals += others(text)
        edits = [nearest[text][0][1] for text in alike]
        copies = _grouped(free, lambda text: text.summary.wording) if alike else {}
        for text, edit, best in zip(alike, edits, two_nearest(edits, rivals), strict=True):
            is_mutual = _is_clear(best) and best[0][1].summary.wording == text.summary.wording
            if is_mutual and edit.summary.numbers == text.summary.numbers:
                self._settle(text, copies[edit.summary.wording], is_certain=False)
        by_id = _grouped(free, lambda text: text.id)
        by_place = _grouped(free, self.around.get)
        for text, [(score, edit), *_] in nearest.items():
            candidates = [edit] if score >= WORTH_MENTIONING else []
            candidates += by_id.get(text.id, []) + by_place.get(self.around[text], [])
            self.fates.setdefault(text, Fate(candidate=next(iter(self._free(candidates)), None)))

    def pair_rewrites(self) -> None:
        """With no edit of it elsewhere, a text is whatever its id now names."""
        for text, heir in self.rewrites.items():
            if not self.fates.get(text, Fate()).heirs:
                self._settle(text, [heir], is_certain=not isinstance(text, LostText))

    def _keep_id(self, text: ComparedText, heir: ComparedText) -> None:
        fate = self.fates.get(text)
        if not fate and text in self.marks and likeness(text, heir) < ALIKE:
            self.rewrites[text] = heir
            self.taken.add(heir)
        elif not fate:
            self._settle(text, [heir])
        elif text in self.marks and fate.heirs:
            # Its old content is elsewhere: either that is a copy, or this is a new text.
            if likeness(text, heir) >= ALIKE and heir.summary.numbers == text.summary.numbers:
                self._settle(text, [*fate.heirs, heir])
            self.fates[text].is_certain = False

    def _pair_copies(self, went: list[ComparedText], came: list[ComparedText]) -> None:
        if len(went) != len(came) and len({self.marks.get(text) for text in went}) > 1:
            went, came = self._pair_by_neighbours(went, came)
        marked = [text for text in went if text in self.marks]
        if not marked or not came or len(went) == len(came):
            for text, heir in zip(went, came, strict=False):
                self._settle(text, [heir])
            return
        self.taken.update(came)
        if len({self.marks.get(text) for text in went}) == 1:
            self.fates |= {text: Fate(came[:1]) for text in went} | {went[0]: Fate(came)}
        elif len(came) > len(went):
            self.fates |= {text: Fate(came, is_certain=False) for text in went}
        else:  # the marked copy may be the one that was deleted
            self.fates |= {text: Fate(candidate=came[0]) for text in went}

    def _pair_by_neighbours(
        self, went: list[ComparedText], came: list[ComparedText]
    ) -> tuple[list[ComparedText], list[ComparedText]]:
        """Returns the copies that the texts around them do not tell apart."""
        keys: list[Key] = [
            self.around.get,
            lambda t: self.around[t][0],
            lambda t: self.around[t][1],
        ]
        for key in keys:
            now = _grouped(came, key)
            for value, before in _grouped(went, key).items():
                if len(before) == len(now.get(value, ())):
                    self._pair_copies(before, now[value])
            went, came = [text for text in went if text not in self.fates], self._free(came)
        return went, came

    def _settle(
        self, text: ComparedText, heirs: list[ComparedText], is_certain: bool = True
    ) -> None:
        self.fates[text] = Fate(heirs, is_certain)
        self.taken.update(heirs)

    def _free(self, texts: Iterable[ComparedText]) -> list[ComparedText]:
        return [text for text in texts if text not in self.taken]


def _is_clear(best: list[tuple[float, ComparedText]]) -> bool:
    first, second, *_ = *(score for score, _ in best), 0.0
    return first >= ALIKE and first > second and 1 - first <= CLEAR_LEAD * (1 - second)


def _grouped(texts: Iterable[ComparedText], key: Key) -> dict[Hashable, list[ComparedText]]:
    """Those with an empty key are left out."""
    groups = defaultdict(list)
    for text in texts:
        if value := key(text):
            groups[value].append(text)
    return groups


def _surroundings(texts: Sequence[ComparedText]) -> dict[ComparedText, tuple[str, str]]:
    """By text: the digests of the nearest different ones before and after it in its file."""
    around: dict[ComparedText, tuple[str, str]] = {}
    for file, own in groupby(texts, lambda text: text.file):
        runs = [list(run) for _, run in groupby(own, lambda text: text.digest)]
        digests = [f"start {file}", *(run[0].digest for run in runs), f"end {file}"]
        around |= {t: (digests[n], digests[n + 2]) for n, run in enumerate(runs) for t in run}
    return around
