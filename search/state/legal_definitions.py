"""Looks up the law's own definitions, by term or by passage, the governing one first."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexema.classifier.terms.definition_table import DefinitionTable
from lexema.corpus.definitions.segment_definitions import Form, Scope
from lexema.corpus.links.act_directory import ABSENT
from lexema.corpus.links.clauses import LinkKind
from lexema.corpus.links.link_table import LinkTable
from lexema.corpus.register.act_table import ActTable
from lexema.corpus.repeals.repeal_table import RepealTable
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.arrays import Array

# What lowers a definition's merit, whose unit is that of the logarithm of its act's size.
_NARROWNESS = np.array([0, 0, 1, 1.5, 3])  # by Scope
_INCOMPLETENESS = np.array([0, 1, 4])  # by Form
_QUOTED, _REPEALED, _REVOKED = 3, 100, 200
_BY_CENTURY = 3  # what being later adds
_OPENING, _OPENING_PASSAGES = 0.5, 7  # what being among an act's first passages adds


class LegalDefinition(NamedTuple):
    token: str  # a single word's is its key
    term: str
    text: str  # the defining words: the sentence or item, with any list below it
    passage: int
    start: int  # of `text`, in the passage's text
    end: int
    term_start: int
    term_end: int
    scope: Scope
    scope_words: str  # as written, or empty
    form: Form
    is_quoted: bool  # it is in the wording that an amendment gives to another act


class Amended(NamedTuple):
    """Whose wording an amendment quotes."""

    act: int  # a row of the ActTable, or ABSENT
    article: int  # its passage, or ABSENT
    words: str  # how the amendment names it


class LegalDefinitions:
    """The definitions in the leading copies of acts; those not in force only if `revoked`."""

    def __init__(
        self,
        table: DefinitionTable,
        acts: ActTable,
        links: LinkTable,
        repeals: RepealTable,
        revoked: bool,
    ) -> None:
        self.table, self._acts, self._links, self._repeals = table, acts, links, repeals
        self._corpus: Corpus = acts.corpus
        self._revoked = revoked

    def rows(self, token: str, within: Array | None = None) -> Array:
        """Return a term's rows in the table, best first. `within` is a mask by passage."""
        rows, corpus = self.table.rows_of(token), self._corpus
        passages = self.table.places.passage[rows]
        is_wanted = corpus.is_leading[passages]
        if within is not None:
            is_wanted &= within[passages]
        if not self._revoked:
            is_wanted &= corpus.is_current[passages]
            defining = passages[is_wanted]
            for index in np.flatnonzero(is_wanted & self.table.places.is_quoted[rows]).tolist():
                is_wanted[index] = not self._is_superseded(rows.item(index), defining)
        return self._best_first(rows[is_wanted])

    def own_rows(self, act: int) -> Array:
        """Return, best first, the rows that one copy of an act gives and does not quote.

        `act` is its number in `Corpus.act`.
        """
        places, corpus = self.table.places, self._corpus
        is_wanted = (corpus.act[places.passage] == act) & ~places.is_quoted
        rows = np.flatnonzero(is_wanted & (self._revoked | corpus.is_unrevoked[places.passage]))
        return self._best_first(rows)

    def of_term(self, token: str, within: Array | None = None) -> list[LegalDefinition]:
        """Return a term's definitions, best first. `within` is a mask by passage."""
        return list(map(self.definition, self.rows(token, within).tolist()))

    def in_passages(self, passages: Array | Sequence[int]) -> list[LegalDefinition]:
        """Return the definitions that some passages give, in force or not, in the text's order."""
        places = self.table.places
        rows = np.flatnonzero(np.isin(places.passage, passages))
        order = np.lexsort([places.term_start[rows], self._corpus.rank[places.passage[rows]]])
        return list(map(self.definition, rows[order].tolist()))

    def definition(self, row: int) -> LegalDefinition:
        table, places = self.table, self.table.places
        passage, start, end = places.passage.item(row), places.start.item(row), places.end.item(row)
        return LegalDefinition(
            table.token_of(row),
            table.term[row],
            self._corpus.passage(passage).text[start:end],
            passage,
            start,
            end,
            places.term_start.item(row),
            places.term_end.item(row),
            Scope(places.scope.item(row)),
            table.scope_words[row],
            Form(places.form.item(row)),
            places.is_quoted.item(row),
        )

    def amended(self, passage: int, start: int) -> Amended | None:
        """Return whose wording a passage quotes at an offset, if the amendment says so."""
        links = self._links.written_in(self._corpus, passage)
        earlier = (links.kind == LinkKind.AMENDS) & ~links.is_note & (links.start < start)
        if not len(found := np.flatnonzero(earlier)):
            return None
        last, text = found.item(-1), self._corpus.passage(passage).text
        # A quoted article's label names no act, unlike the words that announce the wording.
        lines = [text.count("\n", 0, each) for each in links.start[found].tolist()]
        naming = found.item(lines.count(lines[0]) - 1)
        words = text[links.start[naming] : links.end[naming]]
        return Amended(links.target_act.item(last), links.target.item(last), words)

    def _is_superseded(self, row: int, defining: Array) -> bool:
        """Return whether the amended act has this definition itself, or has since lost it."""
        places, corpus = self.table.places, self._corpus
        amended = self.amended(places.passage.item(row), places.start.item(row))
        if not amended or amended.act == ABSENT:
            return False
        if amended.article == ABSENT:
            passages = self._acts.passages(amended.act)
        else:
            passages = np.array([amended.article])
        is_in_force = corpus.is_unrevoked[passages] & ~self._repeals.is_repealed[passages]
        if not is_in_force.any():
            return True
        # An article that is not consolidated still has the definition from before the amendment.
        own = defining[np.isin(defining, passages)]
        return any(corpus.passage(each).wording.given_by for each in own.tolist()) or any(
            self.definition(row).text[:-1] in corpus.passage(each).text for each in own.tolist()
        )

    def _best_first(self, rows: Array) -> Array:
        return rows[np.argsort(-self._merit(rows), kind="stable")] if len(rows) > 1 else rows

    def _merit(self, rows: Array) -> Array:
        """A definition governs if it is whole and general, in a large act that others lean on."""
        places, corpus = self.table.places, self._corpus
        passages = places.passage[rows]
        acts = self._acts.rows_of(passages)
        of_act = {each: self._acts.passages(each) for each in set(acts.tolist())}
        size = np.array([len(of_act[each]) for each in acts.tolist()])
        opening = [each for own in of_act.values() for each in own[:_OPENING_PASSAGES].tolist()]
        merit: Array = np.log1p(size) + np.log1p(self._links.citing_by_act[acts]) / 2
        merit += np.log1p(self._links.citing_by_passage[corpus.chunks.first[passages]]) / 2
        merit += _BY_CENTURY * np.maximum(corpus.date[passages], 19_000_000) / 1_000_000
        merit += _OPENING * np.isin(passages, opening)
        merit -= _NARROWNESS[places.scope[rows]] + _INCOMPLETENESS[places.form[rows]]
        merit -= _QUOTED * places.is_quoted[rows] + _REPEALED * self._repeals.is_repealed[passages]
        merit -= _REVOKED * ~corpus.is_unrevoked[passages]
        return merit
