"""The list of a collection's acts: `Collection.acts`."""

import builtins
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from lexema.corpus.errors import check_paging
from lexema.corpus.legal.acts import Act
from lexema.corpus.legal.own_names import summary_of
from lexema.corpus.register.doubts import Doubt, Doubts
from lexema.corpus.store.catalogue import list_entries
from lexema.corpus.text.cleaning import clean
from lexema.corpus.text.normaliser import fold
from lexema.search.present.repeal_labels import act_repeal
from lexema.search.present.usual_names import is_superseded
from lexema.search.results import RepealedBy
from lexema.search.state.searchable import Searchable
from lexema.workspace.workspace import Workspace


@dataclass(frozen=True)
class ListedCopy:
    id: str  # for `show`
    source: str


@dataclass(frozen=True)
class ListedAct:
    """An act, as its leading copy gives it. What is not known is None."""

    id: str  # for `show`
    title: str
    summary: str | None  # the sentence below its heading
    type: str | None
    number: str | None
    date: str | None  # like 1993-06-21, 1993-06 or 1993
    issuer: str | None
    names: list[str]
    source: str
    articles: int
    revoked: bool  # as a whole
    repealed_by: RepealedBy | None  # as a whole
    superseded: bool  # a later well-known act has its name
    copies: list[ListedCopy]  # all of them, the leading one first
    doubts: list[Doubt]  # less those that a curator has checked


@dataclass(frozen=True)
class ActPage:
    total: int
    acts: list[ListedAct]


class ActList:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def list(
        self, text: str = "", *, doubtful: bool = False, limit: int = 0, page: int = 1
    ) -> builtins.list[ListedAct]:
        """Return the acts, newest first; or with `doubtful` those to check, the gravest first.

        `text` is looked for in their titles, names, numbers and ids. A `limit` of 0 means all.
        """
        return self.browse(text, doubtful=doubtful, limit=limit, page=page).acts

    def browse(
        self,
        text: str = "",
        *,
        doubtful: bool = False,
        doubtful_first: bool = False,
        limit: int = 50,
        page: int = 1,
    ) -> ActPage:
        """Like `list`, with the total of all pages."""
        check_paging(limit, page)
        state = self._workspace.snapshot().searchable
        register = state.of_text(_Register)
        rows, doubts = register.having(clean(text).strip()), self._unchecked(register)
        if doubtful or doubtful_first:
            rows = sorted(
                filter(doubts, rows) if doubtful else rows, key=lambda n: _urgency(doubts(n))
            )
        shown = rows[limit * (page - 1) : limit * page] if limit or page > 1 else rows
        listed = [register.describe(row, doubts(row), act_repeal(state, row)) for row in shown]
        return ActPage(len(rows), listed)

    def _unchecked(self, register: "_Register") -> Callable[[int], builtins.list[Doubt]]:
        entries = (each for each in list_entries(self._workspace.store) if each.corrections)
        checked = {e.id: dict(e.corrections).get("checked", "").split() for e in entries}

        def unchecked(row: int) -> builtins.list[Doubt]:
            if not (doubts := register.doubts[row]) or not checked:
                return doubts
            documents = (each for copy in register.table[row].copies for each in copy.documents)
            codes = {code for each in documents for code in checked.get(each, ())}
            return [each for each in doubts if each.code not in codes]

        return unchecked


class _Register:
    """The acts of one state of the texts, in the order that they are listed in."""

    def __init__(self, state: Searchable) -> None:
        self.table, self.doubts = state.acts, Doubts(state.acts)
        acts = self.table.identities
        self._rows = sorted(range(len(acts)), key=lambda row: _age(acts[row]), reverse=True)

    def having(self, text: str) -> Sequence[int]:
        """Return the rows with words that start like all those typed.

        A number must be whole, unless it ends the text.
        """
        rows, words = self._rows, _words(text).split()
        for word in dict.fromkeys(words):
            wanted = f" {word} " if word.isdigit() and word != words[-1] else f" {word}"
            labels = self._labels
            rows = [row for row in rows if wanted in labels[row]]
        return rows

    def describe(self, row: int, doubts: list[Doubt], repeal: RepealedBy | None) -> ListedAct:
        found = self.table[row]
        act, leading = found.identity, found.copies[0]
        return ListedAct(
            id=leading.id,
            title=self.table.title(row),
            summary=summary_of(self.table.corpus.passage(leading.passages.item(0)).text) or None,
            type=act.type or None,
            number=act.number or None,
            date=act.date or None,
            issuer=act.issuer or None,
            names=act.names,
            source=leading.source,
            articles=found.articles,
            revoked=not self.table.corpus.is_unrevoked[leading.passages].any(),
            repealed_by=repeal,
            superseded=is_superseded(act),
            copies=[ListedCopy(each.id, each.source) for each in found.copies],
            doubts=doubts,
        )

    @cached_property
    def _labels(self) -> list[str]:
        """By row: all that its copies are called."""
        holdings, labels = self.table.holdings, [""] * len(self.table)
        for copy, row in enumerate(self.table.row_of_copy.tolist()):
            act, name = holdings.acts[copy], holdings.view(copy).copy_id
            number = f"{act.type} nº {act.number} {act.year} {act.year % 100:02}"
            labels[row] += _words(" ".join([act.title, *act.names, number, act.issuer, name]))
        return labels


def _words(text: str) -> str:
    """Return a text's words, folded, each between spaces: `8.666/93` gives ` 8666 93 `."""
    return re.sub(r"[\W_]+", " ", f" {fold(text).replace('.', '')} ")


def _urgency(doubts: list[Doubt]) -> tuple[bool, int, int]:
    """Sort the acts with the gravest doubt first, then those with most, and last the sound ones."""
    return not doubts, doubts[0].rank if doubts else 0, -len(doubts)


def _age(act: Act) -> tuple[str, list[int]]:
    return act.date, [int(each) for each in re.findall(r"[0-9]{1,18}", act.number)]
