"""Finds the acts that citations mean, by number or by name, among those of an ActTable."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexema.corpus.links.codes import LOCAL, NATIONAL, NO_CODE
from lexema.corpus.links.corpus_links import CorpusLinks
from lexema.corpus.links.segment_links import Answers, CitedActs
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, locate, members, run_bounds, stable_sort
from lexema.corpus.text.dates import UNDATED

ABSENT = -1
TODAY = 99_999_999  # a date after all acts
# A name is learnt for an act if it has at least this share of the votes of the name's favourite.
LEAST_VOTES = 0.1
MOST_NAMESAKES = 4  # a name that stands beside more acts is a kind of act: `Lei Orçamentária`


@dataclass(frozen=True)
class ActDirectory:
    """Acts are rows of the ActTable. Both `Answers` are sorted by code."""

    numbers: Answers
    names: Answers
    date: Array  # by act
    issuer: Array  # by act: a code
    has_number: Array  # by act

    @classmethod
    def of(cls, found: CorpusLinks, first: Array, date: Array) -> Self:
        """Build it from each act's first passage and date. Its names are yet to be learnt."""
        has_number = np.isin(np.arange(len(first)), found.numbers.owner)
        parts = np.unique(np.stack([found.act, found.parts.code])[:, found.parts.is_named], axis=1)
        names = _sorted(found.names, Answers(*parts))
        return cls(_sorted(found.numbers), names, date, found.issuer[first], has_number)

    def learning(self, act: Array, name: Array, voter: Array) -> Self:
        """Return it with the names that other acts, the voters, write beside the acts' numbers."""
        ballots = np.unique(np.stack([name, act, voter])[:, act != ABSENT], axis=1)
        (name, act), votes = np.unique(ballots[:2], axis=1, return_counts=True)
        bounds = run_bounds(name)
        sizes = np.diff(bounds)
        most = np.maximum.reduceat(votes, bounds[:-1]).repeat(sizes) if len(votes) else votes
        # One slip must not take a name from the act that has it.
        is_learnt = (votes >= LEAST_VOTES * most) & (votes > np.isin(name, self.names.code))
        namesakes = np.bincount(np.arange(len(sizes)).repeat(sizes), is_learnt).repeat(sizes)
        is_learnt &= namesakes <= MOST_NAMESAKES
        names = _sorted(self.names, Answers(act[is_learnt], name[is_learnt]))
        return type(self)(self.numbers, names, self.date, self.issuer, self.has_number)

    def candidates(self, cited: CitedActs, as_of: Array, issuer: Array) -> tuple[Array, Array]:
        """Return pairs of a citation's index and an act that it may mean, the likeliest first.

        `as_of` and `issuer` are the citing act's. A name means the latest act that had it then.
        """
        by_number, numbered = _matches(self.numbers, cited.number)
        by_name, named = _matches(self.names, cited.name)
        # With a number, a name only finds an act whose number the collection does not know.
        is_open = (cited.number[by_name] == NO_CODE) | ~self.has_number[named]
        index = np.concatenate([by_number, by_name[is_open]])
        act = np.concatenate([numbered, named[is_open]])
        is_named = np.arange(len(act)) >= len(by_number)
        own, date, as_of = tables.take(cited, index), self.date[act], as_of[index]

        year, is_undated = date // 10_000, date == UNDATED
        is_of_year = (own.year == year) | (own.year == year % 100 + 100) & ~is_undated
        # A text may be wrong about the year of a number that only one year has.
        is_slip = own.is_long & (as_of != TODAY)
        is_slip &= (abs(own.year - year) == 1) | (own.date % 10_000 == date % 10_000)
        is_later = year > as_of // 10_000
        is_later |= is_named & (date > as_of) & (as_of % 10_000 != 101)
        is_timely = np.where(own.year > 0, is_of_year | is_slip, ~is_later)
        wanted = np.where(own.issuer == NO_CODE, issuer[index], own.issuer)
        is_theirs = self.issuer[act] == np.where(wanted == NATIONAL, NO_CODE, wanted)
        is_theirs |= (own.issuer == LOCAL) & (self.issuer[act] != NO_CODE)
        is_anyones = (own.issuer == NO_CODE) & ((self.issuer[act] == NO_CODE) | (as_of == TODAY))

        kept = np.flatnonzero((is_timely | is_undated) & (is_theirs | is_anyones))
        kept = kept[stable_sort(index[kept])[1]]
        has_rival = np.bincount(index[kept])[index[kept]] > 1
        is_worse = is_later, own.date != date, ~is_theirs, ~is_of_year, is_named
        rivals = kept[has_rival]
        order = np.lexsort([each[rivals] for each in (act, -date, *is_worse, index)])
        kept[has_rival] = rivals[order]
        return index[kept], act[kept]

    def best(self, cited: CitedActs, as_of: Array, issuer: Array) -> Array:
        """Return the act that each citation means, or ABSENT."""
        index, act = self.candidates(cited, as_of, issuer)
        bounds = run_bounds(index)
        index, act = index[bounds[:-1]], act[bounds[:-1]]
        # Of several unnumbered acts of one day, none is likelier.
        is_sure = (np.diff(bounds) == 1) | ~cited.is_dated[index] | (cited.number[index] == NO_CODE)
        best = np.full(len(cited.number), ABSENT)
        best[index[is_sure]] = act[is_sure]
        return best


def _sorted(*answers: Answers) -> Answers:
    joined = tables.concatenate(answers)
    order = np.lexsort([joined.owner, joined.code])
    owner, code = joined.owner[order], joined.code[order]
    is_new = np.append(True, (np.diff(owner) != 0) | (np.diff(code) != 0))[: len(code)]
    is_kept = is_new & (code != NO_CODE) & (owner != ABSENT)
    return Answers(owner[is_kept], code[is_kept])


def _matches(answers: Answers, codes: Array) -> tuple[Array, Array]:
    """Return each pair of a code's index and an act that answers to it."""
    bounds, given = run_bounds(answers.code), np.flatnonzero(codes != NO_CODE)
    run, is_found = locate(answers.code[bounds[:-1]], codes[given])
    rows, sizes = members(bounds, run[is_found])
    return given[is_found].repeat(sizes), answers.owner[rows]
