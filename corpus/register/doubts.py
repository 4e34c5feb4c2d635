"""What a librarian should check in an act, in plain words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice, pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from lexema.corpus.documents import Part
from lexema.corpus.legal.acts import Act
from lexema.corpus.legal.editors_notes import read_notes
from lexema.corpus.legal.patterns import LONGEST_HEADING, article_numbers, lazy_pattern
from lexema.corpus.messages import _, ngettext
from lexema.corpus.register.act_table import FULL_DATE, ActTable, may_be_same
from lexema.corpus.segments.passage_view import PassageView
from lexema.corpus.support.arrays import Array

MOST_NAMED = 5  # articles, in one doubt
LEAST_ARTICLES = 2  # a text with fewer, and no heading, is taken for a note or a ruling
LEAST_NOTED = 5  # acts with a note in a gap, to show that their source omits revoked articles
_LOOSE_LABEL = lazy_pattern(
    r"(?m)(?:^[\W\d]?|[.\d”\"] ?)(?=[A-Z])(?i:{article_words})\W{0,3}(\d{1,5})(?!\d)"
)
_numbers_of = cache(article_numbers)

# The gravest first. A gap is often only an article that was revoked, and left out of the file.
CODES = [
    "copies-revoked",
    "copies-differ",
    "namesake",
    "title",
    "no-date",
    "no-number",
    "repeat",
    "ocr",
    "gap",
]


@dataclass(frozen=True)
class Doubt:
    code: str  # one of CODES
    text: str

    @property
    def rank(self) -> int:
        return CODES.index(self.code)


class Doubts:
    """The doubts about each row of a table of acts."""

    def __init__(self, table: ActTable) -> None:
        self._table = table
        self._found: dict[int, list[Doubt]] = {}
        self._omitting: dict[str, bool] = {}  # by source

    def __getitem__(self, row: int) -> list[Doubt]:
        """Return an act's doubts, the gravest first, even those that a curator has checked."""
        if row not in self._found:
            table = self._table
            act, articles = table.identities[row], table.articles(row)
            found = list(self._about_copies(row))
            if act.type or act.number or len(articles) >= LEAST_ARTICLES:
                found += _about_identity(act, table.holdings.view(table.leading.item(row)))
                if not _are_in_sequence(articles):
                    found += [*self._about_gaps(row, articles), *_about_repeats(articles)]
            if self._is_ocr[table.passages(row)].any():
                text = _("Its text was recognised in a scan, so words and numbers may be wrong.")
                found.append(Doubt("ocr", text))
            self._found[row] = sorted(found, key=lambda each: each.rank)
        return self._found[row]

    def _about_copies(self, row: int) -> Iterator[Doubt]:
        table, holdings = self._table, self._table.holdings
        states = {table.corpus.is_unrevoked[holdings.passages(n)].any() for n in table.copies(row)}
        if len(states) > 1:
            yield Doubt("copies-revoked", _("Only some of its copies say that it is revoked."))
        elif labels := table.disputed(row):
            text = _("Its copies differ in %(articles)s.", articles=_some(labels))
            yield Doubt("copies-differ", text)
        act = table.identities[row]
        others = (each for each in self._by_heading.get(_heading(act), []) if each != row)
        if (other := next((n for n in others if may_be_same(act, table.identities[n])), -1)) >= 0:
            name = holdings.view(table.leading.item(other)).copy_id
            text = _("%(other)s has the same number and date, but another text.", other=name)
            yield Doubt("namesake", text)

    def _about_gaps(self, row: int, articles: Sequence[PassageView]) -> Iterator[Doubt]:
        gaps = [each for each in _gaps(articles) if not each.is_noted]
        if gaps and self._omits_revoked(articles[0].source):
            gaps = [each for each in gaps if each.may_be_misread]
        if gaps:
            numbers = _some([_in_part(each.after.part, each.written) for each in gaps])
            text = _("The numbering of its articles skips %(numbers)s.", numbers=numbers)
            yield Doubt("gap", text)

    def _omits_revoked(self, source: str) -> bool:
        """Return whether several of a source's acts show that it leaves revoked articles out."""
        if source not in self._omitting:
            table, view = self._table, self._table.holdings.view
            rows = (row for row, n in enumerate(table.leading.tolist()) if view(n).source == source)
            noted = (row for row in rows if any(n.is_noted for n in _gaps(table.articles(row))))
            self._omitting[source] = len(list(islice(noted, LEAST_NOTED))) == LEAST_NOTED
        return self._omitting[source]

    @cached_property
    def _is_ocr(self) -> Array:
        return np.concatenate([each.is_ocr for each in self._table.corpus.segments])

    @cached_property
    def _by_heading(self) -> dict[tuple[str, str, str], list[int]]:
        rows = defaultdict(list)
        for row, act in enumerate(self._table.identities):
            if act.number and act.date:
                rows[_heading(act)].append(row)
        return rows


