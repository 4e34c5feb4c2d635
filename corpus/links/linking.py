"""Resolves all the mentions of a corpus against its acts. It is done anew at every update."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexema.corpus.links.act_directory import ABSENT, TODAY, ActDirectory
from lexema.corpus.links.article_directory import ArticleDirectory
from lexema.corpus.links.clauses import LinkKind
from lexema.corpus.links.codes import DEFAULT_PART, NO_CODE, OWN_PART, OWN_TEXT, article_number_of
from lexema.corpus.links.corpus_links import CorpusLinks
from lexema.corpus.links.link_context import NONE, amendment_years, next_naming, sole_acts
from lexema.corpus.links.link_table import Links, LinkTable
from lexema.corpus.links.resolver import Resolver
from lexema.corpus.links.segment_links import OWN_ACT, Mentions, SegmentLinks
from lexema.corpus.links.segment_reading import build_segment_links
from lexema.corpus.register.act_table import ActTable
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import build_segment
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.dates import UNDATED

LONGEST_CITED_RANGE = 50  # articles. A longer range that is only cited links to its first.


def link_corpus(corpus: Corpus, shares: Sequence[SegmentLinks]) -> tuple[Resolver, LinkTable]:
    """Return a corpus's directories and links, given each segment's share."""
    if not shares:
        corpus = replace(corpus, segments=[build_segment([], corpus.language)])
        shares = [build_segment_links(corpus.segments[0], corpus.language)]
    table = ActTable(corpus)
    found = CorpusLinks.of(table, shares)
    first = table.holdings.first[table.leading]
    acts, namings = ActDirectory.of(found, first, corpus.date[first]), found.namings
    named = _find_acts(corpus, found, acts, namings.passage, namings.act)
    acts = acts.learning(named, namings.name, found.act[namings.passage])
    resolver = Resolver(acts, ArticleDirectory.of(corpus, found))
    return resolver, LinkTable.of(corpus, _Linker(corpus, found, resolver).links(), len(table))


def _find_acts(
    corpus: Corpus,
    found: CorpusLinks,
    acts: ActDirectory,
    passage: Array,
    cited: Array,
    year: Array | int = 0,
) -> Array:
    """Return the acts that some passages cite, as of their date or of an amendment's year."""
    date = np.maximum(corpus.date[passage], np.where(year, year * 10_000 + 1231, UNDATED))
    as_of = np.where(date == UNDATED, TODAY - 1, date)
    return acts.best(tables.take(found.acts, cited), as_of, found.issuer[passage])


