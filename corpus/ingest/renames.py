"""Matches the old versions of texts with the new ones, across renames, edits and renumbering.

A new version that continues an old one is its *successor*; an old one that was copied has several.
Rules are applied from the strongest evidence down, each to the versions that are still unmatched:

1. the same content, preferring the same id and the same file;
2. the same id, if the wording is similar and the act is the same;
3. the same wording, though fields or struck ranges differ;
4. an edit: two wordings that are clearly nearer to each other than to any other;
5. a rewrite: the same id and act, whatever the wording.

Only marked texts need an answer. The others take part so that their successors go to no other.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from lexema.corpus.ingest.similarity import LostVersion, Nearest, Version, similarity, two_nearest

SIMILAR = 0.5  # the least similarity of a text and its edit
VERY_SIMILAR = 0.7  # the same, where no other texts are at hand to compare with
WORTH_MENTIONING = 0.2  # the least similarity of a text and a candidate for its successor
CLEAR_LEAD = 0.67  # the nearest text is at most this share as far away as the next
NEIGHBOURS = 25  # on each side: the texts that show what is only a shared form of words
SAMPLE = 100

Versions = Sequence[Version]
Key = Callable[[Version], Hashable]
Nearby = Callable[[Version], Iterable[Version]]  # gives the unchanged texts near an old one
Marks = Mapping[Version, Hashable]  # the marked texts, with equal values if their marks are equal


@dataclass
class Match:
    """What became of an old version."""

    successors: list[Version] = field(default_factory=list)
    is_certain: bool = True
    candidate: Version | None = None  # if it has no successor: a text that may be one


def match_versions(
    old: Versions, new: Versions, marks: Marks, nearby: Nearby = lambda _: ()
) -> dict[Version, Match]:
    """Return the match of each marked text. `old` and `new` are in the collection's order."""
    matcher = _Matcher(old, new, marks)
    matcher.match_equal(lambda text: text.id and (text.file, text.id, text.digest))
    matcher.match_equal(lambda text: text.id and (text.id, text.digest))
    matcher.match_equal(lambda text: (text.file, text.digest))
    matcher.match_equal(lambda text: text.digest)
    matcher.match_ids()
    if matcher.unmatched():
        matcher.match_equal(lambda text: (text.file, text.wording))
        matcher.match_equal(lambda text: text.wording)
        matcher.match_edits(nearby)
        matcher.match_rewrites()
    return {text: matcher.matches.get(text, Match()) for text in marks}


