"""What a search returns. The attributes are the keys of the JSON output."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

BRIEF_DEFINITION = 400  # characters


@dataclass(frozen=True)
class RepealedBy:
    """A later act that repeals a text. It is inferred from that act's words."""

    act: str  # its title
    id: str  # of its article that says so
    citation: str  # of that article
    whole_act: bool  # it repeals all of the text's act, and not only this article
    deferred: bool  # until a day that has not come, or an event


@dataclass(frozen=True)
class Reason:
    """One step of a hit's score, which starts at 0."""

    signal: str  # a name in search/ranking/weights.py, or `rules`
    text: str
    effect: str  # add or multiply
    value: float


@dataclass(frozen=True)
class FoldedHit:
    """A hit that is listed under an earlier one, whose text and standing it has."""

    id: str
    headline: str


@dataclass(frozen=True)
class Hit:
    id: str
    document: str
    source: str
    title: str
    citation: str
    date: str | None  # ISO
    score: float
    snippet: str
    marks: list[list[int]]  # [start, end] in the snippet's characters
    fields: dict[str, Any]
    path: list[str]  # its annex and divisions, widest first
    revoked: bool  # anything but in force. False only means that nothing says so
    note: str | None  # on why it is not in force
    status: str  # in-force, former, revoked or vetoed
    ocr: bool  # some of its text was recognised in images
    wording_of: str | None  # its article's id, if it is a former wording or a revoked part
    leading_copy: str | None  # the id of its act's leading copy, if it is in another
    repealed_by: RepealedBy | None
    superseded: bool  # a later well-known act has its act's name
    act: str  # its act's title
    headline: str  # its act's usual name, and its article: `Código Civil, art. 186`
    rubric: str  # what its title adds to those: `Homicídio simples`
    missing: list[str] = field(default_factory=list)  # the query's words that it lacks, as typed
    near_words: dict[str, str] = field(default_factory=dict)  # by missing word: one that it has
    reasons: list[Reason] | None = None  # for its score, if they were asked for
    folded: list[FoldedHit] = field(default_factory=list)  # the first of those under it
    folded_total: int = 0

    @property
    def heading(self) -> str:
        """Like `Código Penal, art. 121 - Homicídio simples`."""
        return " - ".join(filter(None, [self.headline, self.rubric]))

    @property
    def formal_title(self) -> str:
        """Its act's title, if the headline does not have it."""
        return "" if self.headline.startswith(self.act) else self.act


@dataclass(frozen=True)
class Scored:
    id: str  # a passage's
    score: float


@dataclass(frozen=True)
class Suggestion:
    term: str
    count: int  # the total that choosing it gives


@dataclass(frozen=True)
class FacetValue:
    value: str
    count: int  # the total that filtering by it gives
    name: str | None = None  # an act's usual name, if that is not its title


@dataclass(frozen=True)
class Acronym:
    acronym: str
    name: str


@dataclass(frozen=True)
class Note:
    """Something that the user should know about a result."""

    kind: str  # docs/searching.md lists them
    text: str
    count: int | None = None  # of the hits that were left out


@dataclass(frozen=True)
class CopiesNote(Note):
    filter: str = ""  # `field=value`: it searches the first of the copies that have further hits


@dataclass(frozen=True)
class PassageNote(Note):
    id: str = ""  # of the passage that it is about


@dataclass(frozen=True)
class OfferedAct:
    title: str
    id: str  # of the cited article in that act, if it has it; else of the act
    query: str  # the same search, citing that act


@dataclass(frozen=True)
class ActsNote(Note):
    acts: list[OfferedAct] = field(default_factory=list)  # that the query may have meant


@dataclass(frozen=True)
class Definition:
    """What the law says that a term means."""

    term: str
    text: str  # the law's own words, with any list that follows them
    id: str  # of its passage
    citation: str
    subdivision: str | None  # in its article: `§ 1º, II`
    scope: str | None  # what it says that it holds for: `Para os efeitos desta Lei`
    status: str  # of its passage: in-force, former, revoked or vetoed
    repealed_by: RepealedBy | None
    superseded: bool  # a later well-known act has its act's name
    quoted_from: str | None  # whose wording it is, if an amendment quotes it

    @property
    def full_citation(self) -> str:
        """Like `Código de Defesa do Consumidor, art. 3º, § 2º`."""
        has_caveat = self.status != "in-force" or self.repealed_by or self.superseded
        is_plain = self.subdivision and not has_caveat
        return f"{self.citation}, {self.subdivision}" if is_plain else self.citation

    @property
    def brief(self) -> str:
        """Its text on one line, cut after a word if it is long."""
        line = " ".join(self.text.split())
        is_long = len(line) > BRIEF_DEFINITION
        return line[:BRIEF_DEFINITION].rsplit(" ", 1)[0] + " …" if is_long else line

    @property
    def unquoted_scope(self) -> str | None:
        """Its scope, if its text does not have it, as an item of a list does not."""
        return self.scope if self.scope and self.scope not in self.text else None


@dataclass(frozen=True)
class Page:
    read_as: str
    notes: list[Note]
    did_you_mean: str | None
    total: int
    revoked_hits: int  # the further hits that searching revoked text too would give
    page: int
    pages: int
    hits: list[Hit]
    refine: list[str]
    suggestions: list[Suggestion]  # terms with the query's words, to refine by
    related: list[Suggestion]  # terms without them, to refine by
    narrower: list[Suggestion]  # than the term that was searched or chosen, to refine by
    broader: list[Suggestion]  # than that term, to search for instead, in quotes
    acronyms: list[Acronym]
    facets: dict[str, list[FacetValue]]
    definition: Definition | None = None  # on the first page, of the term that the query names
    other_definitions: int = 0  # of that term
    facet_totals: dict[str, int] = field(default_factory=dict)  # how many values each facet has


def marked_pieces(text: str, marks: list[list[int]]) -> list[tuple[str, bool]]:
    """Cut a text at its marks, and say whether each piece is marked."""
    cuts = pairwise([0, *(edge for mark in marks for edge in mark), len(text)])
    return [(text[start:end], index % 2 == 1) for index, (start, end) in enumerate(cuts)]