def _heading(act: Act) -> tuple[str, str, str]:
    return act.type, act.number, act.date


def _about_identity(act: Act, first: PassageView) -> Iterator[Doubt]:
    # Many acts have no number, and are cited by their type and day.
    if not act.number and not (act.type and len(act.date) == FULL_DATE):
        yield Doubt("no-number", _("No number was found."))
    if not act.date:
        yield Doubt("no-date", _("No date was found."))
    if not act.title or (act.title == PurePosixPath(first.document_id).stem and not act.names):
        yield Doubt("title", _("It has no title but its file's name."))
    elif _is_odd(act.title):
        yield Doubt("title", _("Its title does not look like an act's."))


def _is_odd(title: str) -> bool:
    is_garbled = "\ufffd" in title or not re.search(r"[^\W\d]{2}", title)
    return is_garbled or title[0].islower() or len(title) > 2 * LONGEST_HEADING


def _are_in_sequence(articles: Sequence[PassageView]) -> bool:
    """Return whether articles are numbered 1, 2, 3 in one part, as those of most acts are."""
    keys = [key for each in articles for key in _numbers_of(each.article)]
    is_counted = keys == list(map(str, range(1, len(keys) + 1)))
    return is_counted and (not articles or articles[0].part == articles[-1].part)


class _Gap(NamedTuple):
    """A run of numbers that no article of a part has, even a revoked one."""

    missing: range
    before: PassageView | None
    after: PassageView

    @property
    def written(self) -> str:
        first, last = self.missing[0], self.missing[-1]
        return str(first) if first == last else f"{first}–{last}"

    @property
    def is_noted(self) -> bool:
        """Whether a bare note ends the article before: all that a file kept of a revoked one."""
        last = read_notes(self.before.text.rpartition("\n")[2] if self.before else "")
        return bool(last.ending) and not last.words

    @property
    def may_be_misread(self) -> bool:
        """Whether the article before has a missing label, at the start of a line or a sentence."""
        labels = _LOOSE_LABEL.findall(self.before.text if self.before else "")
        return str(self.missing[0]) in labels


def _gaps(articles: Sequence[PassageView]) -> Iterator[_Gap]:
    for part, own in _by_part(articles).items():
        keys = [(key, each) for each in own for key in _numbers_of(each.article)]
        # Where numbers are compound, as in `313-1`, their first piece is a chapter's.
        if any(re.search(r"-\d", key) for key, _article in keys):
            continue
        wholes = ((key.partition("-")[0], article) for key, article in keys)
        numbered = {int(whole): article for whole, article in wholes if whole.isdecimal()}
        # An annex may go on from the numbers before it.
        for before, after in pairwise(sorted(numbered if part.anchor else {0, *numbered})):
            if after - before > 1:
                yield _Gap(range(before + 1, after), numbered.get(before), numbered[after])


def _by_part(articles: Sequence[PassageView]) -> dict[Part, list[PassageView]]:
    by_part = defaultdict(list)
    for each in articles:
        by_part[each.part].append(each)
    return by_part


def _about_repeats(articles: Sequence[PassageView]) -> Iterator[Doubt]:
    by_part = _by_part(articles)
    if repeats := [_in_part(part, n) for part, own in by_part.items() for n in _repeats(own)]:
        text = ngettext(
            "Several articles have the number %(numbers)s.",
            "Several articles have the numbers %(numbers)s.",
            len(repeats),
            numbers=_some(repeats),
        )
        yield Doubt("repeat", text)


def _repeats(articles: Sequence[PassageView]) -> list[str]:
    uses = Counter(
        key for each in articles if not each.revoked for key in _numbers_of(each.article)
    )
    return [key.upper() for key, count in uses.items() if count > 1]


def _in_part(part: Part, numbers: str) -> str:
    return f"{numbers} ({part.label})" if part.label else numbers


def _some(items: Sequence[str]) -> str:
    named, rest = ", ".join(items[:MOST_NAMED]), len(items) - MOST_NAMED
    return _("%(named)s and %(rest)s more", named=named, rest=rest) if rest > 0 else named
