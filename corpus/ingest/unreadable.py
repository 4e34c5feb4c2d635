"""Chooses the stored documents to keep when part of their file can no longer be read."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from lexema.corpus.documents import Problem
from lexema.corpus.ingest.marks import is_numbered
from lexema.corpus.readers.dispatch import File
from lexema.corpus.readers.items import BadRecord, EmptyFile

MOST_WORDS, SOME_WORDS = 0.8, 0.5  # shares of a stored record that a bad one has
MOST_COMPARED = 1_000_000  # pairs of a bad record and a vanished one; past it, only places count


class FilePlace(NamedTuple):
    """A document's place in its file."""

    member: str
    id: str
    position: int
    digest: str
    size: int


class Kept(NamedTuple):
    stored: FilePlace
    now: FilePlace


def keep_unreadable(
    file: File,
    problems: Mapping[int, Problem],
    old: Sequence[FilePlace],
    new: Sequence[FilePlace],
    kept_before: Mapping[str, list[list[str]]],
    text_of: Callable[[FilePlace], str],
) -> dict[str, list[Kept]]:
    """By a signature of each problem, the documents that it may stand for.

    `problems` is by position in the file. One that was there at the last reading keeps what it
    kept then, by member and id, and nothing that was deleted since.
    """
    identities = {_identity(file, slot) for slot in new}
    vanished = {slot[:2]: slot for slot in old if _identity(file, slot) not in identities}
    signatures = dict(_signatures(problems))
    chosen = {
        position: [vanished.pop((m, i)) for m, i in kept_before[signature] if (m, i) in vanished]
        for position, signature in signatures.items()
        if signature in kept_before
    }
    fresh = {position: problems[position] for position in signatures if position not in chosen}
    bad = {position: each for position, each in fresh.items() if isinstance(each, BadRecord)}
    chosen |= _likely_records(file, bad, old, new, vanished, text_of)
    for position in sorted(fresh.keys() - bad.keys()):
        within = [key for key in vanished if _overlap(file.place + key[0], fresh[position].place)]
        chosen[position] = [vanished.pop(key) for key in within]

    taken = {slot[:2] for slot in new}
    kept: dict[str, list[Kept]] = {signature: [] for signature in signatures.values()}
    for position, slots in sorted(chosen.items()):
        for slot in slots:
            now, problem = slot, problems[position]
            if isinstance(problem, BadRecord):
                now = now._replace(position=position)
                if is_numbered(slot.id, file.name) and slot is slots[0]:
                    now = now._replace(id=problem.default_id)
            if now[:2] not in taken:
                taken.add(now[:2])
                kept[signatures[position]].append(Kept(slot, now))
    return kept


def _likely_records(
    file: File,
    bad: Mapping[int, BadRecord],
    old: Sequence[FilePlace],
    new: Sequence[FilePlace],
    vanished: dict[tuple[str, str], FilePlace],
    text_of: Callable[[FilePlace], str],
) -> dict[int, list[FilePlace]]:
    """For each bad record, the vanished ones whose words it has, or else one from its place."""
    if not bad:
        return {}
    is_few = len(bad) * len(vanished) <= MOST_COMPARED
    words = {slot: _words(text_of(slot)) for slot in vanished.values()} if is_few else {}
    stayed = {_identity(file, s) for s in old} & {_identity(file, s) for s in new}
    places, after = _places(file, new, stayed, bad), _places(file, old, stayed, {})
    by_place = defaultdict(list)
    for slot in vanished.values():
        by_place[after[slot.position]].append(slot)
    # A readable row that is new in a place is the likeliest heir of one that vanished there.
    arrivals = Counter(
        places[slot.position]
        for slot in new
        if is_numbered(slot.id, file.name) and _identity(file, slot) not in stayed
    )
    chosen = {}
    for position, record in bad.items():
        written = _words(record.content)
        share = {s: len(own & written) / max(len(own), 1) for s, own in words.items()}
        near = [slot for slot in by_place[places[position]] if slot[:2] in vanished]
        found = [slot for slot in share if share[slot] > MOST_WORDS and slot[:2] in vanished]
        found.sort(key=lambda slot: (slot not in near, -share[slot], -len(words[slot])))
        # An unclosed quotation mark takes the following rows into one record.
        found = found if "\n" in record.content else found[:1]
        has_room = len(near) > arrivals[places[position]]
        likely = [slot for slot in near if has_room or share.get(slot, 0) >= SOME_WORDS]
        likely = [slot for slot in likely if not _names_another(written, slot.id)]
        likely.sort(key=lambda slot: (not _words(slot.id) <= written, -share.get(slot, 0)))
        chosen[position] = [vanished.pop(slot[:2]) for slot in found or likely[:1]]
    return chosen


def _names_another(written: set[str], id_: str) -> bool:
    """Whether a bad record's words lack this id, and have one that differs only in its numbers."""
    own = _words(id_)
    return not own <= written and _without_numbers(own) <= _without_numbers(written)


def _without_numbers(words: set[str]) -> set[str]:
    return {re.sub(r"\d+", "0", word) for word in words}


def _places(
    file: File,
    slots: Sequence[FilePlace],
    stayed: set[tuple[str, str]],
    bad: Mapping[int, BadRecord],
) -> dict[int, tuple[str, str] | None]:
    """By position: the last record up to it that is in both readings."""
    identities = {slot.position: _identity(file, slot) for slot in slots}
    places, last = {}, None
    for position in sorted({*identities, *bad}):
        last = identities[position] if identities.get(position) in stayed else last
        places[position] = last
    return places


def _identity(file: File, slot: FilePlace) -> tuple[str, str]:
    return slot.member, slot.digest if is_numbered(slot.id, file.name) else slot.id


def _signatures(problems: Mapping[int, Problem]) -> Iterator[tuple[int, str]]:
    """Text that is simply not there is no failure to read it, and gets none."""
    seen: Counter[int] = Counter()
    for position, problem in problems.items():
        if isinstance(problem, BadRecord):
            written = problem.content
        else:
            written = "" if isinstance(problem, EmptyFile) else problem.cause
        if written:
            seen[checksum := zlib.crc32(written.encode(errors="replace"))] += 1
            yield position, f"{checksum} {seen[checksum]}"


def _overlap(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