class _Linker:
    def __init__(self, corpus: Corpus, found: CorpusLinks, resolver: Resolver) -> None:
        self.corpus, self.found = corpus, found
        self.acts, self.articles = resolver.acts, resolver.articles
        mentions = found.mentions
        self.act = found.act[mentions.passage]  # by mention: the act that it cites
        other = np.flatnonzero(mentions.act != OWN_ACT)
        cited = mentions.passage[other], mentions.act[other], mentions.year[other]
        self.act[other] = _find_acts(corpus, found, resolver.acts, *cited)

        # By passage: its article's code, and the passage that links to that article lead to.
        self.code = np.full(len(corpus.rank), NO_CODE)
        self.code[found.articles.owner[::-1]] = found.articles.code[::-1]
        self.code = self.code[corpus.chunks.first]
        self.part = self.articles.parts(found.act, found.parts.code)
        self.head = corpus.chunks.first.copy()
        passages, heads = self.articles.articles(self.part, self.code, self.code)
        is_old = ~corpus.is_unrevoked[passages]
        self.head[passages[is_old]] = heads[is_old]
        # By link: its mention, and the passage that it leads to.
        self.index, self.cited = self._passages(mentions, self.act)

    def links(self) -> Links:
        self._date_amended_text()
        self._place_stray_articles()
        index, cited = self.index, self.cited
        own, act = tables.take(self.found.mentions, index), self.act[index]
        citing, head = self.found.act[own.passage], self.head[own.passage]
        names_place = (own.first != NO_CODE) | (own.step != 0) | (own.part > OWN_TEXT)
        is_missing = names_place & (cited == ABSENT)
        # An article past the act's own last must be another act's. An earlier one was left out.
        rows = np.flatnonzero(is_missing & (own.act == OWN_ACT) & (act == citing))
        act[rows[~self._is_left_out(tables.take(own, rows))]] = ABSENT
        # A part with articles is more than its first passage.
        is_part = (own.first == NO_CODE) & (own.step == 0) & (cited != ABSENT)
        is_piece = is_missing | (is_part & (self.articles.size[self.part[cited]] > 0))
        is_whole = own.is_whole & ~is_piece

        is_opening = (self.code[head] == NO_CODE) & self.corpus.is_in_main_part[head]
        noted = np.where(is_opening, ABSENT, head)
        is_noted_whole = (own.kind == LinkKind.REVOKES) & ~self.corpus.is_unrevoked[head]
        ends = np.stack([citing, self.corpus.chunks.first[own.passage], act, cited], dtype=np.int32)
        notes = np.flatnonzero(own.is_note)
        ends[:, notes] = [each[notes] for each in (act, cited, citing, noted)]
        place = np.stack([own.passage, own.start, own.end]).astype(np.int32)
        is_whole = np.where(own.is_note, is_noted_whole, is_whole)
        flags = is_whole, own.has_reservations, own.is_deferred, own.is_note
        columns = [*place, own.kind.astype(np.int8), *ends, *flags]
        is_itself = (act == citing) & ((cited == head) | (cited == ABSENT) & ~is_missing)
        return tables.take(Links(*columns), ~is_itself & ~self._is_no_reference(own, act))

    def _date_amended_text(self) -> None:
        """Resolve the names in amended text as of their amendment, and not of their act."""
        mentions, cited, date = self.found.mentions, self.found.acts, self.corpus.date
        name = np.append(np.where(cited.number == NO_CODE, cited.name, NO_CODE), NO_CODE)
        amends = (mentions.kind == LinkKind.AMENDS) & ~mentions.is_note
        pairs = np.flatnonzero(amends[self.index] & (self.cited != ABSENT))
        texts = name[mentions.act], self.head[mentions.passage], date[mentions.passage] // 10_000
        year = amendment_years(mentions, *texts, self.index[pairs], self.cited[pairs])
        is_other = self.act != self.found.act[mentions.passage]
        rows = np.flatnonzero((year > 0) & (mentions.year == 0) & is_other)
        own = tables.take(mentions, rows)
        act = _find_acts(self.corpus, self.found, self.acts, own.passage, own.act, year[rows])
        self._move(rows, own, act)

    def _place_stray_articles(self) -> None:
        """Find the act of each article that is cited with none, and cannot be the act's own."""
        mentions, acts = self.found.mentions, self.found.acts
        is_known = np.append((acts.number != NO_CODE) | (acts.name != NO_CODE), False)[mentions.act]
        names_act = is_known & ~mentions.is_note
        rows = self.index[self.cited == ABSENT]
        rows = rows[~is_known[rows] & (mentions.first[rows] != NO_CODE)]
        own = tables.take(mentions, rows)
        is_bare = (own.part == OWN_PART) & (own.kind == LinkKind.CITES) & ~self._is_left_out(own)
        is_amended = (own.act != OWN_ACT) & (own.kind == LinkKind.AMENDS)

        later = next_naming(mentions, names_act, rows)
        is_listed = (later != NONE) & (is_bare | is_amended)
        # Transitional provisions cite their act's main text without naming it.
        is_main = self.found.parts.is_named[own.passage]
        other = sole_acts(self.head[mentions.passage], self.act, names_act, rows)
        act = np.select([is_listed, is_main], [self.act[later], self.act[rows]], other)
        has_part = is_listed & (mentions.first[later] != NO_CODE)
        own = replace(own, part=np.where(has_part, mentions.part[later], DEFAULT_PART))
        held = np.unique(self.articles.find(act, own.part, own.first, own.first)[0])
        placed = held[(is_listed | is_bare)[held]]
        self._move(rows[placed], tables.take(own, placed), act[placed])

    def _is_left_out(self, own: Mentions) -> Array:
        """Return which of an act's own articles, that it lacks, come before its last."""
        is_numbered = (own.first != NO_CODE) & np.isin(own.part, [OWN_PART, OWN_TEXT])
        is_left_out: Array = is_numbered & self.articles.has_later(
            self.part[own.passage], own.first
        )
        return is_left_out

    def _move(self, rows: Array, mentions: Mentions, act: Array) -> None:
        """Resolve some mentions again, in other acts."""
        index, cited = self._passages(mentions, act)
        self.act[rows], stays = act, ~np.isin(self.index, rows)
        self.index = np.append(self.index[stays], rows[index])
        self.cited = np.append(self.cited[stays], cited)

    def _passages(self, mentions: Mentions, act: Array) -> tuple[Array, Array]:
        """Return pairs of a mention's index and a passage that it cites, or else ABSENT."""
        articles = self.articles
        parts, citing = self.found.parts, mentions.passage
        # From an annex with no articles, `art. 2º` is in the act's main text.
        stays = (mentions.part == OWN_PART) & (articles.size[self.part[citing]] > 0)
        stays |= (mentions.part == OWN_TEXT) & parts.is_enacting[citing]
        code = np.where(np.isin(mentions.part, [OWN_PART, OWN_TEXT]), DEFAULT_PART, mentions.part)
        code = np.where(stays, parts.code[citing], code)

        span = article_number_of(mentions.last) - article_number_of(mentions.first)
        is_vague = (mentions.kind == LinkKind.CITES) & (span > LONGEST_CITED_RANGE)
        last = np.where(is_vague, mentions.first, mentions.last)
        index, passage = articles.find(act, code, mentions.first, last)

        rest = np.flatnonzero(np.bincount(index, minlength=len(code)) == 0)
        others, part = tables.take(mentions, rest), articles.parts(act[rest], code[rest])
        is_part = (others.first == NO_CODE) & (others.part > OWN_TEXT) & (part != ABSENT)
        found = np.where(is_part, articles.opening[part], ABSENT)
        steps = np.flatnonzero((others.step != 0) & (others.act == OWN_ACT))
        if len(steps):
            found[steps] = self._neighbours(others.passage[steps], others.step[steps])
        return np.concatenate([index, rest]), np.concatenate([passage, found])

    def _neighbours(self, passage: Array, step: Array) -> Array:
        """Return the article before or after each passage's, unless the collection lacks it."""
        heads = np.flatnonzero(np.bincount(self.head[self.found.articles.owner]))
        heads = heads[np.argsort(self.corpus.rank[heads])]
        own = self.head[passage]
        at = self.corpus.rank[heads].searchsorted(self.corpus.rank[own]) + step
        other = np.append(heads, ABSENT)[np.minimum(at, len(heads))]
        is_next = abs(article_number_of(self.code[other]) - article_number_of(self.code[own])) <= 1
        is_next &= (self.part[other] == self.part[own]) & (self.code[own] != NO_CODE)
        return np.where(is_next, other, ABSENT)

    def _is_no_reference(self, own: Mentions, act: Array) -> Array:
        """Return which mentions are capitalised words or annexes that lead nowhere."""
        is_numbered = np.append(self.found.acts.number, NO_CODE)[own.act] != NO_CODE
        is_vague = (own.first == NO_CODE) & (own.step == 0) & (own.kind == LinkKind.CITES)
        is_noise: Array = is_vague & ~is_numbered & (act == ABSENT)
        return is_noise
