"""Finds among a corpus's links the repeals that are express and whole, and still stand."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from lexema.corpus.citations.citation_words import pattern, plain
from lexema.corpus.documents import LegalStatus
from lexema.corpus.legal.editors_notes import year_of
from lexema.corpus.links.act_directory import ABSENT
from lexema.corpus.links.clauses import LinkKind
from lexema.corpus.links.link_table import Links, LinkTable
from lexema.corpus.links.segment_links import table_of
from lexema.corpus.register.act_table import ActTable
from lexema.corpus.repeals.repeal_clauses import Line, Mentioned, RepealClause
from lexema.corpus.repeals.repeal_table import AT_ONCE, UNKNOWN_DAY, WHOLE_ACT, Repeals
from lexema.corpus.support import tables
from lexema.corpus.text.dates import UNDATED

OPENING = 1500  # characters at an act's start, where editors say what became of it


class _Link(NamedTuple):
    passage: int
    start: int
    end: int
    kind: int
    source_act: int
    target_act: int
    target: int
    is_whole: bool
    has_reservations: bool
    is_deferred: bool
    is_note: bool

    @property
    def mentioned(self) -> Mentioned:
        is_repealed = self.kind == LinkKind.REVOKES and not self.is_note
        is_piece = not self.is_whole or self.target != ABSENT
        return Mentioned(self.start, self.end, is_repealed, self.target_act, is_piece)


def find_repeals(acts: ActTable, table: LinkTable) -> Repeals:
    """Return the repeals in the order of their references, one for each text and repealing act."""
    links, finder, found = table.links, _Finder(acts, table), {}
    is_express = (links.kind == LinkKind.REVOKES) & links.is_whole & ~links.is_note
    is_other = (links.target_act != ABSENT) & (links.target_act != links.source_act)
    for link in _each(tables.take(links, is_express & is_other)):
        ends = link.target_act, WHOLE_ACT if link.target == ABSENT else link.target, link.source_act
        if ends not in found and (since := finder.judge(link)) is not None:
            found[ends] = *ends, link.passage, link.start, link.end, since, False
    return table_of(Repeals, list(found.values()))


def _each(links: Links) -> Iterator[_Link]:
    columns = (getattr(links, name).tolist() for name in _Link._fields)
    return map(_Link._make, zip(*columns, strict=True))


def _references_in(table: LinkTable, acts: ActTable, passage: int) -> list[Mentioned]:
    written = _each(table.written_in(acts.corpus, passage))
    return list(dict.fromkeys(each.mentioned for each in written))


class _Finder:
    def __init__(self, acts: ActTable, table: LinkTable) -> None:
        self.acts, self.corpus, self.table = acts, acts.corpus, table
        self.first = acts.holdings.first[acts.leading]  # by act
        self.date = self.corpus.date[self.first]
        # Links come in order, so the last few passages and acts are asked for again and again.
        # The caches must not refer to the finder: a cycle would keep the corpus's files mapped.
        self._words = lru_cache(256)(lambda passage: plain(acts.corpus.passage(passage).text))
        self._references = lru_cache(1)(partial(_references_in, table, acts))
        self._identity = cache(acts.identity)
        self._is_law: dict[int, bool] = {}  # by passage

    def judge(self, link: _Link) -> int | None:
        """Return the `since` of the repeal that a link states; None if there is none."""
        if link.target != ABSENT and not self.corpus.passage(link.target).article:
            return None
        if link.passage not in self._is_law:
            self._is_law[link.passage] = self._can_repeal(link.passage, link.source_act)
        if not self._is_law[link.passage]:
            return None
        words, references = self._words(link.passage), self._references(link.passage)
        clause = RepealClause(words, link.mentioned, references)
        if not clause.is_whole() or not self._may_repeal(link, clause):
            return None
        # The number of an article that was repealed to make room is now another's.
        if link.target != ABSENT and clause.has(r"\b{renumbering_words}"):
            return None
        since = clause.since(self.date.item(link.source_act))
        if not clause.has_verb:
            if link.has_reservations:
                return None
            since = UNKNOWN_DAY if link.is_deferred and since == AT_ONCE else since
        return None if self._is_undone(link, since) else since

    def _can_repeal(self, passage: int, act: int) -> bool:
        """Return whether a passage is or was law. Repealing an act undoes none of its repeals."""
        view, identity = self.corpus.passage(passage), self._identity(act)
        kind = plain(identity.type)
        names = [kind] if kind else [plain(identity.title), self._words(self.first.item(act))]
        if any(map(pattern(r"\s*{not_enacted_types}\b").match, names)):
            return False
        if not kind and not view.article:
            return False
        if pattern(r"{provisional_types}").match(kind):
            return not view.revoked and not self._has_lapsed(act)
        if not view.revoked:
            return True
        is_ended = not self.corpus.is_unrevoked[self.acts.passages(act)].any()
        is_void = pattern(r"\b{lapse_words}").search(plain(view.note or ""))
        return is_ended and view.status == LegalStatus.REVOKED and not (view.wording.of or is_void)

    def _has_lapsed(self, act: int) -> bool:
        """Return whether a provisional act's notes or fields, or another act, say that it fell."""
        first = self.corpus.passage(self.first.item(act))
        stated = [*self._words(first.number)[:OPENING].split("\n"), *first.fields.values()]
        says_so = pattern(r"(?:\A|\()(?:\w+ ){0,3}{lapse_words}").search
        if any(says_so(plain(str(each))) for each in stated):
            return True
        citing = _each(self.table.incoming(act, ABSENT))
        return any(self._line(each).has(r"\b{lapse_words}") for each in citing)

    def _may_repeal(self, link: _Link, clause: Line) -> bool:
        """Return whether the repealing act is the later, and no local one against a nation's."""
        source, target = map(self._identity, (link.source_act, link.target_act))
        if source.issuer and not target.issuer:
            return False
        if not source.date or not target.date:
            # A name may be that of a later act too, but a number is given only once it exists.
            digits = re.match(r"\d+", target.number)
            line = clause.words[clause.start : clause.end] + " ".join(clause.headings())
            return bool(digits and digits[0] in line.replace(".", "")) or bool(source.date)
        if source.date.startswith(target.date) or target.date.startswith(source.date):
            order = [(len(each.number), each.number) for each in (target, source)]
            return source.type != target.type or order[0] < order[1]
        return source.date > target.date

    def _is_undone(self, repeal: _Link, since: int) -> bool:
        """Return whether the text was kept, restored, or given a new wording after its repeal."""
        is_article = repeal.target != ABSENT
        if self._notes_restore(repeal, repeal.target if is_article else None):
            return True
        enacted = self.date.item(repeal.source_act)
        links = self.table.incoming(repeal.target_act, repeal.target if is_article else None)
        date = self.date[links.source_act]
        is_later = (date >= enacted) | (date == UNDATED) | (links.source_act == ABSENT)
        is_other = links.source_act != repeal.target_act
        for link in _each(tables.take(links, is_later & is_other)):
            if link.kind == LinkKind.REVOKES and link.is_whole:
                continue
            # An act is often amended while its repeal waits to take effect, so only articles count.
            if is_article and link.kind == LinkKind.AMENDS and self._rewords(link, repeal, since):
                return True
            if not link.is_note and self._keeps_or_restores(link, repeal):
                return True
        return False

    def _rewords(self, link: _Link, repeal: _Link, since: int) -> bool:
        if link.source_act == repeal.source_act:
            return since == AT_ONCE
        date = self.date.item(link.source_act)
        if link.source_act == ABSENT:  # only the year in an editor's note is known
            date = year_of(self._words(link.passage)[link.start : link.end]) * 10_000
        enacted = self.date.item(repeal.source_act)
        effect = enacted if since == UNKNOWN_DAY else max(enacted, since)
        return bool(enacted != UNDATED and date > effect)

    def _keeps_or_restores(self, link: _Link, repeal: _Link) -> bool:
        if not pattern("{restoring_stems}").search(self._words(link.passage)):
            return False
        line = self._line(link)
        if link.source_act != repeal.source_act:
            return line.restores()
        is_part = link.target != ABSENT or not link.is_whole
        return is_part and line.has(r"\b{keeping_verbs}") and not line.has(r"\b{until_words}\b")

    def _notes_restore(self, repeal: _Link, article: int | None) -> bool:
        """Return whether an editor's note in the repealed text says that it was restored since."""
        opening = self.first.item(repeal.target_act)
        if article is None and self.corpus.passage(opening).article:
            return False
        words = self._words(opening)[:OPENING] if article is None else self._words(article)
        notes = pattern(r"(?m)(?:\(|^){restoring_notes|suspending_notes}[^()\n]*").findall(words)
        year = self.date.item(repeal.source_act) // 10_000
        return any((year_of(note) or year) >= year for note in notes)

    def _line(self, link: _Link) -> Line:
        return Line(self._words(link.passage), link.mentioned)