def are_mostly_same(old: Versions, new: Versions, half_is_enough: bool) -> bool:
    """Whether most of the old texts are among the new, edited or not, judging by a sample."""
    sample = old[:: len(old) // SAMPLE + 1]
    digests = {text.digest for text in new}
    changed = [text for text in sample if text.digest not in digests]
    lost = sum(
        not any(score > VERY_SIMILAR and other.numbers == text.numbers for score, other in best)
        for text, best in zip(changed, two_nearest(changed, new), strict=True)
    )
    return not lost or 2 * lost < len(sample) + half_is_enough


class _Matcher:
    def __init__(self, old: Versions, new: Versions, marks: Marks) -> None:
        self.old, self.new, self.marks = old, new, marks
        self.matches: dict[Version, Match] = {}  # by old version
        self.taken: set[Version] = set()  # new versions
        self.rewrites: dict[Version, Version] = {}  # by marked text: a dissimilar one with its id
        self.around = _surroundings(old) | _surroundings(new)

    def unmatched(self) -> list[Version]:
        return [text for text in self.marks if text not in self.matches]

    def match_equal(self, key: Key) -> None:
        """Match texts with equal keys. One that was lost earlier gets what the others leave."""
        for is_lost in False, True:
            left = (t for t in self.old if t not in self.matches)
            if old := _grouped((t for t in left if isinstance(t, LostVersion) == is_lost), key):
                for value, new in _grouped(self._free(self.new), key).items():
                    if value in old:
                        self._match_copies(old[value], new)

    def match_ids(self) -> None:
        """Match texts with the same id, in the same file or in the file that it was renamed to."""
        files = {text.file for text in self.new}
        renames = {
            (text.file, successor.file)
            for text, match in self.matches.items()
            for successor in match.successors
            if text.id == successor.id and text.file not in files
        }
        by_id = _grouped(self.new, lambda text: text.id)

        def namesakes(text: Version) -> list[Version]:
            free = self._free(by_id.get(text.id, ()))
            return [t for t in free if text not in self.marks or _may_be_same_act(text, t)]

        for text in self.old:
            for other in namesakes(text):
                if text.file in (other.file, "") or (text.file, other.file) in renames:
                    self._match_namesake(text, other)
        for text in self.unmatched():
            if len(similar := [t for t in namesakes(text) if similarity(text, t) > SIMILAR]) == 1:
                self._match(text, similar)

    def match_edits(self, nearby: Nearby) -> None:
        """Match mutual nearest neighbours, and give each other marked text its best candidate."""
        texts, free = self.unmatched(), self._free(self.new)
        nearest = {t: best for t, best in zip(texts, two_nearest(texts, free), strict=True) if best}
        edits = {text: best[0][1] for text, best in nearest.items() if _has_clear_winner(best)}
        places = {text: place for place, text in enumerate(self.old)}
        rivals = [text for text in self.old if text not in self.matches]
        for text in edits:
            rivals += self.old[max(places[text] - NEIGHBOURS, 0) : places[text] + NEIGHBOURS + 1]
            rivals += nearby(text)
        copies = _grouped(free, lambda text: text.wording) if edits else {}
        for text, best in zip(edits, two_nearest([*edits.values()], rivals), strict=True):
            is_mutual = _has_clear_winner(best) and best[0][1].wording == text.wording
            if is_mutual and edits[text].numbers == text.numbers:
                self._match(text, copies[edits[text].wording], is_certain=False)
        by_id, by_place = _grouped(free, lambda text: text.id), _grouped(free, self.around.get)
        for text, [(score, edit), *_] in nearest.items():
            candidates = [edit] if score >= WORTH_MENTIONING else []
            candidates += by_id.get(text.id, []) + by_place.get(self.around[text], [])
            self.matches.setdefault(text, Match(candidate=next(iter(self._free(candidates)), None)))

    def match_rewrites(self) -> None:
        """Match each marked text that has no successor yet with the new text under its id.

        That is in doubt, unless only its id is known: store format 1 put marks on ids.
        """
        for text, rewrite in self.rewrites.items():
            if not self.matches.get(text, Match()).successors:
                self._match(text, [rewrite], is_certain=not text.digest)

    def _match_namesake(self, text: Version, namesake: Version) -> None:
        match = self.matches.get(text)
        if not match and text in self.marks and similarity(text, namesake) < SIMILAR:
            self.rewrites[text] = namesake
            self.taken.add(namesake)
        elif not match:
            self._match(text, [namesake])
        elif text in self.marks and match.successors:
            # Its old content is elsewhere: either that is a copy, or this is a new text.
            if similarity(text, namesake) >= SIMILAR and namesake.numbers == text.numbers:
                self._match(text, [*match.successors, namesake])
            self.matches[text].is_certain = False

    def _match_copies(self, old: list[Version], new: list[Version]) -> None:
        """Match identical texts: in order if there are as many as before, else by neighbours."""
        if len(old) != len(new) and len(set(map(self.marks.get, old))) > 1:
            around = self.around
            keys: list[Key] = [around.get, lambda t: around[t][0], lambda t: around[t][1]]
            for key in keys:
                now = _grouped(new, key)
                for value, before in _grouped(old, key).items():
                    if len(before) == len(now.get(value, ())):
                        self._match_copies(before, now[value])
                old, new = [text for text in old if text not in self.matches], self._free(new)
        if not new or len(old) == len(new) or not any(text in self.marks for text in old):
            for text, successor in zip(old, new, strict=False):
                self._match(text, [successor])
            return
        self.taken.update(new)
        if len(set(map(self.marks.get, old))) == 1:
            self.matches |= {text: Match(new[:1]) for text in old} | {old[0]: Match(new)}
        elif len(new) > len(old):
            self.matches |= {text: Match(new, is_certain=False) for text in old}
        else:  # the marked copy may be the one that was deleted
            self.matches |= {text: Match(candidate=new[0]) for text in old}

    def _match(self, text: Version, successors: list[Version], is_certain: bool = True) -> None:
        self.matches[text] = Match(successors, is_certain)
        self.taken.update(successors)

    def _free(self, texts: Iterable[Version]) -> list[Version]:
        return [text for text in texts if text not in self.taken]


def _may_be_same_act(old: Version, new: Version) -> bool:
    return not old.act or new.act in (old.act, "")


def _has_clear_winner(best: Nearest) -> bool:
    first, second, *_ = *(score for score, _ in best), 0.0
    return first >= SIMILAR and first > second and 1 - first <= CLEAR_LEAD * (1 - second)


def _grouped(texts: Iterable[Version], key: Key) -> dict[Hashable, list[Version]]:
    """Group texts by key, without those whose key is empty."""
    groups = defaultdict(list)
    for text in texts:
        if value := key(text):
            groups[value].append(text)
    return groups


def _surroundings(texts: Versions) -> dict[Version, tuple[str, str]]:
    """Return, by text, the digests of the nearest different texts before and after it."""
    around: dict[Version, tuple[str, str]] = {}
    for file, own in groupby(texts, lambda text: text.file):
        runs = [list(run) for _, run in groupby(own, lambda text: text.digest)]
        digests = [f"start {file}", *(run[0].digest for run in runs), f"end {file}"]
        around |= {t: (digests[n], digests[n + 2]) for n, run in enumerate(runs) for t in run}
    return around
