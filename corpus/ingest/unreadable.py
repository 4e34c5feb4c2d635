"""Chooses the stored documents to keep when part of their file can no longer be read.

A document that is missing from a new reading was either deleted, or lies in a part that failed:

- A failed file or zip member keeps all the missing documents that it held.
- A bad record keeps the missing record whose words it has, or else one that stood in its place.
- A problem that was there at the last reading keeps what it kept then, and no more. It is
  recognised by a signature of its content.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from lexema.corpus.documents import Problem
from lexema.corpus.ingest.similarity import is_numbered
from lexema.corpus.readers.dispatch import File
from lexema.corpus.readers.items import BadRecord, EmptyFile

MOST_WORDS, SOME_WORDS = 0.8, 0.5  # shares of a stored record's words that a bad one has
MOST_COMPARED = 1_000_000  # pairs of a bad record and a missing one; past it, only places count

Key = tuple[str, str]  # a document's zip member and id


class Slot(NamedTuple):
    """A document's place in its file, as the table `documents` has it."""

    member: str
    id: str
    position: int
    digest: str
    size: int

    @property
    def key(self) -> Key:
        return self.member, self.id


class Rereading:
    """The documents of one file, as they are stored and as they have just been read."""

    def __init__(
        self, file: File, old: Sequence[Slot], new: Sequence[Slot], text_of: Callable[[Slot], str]
    ) -> None:
        self.file, self.old, self.new, self.text_of = file, old, new, text_of
        self.in_both = set(map(self._identity, old)) & set(map(self._identity, new))
        self.missing = {slot.key: slot for slot in old if self._identity(slot) not in self.in_both}

    def keep(
        self, problems: Mapping[int, Problem], kept_before: Mapping[str, list[Key]]
    ) -> dict[str, dict[Slot, Slot]]:
        """Return, by the signature of each problem, the stored slots it keeps and their new slots.

        `problems` is by position in the file, and `kept_before` by signature.
        """
        signatures = dict(_signatures(problems))
        chosen = {n: self._take(kept_before[s]) for n, s in signatures.items() if s in kept_before}
        fresh = {position: problems[position] for position in signatures if position not in chosen}
        bad = {position: each for position, each in fresh.items() if isinstance(each, BadRecord)}
        chosen |= self._likely_records(bad) if bad else {}
        for position in sorted(fresh.keys() - bad.keys()):
            place, file = fresh[position].place, self.file.place
            chosen[position] = self._take([k for k in self.missing if _nest(file + k[0], place)])

        taken = {slot.key for slot in self.new}
        kept: dict[str, dict[Slot, Slot]] = {signature: {} for signature in signatures.values()}
        for position, slots in sorted(chosen.items()):
            for slot in slots:
                now, problem = slot, problems[position]
                if isinstance(problem, BadRecord):
                    is_renumbered = is_numbered(slot.id, self.file.name) and slot is slots[0]
                    id_ = problem.default_id if is_renumbered else slot.id
                    now = slot._replace(position=position, id=id_)
                if now.key not in taken:
                    taken.add(now.key)
                    kept[signatures[position]][slot] = now
        return kept

    def _likely_records(self, bad: Mapping[int, BadRecord]) -> dict[int, list[Slot]]:
        """Return, by the position of each bad record, the missing records that it stands for."""
        is_few = len(bad) * len(self.missing) <= MOST_COMPARED
        words = {s: _words(self.text_of(s)) for s in self.missing.values()} if is_few else {}
        new_gaps, old_gaps = self._gaps(self.new, bad), self._gaps(self.old)
        by_gap = defaultdict(list)
        for slot in self.missing.values():
            by_gap[old_gaps[slot.position]].append(slot)
        # A readable row that is new in a gap is the likeliest successor of one that left it.
        arrivals = Counter(
            new_gaps[slot.position]
            for slot in self.new
            if is_numbered(slot.id, self.file.name) and self._identity(slot) not in self.in_both
        )
        chosen = {}
        for position, record in bad.items():
            written = _words(record.content)
            share = {s: len(own & written) / max(len(own), 1) for s, own in words.items()}
            near = [slot for slot in by_gap[new_gaps[position]] if slot.key in self.missing]
            found = [s for s in share if share[s] > MOST_WORDS and s.key in self.missing]
            found.sort(key=lambda slot: (slot not in near, -share[slot], -len(words[slot])))
            # An unclosed quotation mark takes the following rows into one record.
            found = found if "\n" in record.content else found[:1]
            has_room = len(near) > arrivals[new_gaps[position]]
            likely = [slot for slot in near if has_room or share.get(slot, 0) >= SOME_WORDS]
            likely = [slot for slot in likely if not _names_another(written, slot.id)]
            likely.sort(key=lambda slot: (not _words(slot.id) <= written, -share.get(slot, 0)))
            chosen[position] = self._take(slot.key for slot in found or likely[:1])
        return chosen

    def _take(self, keys: Iterable[Key]) -> list[Slot]:
        return [self.missing.pop((m, id_)) for m, id_ in keys if (m, id_) in self.missing]

    def _gaps(self, slots: Sequence[Slot], bad: Iterable[int] = ()) -> dict[int, Key | None]:
        """Return each position's gap, named by the last record up to it in both readings."""
        identities = {slot.position: self._identity(slot) for slot in slots}
        gaps, last = {}, None
        for position in sorted({*identities, *bad}):
            last = identities[position] if identities.get(position) in self.in_both else last
            gaps[position] = last
        return gaps

    def _identity(self, slot: Slot) -> Key:
        """Return what a record is recognised by: its own id or, if it has none, its digest."""
        return slot.member, slot.digest if is_numbered(slot.id, self.file.name) else slot.id


def _signatures(problems: Mapping[int, Problem]) -> Iterator[tuple[int, str]]:
    """Yield positions and signatures. An empty file or record is no failure, and keeps nothing."""
    seen: Counter[int] = Counter()
    for position, problem in problems.items():
        written = problem.content if isinstance(problem, BadRecord) else problem.cause
        if written and not isinstance(problem, EmptyFile):
            seen[checksum := zlib.crc32(written.encode(errors="replace"))] += 1
            yield position, f"{checksum} {seen[checksum]}"


def _names_another(written: set[str], id_: str) -> bool:
    """Whether a bad record's words lack this id, and have one that differs only in its numbers."""
    own = _words(id_)
    own_shape, shape = ({re.sub(r"\d+", "0", word) for word in each} for each in (own, written))
    return not own <= written and own_shape <= shape


def _nest(one: str, other: str) -> bool:
    """Whether one place lies within the other."""
    return one.startswith(other) or other.startswith(one)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
